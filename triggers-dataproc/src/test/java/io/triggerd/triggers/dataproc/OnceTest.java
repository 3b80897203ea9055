package io.triggerd.triggers.dataproc;

import static org.assertj.core.api.Assertions.assertThat;

import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.simulator.Fault;
import io.triggerd.simulator.dataproc.Dataproc.Launch;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every operator launches once and leaves no cluster behind, whatever goes wrong. */
class OnceTest extends Rig {
  /** An operator, the state in which it finds the cluster named NAME, and what it must launch. */
  enum Operator {
    SUBMIT_JOB("submit_job", SPARK + ", 'cluster_name': 'NAME'", "RUNNING", "JOB"),
    JOB_ON_ITS_OWN_CLUSTER("submit_job", SPARK + ", 'core_count': 2", null, "CLUSTER JOB DELETE"),
    CREATE_CLUSTER("create_cluster", "'cluster_name': 'NAME'", null, "CLUSTER"),
    DELETE_CLUSTER("delete_cluster", "'cluster_name': 'NAME'", "RUNNING", "DELETE"),
    START_CLUSTER("start_cluster", "'cluster_name': 'NAME'", "STOPPED", "START"),
    STOP_CLUSTER("stop_cluster", "'cluster_name': 'NAME'", "RUNNING", "STOP"),
    CREATE_BATCH("create_batch", "'batch': {'sparkBatch': {'mainClass': 'Etl'}}", null, "BATCH"),
    STORED_WORKFLOW(
        "instantiate_workflow",
        "'template_id': 'nightly', 'parameters': {'DAY': '1'}",
        null,
        "WORKFLOW"),
    INLINE_WORKFLOW(
        "instantiate_workflow", "'template': {'jobs': [{'step_id': 'etl'}]}", null, "WORKFLOW");

    final String type;
    final String args;
    final String clusterState;
    final String launches;

    Operator(String type, String args, String clusterState, String launches) {
      this.type = type;
      this.args = args;
      this.clusterState = clusterState;
      this.launches = launches;
    }
  }

  private static final List<String> LAUNCH_CALLS =
      List.of(
          "jobs.create",
          "clusters.create",
          "clusters.delete",
          "clusters.start",
          "clusters.stop",
          "batches.create",
          "workflowTemplates.*");

  private int runs;

  @BeforeEach
  void storeATemplate() {
    dataproc.addTemplate("nightly");
  }

