package io.triggerd.daemon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.dataflow.DataflowJob;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each command against one real daemon, which it finds through the data folder. */
class CommandsTest {
  private static final String LATER = "time.after delta=1h";

  @TempDir static Path home;
  private static Site site;
  private static Shell shell;

  @BeforeAll
  static void start() {
    site = new Site(home);
    shell = site.shell;
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  private static List<String> keys(String filter) {
    return shell
        .run("list --json " + filter)
        .json()
        .valueStream()
        .map(t -> t.path("key").asText())
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"DONE,1h,0,success", "FAILED,1h,1,failure", "RUNNING,50ms,3,timeout"})
  void waitExitsWithTheOutcome(String state, String timeout, int code, String outcome) {
    Shell.Result result =
        shell.run("wait " + site.waitFor("10" + code, state) + " --timeout " + timeout);

    assertThat(result.out()).startsWith(outcome + ": ").hasLineCount(1);
    assertThat(result.err()).contains("registered").doesNotContain("\033");
    assertThat(result.code()).isEqualTo(code);
    assertThat(shell.run("list --json --job 10" + code).json().at("/0/queue").isNull()).isTrue();
  }

  @Test
  void theManualsFileOfSeveralTriggersNeedsNoDaemon(@TempDir Path laptop) throws IOException {
    String page = Files.readString(Path.of("../docs/recipes/several.md"));
    String file = page.substring(page.indexOf("- type: "), page.indexOf("\nEND\n"));
    site.storage.put("acme-lake", "orders/_SUCCESS", "").put("acme-lake", "refunds/_SUCCESS", "");
    site.dataflow.addJob("2027-01-31_06_00_00-123").set("JOB_STATE_DONE");

    assertThat(site.shellIn(laptop).pipe(file, "wait - --timeout 6h").ok().lines())
        .hasSize(3)
        .allMatch(line -> line.startsWith("success"));
  }

  @Test
  void withNoDaemonAnOperatorCannotBeOneOfSeveral(@TempDir Path laptop) {
    String stop = "- {type: dataflow.stop_job, args: {project_id: acme, job_id: a}}\n";

    site.shellIn(laptop).pipe(stop + stop, "run -").assertEnded(6, "another trigger ends");
  }

  @Test
  void waitExitsWithAnErrorWhenTheJobCannotBeRead() {
    Shell.Result result =
        shell.run(
            "wait dataflow.template_job project_id=acme job_id=gone --property errors.mode=abort --json");

    assertThat(result.code()).isEqualTo(5);
    assertThat(Json.parseInput("", result.out()).path("outcome").asText()).isEqualTo("error");
  }

  @Test
  void waitFollowsARegisteredTriggerLiveUntilItIsCancelled() {
    String id = shell.run("submit " + site.waitFor("live", "RUNNING")).ok();
    Shell.Job wait = shell.startOnTerminal("wait " + id);
    wait.awaitText("\r\033[K");

    shell.run("cancel " + id).ok();

    assertThat(wait.result().code()).isEqualTo(4);
    assertThat(wait.result().out()).startsWith("cancelled: ");
    shell.run("wait " + id + " --timeout 1s").assertEnded(2, "--timeout: does not apply");
  }

  @ParameterizedTest
  @CsvSource({
    "--stop-job, false, JOB_STATE_CANCELLED",
    "--no-stop-job, true, JOB_STATE_RUNNING",
    "--json, true, JOB_STATE_CANCELLED"
  })
  void cancelStopsTheJobAsItsFlagOrElseTheArgsSay(String flag, boolean onKill, String state) {
    DataflowJob job = site.dataflow.stopTakes(Duration.ZERO).addJob("cancel" + flag);
    String args =
        " project_id=acme poll_sleep=0.1 cancel_on_kill=" + onKill + " job_id=" + job.id();
    String id = shell.run("submit dataflow.template_job" + args).ok();

    shell.run("cancel " + id, flag).ok();

    assertThat(shell.run("wait " + id).code()).isEqualTo(4);
    assertThat(job.state()).isEqualTo(state);
  }

  @Test
  void aStopThatComesAfterAForcedEndFailsAndSaysNotStopped() {
    DataflowJob job = site.dataflow.addJob("too-late");
    String id =
        shell
            .run(
                "submit dataflow.template_job project_id=acme cancel_on_kill=true job_id="
                    + job.id())
            .ok();
    assertThat(shell.run("cancel --force --stop-job " + id).code()).isEqualTo(2);
    shell.run("cancel --force " + id).ok();
    assertThat(shell.run("wait " + id).code()).isEqualTo(4);

    var late = shell.run("cancel --stop-job " + id);

    assertThat(late.code()).isEqualTo(1);
    assertThat(late.out()).contains("not stopped");
    assertThat(job.state()).isEqualTo("JOB_STATE_RUNNING");
  }

