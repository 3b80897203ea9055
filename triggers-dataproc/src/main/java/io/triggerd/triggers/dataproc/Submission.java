package io.triggerd.triggers.dataproc;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Act;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Run;
import io.triggerd.google.GoogleRequest;
import io.triggerd.serialization.Json;
import io.triggerd.support.LaunchMarker;
import io.triggerd.support.pool.ClusterPool;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The request that submits a trigger's job.
 *
 * @param clusterName null if the job's own placement chooses the cluster
 */
record Submission(Jobs jobs, ObjectNode body, @Nullable String clusterName, Run run) {
  private static final int MAX_ID_LENGTH = 100;

  static @Nullable String givenId(ObjectNode body) {
    return Names.in(
        "job.reference.job_id", body.at("/reference/jobId"), Names.JOB, Names.JOB_EXPECTS);
  }

  String jobId() {
    String first = requireNonNullElse(givenId(body), LaunchMarker.of(run).name());
    return Names.suffixed(first, suffix(), MAX_ID_LENGTH);
  }

  String what() {
    return "submit " + jobs.describe(jobId());
  }

  Act act() {
    return Act.repeatable(what(), this::send);
  }

  CompletableFuture<Decision> send(Gate gate) {
    return Launches.launch(
        run,
        jobs.describe(jobId()),
        jobs.api().change(gate, Dataproc.JOB_CHANGES, request()),
        () -> jobs.read(jobId(), gate));
  }

  GoogleRequest request() {
    ObjectNode job = Launches.labelled(body, run);
    job.withObjectProperty("reference").put("jobId", jobId());
    if (clusterName != null) {
      job.withObjectProperty("placement").put("clusterName", clusterName);
    }
    String requestId = LaunchMarker.of(run).requestId("submit_job" + suffix());
    return jobs.api()
        .request("POST", Dataproc.REGIONS, "jobs:submit")
        .body(Json.object().put("requestId", requestId).set("job", job));
  }

  /**
   * A pooled job that is submitted again needs new ids, because the unstarted one keeps its own.
   */
  private String suffix() {
    return Names.retrySuffix(ClusterPool.resubmissions(run));
  }
}
