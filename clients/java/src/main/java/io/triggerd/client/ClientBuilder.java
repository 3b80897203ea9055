package io.triggerd.client;

import io.triggerd.serialization.InvalidInputException;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link TriggerdClient}. */
public final class ClientBuilder {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

  private final String base;
  private final List<String> headers = new ArrayList<>(List.of("Content-Type", "application/json"));
  private Duration patience = Duration.ofSeconds(30);
  private Consumer<UnreachableException> onOutage = outage -> {};
  private @Nullable HttpClient http;
  private @Nullable SSLContext trust;

  ClientBuilder(URI url, String token) {
    // No message quotes the value, which may hold a secret.
    if (url.getHost() == null || !url.toString().matches("https?://[^@?#]+")) {
      throw new InvalidInputException("url", "must have the form http://host:port or https://host");
    }
    base = url.toString().replaceFirst("/+$", "");
    headers.addAll(List.of("Authorization", "Bearer " + requireWord("token", token)));
  }

  /** Names the calling scheduler, for the record of who registered or cancelled a trigger. */
  public ClientBuilder via(String scheduler) {
    headers.addAll(List.of("Triggerd-Via", scheduler));
    return this;
  }

  /** How long each call is repeated while the daemon is unreachable: 30 seconds unless set. */
  public ClientBuilder patience(Duration patience) {
    this.patience = patience;
    return this;
  }

  /** The listener gets a call's first failure, before the call is repeated. */
  public ClientBuilder onOutage(Consumer<UnreachableException> listener) {
    this.onOutage = listener;
    return this;
  }

  /** The namespace that the admin token works in. Any other token has its own. */
  public ClientBuilder namespace(String namespace) {
    headers.addAll(List.of("Triggerd-Namespace", requireWord("namespace", namespace)));
    return this;
  }

  /** Trusts the certificate authorities in this PEM file, in place of the JVM's. */
  public ClientBuilder trust(Path authorities) {
    trust = Authorities.trusting(authorities);
    return this;
  }

  /** Your own HTTP client, for a proxy, say. {@link #trust} is then ignored. */
  public ClientBuilder httpClient(HttpClient http) {
    this.http = http;
    return this;
  }

  public TriggerdClient build() {
    HttpClient client = http != null ? http : newHttpClient();
    return new TriggerdClient(
        new Transport(client, base, List.copyOf(headers), patience, onOutage));
  }

  private HttpClient newHttpClient() {
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT);
    if (trust != null) {
      builder.sslContext(trust);
    } else if (base.startsWith("http:")) {
      // Loading TLS is a fifth of a short command's work. Redirects are off, so it is never needed.
      builder.sslContext(new SSLContext(null, null, "none") {}).sslParameters(new SSLParameters());
    }
    return builder.build();
  }

  private static String requireWord(String field, String value) {
    if (!value.matches("[!-~]+")) {
      throw new InvalidInputException(field, "must be printable ASCII, with no spaces");
    }
    return value;
  }
}