  @ParameterizedTest
  @EnumSource
  void aCrashAtAnyPointLaunchesOnce(Operator operator) {
    atEveryPoint(
        () -> {
          List<Launch> before = launches();
          TriggerEvent event = engine.awaitEvent(engine.register(prepare(operator)));

          if (operator.launches.equals("WORKFLOW") && event.outcome() == Outcome.ERROR) {
            // The intent was stored and the request never left, which nobody can know.
            assertThat(event.message()).contains("was not sent again");
            assertThat(since(before)).isEmpty();
          } else {
            assertSucceededOnce(operator, event, before);
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void aLostReplyToEveryLaunchLaunchesOnce(Operator operator) {
    for (boolean forgetful : List.of(false, true)) {
      for (Fault fault : List.of(Fault.dropReply(), Fault.failAfterActing(500), Fault.garble())) {
        if (forgetful) {
          dataproc.forgetRequestIds();
        }
        simulator.faults().clear();
        LAUNCH_CALLS.forEach(call -> simulator.faults().inject("dataproc." + call, fault).once());
        List<Launch> before = launches();

        assertSucceededOnce(
            operator, engine.awaitEvent(engine.register(prepare(operator))), before);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "JOB, ERROR, FAILURE",
    "JOB, RUNNING, TIMEOUT",
    "JOB, RUNNING, CANCELLED",
    "CLUSTER, ERROR, FAILURE",
    "CLUSTER, CREATING, TIMEOUT",
    "CLUSTER, CREATING, CANCELLED"
  })
  void aJobsOwnClusterIsDeletedHoweverItEndsAndWhereverItCrashes(
      Launch stage, String state, Outcome outcome) {
    dataproc.on(stage, resource -> resource.then(Duration.ofSeconds(5), state));
    atEveryPoint(
        () -> {
          List<Launch> before = launches();
          UUID id =
              engine.register(
                  prepare(Operator.JOB_ON_ITS_OWN_CLUSTER).withTimeout(Duration.ofSeconds(70)));
          if (outcome == Outcome.CANCELLED) {
            engine.advance(Duration.ofSeconds(50));
            engine.cancel(id, null);
          }

          assertThat(engine.awaitEvent(id).outcome()).isEqualTo(outcome);
          assertThat(dataproc.clusters()).isEmpty();
          assertThat(since(before)).doesNotHaveDuplicates().contains(stage);
          assertThat(dataproc.launched(Launch.JOB))
              .allMatch(job -> job.state().matches("ERROR|CANCELLED"));
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"JOB_ON_ITS_OWN_CLUSTER", "CREATE_CLUSTER"})
  void aCancelWhileTheCreateIsUnclearStillDeletesTheCluster(Operator operator) {
    simulator.faults().inject("dataproc.clusters.create", Fault.dropReply()).once();
    UUID id = engine.register(prepare(operator));
    engine.advance(Duration.ZERO);
    assertThat(dataproc.clusters()).hasSize(1);

    engine.cancel(id, null);

    assertThat(engine.awaitEvent(id).outcome()).isEqualTo(Outcome.CANCELLED);
    assertThat(dataproc.clusters()).isEmpty();
  }

  @Test
  void deleteOnErrorDeletesOnceWhereverItCrashes() {
    atEveryPoint(
        () -> {
          String name = "c" + ++runs;
          dataproc.addCluster(name).set("CREATING").then(INTERVAL, "ERROR").because("Bad script");

          TriggerEvent event =
              run("cluster", "'delete_on_error': true, 'cluster_name': '" + name + "'");

          assertThat(event.message()).endsWith("ERROR: Bad script");
          assertThat(dataproc.clusters()).isEmpty();
          assertThat(dataproc.launched(Launch.DELETE)).hasSize(runs);
        });
  }

  @Test
  void aClusterWhoseCreateWasNeverConfirmedIsFoundByItsLabelAndDeleted() {
    simulator.faults().inject("dataproc.clusters.create", Fault.dropReply()).once();
    simulator.faults().inject("dataproc.clusters.create", Fault.status(400)).always();

    TriggerEvent event =
        engine.awaitEvent(engine.register(prepare(Operator.JOB_ON_ITS_OWN_CLUSTER)));

    assertThat(event.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(launches()).containsExactly(Launch.CLUSTER, Launch.DELETE);
    assertThat(dataproc.clusters()).isEmpty();
  }

  @Test
  void anEarlierOrDifferentRunOfATemplateIsNotTakenForALaunchThatNeverArrived() {
    String args = "'template_id': 'nightly', 'parameters': {'DAY': '%s'}";
    run("instantiate_workflow", args.replace("%s", "1"));
    simulator.faults().inject("dataproc.workflowTemplates.instantiate", Fault.reset()).once();

    UUID lost = register("instantiate_workflow", args.replace("%s", "1"));
    register("instantiate_workflow", args.replace("%s", "2"));

    assertThat(engine.awaitEvent(lost).outcome()).isEqualTo(Outcome.ERROR);
    assertThat(calls("workflowTemplates.instantiate")).isEqualTo(3);
  }

  @Test
  void aLostRunThatCannotBeToldFromAnotherIsNotLaunchedAgainByARetry() {
    dataproc.on(Launch.WORKFLOW, workflow -> workflow.set("RUNNING"));
    simulator.faults().inject("dataproc.workflowTemplates.instantiate", Fault.dropReply()).once();
    UUID lost = register("instantiate_workflow", Operator.STORED_WORKFLOW.args);
    register("instantiate_workflow", Operator.STORED_WORKFLOW.args);

    TriggerEvent event = engine.awaitEvent(lost);
    engine.retry(lost);
    engine.advance(INTERVAL);

    assertThat(dataproc.launched(Launch.WORKFLOW)).hasSize(2);
    assertThat(event.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(event.message()).contains("2 workflows");
  }

  @ParameterizedTest
  @ValueSource(ints = {-600, -5, 600})
  void aLostRunOfATemplateIsFoundWhenGooglesClockDiffers(int skewSeconds) {
    simulator.useClock(InstantSource.offset(engine.clock(), Duration.ofSeconds(skewSeconds)));
    engine.awaitEvent(engine.register(prepare(Operator.STORED_WORKFLOW)));
    simulator.faults().inject("dataproc.workflowTemplates.instantiate", Fault.dropReply()).once();
    TriggerEvent event = engine.awaitEvent(engine.register(prepare(Operator.STORED_WORKFLOW)));
    assertThat(event.outcome()).as(event.message()).isEqualTo(Outcome.SUCCESS);
    assertThat(event.payload().path("operation_name").asText())
        .endsWith(dataproc.launched(Launch.WORKFLOW).get(1).id());
  }

  private void atEveryPoint(Runnable scenario) {
    int point = 0;
    do {
      engine.crashAt(++point);
      scenario.run();
    } while (engine.crashed());
    assertThat(point).isGreaterThan(4);
  }

  private TriggerSpec prepare(Operator operator) {
    String name = "c" + ++runs;
    if (operator.clusterState != null) {
      dataproc.addCluster(name).set(operator.clusterState);
    }
    return spec(operator.type, operator.args.replace("NAME", name));
  }

  private void assertSucceededOnce(Operator operator, TriggerEvent event, List<Launch> before) {
    assertThat(event.outcome()).as(event.message()).isEqualTo(Outcome.SUCCESS);
    assertThat(since(before))
        .map(Launch::name)
        .containsExactlyInAnyOrder(operator.launches.split(" "));
    if (operator.launches.contains("DELETE")) {
      assertThat(dataproc.clusters()).isEmpty();
    }
  }

  private List<Launch> launches() {
    return Stream.of(Launch.values())
        .flatMap(kind -> dataproc.launched(kind).stream().map(resource -> kind))
        .toList();
  }

  private List<Launch> since(List<Launch> before) {
    List<Launch> added = new ArrayList<>(launches());
    before.forEach(added::remove);
    return added;
  }
}
