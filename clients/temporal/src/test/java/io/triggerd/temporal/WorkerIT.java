package io.triggerd.temporal;

import static io.temporal.activity.ActivityCancellationType.TRY_CANCEL;
import static io.temporal.activity.ActivityCancellationType.WAIT_CANCELLATION_COMPLETED;
import static io.triggerd.temporal.Rig.eventually;
import static io.triggerd.temporal.Rig.kill;
import static io.triggerd.temporal.Rig.pending;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.client.WorkflowStub;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import io.triggerd.client.TriggerFilter;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Trigger;
import io.triggerd.simulator.glue.GlueJob;
import io.triggerd.simulator.glue.GlueRun;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged worker between Temporal's server and a daemon. {@code .ci/temporal} runs it. */
@Timeout(240)
class WorkerIT {
  /** Heartbeat timeouts in seconds, for tests in which one is to pass and one is not. */
  private static final int SHORT = 8;

  private static final int NONE = 0;

  @TempDir static Path home;
  private static Rig rig;
  private static Process daemon;
  private static Process worker;

  private final String name = "job-" + UUID.randomUUID();
  private final GlueJob job = rig.glue.job(name).onStart(run -> run.set("RUNNING"));
  private final JsonNode operator =
      json("{'type': 'glue.start_job', 'args': {'job_name': '%s', 'waiter_delay': 0.2}}", name);

  @BeforeAll
  static void start() throws Exception {
    rig = new Rig(home, Waits.Impl.class, compileTheManualsWorkflow());
    daemon = rig.startDaemon();
  }

  @BeforeEach
  void startWorker() throws IOException {
    if (worker == null || !worker.isAlive()) {
      worker = rig.startWorker("worker", Map.of());
    }
  }

  @AfterAll
  static void stop() {
    rig.close();
  }

  @Test
  void theManualsWorkflowRunsItsJob() {
    GlueJob nightly = rig.glue.job("nightly").onStart(run -> run.set("SUCCEEDED"));

    assertThat(rig.startWorkflow("NightlyLoad").getResult(String.class)).contains("nightly");
    assertThat(nightly.started()).hasSize(1);
  }

  @Test
  void aRetryAfterAFailureStartsANewJobAndTheLastFailureHasTheCloudsReason() throws Exception {
    job.onStart(run -> run.errorMessage("Table é is missing").set("FAILED"));
    WorkflowStub workflow = start(operator, 3, NONE);

    ApplicationFailure failure = failure(workflow);

    assertThat(failure.getType()).isEqualTo("triggerd.failure");
    assertThat(failure.getOriginalMessage()).contains("Table é is missing");
    assertThat(failure.getDetails().get(JsonNode.class).get("trigger_id").asText())
        .isEqualTo(triggers(workflow).get(0).id().toString());
    assertThat(job.started()).hasSize(3);
  }

  @Test
  void aRetryAfterTheWorkerIsKilledFindsTheSameTrigger() throws Exception {
    WorkflowStub workflow = start(operator, 0, SHORT);
    GlueRun run = awaitRun(1);
    kill(worker);
    eventually().until(() -> pending(workflow).get(0).getAttempt() > 1);

    startWorker();
    eventually().until(() -> pending(workflow).get(0).hasLastStartedTime());
    run.set("SUCCEEDED");

    assertThat(result(workflow).get("outcome").asText()).isEqualTo("success");
    assertThat(triggers(workflow)).hasSize(1);
    assertThat(job.started()).hasSize(1);
  }

  @Test
  void aFailureWhileTheWorkerIsDeadIsReportedOnce() throws Exception {
    WorkflowStub workflow = start(operator, 0, SHORT);
    GlueRun first = awaitRun(1);
    kill(worker);
    first.errorMessage("Out of memory").set("FAILED");
    eventually().until(() -> pending(workflow).get(0).getAttempt() > 1);

    startWorker();
    GlueRun second = awaitRun(2);

    assertThat(pending(workflow).get(0).getLastFailure().getMessage()).contains("Out of memory");
    second.set("SUCCEEDED");
    assertThat(result(workflow).get("outcome").asText()).isEqualTo("success");
    assertThat(job.started()).hasSize(2);
    eventually().until(() -> rig.triggerd.queues().isEmpty());
  }

