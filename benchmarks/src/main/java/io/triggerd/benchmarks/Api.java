package io.triggerd.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.serialization.Json;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The cheapest caller of the API, because it shares the machine with what it measures. */
public final class Api implements AutoCloseable {
  public static final Vertx VERTX = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
  public static final int CONNECTIONS = 64;

  private static final int BATCH = 2_000;
  private static final int BATCHES_AT_ONCE = 3;

  private final HttpClient client;
  private final String token;

  Api(int port, String token) {
    this.client =
        VERTX.createHttpClient(
            new HttpClientOptions().setDefaultHost("127.0.0.1").setDefaultPort(port),
            new PoolOptions().setHttp1MaxSize(CONNECTIONS));
    this.token = token;
  }

  /** A GET, or a POST if there is a body. Fails unless the answer is a 2xx. */
  public Future<Buffer> send(String path, @Nullable String body) {
    return client
        .request(body == null ? HttpMethod.GET : HttpMethod.POST, path)
        .compose(
            request -> {
              request
                  .putHeader("Authorization", "Bearer " + token)
                  .putHeader("Content-Type", "application/json");
              return (body == null ? request.send() : request.send(body))
                  .compose(
                      response ->
                          response
                              .body()
                              .compose(
                                  bytes ->
                                      response.statusCode() < 300
                                          ? Future.succeededFuture(bytes)
                                          : Future.failedFuture(path + ": " + bytes)));
            });
  }

  public JsonNode get(String path) {
    return Json.read(send(path, null).await().getBytes(), JsonNode.class);
  }

  public JsonNode post(String path, String body) {
    return Json.read(send(path, body).await().getBytes(), JsonNode.class);
  }

  /** The sum of a metric over its labels. */
  public double metric(String name) {
    return send("/metrics", null)
        .await()
        .toString()
        .lines()
        .filter(line -> line.startsWith(name))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
        .sum();
  }

  public boolean ready() {
    return send("/health/ready", null).map(true).otherwise(false).await();
  }

  /** Registers the JSON specs numbered 0 to {@code count - 1}, in batches. */
  public void registerAll(int count, IntFunction<String> spec) {
    Deque<Future<Buffer>> sent = new ArrayDeque<>();
    for (int from = 0; from < count; from += BATCH) {
      if (sent.size() == BATCHES_AT_ONCE) {
        sent.remove().await();
      }
      sent.add(
          send(
              "/v1/triggers/batch",
              IntStream.range(from, Math.min(count, from + BATCH))
                  .mapToObj(spec)
                  .collect(Collectors.joining(",", "{\"triggers\":[", "]}"))));
    }
    sent.forEach(reply -> reply.await());
  }

  @Override
  public void close() {
    client.close().await();
  }
}
