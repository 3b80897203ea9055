package io.triggerd.triggers.dataproc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TypeInfo;
import io.triggerd.simulator.Fault;
import io.triggerd.simulator.dataproc.Dataproc.Launch;
import io.triggerd.simulator.dataproc.Resource;
import io.triggerd.simulator.google.GoogleCloud;
import io.triggerd.simulator.google.GoogleErrors;
import io.triggerd.testkit.Examples;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OperatorsTest extends Rig {
  private static final String ON_ETL = SPARK + ", 'cluster_name': 'etl'";

  @ParameterizedTest
  @CsvSource({"DONE, SUCCESS", "ERROR, FAILURE", "RUNNING, TIMEOUT"})
  void anExistingClusterIsJoinedAndNeverDeleted(String jobEnd, Outcome outcome) {
    dataproc.addCluster("etl").set("CREATING").then(INTERVAL, "RUNNING");
    dataproc.on(Launch.JOB, job -> job.set(jobEnd));

    UUID id =
        engine.register(
            spec("submit_job", ON_ETL + ", 'core_count': 2").withTimeout(Duration.ofMinutes(3)));

    assertThat(engine.awaitEvent(id).outcome()).isEqualTo(outcome);
    assertThat(engine.history(id))
        .anyMatch(entry -> entry.message().contains("will not be deleted"));
    assertThat(calls("clusters.delete")).isZero();
  }

  @Test
  void somebodyElsesClusterSurvivesACreateThatFails() {
    dataproc.addCluster("etl").set("ERROR");

    assertThat(run("create_cluster", "'cluster_name': 'etl'").outcome()).isEqualTo(Outcome.FAILURE);
    TriggerEvent refused = run("create_cluster", "'cluster_name': 'etl', 'use_if_exists': false");

    assertThat(refused.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(refused.message()).contains("already exists");
    assertThat(calls("clusters.delete")).isZero();
  }

  @Test
  void aClusterThatTookOurClustersNameIsNeitherUsedNorDeleted() {
    UUID id = register("submit_job", ON_ETL + ", 'core_count': 2");
    Resource ours = dataproc.clusters().get(0).set(Resource.DELETED);
    Resource theirs = dataproc.addCluster("etl").with("labels", ours.fields().get("labels"));

    TriggerEvent event = engine.awaitEvent(id);

    assertThat(event.outcome()).isEqualTo(Outcome.FAILURE);
    assertThat(event.message()).contains("has been deleted");
    assertThat(theirs.state()).isEqualTo("RUNNING");
    assertThat(dataproc.launched(Launch.JOB)).isEmpty();
  }

  @Test
  void anOlderClusterThatIsBeingDeletedIsWaitedOut() {
    dataproc.addCluster("etl").set("DELETING").then(INTERVAL, Resource.DELETED);

    assertThat(run("create_cluster", "'cluster_name': 'etl'").outcome()).isEqualTo(Outcome.SUCCESS);
    assertThat(dataproc.clusters()).isEqualTo(dataproc.launched(Launch.CLUSTER)).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"true, 0", "false, 1"})
  void aClusterThatFailsToStartIsKeptOnlyOnRequest(boolean deleteOnError, int left) {
    dataproc.on(Launch.CLUSTER, cluster -> cluster.then(INTERVAL, "ERROR").because("Bad script"));

    TriggerEvent event = run("create_cluster", "'delete_on_error': " + deleteOnError);

    assertThat(event.message()).endsWith("ERROR: Bad script");
    assertThat(dataproc.clusters()).hasSize(left);
  }

  @Test
  void aJobThatIsRefusedStillHasItsClusterDeleted() {
    simulator.faults().inject("dataproc.jobs.create", Fault.status(400)).always();

    assertThat(run("submit_job", SPARK + ", 'cluster': {}").outcome()).isEqualTo(Outcome.ERROR);
    assertThat(dataproc.launched(Launch.DELETE)).hasSize(1);
    assertThat(dataproc.clusters()).isEmpty();
  }

  @Test
  void aJobThatCannotBeReadKeepsItsCluster() {
    google.iam().deny(GoogleCloud.ADMIN, "acme", "dataproc.jobs.get");

    TriggerEvent event = run("submit_job", SPARK + ", 'cluster': {}");

    assertThat(event.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(event.message()).contains("Left undone: delete Dataproc cluster");
    assertThat(dataproc.clusters()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDeleteThatFailsIsReportedWithoutChangingTheJobsVerdict(boolean replyIsLost) {
    dataproc.on(Launch.DELETE, cluster -> cluster.then(INTERVAL, "ERROR").because("Disk in use"));
    simulator
        .faults()
        .inject("dataproc.clusters.delete", Fault.dropReply())
        .times(replyIsLost ? 1 : 0);

    TriggerEvent event = run("submit_job", SPARK + ", 'cluster': {}");

    assertThat(event.outcome()).isEqualTo(Outcome.SUCCESS);
    assertThat(event.message()).contains("DONE", "could not be deleted: Disk in use");
  }

  @Test
  void aFullQuotaIsWaitedOutVisibly() {
    simulator
        .faults()
        .inject(
            "dataproc.clusters.create",
            Fault.error(
                GoogleErrors.invalid("Insufficient 'CPUS' quota. Requested 12.0, available 4.0.")))
        .lasting(Duration.ofMinutes(5));
    UUID id = register("create_cluster", "");

    assertThat(engine.trigger(id).observed().note()).contains("Insufficient 'CPUS' quota");
    assertThat(engine.awaitEvent(id).outcome()).isEqualTo(Outcome.SUCCESS);
  }

  @Test
  void somebodyElsesJobOrBatchOfTheSameIdIsNotTakenForOurs() {
    dataproc.addCluster("etl");
    dataproc.addJob("taken").set("DONE");
    dataproc.addBatch("taken").set("SUCCEEDED");

    assertThat(
            List.of(
                run(
                    "submit_job",
                    "'cluster_name': 'etl', 'job': {'pigJob': {}, 'reference': {'job_id': 'taken'}}"),
                run("create_batch", "'batch_id': 'taken', 'batch': {'spark_batch': {}}")))
        .allSatisfy(
            event -> {
              assertThat(event.outcome()).isEqualTo(Outcome.ERROR);
              assertThat(event.message()).contains("this trigger did not start it");
            });
  }

  @Test
  void aDeadlineCancelsABatchAndAWorkflow() {
    dataproc
        .on(Launch.BATCH, batch -> batch.set("RUNNING"))
        .on(Launch.WORKFLOW, workflow -> workflow.set("RUNNING"))
        .addTemplate("t");

    List<UUID> ids =
        engine.registerAll(
            List.of(
                spec("create_batch", "'batch': {'spark_batch': {}}").withTimeout(INTERVAL),
                spec("instantiate_workflow", "'template_id': 't'").withTimeout(INTERVAL)));

    assertThat(ids)
        .map(engine::awaitEvent)
        .allMatch(
            event ->
                event.outcome() == Outcome.TIMEOUT
                    && event.message().endsWith("ended as CANCELLED"));
    assertThat(calls("operations.cancel")).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          start_cluster | RUNNING | `` | SUCCESS
          stop_cluster | STOPPED | `` | SUCCESS
          start_cluster | ERROR | `` | FAILURE
          delete_cluster | DELETED | `` | SUCCESS
          delete_cluster | RUNNING | , 'cluster_uuid': 'another' | SUCCESS
          """)
  void nothingIsSentWhenThereIsNothingToDo(
      String type, String state, String more, Outcome outcome) {
    Resource cluster = dataproc.addCluster("etl").set(state);

    assertThat(run(type, "'cluster_name': 'etl'" + more).outcome()).isEqualTo(outcome);
    assertThat(cluster.state()).isEqualTo(state);
    assertThat(calls("*")).isEqualTo(calls("clusters.get"));
  }

  @Test
  void aStartThatFailsGivesItsReason() {
    dataproc.addCluster("etl").set("STOPPED");
    dataproc.on(Launch.START, cluster -> cluster.then(INTERVAL, "ERROR").because("Zone is full"));

    TriggerEvent event = run("start_cluster", "'cluster_name': 'etl'");

    assertThat(event.outcome()).isEqualTo(Outcome.FAILURE);
    assertThat(event.message()).contains("Zone is full");
  }

  @Test
  void aDryRunShowsEveryRequestAndSendsNone() {
    JsonNode requests =
        engine.preview(
            "dataproc.submit_job",
            spec("submit_job", ON_ETL + ", 'core_count': 4").args().toString());

    assertThat(requests)
        .map(request -> request.path("method").asText())
        .containsExactly("POST", "POST", "DELETE");
    assertThat(requests.at("/0/body/config"))
        .isEqualTo(
            json(
                "{'workerConfig': {'numInstances': 4}, 'lifecycleConfig': {'idleDeleteTtl': '600s'}}"));
    assertThat(requests.at("/1/body/job/placement/clusterName").asText()).isEqualTo("etl");
    assertThat(calls("*")).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          create_batch | 'batch': {'pyspark_notebook_batch': {'notebook_file_uri': 'gs://b/n'}} | "pysparkNotebookBatch":{"notebookFileUri"
          create_batch | 'batch': {'+rayBatch': {}} | "rayBatch":{}
          create_cluster | 'action_on_failed_primary_workers': 'DELETE' | actionOnFailedPrimaryWorkers=DELETE
          delete_cluster | 'cluster_name': 'etl', 'graceful_termination_timeout': '5m' | gracefulTerminationTimeout=300s
          stop_cluster | 'cluster_name': 'etl', 'cluster_uuid': 'u1' | "clusterUuid":"u1"
          """)
  void whatTheApiTakesIsAccepted(String type, String args, String sent) {
    assertThat(engine.preview("dataproc." + type, spec(type, args).args().toString()).toString())
        .contains(sent);
  }

  @Test
  void aStopLeavesAClusterWithAnotherUuidAlone() {
    Resource cluster = dataproc.addCluster("etl");
    assertThat(run("stop_cluster", "'cluster_name': 'etl', 'cluster_uuid': 'u1'").outcome())
        .isEqualTo(Outcome.FAILURE);
    assertThat(cluster.state()).isEqualTo("RUNNING");
  }

  @Test
  void refusesAtRegistration() {
    String table =
        """
        job | 'job_id': 'a/b' | job_id:
        job | 'job_id': 'a', 'region': 'us-central1-a' | region:
        job | 'job_id': 'a', 'delegate_to': 'me' | delegate_to: is not supported
        operation | 'name': 'operations/1' | name:
        operation | 'name': 'projects/acme/regions/us-east1/operations/1' | region: must be the operation's own
        submit_job | 'job': {'sparkJob': {}} | cluster_name: is required
        submit_job | 'job': {}, 'cluster_name': 'a' | job: needs one of
        submit_job | 'job': {'spark_job': {'main_clas': 'A'}} | job.spark_job.main_clas: is not a field
        submit_job | 'job': {'pigJob': {}, 'placement': {'clusterName': 'a'}}, 'cluster_name': 'b' | differs from job.placement
        submit_job | 'job': {'pigJob': {}, 'reference': {'jobId': 'a b'}}, 'cluster_name': 'b' | job.reference.job_id: must be
        create_cluster | 'cluster': {'clusterName': 'Upper'} | cluster.cluster_name: must be
        create_cluster | 'core_count': -1 | core_count: must be 0 or more
        delete_cluster | 'cluster_name': 'a', 'graceful_termination_timeout': 59 | graceful_termination_timeout: must be between
        delete_cluster | 'cluster_name': 'a', 'graceful_termination_timeout': '361m' | graceful_termination_timeout: must be between
        create_batch | 'batch': {} | batch: needs one of
        instantiate_workflow | 'version': 1 | template_id: or template is required
        instantiate_workflow | 'template': {'job': []} | template.job: is not a field
        """;
    table
        .lines()
        .map(row -> row.split(" \\| "))
        .forEach(
            row ->
                assertThatThrownBy(() -> register(row[0], row[1]), "%s", row[1])
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining(row[2]));
    assertThat(calls("*")).isZero();
  }

  @Test
  void theManualsExamplesRunInOrderAndCoverEveryOperator() throws IOException {
    dataproc.addTemplate("nightly");

    List<TriggerEvent> events =
        Stream.concat(
                Examples.in("../docs/services/dataproc.md").stream(),
                Examples.in("../docs/job-clusters.md").stream())
            .filter(example -> example.type().startsWith("dataproc."))
            .map(example -> engine.awaitEvent(engine.register(example)))
            .toList();

    assertThat(events).map(TriggerEvent::outcome).containsOnly(Outcome.SUCCESS);
    assertThat(events)
        .map(TriggerEvent::type)
        .containsAll(
            engine.types().stream().filter(TypeInfo::operator).map(TypeInfo::name).toList());
    assertThat(dataproc.clusters()).isEmpty();
  }
}
