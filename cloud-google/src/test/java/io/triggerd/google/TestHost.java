package io.triggerd.google;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.triggerd.api.CloudException;
import io.triggerd.api.Gate;
import io.triggerd.api.Host;
import io.triggerd.api.Http;
import io.triggerd.api.OpenGate;
import io.triggerd.api.Quota;
import io.triggerd.serialization.Connection;
import io.triggerd.serialization.Connections;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** A host with a clock that the test steps. It reaches loopback only. */
final class TestHost implements Host {

  static final Gate GATE = new OpenGate();
  static final Quota.Bucket BUCKET = Quota.perMinute("test", 60).of("");
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final Map<String, String> environment = new HashMap<>(Map.of("NO_GCE_CHECK", "true"));
  final List<Http.Request> sent = new CopyOnWriteArrayList<>();
  final GoogleClient client;
  Http transport = TestHost::overLoopback;
  Function<Http.Request, CompletableFuture<?>> connector = CompletableFuture::completedFuture;

  private final List<Connection> connections = new ArrayList<>();
  private final Map<Class<?>, Object> shared = new HashMap<>();
  private volatile Instant now = Instant.now();

  TestHost() {
    client = GoogleClient.of(this);
  }

  static Http.Reply reply(int status, String body) {
    return new Http.Reply(status, Map.of(), body.getBytes(UTF_8));
  }

  /** What a future failed with. */
  static CloudException failure(CompletableFuture<?> future) {
    Throwable failure = future.handle((value, thrown) -> thrown).join();
    assertThat(failure).as("the failure").isNotNull();
    return CloudException.of(failure);
  }

  TestHost define(String id, Object definition) {
    connections.add(Connection.parse(id, definition.toString()));
    return this;
  }

  void advance(Duration time) {
    now = now.plus(time);
  }

  @Override
  public Connections connections() {
    return new Connections(connections);
  }

  @Override
  public Map<String, String> environment() {
    return environment;
  }

  @Override
  public Http http() {
    return new Http() {
      @Override
      public CompletableFuture<Reply> send(Request request) {
        sent.add(request);
        return transport.send(request);
      }

      @Override
      public CompletableFuture<?> connect(Request request) {
        return connector.apply(request);
      }
    };
  }

  @Override
  public Executor blocking() {
    return task -> new Thread(task).start();
  }

  @Override
  public InstantSource clock() {
    return () -> now;
  }

  @Override
  public synchronized <T> T shared(Class<T> type, Function<Host, T> factory) {
    if (!shared.containsKey(type)) {
      shared.put(type, factory.apply(this));
    }
    return type.cast(shared.get(type));
  }

  private static CompletableFuture<Http.Reply> overLoopback(Http.Request request) {
    assertThat(request.uri().getHost()).isEqualTo("127.0.0.1");
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(request.uri())
            .method(
                request.method(),
                HttpRequest.BodyPublishers.ofByteArray(
                    requireNonNullElse(request.body(), new byte[0])));
    request.headers().forEach(builder::header);
    return CLIENT
        .sendAsync(builder.build(), HttpResponse.BodyHandlers.ofByteArray())
        .thenApply(response -> new Http.Reply(response.statusCode(), Map.of(), response.body()));
  }
}