  @Test
  void runLaunchesWhatItsDryRunShowed() {
    site.dataflow.onLaunch(job -> job.set("JOB_STATE_DONE"));
    String file =
        "type: dataflow.launch_template\nargs: {project_id: acme, gcs_path: 'gs://acme/t', body: {}}";
    String run = "run - --json --region europe-west1 --set body.parameters.day=monday";

    JsonNode preview = shell.pipe(file, run + " --dry-run").json();
    assertThat(preview.path("requests").toString()).contains("europe-west1", "monday");
    assertThat(site.dataflow.launched()).isEmpty();

    assertThat(shell.pipe(file, run).json().path("outcome").asText()).isEqualTo("success");
    assertThat(site.dataflow.launched())
        .singleElement()
        .satisfies(
            job ->
                assertThat(job.launchRequest().at("/parameters/day").asText()).isEqualTo("monday"));
  }

  @Test
  void submitStoresAFileWholeOrNamesTheBadLine() {
    String line = "{\"type\": \"time.after\", \"key\": \"%s\", \"args\": {\"%s\": 3600}}\n\n";
    String submit = "submit - --label batch=1";

    shell
        .pipe(line.formatted("a", "delta") + line.formatted("b", "detla"), submit)
        .assertEnded(2, "standard input, line 3: args.detla");
    assertThat(keys("--label batch=1")).isEmpty();

    assertThat(shell.pipe(line.formatted("a", "delta") + line.formatted("b", "delta"), submit).ok())
        .hasLineCount(2);
    assertThat(keys("--label batch=1")).containsExactlyInAnyOrder("a", "b");
    assertThat(shell.run("list --label batch=1 --limit 1").err()).contains("--limit shows more");
  }

  @Test
  void completionOffersValuesAsTheyMustBeTyped() {
    assertThat(shell.run("completion").ok())
        .contains("\"stopping\"", "\"cancelled\"")
        .doesNotContain("STOPPING", "CANCELLED");
  }

  @Test
  void helpIsAWordForItsOption() {
    assertThat(shell.run("help").ok()).isEqualTo(shell.run("--help").ok());
  }

  @Test
  void aKeyMakesSubmitSafeToRepeat() {
    String id = shell.run("submit " + LATER + " --key once").ok();

    assertThat(shell.run("submit " + LATER + " --key once").ok()).isEqualTo(id);
    shell.run("submit time.after delta=2h --key once").assertEnded(2, "key");
  }

  @Test
  void tryOfReachesTheDaemonAsAnOptionAndAsAField() {
    String file = "{\"type\": \"time.after\", \"try_of\": \"load\", \"args\": {\"delta\": 1}}";

    shell.run("submit " + LATER + " --try-of load").assertEnded(2, "only for operators");
    shell.pipe(file, "submit -").assertEnded(2, "only for operators");
  }

  @Test
  void noOnesTextDrivesTheTerminal() {
    String hostile = "\033[2J\u009b2J\u202e\177";
    site.dataflow
        .addJob("noisy")
        .message("JOB_MESSAGE_ERROR", "boom" + hostile)
        .set("JOB_STATE_FAILED");
    String id =
        shell
            .run(
                "submit dataflow.template_job project_id=acme job_id=noisy --queue noisy --context",
                hostile)
            .ok();

    for (String command :
        List.of(
            "wait " + id,
            "show " + id,
            "list --job noisy",
            "events noisy",
            "events noisy --json")) {
      Shell.Result result = shell.run(command);
      assertThat(result.out() + result.err())
          .contains("noisy")
          .doesNotContainPattern("[\033\u009b\u202e\177]");
    }
    JsonNode shown = shell.run("show --json " + id).json();
    assertThat(shown.path("context").asText()).isEqualTo(hostile);
    assertThat(shown.path("history").findValuesAsText("kind"))
        .startsWith("registered")
        .endsWith("fired");
  }

  @Test
  void eventsLeavesABacklogAloneUnlessToldToAcknowledge() {
    for (int i = 0; i < 3; i++) {
      shell.run("wait time.after delta=0 --queue old").ok();
    }

    assertThat(shell.run("events old").ok()).hasLineCount(3);
    assertThat(shell.run("events old --ack --limit 1").ok()).hasLineCount(1);
    assertThat(shell.run("queues").ok()).containsPattern("old +2 ");
    assertThat(shell.run("events old --ack").ok()).hasLineCount(2);
    assertThat(shell.run("events old").ok()).isEmpty();
  }

  @Test
  void eventsFollowsAQueue() {
    Shell.Job events = shell.start("events new --follow --limit 1 --json");

    String id = shell.run("submit time.after delta=100ms --queue new").ok();

    assertThat(events.result().json().path("trigger_id").asText()).isEqualTo(id);
  }

