package io.triggerd.daemon;

import static io.triggerd.daemon.FakePlugin.spec;
import static io.triggerd.daemon.TestDaemon.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.serialization.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoggingTest {
  @TempDir Path home;

  private record Failure(String triggerId, String log) {}

  @AfterEach
  void backToText() {
    Logging.use(Logging.Format.TEXT);
  }

  @Test
  void textNamesTheTriggerAndIndentsAllButAnEntrysFirstLine() {
    Failure failure = oneGoodTriggerAndOneBad();

    assertThat(failure.log.lines().filter(line -> !line.startsWith("  ")))
        .singleElement()
        .asString()
        .endsWith(
            "ERROR TriggerRunner: The plug-in of fake.job failed trigger_id=" + failure.triggerId);
    assertThat(failure.log).contains("password=***").doesNotContain("hunter2", "\033");
  }

  @Test
  void jsonIsOneLineWithTheTriggerAsAField() {
    Logging.use(TestDaemon.config(home, Map.of("TRIGGERD_LOG_FORMAT", "json")).logFormat());

    Failure failure = oneGoodTriggerAndOneBad();

    assertThat(failure.log).hasLineCount(1).doesNotContain("hunter2");
    JsonNode entry = Json.read(failure.log.getBytes(UTF_8), JsonNode.class);
    assertThat(entry.fieldNames())
        .toIterable()
        .containsExactly("time", "level", "logger", "message", "trigger_id", "exception");
    assertThat(entry.get("trigger_id").asText()).isEqualTo(failure.triggerId);
    assertThat(entry.get("exception").asText()).contains("password=***", "LoggingTest");
  }

  @Test
  void anUnknownFormatIsRefused() {
    assertThatThrownBy(TestDaemon.config(home, Map.of("TRIGGERD_LOG_FORMAT", "jsno"))::logFormat)
        .hasMessageContainingAll("TRIGGERD_LOG_FORMAT", "json");
  }

  @Test
  void aLoopThatKeepsStallingGetsOneThreadDump() throws Exception {
    BlockingQueue<Runnable> loop = new LinkedBlockingQueue<>();
    try (CapturedLog log = new CapturedLog("INFO");
        AutoCloseable unused = Watchdog.on("test", loop::add, Duration.ofMillis(5))) {
      eventually().until(() -> log.text().contains("The test loop is stalled"));
      loop.take().run();
      eventually().until(() -> log.text().endsWith("The test loop is stalled\n"));

      assertThat(log.text())
          .containsOnlyOnce("The test loop runs again")
          .containsOnlyOnce("LoggingTest.aLoopThatKeepsStallingGetsOneThreadDump");
    }
  }

  private Failure oneGoodTriggerAndOneBad() {
    try (CapturedLog log = new CapturedLog("INFO");
        TestDaemon daemon = new TestDaemon(TestDaemon.config(home, Map.of()).inMemory())) {
      ApiCaller api = daemon.admin;
      eventually().until(() -> api.get("/health/ready").status() == 200);
      api.awaitEvent(api.register(spec("done")));
      daemon.fake.onDecision(
          () -> {
            throw new IllegalStateException("password=hunter2 \033[2J\nERROR Forged: entry");
          });
      JsonNode event = api.awaitEvent(api.register(spec("done")));
      return new Failure(event.get("trigger_id").asText(), log.text());
    }
  }
}
