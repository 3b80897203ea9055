package io.triggerd.triggers.emr;

import static io.triggerd.triggers.emr.EmrAccount.spec;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Http;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.simulator.Fault;
import io.triggerd.simulator.aws.AwsCloud;
import io.triggerd.testkit.Examples;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  private static final TriggerSpec TWO_STEPS =
      spec(
          "emr.add_steps",
          """
          {'image_version': '7.5.0', 'instance_type': 'm',
           'steps': [{'Name': 'first', 'HadoopJarStep': {'Jar': 'a'}}, {'Name': 'second', 'HadoopJarStep': {'Jar': 'b'}}]}
          """);

  private static final String UNTOUCHED = "shared WAITING with 0 steps";
  private static final String CLEANED_UP = UNTOUCHED + ", new TERMINATED with 0 steps";

  @ParameterizedTest
  @EnumSource
  void aCrashAtAnyPointLaunchesOnceAndLeavesNoClusterBehind(Example example) throws IOException {
    int errors = 0;
    int point = 0;
    try (EmrAccount account = new EmrAccount()) {
      do {
        account.reset();
        account.engine.crashAt(++point);
        Outcome outcome = account.await(example.registration()).outcome();
        errors += outcome == Outcome.ERROR ? 1 : 0;
        assertThat(outcome + ": " + cloud(account))
            .as("crash %d", point)
            .isIn("SUCCESS: " + example.result, "ERROR: " + UNTOUCHED, "ERROR: " + CLEANED_UP);
      } while (account.engine.crashed());
    }
    assertThat(point).isGreaterThan(4);
    // Only a crash between storing a launch's intent and sending it loses that launch.
    assertThat(errors).isLessThanOrEqualTo(example.calls.split(" ").length);
  }

  @ParameterizedTest
  @EnumSource
  void everyCallWhoseReplyIsLostTakesEffectOnce(Example example) throws IOException {
    try (EmrAccount account = new EmrAccount()) {
      for (Fault fault : List.of(Fault.dropReply(), Fault.garble(), Fault.throttle())) {
        account.reset();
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
  void newerFieldsAndTheRuntimeRoleReachEmr() {
    try (EmrAccount account = new EmrAccount()) {
      String role = AwsCloud.role("runtime");
      TriggerEvent event =
          account.await(
              spec(
                  "emr.add_steps",
                  """
                  {'image_version': '7.5.0', 'execution_role_arn': '%s',
                   'cluster': {'instances': {'instance_groups': [
                     {'instance_role': 'MASTER', 'instance_type': 'm', 'instance_count': 1},
                     {'instance_role': 'CORE', 'instance_type': 'm', '+Tier': {'name': 'é'}}]}},
                   'core_count': 2,
                   'steps': [{'HadoopJarStep': {'Jar': 'a'}}, {'HadoopJarStep': {'Jar': 'b', '+Retries': 3}}]}
                  """
                      .formatted(role)));

      assertThat(event.outcome()).isEqualTo(Outcome.SUCCESS);
      assertThat(sent(account, "RunJobFlow").at("/Instances/InstanceGroups/1/Tier/name").asText())
          .isEqualTo("é");
      JsonNode added = sent(account, "AddJobFlowSteps");
      assertThat(added.path("ExecutionRoleArn").asText()).isEqualTo(role);
      assertThat(added.path("Steps").findValues("HadoopJarStep"))
          .map(JsonNode::toString)
          .containsExactly("{\"Jar\":\"a\"}", "{\"Jar\":\"b\",\"Retries\":3}");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 256})
  void aStepWithALongNameIsFoundByItsMarker(int length) {
    try (EmrAccount account = new EmrAccount()) {
      account.simulator.faults().inject("emr.AddJobFlowSteps", Fault.dropReply()).once();
      UUID id =
          account.engine.register(
              spec(
                  "emr.add_steps",
                  "{'job_flow_id': 'j-SHARED', 'steps': [{'Name': '%s', 'HadoopJarStep': {'Jar': 'a'}}]}"
                      .formatted("n".repeat(length))));

      assertThat(account.engine.awaitEvent(id).outcome()).isEqualTo(Outcome.SUCCESS);
      assertThat(sent(account, "AddJobFlowSteps").at("/Steps/0/Name").asText())
          .hasSizeLessThanOrEqualTo(256)
          .isEqualTo("n".repeat(200) + (length > 200 ? "..." : "") + " [triggerd " + id + "/0]");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"denied", "no list", "one step of two"})
  void stepsThatMayBeRunningButCannotBeFoundKeepTheirCluster(String search) {
    try (EmrAccount account = new EmrAccount()) {
      account.emr.onStep(step -> step.set("RUNNING"));
      account.simulator.faults().inject("emr.AddJobFlowSteps", Fault.dropReply()).once();
      if (search.equals("denied")) {
        account.simulator.faults().inject("emr.ListSteps", Fault.status(403)).always();
      } else {
        String hidden = search.equals("no list") ? "\"Steps\"" : "\"second ";
        account.setup.http(
            real -> request -> real.send(request).thenApply(reply -> hide(hidden, reply)));
        account.engine.restart();
      }

      assertLeftRunning(account, account.await(TWO_STEPS));
    }
  }

  @Test
  void stepsThatCannotBeReadKeepTheirCluster() {
    try (EmrAccount account = new EmrAccount()) {
      account.emr.onStep(step -> step.set("RUNNING"));
      account.simulator.faults().inject("emr.ListSteps", Fault.status(403)).always();

      assertLeftRunning(account, account.await(TWO_STEPS));
    }
  }

  @Test
  void aClusterThatMayHaveBeenCreatedButCannotBeFoundIsLeftAlone() {
    try (EmrAccount account = new EmrAccount()) {
      account.simulator.faults().inject("emr.RunJobFlow", Fault.dropReply()).once();
      account.simulator.faults().inject("emr.ListClusters", Fault.status(403)).always();

      assertThat(account.await(TWO_STEPS).message()).contains("may have been sent");
      assertThat(account.emr.created()).hasSize(1);
      assertThat(account.simulator.calls().count("emr.TerminateJobFlows")).isZero();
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

  private static void assertLeftRunning(EmrAccount account, TriggerEvent event) {
    assertThat(event.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(event.message()).contains("Left undone", account.emr.created().get(0).id());
    assertThat(cloud(account)).isEqualTo(UNTOUCHED + ", new WAITING with 2 steps");
  }

  /** Spoils the field name or value that starts with {@code quoted}. */
  private static Http.Reply hide(String quoted, Http.Reply reply) {
    String body = reply.text().replace(quoted, "\"x" + quoted.substring(1));
    return new Http.Reply(reply.status(), Map.of(), body.getBytes(UTF_8));
  }

  private static JsonNode sent(EmrAccount account, String call) {
    return account.simulator.calls().log("emr." + call).get(0).request().json();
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