  @Test
  void eventsAcknowledgesNothingThatItCouldNotPrint() {
    shell.run("wait time.after delta=0 --queue piped").ok();

    assertThat(shell.runIntoClosedPipe("events piped --ack")).isEqualTo(5);
    assertThat(shell.run("events piped").ok()).hasLineCount(1);
  }

  @Test
  void describesTypesAndConnections() {
    assertThat(shell.run("types").ok()).containsPattern("dataflow.launch_template +operator");
    assertThat(shell.run("types dataflow.template_job").ok())
        .containsPattern("job_id +\\(required\\)");
    assertThat(shell.run("connections --json").ok()).isEqualTo("[\"google_cloud_default\"]");
  }

  @Test
  void doctorNamesTheHopThatFailsAndItsFix() {
    assertThat(shell.run("doctor --project acme").ok()).doesNotContain("FAIL");

    Shell.Result result = shell.run("doctor --chain reader@acme.iam.gserviceaccount.com");

    assertThat(result.out()).contains("FAIL", "fix: ", "reader@acme");
    assertThat(result.code()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          lsit                                      | did you mean
          list --type time.afetr                    | did you mean 'time.after'?
          list --limit 0                            | --limit: must be at least 1
          submit time.after delta=1 --context {a:1  | --context: is not valid JSON
          list --state done                         | use one of
          show 0190a1b2-0-7000-8000-1               | is not a trigger's id
          show 0190a1b2-0000-7000-8000-000000000001 | 0190a1b2
          wait time.afetr                           | did you mean 'time.after'?
          wait time.after delta=1 --timeout soon    | 'soon' is not a duration
          submit time.after delta=1 --zone a        | --zone: is not an option of time.after
          submit time.after delta=1 --pool a        | --pool: is not an option of time.after
          run missing.yaml                          | missing.yaml: there is no such file
          serve --port http                         | port
          """)
  void misuseIsOneLineAndExitCodeTwo(String command, String message) {
    Shell.Result result = shell.run(command);

    result.assertEnded(2, message);
    assertThat(result.err()).hasLineCount(1);
  }

  @Test
  void serveReportsAPortInUseOrALockedFolderInOneLine(@TempDir Path elsewhere) {
    int port = site.uri().getPort();
    for (Shell.Result result :
        List.of(new Shell(elsewhere).run("serve --port", port), shell.run("serve --port 0"))) {
      assertThat(result.err()).startsWith("triggerd: ").hasLineCount(1).doesNotContain("Exception");
      assertThat(result.code()).isEqualTo(5);
    }
  }

  @Test
  void aUrlNeedsTheRightToken(@TempDir Path elsewhere) {
    Shell remote = new Shell(elsewhere).export("TRIGGERD_URL", site.uri().toString());

    remote.run("queues").assertEnded(2, "TRIGGERD_TOKEN");
    remote.export("TRIGGERD_TOKEN", "wrong").run("queues").assertEnded(5, "token");
    assertThat(remote.export("TRIGGERD_TOKEN", site.token()).run("queues").ok())
        .startsWith("QUEUE");
  }

  @Test
  void withNoDaemonWaitWorksAloneAndStoresNothing(@TempDir Path laptop) {
    Shell alone = site.shellIn(laptop);

    alone.run("wait " + site.waitFor("alone", "DONE")).assertEnded(0, "stores nothing");
    alone.run("run dataflow.stop_job project_id=acme job_id=alone").ok();
    alone.run("submit " + LATER).assertEnded(6, "no daemon is running");

    assertThat(laptop).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "time.after delta=0 --queue q, keep the event",
    "dataflow.stop_job project_id=acme job_id=1 --key k, remember the key",
    "dataproc.submit_job --region us-central1 --core-count 2 --set job.pig_job.query_file_uri=gs://a/b, clean up"
  })
  void withNoDaemonWaitRefusesWhatNeedsAStore(String request, String reason, @TempDir Path laptop) {
    site.shellIn(laptop).run("run " + request).assertEnded(6, reason);
  }

  @Test
  void waitOutlastsARestartOfTheDaemon(@TempDir Path server) {
    Shell shell = site.shellIn(server);
    Shell.Job first = shell.start("serve --port 0");
    first.awaitText("listening");
    int port = URI.create(first.out().toString().strip().replaceAll(".* ", "")).getPort();
    DataflowJob job = site.dataflow.addJob("restart");
    Shell.Job wait = shell.start("wait dataflow.template_job project_id=acme job_id=restart");
    wait.awaitText("Following");

    first.interrupt().ok();
    wait.awaitText("trying again");
    shell
        .run("run dataflow.stop_job project_id=acme job_id=restart")
        .assertEnded(6, "has run here");
    job.set("JOB_STATE_DONE");
    Shell.Job second = shell.start("serve --port", port);

    assertThat(wait.result().ok()).startsWith("success");
    assertThat(wait.result().err()).containsOnlyOnce(" registered ");
    second.interrupt().ok();
  }
}
