package io.triggerd.triggers.dataproc;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Act;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.api.Task;
import io.triggerd.google.GoogleRequest;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.support.pool.ClusterPool;
import io.triggerd.support.pool.PoolKey;
import io.triggerd.support.pool.PoolOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The plan of a job that runs on a pool's cluster. */
record PooledJob(Jobs jobs, ObjectNode job, PoolClusters clusters, ClusterPool pool) {
  static PooledJob of(
      Dataproc api, String pool, ObjectNode job, NewCluster target, Duration interval) {
    PoolClusters clusters = new PoolClusters(new Clusters(api), target, target.body());
    JsonNode configuration =
        Json.array().add(clusters.body()).add(Json.tree(target.actionOnFailedPrimaryWorkers()));
    PoolKey key = new PoolKey(pool, Json.tree(api.pins()), configuration);
    return new PooledJob(
        new Jobs(api), job, clusters, new ClusterPool(clusters, api.poolLocks(), key, interval));
  }

  static void check(ObjectNode job, NewCluster target) {
    ObjectNode cluster = target.body();
    String chooses = "which chooses the cluster";
    PoolOption.refuse(target.clusterName() != null, "cluster_name", chooses);
    PoolOption.refuse(target.name(cluster) != null, "cluster.cluster_name", chooses);
    PoolOption.refuse(
        !job.at("/placement/clusterName").asText("").isEmpty(),
        "job.placement.cluster_name",
        chooses);
    PoolOption.refuse(
        !job.at("/placement/clusterLabels").isEmpty(), "job.placement.cluster_labels", chooses);
    PoolOption.refuse(
        cluster.has("virtualClusterConfig"),
        "cluster.virtual_cluster_config",
        "because a cluster on Kubernetes has no idle limit");
    if (!ClusterShape.hasIdleLimit(cluster)) {
      throw new InvalidInputException(
          "max_idle",
          "must be between 5m and 14d with pool, because only the idle limit deletes a pooled"
              + " cluster; give max_idle, and leave config.lifecycleConfig.idleDeleteTtl out of set");
    }
  }

  Plan plan() {
    List<Step> steps =
        List.of(new Step("submit_job", this::submit), new Step("await_job", this::await));
    return Plan.of(pool.steps(steps)).withPreview(this::preview);
  }

  private Task submit(Run run) {
    Submission submission = submission(run);
    return Act.repeatable(
        submission.what(),
        gate ->
            submission
                .send(gate)
                .exceptionallyCompose(
                    failure -> refused(submission, gate, CloudException.of(failure))));
  }

  /** The refusal may answer a repeat of a request that did succeed, so the job is looked for. */
  private CompletableFuture<Decision> refused(
      Submission submission, Gate gate, CloudException refusal) {
    if (refusal.kind() != Kind.INVALID && refusal.kind() != Kind.NOT_FOUND) {
      throw refusal;
    }
    Run run = submission.run();
    return jobs.read(submission.jobId(), gate)
        .thenApply(found -> Launches.isOurs(found, run))
        .exceptionally(CloudException.on(Kind.NOT_FOUND, missing -> false))
        .thenCompose(
            exists ->
                exists
                    ? completedFuture(
                        Launches.accepted(jobs.describe(submission.jobId()) + " was accepted."))
                    : pool.afterRefusal(run, gate, refusal));
  }

  private Task await(Run run) {
    return pool.movingIfNotStarted(
        run, jobs.awaitEnd(submission(run).jobId(), pool.interval()), Job::mayHaveLeftTheQueue);
  }

  private Submission submission(Run run) {
    return new Submission(jobs, job, ClusterPool.cluster(run), run);
  }

  private JsonNode preview(Run run) {
    String name = PoolClusters.freeName(pool.id(run), List.of());
    return GoogleRequest.preview(
        clusters.request(pool.id(run), name, run), new Submission(jobs, job, name, run).request());
  }
}