  @Test
  void anotherWorkerEndsTheAttemptOfOneThatWasKilled() throws Exception {
    WorkflowStub workflow = start(operator, 1, NONE);
    GlueRun run = awaitRun(1);
    kill(worker);
    run.set("SUCCEEDED");

    startWorker();

    assertThat(result(workflow).get("outcome").asText()).isEqualTo("success");
  }

  @Test
  void aWorkerThatIsStoppedCancelsNothingAndTakesNoMoreAttempts() throws Exception {
    WorkflowStub before = start(operator, 1, NONE);
    GlueRun run = awaitRun(1);

    worker.destroy();
    worker.waitFor();
    WorkflowStub after = start(json("{'type': 'time.after', 'args': {'delta': 0}}"), 1, NONE);
    startWorker();

    assertThat(result(after).get("outcome").asText()).isEqualTo("success");
    assertThat(run.state()).isEqualTo("RUNNING");
    run.set("SUCCEEDED");
    assertThat(result(before).get("outcome").asText()).isEqualTo("success");
  }

  @Test
  void aKilledDaemonUsesUpNoAttempt() throws Exception {
    job.maxConcurrentRuns(2);
    WorkflowStub before = start(operator, 1, SHORT);
    eventually().until(() -> triggers(before), all -> !all.isEmpty() && all.get(0).job() != null);
    kill(daemon);
    Instant timedOut = Instant.now().plusSeconds(SHORT + 1);
    WorkflowStub during = start(operator, 1, SHORT);
    for (WorkflowStub workflow : List.of(before, during)) {
      eventually()
          .until(
              () -> Protos.instant(pending(workflow).get(0).getLastHeartbeatTime()),
              timedOut::isBefore);
    }

    daemon = rig.startDaemon();
    awaitRun(2);
    job.started().forEach(run -> run.set("SUCCEEDED"));

    assertThat(result(before).get("outcome").asText()).isEqualTo("success");
    assertThat(result(during).get("outcome").asText()).isEqualTo("success");
    assertThat(job.started()).hasSize(2);
  }

  @Test
  void aWorkflowThatWaitsForItsCancelEndsOnceTheJobHasStopped() {
    WorkflowStub workflow =
        rig.startWorkflow("Waits", operator, 1, 0, NONE, WAIT_CANCELLATION_COMPLETED);
    GlueRun run = awaitRun(1);

    workflow.cancel();
    eventually().until(() -> run.state().equals("STOPPING"));
    assertThat(pending(workflow)).hasSize(1);
    run.set("STOPPED");

    assertThatThrownBy(() -> result(workflow)).hasRootCauseInstanceOf(CanceledFailure.class);
    assertThat(job.started()).hasSize(1);
  }

  @Test
  void aCancelIsFoundAfterItsWorkflowHasClosedAndTheWorkerWasKilled() throws IOException {
    WorkflowStub workflow = start(operator, 0, NONE);
    GlueRun run = awaitRun(1);
    kill(worker);
    workflow.cancel();
    assertThatThrownBy(() -> result(workflow)).hasRootCauseInstanceOf(CanceledFailure.class);

    startWorker();

    eventually().until(() -> run.state().startsWith("STOP"));
    run.set("STOPPED");
  }

