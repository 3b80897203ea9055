package io.triggerd.daemon;

import static io.triggerd.daemon.FakePlugin.spec;
import static io.triggerd.daemon.TestDaemon.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FaultsTest {
  @TempDir Path home;

  private TestDaemon inMemory(Map<String, String> environment) {
    return new TestDaemon(TestDaemon.config(home, environment).inMemory());
  }

  @Test
  void aFrozenLoopFailsHealthWhileHttpStillAnswers() {
    CompletableFuture<Boolean> thaw = new CompletableFuture<>();
    try (CapturedLog unused = new CapturedLog("OFF");
        TestDaemon daemon = inMemory(Map.of())) {
      ApiCaller api = daemon.admin;
      ApiCaller team = api.as(daemon.token("team", "team"));
      daemon.fake.onDecision(thaw::join);
      CompletableFuture<ApiCaller.Reply> registered =
          api.send("POST", "/v1/triggers", spec("done"));

      eventually().until(() -> api.get("/health/live").status() == 503);
      api.get("/health/live").assertRefused(503, "Polling has been stalled", "FaultsTest");
      api.get("/health/ready").assertRefused(503, "stalled");
      api.post("/v1/triggers", spec("j")).assertRefused(503, "stalled");
      assertThat(api.get("/metrics").status()).isEqualTo(200);
      for (String path : List.of("/v1/triggers", "/health/live", "/health/ready")) {
        assertThat(team.get(path).text()).contains("stalled").doesNotContain("FaultsTest", ".java");
      }

      thaw.complete(true);
      eventually().until(() -> api.get("/health/ready").status() == 200);
      api.awaitEvent("/v1/triggers/" + registered.join().ok().get("id").asText());
    }
  }

  @Test
  void aBugInAPluginsReadIsLoggedOnceWithItsStackTrace() {
    try (CapturedLog log = new CapturedLog("ERROR");
        TestDaemon daemon = inMemory(Map.of())) {
      for (int i = 0; i < 2; i++) {
        daemon.admin.awaitEvent(
            daemon.admin.register(spec("buggy", "'properties': {'errors.mode': 'abort'}")));
      }

      assertThat(log.text())
          .containsOnlyOnce("unexpected exception")
          .contains("a bug in the read", "FakePlugin$Jobs.get");
    }
  }

  @Test
  void pastCapacityARegistrationIsToldToComeBack() {
    try (TestDaemon daemon = inMemory(Map.of("TRIGGERD_CAPACITY", "100"))) {
      daemon
          .admin
          .post("/v1/triggers/batch", "{'triggers': " + Collections.nCopies(100, spec("j")) + "}")
          .ok();

      ApiCaller.Reply reply = daemon.admin.post("/v1/triggers", spec("j"));

      reply.assertRefused(429, "may hold 100", "raise the setting capacity");
      assertThat(reply.header("Retry-After")).isEqualTo("5");
    }
  }

  @Test
  void aFullDiskRefusesNewWorkInOneLineAndLosesNothing() {
    String large = spec("done", "'context': '" + "x".repeat(200_000) + "'");
    try (CapturedLog log = new CapturedLog("INFO");
        TestDaemon daemon = new TestDaemon(home, Map.of())) {
      ApiCaller api = daemon.admin;
      String accepted = api.register(spec("j"));
      ApiCaller team =
          api.as(daemon.token("team", "team", "'level': 'wait', 'connections': ['fake_default']"));
      limitPages(daemon, 1);

      ApiCaller.Reply reply = api.post("/v1/triggers", large);
      reply.assertRefused(503, "disk is full");
      assertThat(reply.header("Retry-After")).isEqualTo("1");
      assertThat(log.text().lines().filter(line -> !line.contains("Created Token")))
          .singleElement()
          .asString()
          .contains("disk is full");
      assertThat(team.post("/v1/triggers", large).text())
          .contains("unavailable or full")
          .doesNotContain("SQLITE", home.toString());
      assertThat(api.get("/v1/triggers").ok().get("triggers")).hasSize(1);

      limitPages(daemon, 1_000_000);
      daemon.fake.end("j");
      api.awaitEvent(accepted);
      api.awaitEvent(api.register(large));
    }
  }

  @Test
  void theOverviewSaysThatTheStoreCannotBeWritten() throws SQLException {
    try (CapturedLog unused = new CapturedLog("OFF");
        TestDaemon daemon = new TestDaemon(home, Map.of());
        Statement writer =
            daemon.database().write(session -> session.connection().createStatement())) {
      ApiCaller api = daemon.admin;
      ApiCaller team = api.as(daemon.token("team", "team"));
      writer.execute("PRAGMA query_only = true");
      api.post("/v1/triggers", spec("j")).assertRefused(503, "readonly");

      assertThat(api.get("/v1/overview").ok().get("faults").toString())
          .contains("not_ready", "readonly");
      assertThat(team.get("/v1/overview").ok().get("faults").toString())
          .contains("not_ready")
          .doesNotContain("readonly");

      writer.execute("PRAGMA query_only = false");
      eventually().until(() -> api.get("/v1/overview").ok().get("faults").isEmpty());
    }
  }

  /**
   * Past this limit SQLite fails as it does on a full disk. It never goes below the present size.
   */
  private static void limitPages(TestDaemon daemon, int pages) {
    daemon.database().write(session -> session.query("PRAGMA max_page_count = " + pages, row -> 0));
  }

  @Test
  void aStopAnswersLongPolls() {
    CompletableFuture<ApiCaller.Reply> poll;
    try (TestDaemon daemon = inMemory(Map.of())) {
      poll = daemon.admin.send("GET", daemon.admin.register(spec("j")) + "?wait=10m", "");
      daemon.awaitLongPolls(1);
    }

    assertThat(poll.join().ok().get("state").asText()).isEqualTo("waiting");
  }
}
