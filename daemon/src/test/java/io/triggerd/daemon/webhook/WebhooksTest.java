package io.triggerd.daemon.webhook;

import static io.triggerd.daemon.FakePlugin.spec;
import static io.triggerd.daemon.TestDaemon.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.triggerd.daemon.ApiCaller;
import io.triggerd.daemon.CapturedLog;
import io.triggerd.daemon.TestDaemon;
import io.triggerd.daemon.TestPostgres;
import io.triggerd.runtime.store.SecretKey;
import io.triggerd.serialization.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Function;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebhooksTest {
  private static final String SECRET = "whsec_" + SecretKey.generate().toBase64();

  @TempDir Path home;

  private final Map<String, String> environment = new HashMap<>();
  private final List<Post> posts = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final CapturedLog log = new CapturedLog("INFO");
  private final HttpServer server;
  private volatile Function<Post, Integer> answer = post -> 204;

  private record Post(String path, String id, JsonNode event) {
    String key() {
      return event.get("key").asText();
    }
  }

  WebhooksTest() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100);
    server.createContext("/", this::receive);
    server.setExecutor(threads);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
    threads.shutdownNow();
    log.close();
  }

  private void receive(HttpExchange exchange) throws IOException {
    try (exchange) {
      Post post =
          new Post(
              exchange.getRequestURI().getPath(),
              exchange.getRequestHeaders().getFirst("webhook-id"),
              Json.read(exchange.getRequestBody().readAllBytes(), JsonNode.class));
      posts.add(post);
      exchange.getResponseHeaders().set("Location", "/elsewhere");
      exchange.sendResponseHeaders(answer.apply(post), -1);
    }
  }

  private void push(String queue, HttpServer to, String secret) {
    String prefix = "TRIGGERD_QUEUE_" + queue.toUpperCase(Locale.ROOT) + "_WEBHOOK_";
    environment.put(
        prefix + "URL",
        "http://127.0.0.1:" + to.getAddress().getPort() + "/" + queue + "?in-the-url");
    environment.put(prefix + "SECRET", secret);
  }

  private static JsonNode fire(ApiCaller api, String queue, String key) {
    return api.awaitEvent(
        api.register(spec("done", "'queue': '" + queue + "'", "'key': '" + key + "'")));
  }

  private static JsonNode queue(ApiCaller api, String name) {
    return api.get("/v1/queues")
        .ok()
        .get("queues")
        .valueStream()
        .filter(queue -> queue.get("name").asText().equals(name))
        .findAny()
        .orElseThrow();
  }

  private static void awaitBacklog(ApiCaller api, String queue, int events) {
    eventually().until(() -> queue(api, queue).get("backlog").asInt() == events);
  }

  private static String awaitError(ApiCaller api, String queue) {
    return eventually()
        .until(() -> queue(api, queue).at("/webhook/last_error"), JsonNode::isTextual)
        .asText();
  }

  @Test
  void theRecipesReceiverAcceptsOnlyWhatItsSecretSigned() throws Exception {
    String source =
        Files.readString(Path.of("../docs/recipes/webhook.md"))
            .split("```java\n")[1]
            .split("```")[0];
    Path file = Files.writeString(home.resolve("Receiver.java"), source);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", home.toString(), file.toString()))
        .isZero();
    List<JsonNode> received = new CopyOnWriteArrayList<>();
    BiConsumer<String, String> handler = (id, body) -> received.add(Json.parseInput("", body));

    try (URLClassLoader loader = new URLClassLoader(new URL[] {home.toUri().toURL()})) {
      HttpServer recipe =
          (HttpServer)
              loader
                  .loadClass("Receiver")
                  .getMethod("start", int.class, String.class, BiConsumer.class)
                  .invoke(null, 0, SECRET, handler);
      push("right", recipe, SECRET);
      push("wrong", recipe, "whsec_" + SecretKey.generate().toBase64());
      try (TestDaemon daemon = new TestDaemon(home, environment)) {
        JsonNode event = fire(daemon.admin, "right", "a");
        fire(daemon.admin, "wrong", "b");

        awaitBacklog(daemon.admin, "right", 0);
        assertThat(awaitError(daemon.admin, "wrong")).isEqualTo("The receiver answered 401");
        assertThat(received).containsExactly(event);
      } finally {
        recipe.stop(0);
      }
    }
  }

  @Test
  void aRedirectIsRetriedUnderOneIdThroughARestartAndNeverFollowed() {
    push("q", server, SECRET);
    answer = post -> 307;
    try (TestDaemon daemon = new TestDaemon(home, environment)) {
      fire(daemon.admin, "q", "a");
      assertThat(awaitError(daemon.admin, "q")).contains("307", "not followed");
      assertThat(
              daemon.admin.get("/metrics").text()
                  + daemon.admin.get("/v1/queues").text()
                  + log.text())
          .contains("triggerd_webhook_pushes_total", "will be retried")
          .doesNotContain("in-the-url", SECRET);
    }

    answer = post -> 200;
    try (TestDaemon daemon = new TestDaemon(home, environment)) {
      awaitBacklog(daemon.admin, "q", 0);
    }

    assertThat(posts).hasSizeGreaterThan(1).containsOnly(posts.get(0));
  }

  @Test
  void neitherRefusedEventsNorASilentReceiverHoldUpOthers() {
    CompletableFuture<Integer> silence = new CompletableFuture<>();
    answer =
        post ->
            post.path().equals("/silent") ? silence.join() : post.key().equals("good") ? 200 : 500;
    push("silent", server, SECRET);
    push("q", server, SECRET);

    try (TestDaemon daemon = new TestDaemon(home, environment)) {
      fire(daemon.admin, "silent", "held");
      daemon
          .admin
          .post(
              "/v1/triggers/batch",
              "{'triggers': " + Collections.nCopies(40, spec("done", "'queue': 'q'")) + "}")
          .ok();
      awaitBacklog(daemon.admin, "q", 40);
      fire(daemon.admin, "q", "good");

      awaitBacklog(daemon.admin, "q", 40);
      assertThat(posts).extracting(Post::key).containsOnlyOnce("good", "held");
      assertThat(log.text()).hasLineCount(1);
      silence.complete(200);
      awaitBacklog(daemon.admin, "silent", 0);
    }
  }

  @Test
  void slackGetsOnlyTheChosenOutcomesAndARefusedOneWaitsToBeRedelivered() {
    push("q", server, "");
    environment.put("TRIGGERD_QUEUE_Q_WEBHOOK_FORMAT", "slack");
    environment.put("TRIGGERD_QUEUE_Q_WEBHOOK_OUTCOMES", "Error, cancelled,");
    environment.put("TRIGGERD_QUEUE_Q_WEBHOOK_RETRY_FOR", "0s");
    answer = post -> 400;
    try (TestDaemon daemon =
        new TestDaemon(TestDaemon.config(home, environment).inMemoryWithWebhooks())) {
      ApiCaller api = daemon.admin;
      fire(api, "q", "succeeds");
      api.post(
              api.register(spec("j", "'queue': 'q'", "'key': '``` <!channel> & co'")) + "/cancel",
              "")
          .ok();
      eventually().until(() -> queue(api, "q").get("dead").asInt() == 1);
      awaitBacklog(api, "q", 1);

      assertThat(posts).hasSize(1);
      assertThat(posts.get(0).event().fieldNames()).toIterable().containsExactly("text");
      assertThat(posts.get(0).event().get("text").asText())
          .contains("`fake.job` ended with *cancelled*", "```\n''' &lt;!channel&gt; &amp; co\n");
      assertThat(
              api.get("/v1/queues/q/backlog?state=dead").ok().at("/events/0/last_error").asText())
          .isEqualTo("The receiver answered 400");
      assertThat(api.get("/metrics").text())
          .contains("triggerd_queue_dead{namespace=\"default\",queue=\"q\"} 1.0");
      assertThat(api.get("/v1/series").ok().findValues("webhook_failures"))
          .anyMatch(count -> count.asInt() == 1);

      answer = post -> 200;
      assertThat(api.post("/v1/queues/q/redeliver", "").ok().get("redelivered").asInt())
          .isEqualTo(1);
      awaitBacklog(api, "q", 0);
      assertThat(posts).hasSize(2).containsOnly(posts.get(0));
      assertThat(queue(api, "q").get("webhook")).allMatch(JsonNode::isNull);
      assertThat(log.text()).contains("dead letters");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "OUTCOMES, failed, failure",
    "OUTCOMES, ',', must name",
    "FORMAT, teams, slack",
    "RETRY_FOR, soon, RETRY_FOR"
  })
  void aBadSettingIsRefusedByName(String setting, String value, String advice) {
    push("q", server, SECRET);
    environment.put("TRIGGERD_QUEUE_Q_WEBHOOK_" + setting, value);

    assertThatThrownBy(() -> new TestDaemon(home, environment))
        .hasMessageContainingAll("WEBHOOK_" + setting, advice);
  }

  @Test
  void onlyTheWebhooksOwnNamespaceIsPushedOrSeesItsErrors() {
    push("q", server, SECRET);
    environment.put("TRIGGERD_QUEUE_Q_WEBHOOK_NAMESPACE", "ours");

    try (TestDaemon daemon = new TestDaemon(home, environment)) {
      ApiCaller ours = daemon.admin.with("Triggerd-Namespace", "ours");
      fire(daemon.admin, "q", "theirs");
      fire(ours, "q", "ours");
      awaitBacklog(ours, "q", 0);
      server.stop(0);
      fire(ours, "q", "unsent");

      assertThat(awaitError(ours, "q")).contains("127.0.0.1").doesNotContain("in-the-url");
      assertThat(posts).extracting(Post::key).containsExactly("ours");
      assertThat(queue(daemon.admin, "q").get("webhook").isNull()).isTrue();
    }
  }

  @Test
  void theNodesOfAClusterShareTokensAndPushEachEventOnce() throws SQLException {
    push("q", server, SECRET);
    environment.put("TRIGGERD_SECRET_KEY", SecretKey.generate().toBase64());
    environment.put("TRIGGERD_DATABASE", TestPostgres.create().url());
    try (TestDaemon one = new TestDaemon(home, environment);
        TestDaemon two = new TestDaemon(home, environment)) {
      String token =
          "{'name': 't', 'namespace': 'default', 'level': 'wait', 'connections': ['fake_default']}";
      ApiCaller team =
          two.admin.as(one.admin.post("/v1/tokens", token).ok().get("secret").asText());
      eventually().until(() -> team.get("/v1/queues").status() == 200);

      team.post(
              "/v1/triggers/batch",
              "{'triggers': " + Collections.nCopies(200, spec("done", "'queue': 'q'")) + "}")
          .ok();
      eventually().until(() -> posts.size() >= 200);
      awaitBacklog(team, "q", 0);
      assertThat(posts).hasSize(200).doesNotHaveDuplicates();
      for (TestDaemon node : List.of(one, two)) {
        assertThat(
                node.admin.get("/v1/series").ok().findValues("success").stream()
                    .mapToInt(JsonNode::asInt)
                    .sum())
            .isEqualTo(200);
      }
      assertThat(one.admin.get("/v1/overview").ok().get("nodes").findValuesAsText("id"))
          .allMatch(id -> id.matches("[a-z0-9-]+-\\p{XDigit}{8}"));

      one.admin.post("/v1/tokens/t/revoke", "").ok();
      eventually().until(() -> team.get("/v1/queues").status() == 401);
    }
  }

  @ParameterizedTest
  @CsvSource({"PT-5S, PT1S", "PT0S, PT1S", "PT1M, PT30S", "P3D, PT10M"})
  void aRefusedEventWaitsForHalfItsAge(Duration age, Duration delay) {
    assertThat(Pusher.retryDelay(age)).isEqualTo(delay);
  }
}
