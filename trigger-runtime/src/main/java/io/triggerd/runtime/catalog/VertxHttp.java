package io.triggerd.runtime.catalog;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.api.CloudException;
import io.triggerd.api.Http;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.net.URI;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** {@link Http} on one Vert.x connection pool. */
public final class VertxHttp implements Http {
  private static final int CONNECTIONS_PER_HOST = 128;
  private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
  private static final long REPLY_TIMEOUT_MILLIS = 60_000;

  /**
   * Below the idle limit of common servers. A change sent on a connection that the server has just
   * closed is unclear, and cannot always be repeated.
   */
  private static final int KEEP_ALIVE_SECONDS = 30;

  private final Vertx vertx;
  private final HttpClient client;

  public VertxHttp(Vertx vertx) {
    this.vertx = vertx;
    this.client =
        vertx.createHttpClient(
            new HttpClientOptions()
                .setConnectTimeout(CONNECT_TIMEOUT_MILLIS)
                .setKeepAliveTimeout(KEEP_ALIVE_SECONDS)
                .setMaxHeaderSize(64 << 10)
                .setForceSni(true),
            new PoolOptions().setHttp1MaxSize(CONNECTIONS_PER_HOST));
  }

  @Override
  public CompletableFuture<Reply> send(Request request) {
    CompletableFuture<Reply> reply = new CompletableFuture<>();
    Future<HttpClientRequest> connecting = client.request(options(request));
    // Not the request's own connect timeout, whose timer Vert.x keeps if a connection is at hand.
    connecting
        .timeout(REPLY_TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
        .onComplete(
            connected ->
                exchange(connected, request)
                    .onComplete(
                        reply::complete,
                        failure -> reply.completeExceptionally(failed(request, failure))),
            failure -> {
              connecting.onSuccess(HttpClientRequest::reset);
              reply.completeExceptionally(failed(request, failure).asUnsent());
            });
    return reply;
  }

  private static RequestOptions options(Request request) {
    URI uri = request.uri();
    boolean tls = "https".equalsIgnoreCase(uri.getScheme());
    String path = uri.getRawPath().isEmpty() ? "/" : uri.getRawPath();
    RequestOptions options =
        new RequestOptions()
            .setMethod(HttpMethod.valueOf(request.method()))
            .setSsl(tls)
            .setHost(uri.getHost())
            .setPort(uri.getPort() >= 0 ? uri.getPort() : tls ? 443 : 80)
            .setURI(uri.getRawQuery() == null ? path : path + "?" + uri.getRawQuery());
    request.headers().forEach(options::putHeader);
    return options;
  }

  private Future<Reply> exchange(HttpClientRequest connected, Request request) {
    Promise<Reply> reply = Promise.promise();
    // A limit on the whole exchange, because a reply that trickles never goes idle.
    long timer =
        vertx.setTimer(
            REPLY_TIMEOUT_MILLIS,
            unused -> reply.tryFail("no reply within " + REPLY_TIMEOUT_MILLIS / 1000 + "s"));
    byte[] body = request.body();
    (body == null ? connected.send() : connected.send(Buffer.buffer(body)))
        .onComplete(response -> collect(response, reply), reply::tryFail);
    return reply
        .future()
        .onComplete(unused -> vertx.cancelTimer(timer))
        .onFailure(unused -> connected.reset());
  }

  private static void collect(HttpClientResponse response, Promise<Reply> reply) {
    Buffer body = Buffer.buffer();
    response.exceptionHandler(reply::tryFail);
    response.handler(
        chunk -> {
          if (body.length() + chunk.length() > MAX_REPLY_BYTES) {
            reply.tryFail(
                new CloudException(
                    CloudException.Kind.INVALID,
                    "The reply is longer than " + (MAX_REPLY_BYTES >> 20) + " MiB"));
          } else {
            body.appendBuffer(chunk);
          }
        });
    response.endHandler(
        unused -> {
          Map<String, String> headers = new HashMap<>();
          response
              .headers()
              .forEach((name, value) -> headers.put(name.toLowerCase(Locale.ROOT), value));
          reply.tryComplete(new Reply(response.statusCode(), headers, body.getBytes()));
        });
  }

  private static CloudException failed(Request request, Throwable failure) {
    return failure instanceof CloudException sorted
        ? sorted
        : new CloudException(
            CloudException.Kind.TRANSIENT,
            "The request to "
                + request.uri().getHost()
                + " failed: "
                + requireNonNullElse(failure.getMessage(), failure.toString()));
  }
}
