package io.triggerd.triggers.emr;

import static io.triggerd.triggers.emr.EmrAccount.spec;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.simulator.Fault;
import io.triggerd.testkit.Examples;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the manual's example of each operator, through every crash and every lost reply. */
class OperatorsTest {
  /** In the manual's order, with what each leaves behind when it succeeds. */
  enum Example {
    JOIN("shared WAITING with 1 steps", "AddJobFlowSteps"),
    JOB_SCOPED(
        "shared WAITING with 0 steps, new TERMINATED with 1 steps",
        "RunJobFlow AddJobFlowSteps TerminateJobFlows"),
    CREATE("shared WAITING with 0 steps, new WAITING with 0 steps", "RunJobFlow"),
    TERMINATE("shared TERMINATED with 0 steps", "TerminateJobFlows");

    final String result;
    final String calls;

    Example(String result, String calls) {
      this.result = result;
      this.calls = calls;
    }

    TriggerSpec registration() throws IOException {
      return Examples.in("../docs/services/emr.md").get(List.of(values()).indexOf(this));
    }
  }

  private static final String UNTOUCHED = "shared WAITING with 0 steps";
  private static final String CLEANED_UP = UNTOUCHED + ", new TERMINATED with 0 steps";

  @ParameterizedTest
  @EnumSource
  void aCrashAtAnyPointLaunchesOnceAndLeavesNoClusterBehind(Example example) throws IOException {
    int errors = 0;
    int point = 0;
    for (boolean crashed = true; crashed; ) {
      try (EmrAccount account = new EmrAccount()) {
        account.engine.crashAt(++point);
        Outcome outcome = account.await(example.registration()).outcome();
        crashed = account.engine.crashed();
        errors += outcome == Outcome.ERROR ? 1 : 0;
        assertThat(outcome + ": " + cloud(account))
            .as("crash %d", point)
            .isIn("SUCCESS: " + example.result, "ERROR: " + UNTOUCHED, "ERROR: " + CLEANED_UP);
      }
    }
    assertThat(point).isGreaterThan(4);
    // Only a crash between storing a launch's intent and sending it loses that launch.
    assertThat(errors).isLessThanOrEqualTo(example.calls.split(" ").length);
  }

  @ParameterizedTest
  @EnumSource
  void everyCallWhoseReplyIsLostTakesEffectOnce(Example example) throws IOException {
    for (Fault fault : List.of(Fault.dropReply(), Fault.garble(), Fault.throttle())) {
      try (EmrAccount account = new EmrAccount()) {
        for (String call : example.calls.split(" ")) {
          account.simulator.faults().inject("emr." + call, fault).once();
        }
        assertThat(account.await(example.registration()).outcome())
            .as("%s", fault)
            .isEqualTo(Outcome.SUCCESS);
        assertThat(cloud(account)).isEqualTo(example.result);
      }
    }
  }

  @Test
  void aNamesakeIsNotTakenForOurLostCluster() throws IOException {
    try (EmrAccount account = new EmrAccount()) {
      account.await(Example.CREATE.registration());
      account.simulator.faults().inject("emr.RunJobFlow", Fault.reset()).once();

      assertThat(account.await(Example.CREATE.registration()).outcome()).isEqualTo(Outcome.ERROR);
      assertThat(account.simulator.calls().count("emr.RunJobFlow")).isEqualTo(2);
    }
  }

