package io.triggerd.triggers.dataproc;

import static org.assertj.core.api.Assertions.assertThat;

import io.triggerd.api.Http;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.simulator.Fault;
import io.triggerd.simulator.dataproc.Dataproc;
import io.triggerd.simulator.dataproc.Dataproc.Launch;
import io.triggerd.simulator.dataproc.Resource;
import io.triggerd.simulator.google.GoogleCloud;
import io.triggerd.support.pool.PoolContract;
import io.triggerd.testkit.TestEngine;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PoolTest extends PoolContract {

  private final GoogleCloud google = GoogleCloud.on(simulator);

  /** Without request ids, only the job's own id keeps it from being submitted twice. */
  private final Dataproc dataproc = simulator.mount(new Dataproc(google)).forgetRequestIds();

  PoolTest() {
    super(new Service("dataproc.submit_job", "dataproc.clusters.create", "dataproc.jobs.create"));
  }

  @Test
  void aNewClusterHasThePoolsLabelAndAnIdleLimit() {
    register(1, job("etl"));

    Resource cluster = dataproc.clusters().get(0);
    assertThat(cluster.id())
        .isEqualTo(cluster.fields().at("/labels/triggerd-pool").asText() + "-0");
    assertThat(cluster.fields().at("/config/lifecycleConfig/idleDeleteTtl").asText())
        .isEqualTo("600s");
  }

  @Test
  void aClusterThatHasRunIsPassedOverWhenItIsUnusableAndIsNeverDeleted() {
    assertSucceed(register(1, job("etl")));
    for (String state : List.of("ERROR", "STOPPED", "REPAIRING", "UNHEALTHY", "STALE_STATUS")) {
      Resource last = dataproc.clusters().get(dataproc.clusters().size() - 1);
      if (state.matches("UNHEALTHY|STALE_STATUS")) {
        last.substate(state);
      } else {
        last.set(state);
      }
      assertSucceed(register(1, job("etl")));
    }

    assertCloud(6, 6, 6);
  }

  @Test
  void aClusterThatIsBeingResizedIsJoined() {
    assertSucceed(register(1, job("etl")));
    dataproc.clusters().get(0).set("UPDATING");

    assertSucceed(register(1, job("etl")));

    assertCloud(1, 1, 2);
  }

  @Test
  void aClusterThatVanishesWhileStartingGivesItsOperationsReason() {
    dataproc.on(
        Launch.CLUSTER, cluster -> cluster.because(REASON).then(startTime, Resource.DELETED));

    assertThat(engine.awaitEvent(engine.register(job("etl"))).message()).contains(REASON);
  }

  @Test
  void aFailedClusterThatCannotBeDeletedDoesNotHoldUpTheJob() {
    failNextStarts(1);
    simulator.faults().inject("dataproc.clusters.delete", Fault.status(403)).always();
    List<UUID> ids = register(1, job("etl"));

    assertSucceed(ids);
    assertThat(engine.history(ids.get(0)))
        .anyMatch(
            entry -> entry.message().startsWith("Could not delete the pool's unused cluster"));
  }

  @Test
  void aStrangersClusterWithThePoolsNameIsNotUsed() {
    dataproc.addCluster(
        engine
            .preview("dataproc.submit_job", job("etl").args().toString())
            .at("/0/body/clusterName")
            .asText());

    TriggerEvent event = engine.awaitEvent(engine.register(job("etl")));

    assertThat(event.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(event.message()).contains("lacks the pool's label");
    assertThat(runs()).isZero();
  }

  @Test
  void aQueuedJobThatAPersonCancelledIsNotMoved() {
    holdJobsIn("PENDING");
    UUID id = engine.register(job("etl"));
    advanceUntil(() -> !dataproc.launched(Launch.JOB).isEmpty());
    dataproc.launched(Launch.JOB).get(0).set("CANCEL_PENDING").set("CANCELLED");
    endClusters();

    assertThat(engine.awaitEvent(id).outcome()).isEqualTo(Outcome.FAILURE);
    assertCloud(1, 0, 0);
  }

  @Test
  void argsThatChooseAClusterOrRemoveItsIdleLimitAreRefused() {
    String placed = "'job': {'spark_job': {'main_class': 'Etl'}, 'placement': %s}";
    String idle = "'set': ['config.lifecycleConfig.idleDeleteTtl=%s']";
    Stream.of(
            List.of("'cluster_name': 'a'", "cluster_name: cannot be given together with pool"),
            List.of("'cluster': {'cluster_name': 'a'}", "cluster.cluster_name: cannot"),
            List.of(
                placed.replace("%s", "{'cluster_name': 'a'}"), "placement.cluster_name: cannot"),
            List.of(
                placed.replace("%s", "{'cluster_labels': {'a': 'b'}}"), "cluster_labels: cannot"),
            List.of("'cluster': {'virtual_cluster_config': {'staging_bucket': 'b'}}", "Kubernetes"),
            List.of(idle.replace("%s", "null"), "only the idle limit deletes"),
            List.of(idle.replace("%s", "0s"), "only the idle limit deletes"),
            List.of(
                "'cluster': {'lifecycle_config': {'idle_stop_ttl': '600s'}}",
                "only the idle limit deletes"))
        .forEach(row -> assertRefused(job("etl", row.get(0)), row.get(1)));
  }

  @Override
  protected TestEngine.Builder setup() {
    return TestEngine.builder()
        .plugin(new DataprocPlugin())
        .connection("google_cloud_default", google.keylessConnection())
        .connection("other", google.keylessConnection());
  }

  @Override
  protected String args() {
    return "'region': 'us-central1', " + Rig.SPARK;
  }

  @Override
  protected List<String> twoSpellings() {
    return List.of(
        "'core_count': 3, 'cluster': {'labels': {'a': '1', 'b': '2'}}",
        "'cluster': {'config': {'worker_config': {'num_instances': 3}}, 'labels': {'b': '2', 'a': '1'}}");
  }

  @Override
  protected String otherIdentity() {
    return "'gcp_conn_id': 'other'";
  }

  @Override
  protected boolean listsClusters(Http.Request request) {
    return request.method().equals("GET") && request.uri().getPath().endsWith("/clusters");
  }

  @Override
  protected int created() {
    return dataproc.launched(Launch.CLUSTER).size();
  }

  @Override
  protected int live() {
    return (int) dataproc.clusters().stream().filter(c -> !c.state().equals("DELETING")).count();
  }

  @Override
  protected int runs() {
    return (int) dataproc.launched(Launch.JOB).stream().filter(job -> job.wasIn("RUNNING")).count();
  }

  @Override
  protected void failNextStarts(int count) {
    AtomicInteger left = new AtomicInteger(count);
    dataproc.on(
        Launch.CLUSTER,
        cluster ->
            cluster
                .because(REASON)
                .then(startTime, left.getAndDecrement() > 0 ? "ERROR" : "RUNNING"));
  }

  @Override
  protected void holdJobsIn(String state) {
    dataproc.on(Launch.JOB, job -> job.set(state));
  }

  @Override
  protected void letJobsSucceed() {
    dataproc.on(Launch.JOB, job -> job.set("RUNNING").set("DONE"));
    jobsIn("RUNNING").forEach(job -> job.set("DONE"));
  }

  @Override
  protected void endClusters() {
    jobsIn("PENDING|RUNNING").forEach(job -> job.set("ERROR"));
    dataproc.clusters().forEach(cluster -> cluster.set("DELETING").then(MINUTE, Resource.DELETED));
  }

  @Override
  protected boolean submitsAtMostOnce() {
    return false;
  }

  private Stream<Resource> jobsIn(String states) {
    return dataproc.launched(Launch.JOB).stream().filter(job -> job.state().matches(states));
  }
}
