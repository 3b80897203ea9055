package io.triggerd.temporal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.grpc.netty.shaded.io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContext;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContextBuilder;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import io.triggerd.client.ClientBuilder;
import io.triggerd.client.TriggerdClient;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import javax.net.ssl.SSLException;

/** The worker's environment variables. Each method refuses a bad one by its name. */
record Settings(Map<String, String> environment) {
  private static final String ADDRESS = "TEMPORAL_ADDRESS";
  private static final String API_KEY = "TEMPORAL_API_KEY";
  private static final String TLS = "TEMPORAL_TLS";
  private static final String CERTIFICATE = "TEMPORAL_TLS_CLIENT_CERT_PATH";
  private static final String KEY = "TEMPORAL_TLS_CLIENT_KEY_PATH";
  private static final String AUTHORITIES = "TEMPORAL_TLS_SERVER_CA_CERT_PATH";
  private static final int MAX_READABLE_QUEUE_CHARS = 100;

  String namespace() {
    return get("TEMPORAL_NAMESPACE").orElse("default");
  }

  String taskQueue() {
    return get("TEMPORAL_TASK_QUEUE").orElse("triggerd");
  }

  /** The daemon's queue, which belongs to this task queue alone. */
  String queue() {
    String readable = (namespace() + "." + taskQueue()).replaceAll("[^A-Za-z0-9_.-]", "_");
    UUID hash = UUID.nameUUIDFromBytes((namespace() + "\n" + taskQueue()).getBytes(UTF_8));
    return "temporal.%s.%s"
        .formatted(
            readable.substring(0, Math.min(readable.length(), MAX_READABLE_QUEUE_CHARS)),
            hash.toString().substring(0, 8));
  }

  TriggerdClient triggerd() {
    String url = require("TRIGGERD_URL");
    String token = require("TRIGGERD_TOKEN");
    try {
      ClientBuilder builder = TriggerdClient.builder(new URI(url), token).via("temporal");
      get("TRIGGERD_NAMESPACE").ifPresent(builder::namespace);
      file("TRIGGERD_CA_FILE").map(File::toPath).ifPresent(builder::trust);
      return builder.build();
    } catch (URISyntaxException e) {
      throw new InvalidInputException("TRIGGERD_URL", "must have the form http://host:port");
    } catch (InvalidInputException e) {
      throw e.field().matches("url|token|namespace")
          ? new InvalidInputException("TRIGGERD_" + e.field().toUpperCase(Locale.ROOT), e.problem())
          : e;
    }
  }

  WorkflowServiceStubsOptions temporal() {
    String address = get(ADDRESS).orElse("127.0.0.1:7233");
    if (!address.matches("([\\w.-]+|\\[[\\p{XDigit}:]+]):\\d{1,5}")) {
      throw new InvalidInputException(ADDRESS, "must have the form host:port, with no scheme");
    }
    var options = WorkflowServiceStubsOptions.newBuilder().setTarget(address);
    Optional<String> apiKey = get(API_KEY);
    if (apiKey.isPresent() && !apiKey.get().matches("[!-~]+")) {
      throw new InvalidInputException(API_KEY, "must be printable ASCII, with no spaces");
    }
    apiKey.ifPresent(key -> options.addApiKey(() -> key));
    boolean hasFiles = get(CERTIFICATE).or(() -> get(KEY)).or(() -> get(AUTHORITIES)).isPresent();
    boolean tls = get(TLS).map(Settings::flag).orElse(hasFiles || apiKey.isPresent());
    if (!tls && hasFiles) {
      throw new InvalidInputException(TLS, "is false, but a TEMPORAL_TLS_ file is set");
    }
    options.setEnableHttps(tls);
    return (hasFiles ? options.setSslContext(sslContext()) : options)
        .validateAndBuildWithDefaults();
  }

  private SslContext sslContext() {
    SslContextBuilder builder = GrpcSslContexts.forClient();
    if (get(CERTIFICATE).isPresent() != get(KEY).isPresent()) {
      throw new InvalidInputException(CERTIFICATE + " and " + KEY, "must be set together");
    }
    try {
      file(AUTHORITIES).ifPresent(builder::trustManager);
      file(CERTIFICATE).ifPresent(chain -> builder.keyManager(chain, file(KEY).orElseThrow()));
      return builder.build();
    } catch (IllegalArgumentException | SSLException e) {
      throw new InvalidInputException(
          "TEMPORAL_TLS_*", e.getMessage() + "; the files must be PEM, and the key PKCS #8");
    }
  }

  private static boolean flag(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default ->
          throw new InvalidInputException(TLS, "must be true or false, not " + Text.quote(text));
    };
  }

  private Optional<File> file(String name) {
    Optional<File> file = get(name).map(Path::of).map(Path::toFile);
    if (file.isPresent() && !(file.get().isFile() && file.get().canRead())) {
      throw new InvalidInputException(name, "must be the path of a file that can be read");
    }
    return file;
  }

  private String require(String name) {
    return get(name).orElseThrow(() -> new InvalidInputException(name, "must be set"));
  }

  /** An empty variable counts as unset. */
  private Optional<String> get(String name) {
    return Optional.ofNullable(environment.get(name))
        .map(Text::trim)
        .filter(text -> !text.isEmpty());
  }
}
