package io.triggerd.daemon.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.triggerd.simulator.Fault;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Incidents, seen and repaired with the commands of docs/recipes/on-call.md. */
class IncidentCommandsTest {
  private static final AtomicInteger RECEIVER_STATUS = new AtomicInteger(400);

  @TempDir static Path home;
  private static HttpServer receiver;
  private static Site site;
  private static Shell shell;

  @BeforeAll
  static void start() throws IOException {
    receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    receiver.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(RECEIVER_STATUS.get(), -1);
          }
        });
    receiver.start();
    site =
        new Site(
            home,
            Map.of(
                "TRIGGERD_QUEUE_BUILDS_WEBHOOK_URL",
                "http://127.0.0.1:" + receiver.getAddress().getPort(),
                "TRIGGERD_QUEUE_BUILDS_WEBHOOK_FORMAT",
                "slack",
                "TRIGGERD_QUEUE_BUILDS_WEBHOOK_RETRY_FOR",
                "0s"));
    shell = site.shell;
  }

  @AfterAll
  static void stop() {
    site.close();
    receiver.stop(0);
  }

  /** Repeats a command until its output holds the text. */
  private static Shell.Result until(String command, String text) {
    return await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(60))
        .until(() -> shell.run(command), result -> result.out().contains(text));
  }

  /** Runs the first command that `status` says to see. */
  private static Shell.Result follow(String text) {
    return shell.run(
        Pattern.compile("See: `triggerd (.*?)`")
            .matcher(text)
            .results()
            .findFirst()
            .orElseThrow()
            .group(1));
  }

  @Test
  void aLostPermissionIsFoundAndItsTriggersAreRetried() {
    site.simulator.faults().inject("dataflow.*", Fault.status(403)).always();
    String submit = "submit " + site.waitFor("orders-1", "DONE") + " poll_sleep=0.1 -n etl";
    String waiting =
        shell
            .run(submit + " --label dag_id=daily --label task_id=load_orders --label map_index=2")
            .ok();
    String abort = submit + " --key nightly/1 --property errors.mode=abort";
    String gaveUp = shell.run(abort).ok();
    assertThat(shell.run("wait -n etl " + gaveUp).code()).isEqualTo(5);

    Shell.Result status = until("status --all", "[etl] denied: 1 trigger");
    assertThat(status.code()).isEqualTo(1);
    assertThat(status.out())
        .contains("connection google_cloud_default", "Now: ", "Gives up: ", "Fix: ");
    assertThat(follow(status.out()).ok()).contains(waiting, "daily.load_orders[2]").hasLineCount(2);
    for (String filter :
        List.of("--problem", "--problem denied --registered-by admin", "-q LOAD_ORD")) {
      assertThat(shell.run("list -n etl " + filter).ok()).contains(waiting).hasLineCount(2);
    }
    assertThat(shell.run("show -n etl " + waiting).ok()).contains("Task", "Gives up", "Fix");
    assertThat(shell.run("status").err()).contains("Something is wrong in 1 other namespace");
    assertThat(shell.run("namespaces").ok()).containsPattern("etl +1 +1 +1 ");
    shell.run(abort + " --timeout 1h").assertEnded(0, "already existed");
    assertThat(shell.run(abort + " --timeout 1h").err())
        .contains("ended with error", "stands: timeout.", "`triggerd retry " + gaveUp + " -n etl`");

    site.simulator.faults().clear();
    String retry = "retry -n etl --outcome error --connection google_cloud_default";
    assertThat(shell.run(retry + " --dry-run").ok()).isEqualTo("This would retry 1 trigger.");
    assertThat(shell.run(retry + " --yes").ok()).isEqualTo("Retried 1 trigger.");
    assertThat(shell.run(retry).ok()).startsWith("Nothing to retry");

    Shell.Result again = shell.run("retry -n etl " + gaveUp);
    again.assertEnded(0, "had already been retried");
    shell.run("wait -n etl " + again.ok()).ok();
    shell.run("wait -n etl " + waiting).ok();
    assertThat(shell.run("status -n etl").ok())
        .startsWith("Nothing is wrong now in namespace etl.")
        .contains("1 trigger gave up in the last hour")
        .containsPattern("error +·+█·* +1\\b");
  }

  @Test
  void aCancelByFilterChangesNothingUntilItsCountIsConfirmed() {
    String stopped =
        shell
            .run(
                "submit -n bulk "
                    + site.waitFor("b1", "RUNNING")
                    + " cancel_on_kill=true --label a=1")
            .ok();
    shell.run("submit -n bulk time.after delta=1h --label a=1").ok();
    String other = shell.run("submit -n bulk time.after delta=1h").ok();
    String cancel = "cancel -n bulk --label a=1";

    shell.run(cancel).assertEnded(2, "cancel 2 triggers, and stop the jobs of 1");
    shell.answer("", cancel + " --no-stop-job").assertEnded(2, "stop no job. Go ahead? [y/N]");
    assertThat(shell.run("list -n bulk --json").json().findValues("cancelled_by"))
        .hasSize(3)
        .allMatch(JsonNode::isNull);

    assertThat(shell.answer("y", cancel + " --no-stop-job").ok())
        .isEqualTo("Cancelled 2 triggers.");
    assertThat(shell.run("wait -n bulk " + stopped).code()).isEqualTo(4);
    assertThat(shell.run("show -n bulk --json " + other).json().hasNonNull("cancelled_by"))
        .isFalse();
  }

  @Test
  void anIdThatIsRefusedDoesNotHoldUpTheOthers() {
    String id = shell.run("submit time.after delta=1h").ok();

    Shell.Result result = shell.run("cancel 0190a1b2-0000-7000-8000-000000000001 " + id);

    result.assertEnded(2, "no trigger 0190a1b2");
    assertThat(shell.run("wait " + id).code()).isEqualTo(4);
  }

  @Test
  void deadEventsAreShownAndThenRedeliveredOrGivenUp() {
    shell.run("wait time.after delta=0 --queue builds --context first").ok();
    shell.run("wait time.after delta=0 --queue builds").ok();

    assertThat(until("status", "2 dead").out()).contains("queue builds", "400");
    assertThat(shell.run("events builds").ok().lines())
        .hasSize(2)
        .allMatch(line -> line.contains("dead after 1 push"));
    shell.run("events builds --ack").assertEnded(0, "has no ready event");
    JsonNode first = shell.run("events builds --state dead --limit 1 --json").json();
    assertThat(first.path("context").asText()).isEqualTo("first");
    assertThat(shell.run("ack builds " + first.path("seq")).ok()).contains("1 event");

    RECEIVER_STATUS.set(204);
    assertThat(shell.run("redeliver builds").ok()).startsWith("Pushing 1 event again");
    await().until(() -> shell.run("events builds").err().contains("is empty"));
  }

  @Test
  void aLeasedEventIsListed() throws InterruptedException {
    shell.run("wait time.after delta=0 --queue shared").ok();
    site.client().queue("shared").lease(Duration.ofHours(1), 1, Duration.ZERO);

    assertThat(shell.run("events shared").ok()).contains("leased until");
  }

  @Test
  void theCommandsOfTheManualsPageRun() throws IOException {
    Shell reader = site.shellIn(home).export("TRIGGERD_NAMESPACE", "manual");
    reader.run("submit time.after delta=1h").ok();

    assertThat(Files.readAllLines(Path.of("../docs/recipes/on-call.md")))
        .filteredOn(line -> line.startsWith("triggerd "))
        .hasSizeGreaterThan(5)
        .allSatisfy(line -> reader.run(line.substring("triggerd ".length())).ok());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          retry                                                    | 2 | give triggers' ids, or filters
          cancel 0190a1b2-0000-7000-8000-000000000001 --key k      | 2 | not both
          cancel 0190a1b2-0000-7000-8000-000000000001 --dry-run    | 2 | takes no ids
          retry --type time.afetr                                  | 2 | did you mean 'time.after'?
          list --problem deneid                                    | 2 | did you mean 'denied'?
          events builds --state dead --follow                      | 2 | cannot go with --follow
          status -n defualt                                        | 2 | did you mean 'default'?
          """)
  void aMistakeIsNamed(String command, int code, String message) {
    shell.run(command).assertEnded(code, message);
  }
}
