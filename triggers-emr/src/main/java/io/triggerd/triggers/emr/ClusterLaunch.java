package io.triggerd.triggers.emr;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.api.Act;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Run;
import io.triggerd.aws.WaiterPayload;
import io.triggerd.serialization.Text;
import io.triggerd.support.LaunchMarker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.services.emr.model.ListClustersRequest;
import software.amazon.awssdk.services.emr.model.RunJobFlowRequest;
import software.amazon.awssdk.services.emr.model.Tag;

/** RunJobFlow has no request id, so the cluster carries the trigger's id as a tag. */
record ClusterLaunch(Clusters clusters, RunJobFlowRequest config, Run run) {
  /** The memo's key for the new cluster's id. Clean-up terminates only the cluster stored here. */
  static final String CREATED = "created_job_flow_id";

  RunJobFlowRequest request() {
    return tagged(config.toBuilder().name(name()).build(), marker());
  }

  /** The request with {@code tag}, in place of any tag that has its key. */
  static RunJobFlowRequest tagged(RunJobFlowRequest request, Tag tag) {
    // Tags keep their positions, by which any newer fields find them.
    List<Tag> tags = new ArrayList<>(request.tags());
    tags.replaceAll(given -> tag.key().equals(given.key()) ? tag : given);
    if (!tags.contains(tag)) {
      tags.add(tag);
    }
    return request.toBuilder().tags(tags).build();
  }

  Act act() {
    return Act.once("create " + clusters.describe(Text.quote(name())), this::send, this::find);
  }

  private CompletableFuture<Decision> send(Gate gate) {
    return clusters.create(request(), gate).thenApply(this::created);
  }

  private CompletableFuture<Decision> find(Gate gate) {
    var recent = ListClustersRequest.builder().createdAfter(LaunchMarker.of(run).earliest());
    return clusters
        .findAll(recent, name(), marker(), gate)
        .thenApply(
            found ->
                found.isEmpty()
                    ? Decision.pending("NOT_FOUND", "no cluster carries our tag yet")
                    : created(found.get(0).id()));
  }

  private Decision created(String id) {
    return WaiterPayload.of("job_flow_id", id)
        .success("STARTING", "Created " + clusters.describe(id))
        .remembering(CREATED, id);
  }

  private String name() {
    return requireNonNullElse(config.name(), LaunchMarker.of(run).name());
  }

  private Tag marker() {
    return Tag.builder().key(LaunchMarker.KEY).value(LaunchMarker.of(run).value()).build();
  }
}