  @Test
  void stepsWhoseReplyWasLostAreFoundInTheirOrder() {
    try (EmrAccount account = new EmrAccount()) {
      account.simulator.faults().inject("emr.AddJobFlowSteps", Fault.dropReply()).once();
      List<String> steps =
          Collections.nCopies(60, "{'name': 'same', 'hadoop_jar_step': {'jar': 'a.jar'}}");
      TriggerEvent event =
          account.await(
              spec("emr.add_steps", "{'job_flow_id': 'j-SHARED', 'steps': " + steps + "}"));

      assertThat(account.shared.stepIds()).hasSize(60);
      assertThat(event.payload().path("value")).isEqualTo(Json.tree(account.shared.stepIds()));
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "70, 1"})
  void aCancelTerminatesTheJobsCluster(int afterSeconds, int steps) throws IOException {
    try (EmrAccount account = new EmrAccount()) {
      account.emr.onStep(step -> step.set("RUNNING"));
      UUID id = account.engine.register(Example.JOB_SCOPED.registration());
      account.engine.advance(Duration.ofSeconds(afterSeconds));
      account.engine.cancel(id, null);

      assertThat(account.engine.awaitEvent(id).outcome()).isEqualTo(Outcome.CANCELLED);
      assertThat(cloud(account)).isEqualTo(UNTOUCHED + ", new TERMINATED with " + steps + " steps");
    }
  }

  @ParameterizedTest
  @CsvSource({"FAILED, FAILURE", "RUNNING, TIMEOUT"})
  void aFailureOrADeadlineTerminatesOnlyTheJobsCluster(String stepState, Outcome outcome)
      throws IOException {
    try (EmrAccount account = new EmrAccount()) {
      account.emr.onStep(step -> step.set(stepState));
      for (Example example : List.of(Example.JOB_SCOPED, Example.JOIN)) {
        ObjectNode args = example.registration().args().deepCopy();
        assertThat(
                account
                    .await(TriggerSpec.of("emr.add_steps", args.put("waiter_max_attempts", 5)))
                    .outcome())
            .isEqualTo(outcome);
      }

      assertThat(cloud(account))
          .isEqualTo("shared WAITING with 1 steps, new TERMINATED with 1 steps");
      JsonNode joined = account.shared.stepJson(account.shared.stepIds().get(0));
      assertThat(joined.at("/Status/State").asText()).isIn("FAILED", "CANCELLED");
      assertThat(joined.path("ActionOnFailure").asText()).isEqualTo("CONTINUE");
    }
  }

  @Test
  void aClusterThatFailsToStartGivesItsReasonAndGetsNoSteps() throws IOException {
    try (EmrAccount account = new EmrAccount()) {
      account.emr.onCreate(
          cluster ->
              cluster.because("BOOTSTRAP_FAILURE", "script exited").set("TERMINATED_WITH_ERRORS"));
      TriggerEvent event = account.await(Example.JOB_SCOPED.registration());

      assertThat(event.outcome()).isEqualTo(Outcome.FAILURE);
      assertThat(event.message()).endsWith("script exited");
      assertThat(account.simulator.calls().count("emr.AddJobFlowSteps")).isZero();
    }
  }

  @Test
  void aFullClusterIsWaitedForVisibly() throws IOException {
    try (EmrAccount account = new EmrAccount()) {
      IntStream.range(0, 256)
          .forEach(i -> account.shared.step("s-X" + i).then(Duration.ofMinutes(5), "COMPLETED"));
      UUID id = account.engine.register(Example.JOIN.registration());
      assertThat(account.engine.trigger(id).observed().state()).isEqualTo("QUOTA_FULL");

      assertThat(account.engine.awaitEvent(id).outcome()).isEqualTo(Outcome.SUCCESS);
      assertThat(account.shared.stepIds()).hasSize(257);
    }
  }

  @Test
  void aDryRunShowsEachRequestAndSendsNothing() throws IOException {
    try (EmrAccount account = new EmrAccount()) {
      for (Example example : Example.values()) {
        TriggerSpec spec = example.registration();
        assertThat(
                account
                    .engine
                    .preview(spec.type(), spec.args().toString())
                    .findValuesAsText("action"))
            .map(action -> action.replace("elasticmapreduce:", ""))
            .containsExactly(example.calls.split(" "));
      }
      assertThat(account.simulator.calls().count("*")).isZero();
    }
  }

  private static String cloud(EmrAccount account) {
    return Stream.concat(Stream.of(account.shared), account.emr.created().stream())
        .map(
            c ->
                (c.equals(account.shared) ? "shared " : "new ")
                    + c.state()
                    + " with "
                    + c.stepIds().size()
                    + " steps")
        .collect(Collectors.joining(", "));
  }
}