  @Test
  void aTerminationStopsNoJob() throws Exception {
    WorkflowStub launching = start(operator, 0, NONE);
    GlueRun run = awaitRun(1);
    String wait = "{'type': 'glue.job_run', 'args': {'job_name': '%s', 'run_id': '%s'}}";
    WorkflowStub waiting = start(json(wait, name, run.id()), 0, NONE);
    UUID plain = eventually().until(() -> triggers(waiting), all -> !all.isEmpty()).get(0).id();
    UUID launcher = triggers(launching).get(0).id();

    launching.terminate("test");
    waiting.terminate("test");

    assertThat(rig.triggerd.await(plain).outcome()).isEqualTo(Outcome.CANCELLED);
    eventually().until(() -> Files.readString(Rig.log("worker")).contains(launcher + " runs on"));
    assertThat(run.state()).isEqualTo("RUNNING");
    run.set("SUCCEEDED");
    assertThat(rig.triggerd.await(launcher).outcome()).isEqualTo(Outcome.SUCCESS);
  }

  @Test
  void aCancelInTriggerdIsNotRetried() throws Exception {
    WorkflowStub workflow = start(json("{'type': 'time.after', 'args': {'delta': '1h'}}"), 0, NONE);
    UUID id = eventually().until(() -> triggers(workflow), all -> !all.isEmpty()).get(0).id();

    rig.triggerd.cancel(id);

    assertThat(failure(workflow).getType()).isEqualTo("triggerd.cancelled");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {'type': 'glue.start_jbo', 'args': {}} | glue.start_job
      {'type': 'glue.start_job', 'args': {}} | args.job_name
      {'type': 'time.after', 'arg': {}} | spec.arg: is not a known field
      'time.after' | spec: must be a JSON object
      """)
  void aBadSpecFailsAtOnceWithItsCause(String spec, String cause) {
    ApplicationFailure failure = failure(start(json(spec), 0, NONE));

    assertThat(failure.getType()).isEqualTo("triggerd.invalid");
    assertThat(failure.getOriginalMessage()).contains(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "TEMPORAL_NAMESPACE, nowhere, Namespace nowhere is not found",
    "TRIGGERD_TOKEN, wrong, TRIGGERD_URL or TRIGGERD_TOKEN: "
  })
  void aRefusedSettingStopsTheStart(String variable, String value, String cause) throws Exception {
    assertThat(rig.startWorker(variable, Map.of(variable, value)).waitFor()).isEqualTo(2);
    assertThat(Rig.log(variable)).content().contains(cause);
  }

  private static WorkflowStub start(JsonNode spec, int attempts, int heartbeatSeconds) {
    return rig.startWorkflow("Waits", spec, 1, attempts, heartbeatSeconds, TRY_CANCEL);
  }

  private GlueRun awaitRun(int number) {
    return eventually().until(job::started, runs -> runs.size() >= number).get(number - 1);
  }

  private static JsonNode result(WorkflowStub workflow) {
    return workflow.getResult(JsonNode.class);
  }

  private static ApplicationFailure failure(WorkflowStub workflow) {
    Throwable thrown = catchThrowable(() -> result(workflow));
    assertThat(thrown).hasRootCauseInstanceOf(ApplicationFailure.class);
    return (ApplicationFailure) thrown.getCause().getCause();
  }

  /** Newest first. */
  private static List<Trigger> triggers(WorkflowStub workflow) throws InterruptedException {
    var label = Map.of("temporal/workflow_id", workflow.getExecution().getWorkflowId());
    return rig.triggerd.list(TriggerFilter.labelled(label), 100, null).triggers();
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static JsonNode json(String text, Object... values) {
    return Json.parseInput("", text.formatted(values).replace('\'', '"'));
  }

  private static Class<?> compileTheManualsWorkflow() throws Exception {
    String page = Files.readString(Path.of("../../docs/temporal.md"));
    Path source = home.resolve("NightlyLoad.java");
    Files.writeString(source, page.split("```java")[1].split("```")[0]);
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()))
        .isZero();
    return new URLClassLoader(new URL[] {home.toUri().toURL()}).loadClass("NightlyLoad$Impl");
  }
}
