package io.triggerd.triggers.dataproc;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Arg;
import io.triggerd.api.Plan;
import io.triggerd.google.GooglePins;
import io.triggerd.google.GoogleRequest;
import io.triggerd.serialization.Outcome;
import io.triggerd.support.ServiceArgs;

/** Creates a cluster that outlives the trigger, unless the trigger ends without it running. */
public record CreateCluster(
    CommonArgs common,
    NewCluster target,
    @Arg(
            value =
                "Whether a cluster that already has the name is waited for. It is never deleted.",
            orElse = "true")
        boolean useIfExists,
    @Arg(
            value = "Whether a cluster whose creation failed is deleted. Keep it to diagnose it.",
            orElse = "true")
        boolean deleteOnError)
    implements ServiceArgs<Dataproc, GooglePins> {
  @Override
  public void check() {
    target.name(target.body());
  }

  @Override
  public Plan plan(Dataproc api) {
    Clusters clusters = new Clusters(api);
    ObjectNode body = target.body();
    Creation creation =
        new Creation(clusters, target, body, target.name(body), useIfExists, common.interval());
    return Plan.of(creation.steps(cluster -> clusters.decide(cluster, Cluster.RUNNING)))
        .withCleanup(
            creation.cleanup(
                run ->
                    run.outcome() != Outcome.SUCCESS
                        && (deleteOnError || run.outcome() != Outcome.FAILURE)))
        .withPreview(run -> GoogleRequest.preview(creation.request(run)));
  }
}
