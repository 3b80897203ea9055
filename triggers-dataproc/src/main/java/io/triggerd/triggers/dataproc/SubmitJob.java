package io.triggerd.triggers.dataproc;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Arg;
import io.triggerd.api.Decision;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.google.GooglePins;
import io.triggerd.google.GoogleRequest;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.support.ServiceArgs;
import io.triggerd.support.pool.PoolOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Submits a job: to a cluster that exists, to one that lives only as long as the job, or to a pool.
 */
public record SubmitJob(
    @Arg("The API's Job, in camelCase or snake_case.") ObjectNode job,
    CommonArgs common,
    PoolOption pooling,
    NewCluster target)
    implements ServiceArgs<Dataproc, GooglePins> {
  @Override
  public void check() {
    ObjectNode body = body();
    Schemas.JOB.requireKind("job", job);
    Submission.givenId(body);
    if (pooling.pool() != null) {
      PooledJob.check(body, target);
      return;
    }
    boolean byLabels = !body.at("/placement/clusterLabels").isEmpty();
    if (byLabels && target.isConfigured()) {
      throw new InvalidInputException(
          "job.placement.cluster_labels", "cannot be given together with a cluster to create");
    }
    if (clusterName(body, target.body()) == null && !byLabels && !target.isConfigured()) {
      throw new InvalidInputException(
          "cluster_name",
          "is required, unless job.placement names a cluster or cluster describes one to create");
    }
  }

  @Override
  public Plan plan(Dataproc api) {
    ObjectNode body = body();
    if (pooling.pool() != null) {
      return PooledJob.of(api, pooling.pool(), body, target, common.interval()).plan();
    }
    ObjectNode cluster = target.body();
    String clusterName = clusterName(body, cluster);
    Jobs jobs = new Jobs(api);
    if (!target.isConfigured()) {
      Function<Run, Submission> submission = run -> new Submission(jobs, body, clusterName, run);
      return Plan.of(jobSteps(jobs, submission))
          .withPreview(run -> GoogleRequest.preview(submission.apply(run).request()));
    }
    Clusters clusters = new Clusters(api);
    Creation creation =
        new Creation(clusters, target, cluster, clusterName, true, common.interval());
    Function<Run, Submission> submission =
        run -> new Submission(jobs, body, creation.name(run), run);
    List<Step> steps = new ArrayList<>(creation.steps(seen -> takesJobs(clusters, seen)));
    steps.addAll(jobSteps(jobs, submission));
    return Plan.of(steps)
        .withCleanup(creation.cleanup(run -> true))
        .withPreview(
            run ->
                GoogleRequest.preview(
                    creation.request(run),
                    submission.apply(run).request(),
                    creation.deletion(run).request(run, Deletion.SOME_UUID)));
  }

  private List<Step> jobSteps(Jobs jobs, Function<Run, Submission> submission) {
    return List.of(
        new Step("submit_job", run -> submission.apply(run).act()),
        new Step(
            "await_job", run -> jobs.awaitEnd(submission.apply(run).jobId(), common.interval())));
  }

  /** A cluster whose update failed still takes jobs. */
  private static Decision takesJobs(Clusters clusters, Cluster cluster) {
    boolean afterUpdate = cluster.state().equals(Cluster.ERROR_DUE_TO_UPDATE);
    return clusters.decide(cluster, afterUpdate ? Cluster.ERROR_DUE_TO_UPDATE : Cluster.RUNNING);
  }

  private ObjectNode body() {
    return Schemas.JOB.check("job", job);
  }

  private @Nullable String clusterName(ObjectNode body, ObjectNode cluster) {
    String field = "job.placement.cluster_name";
    return Names.agreed(
        "cluster_name",
        target.name(cluster),
        field,
        Names.in(field, body.at("/placement/clusterName"), Names.CLUSTER, Names.CLUSTER_EXPECTS));
  }
}
