package io.triggerd.triggers.dataproc;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.api.Act;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Memo;
import io.triggerd.api.Payloads;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.api.Task;
import io.triggerd.api.Wait;
import io.triggerd.google.GoogleRequest;
import io.triggerd.support.LaunchMarker;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Deletes one cluster, always by its UUID, and waits until it is gone.
 *
 * @param jobsMayFinish how long Dataproc lets running jobs finish first
 */
record Deletion(
    Clusters clusters, String name, Duration interval, @Nullable Duration jobsMayFinish) {
  /** The memo's key for the UUID of the cluster that is this trigger's to delete. */
  static final String TARGET = "delete_uuid";

  /** Stands, in a dry run, for a UUID that only the cloud can give. */
  static final String SOME_UUID = "CLUSTER_UUID";

  private static final String OPERATION = "delete_operation";

  Deletion(Clusters clusters, String name, Duration interval) {
    this(clusters, name, interval, null);
  }

  /** The steps that delete the memo's {@link #TARGET}, if there is one. */
  List<Step> steps() {
    return steps(run -> this, run -> run.memo().has(TARGET));
  }

  /**
   * The steps that delete the memo's {@link #TARGET} or, without one, a cluster of that name that
   * has this trigger's label. The label is the proof when the reply to a create never came.
   */
  static List<Step> steps(Function<Run, Deletion> deletion, Predicate<Run> applies) {
    return List.of(
        new Step(
            "delete_cluster",
            run -> applies.test(run) ? deletion.apply(run).delete(run) : new Task.Skip()),
        new Step(
            "await_deletion",
            run ->
                applies.test(run) && run.memo().has(TARGET)
                    ? deletion.apply(run).awaitGone(run, /* asked= */ true)
                    : new Task.Skip()));
  }

  /**
   * Waits until the memo's target, or else the first cluster seen under the name, is gone.
   *
   * @param asked whether the delete is this trigger's own, so that its failure ends the wait
   */
  Wait<Cluster> awaitGone(Run run, boolean asked) {
    return Wait.on(clusters.watch(name), interval, cluster -> decide(cluster, run.memo(), asked))
        .whenMissing(this::gone);
  }

  private Decision decide(Cluster cluster, Memo memo, boolean asked) {
    if (!memo.has(TARGET)) {
      return cluster.uuid().isEmpty()
          ? cluster.pending()
          : cluster.pending().remembering(TARGET, cluster.uuid());
    }
    if (!cluster.requiredUuid().equals(memo.text(TARGET))) {
      return gone();
    }
    if (cluster.state().equals(Cluster.DELETING)) {
      return cluster.pending();
    }
    if (!asked) {
      return Decision.pending(cluster.state(), "The cluster is not being deleted");
    }
    if (!memo.has(OPERATION)) {
      // It was DELETING when the step before read it, so that delete has failed.
      return cluster.atRest() ? failed(cluster, cluster.detail()) : cluster.pending();
    }
    // Either the delete has not begun or it has failed, and only its operation knows which.
    return Decision.look(
        new Operations(clusters.api()).watch(memo.text(OPERATION)),
        operation -> operation.failed() ? failed(cluster, operation.error()) : cluster.pending());
  }

  private Decision failed(Cluster cluster, String reason) {
    String message = clusters.describe(name) + " could not be deleted" + Dataproc.because(reason);
    return Decision.failure(cluster.state(), message, Payloads.error(message));
  }

  private Decision gone() {
    return Decision.success(
        Cluster.GONE, clusters.describe(name) + " is gone.", Payloads.status("success", ""));
  }

  GoogleRequest request(Run run, String uuid) {
    return clusters
        .api()
        .request("DELETE", Dataproc.REGIONS, "clusters/{}", name)
        .query("clusterUuid", uuid)
        .query(
            "gracefulTerminationTimeout",
            jobsMayFinish == null ? null : jobsMayFinish.toSeconds() + "s")
        .query("requestId", LaunchMarker.of(run).requestId("delete_cluster"));
  }

  /** Reads first, because Dataproc refuses to delete a cluster that is already being deleted. */
  private Act delete(Run run) {
    Predicate<Cluster> isTarget =
        cluster ->
            run.memo()
                .find(TARGET, String.class)
                .map(cluster.requiredUuid()::equals)
                .orElseGet(() -> Launches.isOurs(cluster.json(), run));
    return Act.repeatable(
        "delete " + clusters.describe(name),
        gate ->
            clusters
                .get(name, gate)
                .thenCompose(
                    cluster ->
                        isTarget.test(cluster)
                            ? send(run, cluster, gate)
                            : completedFuture(nothingToDelete()))
                .exceptionally(CloudException.on(Kind.NOT_FOUND, missing -> nothingToDelete())));
  }

  private CompletableFuture<Decision> send(Run run, Cluster cluster, Gate gate) {
    Decision deleting =
        Launches.accepted(clusters.describe(name) + " is being deleted.")
            .remembering(TARGET, cluster.uuid());
    if (cluster.state().equals(Cluster.DELETING)) {
      return completedFuture(deleting);
    }
    return Clusters.absence(name)
        .confirm(
            clusters.api().change(gate, Dataproc.CLUSTER_CHANGES, request(run, cluster.uuid())))
        .thenApply(reply -> deleting.remembering(OPERATION, Operations.nameIn(reply)))
        .exceptionally(
            CloudException.on(
                Kind.INVALID,
                refusal -> {
                  if (cluster.atRest() || !Dataproc.isWrongState(refusal)) {
                    throw refusal;
                  }
                  return Decision.pending(cluster.state(), refusal.getMessage());
                }));
  }

  private Decision nothingToDelete() {
    return Launches.accepted(
        clusters.describe(name) + " is gone or is not this trigger's, so nothing was deleted.");
  }
}
