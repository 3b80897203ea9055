package io.triggerd.aws;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Http;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.TrustManagerFactory;

/** The client of a connection that has its own proxy or CA bundle, and so cannot share the pool. */
final class PrivateHttp implements Http {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
  private static final long REPLY_SECONDS = 60;

  private final HttpClient client;

  PrivateHttp(AwsConnection connection) {
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT)
            .proxy(new ByScheme(connection.proxy()));
    connection.caBundle().map(PrivateHttp::trusting).ifPresent(builder::sslContext);
    client = builder.build();
  }

  @Override
  public CompletableFuture<Reply> send(Request request) {
    byte[] body = requireNonNullElse(request.body(), new byte[0]);
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(request.uri())
            .method(request.method(), HttpRequest.BodyPublishers.ofByteArray(body));
    request.headers().forEach(builder::header);
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    var exchange =
        client.sendAsync(
            builder.build(),
            HttpResponse.BodyHandlers.ofByteArrayConsumer(
                chunk -> chunk.ifPresent(bytes -> append(bytes, content))));
    return exchange
        .thenApply(response -> reply(response, content.toByteArray()))
        .orTimeout(REPLY_SECONDS, TimeUnit.SECONDS)
        .exceptionally(
            failure -> {
              exchange.cancel(true);
              throw sorted(request, requireNonNullElse(failure.getCause(), failure));
            });
  }

  private static void append(byte[] chunk, ByteArrayOutputStream content) {
    if (content.size() + chunk.length > MAX_REPLY_BYTES) {
      throw new IllegalStateException("the reply is over " + (MAX_REPLY_BYTES >> 20) + " MiB");
    }
    content.writeBytes(chunk);
  }

  private static Reply reply(HttpResponse<?> response, byte[] body) {
    Map<String, String> headers = new HashMap<>();
    response
        .headers()
        .map()
        .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values.get(0)));
    return new Reply(response.statusCode(), headers, body);
  }

  private static CloudException sorted(Request request, Throwable cause) {
    CloudException problem = new CloudException(Kind.TRANSIENT, request + " failed: " + cause);
    boolean unsent =
        cause instanceof ConnectException
            || cause instanceof HttpConnectTimeoutException
            || cause instanceof SSLHandshakeException;
    return unsent ? problem.asUnsent() : problem;
  }

  private static SSLContext trusting(String bundle) {
    try (InputStream in = Files.newInputStream(Path.of(bundle))) {
      KeyStore roots = KeyStore.getInstance(KeyStore.getDefaultType());
      roots.load(null, null);
      for (Certificate root : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        roots.setCertificateEntry("root-" + roots.size(), root);
      }
      if (roots.size() == 0) {
        throw new CertificateException("it holds no certificate");
      }
      var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(roots);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (IOException | GeneralSecurityException e) {
      throw new CloudException(Kind.DENIED, "The CA bundle " + bundle + " cannot be read: " + e)
          .withFix("Point the connection's extra verify at a PEM file that the daemon can read.")
          .asUnsent();
    }
  }

  private static final class ByScheme extends ProxySelector {
    private final Map<String, URI> proxies;

    ByScheme(Map<String, URI> proxies) {
      this.proxies = proxies;
    }

    @Override
    public List<Proxy> select(URI target) {
      URI proxy = proxies.get(target.getScheme());
      if (proxy == null) {
        return List.of(Proxy.NO_PROXY);
      }
      int port = proxy.getPort() < 0 ? 80 : proxy.getPort();
      return List.of(
          new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.getHost(), port)));
    }

    @Override
    public void connectFailed(URI target, SocketAddress proxy, IOException failure) {
      // There is no other proxy to try, and the request reports the failure.
    }
  }
}
