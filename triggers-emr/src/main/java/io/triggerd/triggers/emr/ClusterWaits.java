package io.triggerd.triggers.emr;

import io.triggerd.api.Act;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Listing;
import io.triggerd.api.Source;
import io.triggerd.api.Stop;
import io.triggerd.api.Wait;
import io.triggerd.aws.WaiterPayload;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import software.amazon.awssdk.services.emr.model.ClusterState;
import software.amazon.awssdk.services.emr.model.ClusterStateChangeReasonCode;
import software.amazon.awssdk.services.emr.model.ClusterStatus;

/** The waits on one cluster, which triggers and operators share. */
record ClusterWaits(Clusters clusters, String id, Duration interval) {
  private static final Duration STOP_TIMEOUT = Duration.ofMinutes(15);

  /**
   * The same reads as {@link Clusters}, as a separate source for a stop. The engine shows a stop's
   * last observation to the wait if both have the same source, and the wait would then report the
   * TERMINATED that the stop caused as a success.
   */
  private record StopSource(Clusters clusters) implements Source<ClusterStatus> {
    @Override
    public CompletableFuture<ClusterStatus> get(String id, Gate gate) {
      return clusters.get(id, gate);
    }

    @Override
    public Listing<ClusterStatus> listing() {
      return clusters.listing();
    }

    @Override
    public String describe(String id) {
      return clusters.describe(id);
    }
  }

  /**
   * Waits until the cluster takes steps. A cluster that was created with steps may run them and end
   * between two polls; then the steps' result decides.
   */
  Wait<ClusterStatus> readyOrFinished() {
    return waitFor(
        status ->
            ranItsSteps(status)
                ? atEnd(status, payload(), ClusterEnd::bySteps)
                : decideReady(status));
  }

  Wait<ClusterStatus> ready() {
    return waitFor(this::decideReady);
  }

  /** Waits for the cluster to run all its steps and end. */
  Wait<ClusterStatus> finished() {
    return waitFor(status -> atEnd(status, payload(), ClusterEnd::bySteps));
  }

  /** Waits for the cluster to end, and fails if EMR's reason reports an error. */
  Wait<ClusterStatus> terminated() {
    return waitFor(status -> atEnd(status, WaiterPayload.NO_VALUE, ClusterEnd::byReason));
  }

  /** Waits for the cluster to end, and succeeds however it does. */
  Wait<ClusterStatus> gone() {
    return waitFor(
        status -> ended(status) ? success(status) : Decision.pending(status.stateAsString()));
  }

  Act termination() {
    return Act.repeatable(
        "terminate " + clusters.describe(id),
        gate ->
            clusters
                .terminate(id, gate)
                .thenApply(
                    reply ->
                        payload().success("TERMINATING", clusters.describe(id) + " is ending")));
  }

  Stop<ClusterStatus> stop() {
    return new Stop<>(
        new StopSource(clusters).watch(id),
        ClusterStatus::stateAsString,
        ClusterWaits::ended,
        (status, gate) -> clusters.terminate(id, gate),
        STOP_TIMEOUT);
  }

  WaiterPayload payload() {
    return WaiterPayload.of("job_flow_id", id);
  }

  private Wait<ClusterStatus> waitFor(Function<ClusterStatus, Decision> decide) {
    return Wait.on(clusters.watch(id), interval, decide);
  }

  private Decision decideReady(ClusterStatus status) {
    return switch (status.state()) {
      case WAITING, RUNNING -> success(status);
      case TERMINATED, TERMINATED_WITH_ERRORS -> failure(status);
      // Until EMR gives a reason, the cluster may be ending because it has run its steps.
      case TERMINATING ->
          Clusters.reasonCode(status) == null ? Decision.pending("TERMINATING") : failure(status);
      case STARTING, BOOTSTRAPPING, UNKNOWN_TO_SDK_VERSION ->
          Decision.pending(status.stateAsString());
    };
  }

  private Decision atEnd(
      ClusterStatus status, WaiterPayload payload, Function<ClusterEnd, Decision> decide) {
    return ended(status)
        ? decide.apply(new ClusterEnd(clusters, id, status, payload))
        : Decision.pending(status.stateAsString());
  }

  private static boolean ranItsSteps(ClusterStatus status) {
    return Clusters.reasonCode(status) == ClusterStateChangeReasonCode.ALL_STEPS_COMPLETED
        && (status.state() == ClusterState.TERMINATING
            || status.state() == ClusterState.TERMINATED);
  }

  static boolean ended(ClusterStatus status) {
    return status.state() == ClusterState.TERMINATED
        || status.state() == ClusterState.TERMINATED_WITH_ERRORS;
  }

  private Decision success(ClusterStatus status) {
    return payload().success(status.stateAsString(), clusters.summarize(id, status));
  }

  private Decision failure(ClusterStatus status) {
    return payload()
        .failure(clusters.describe(id), status.stateAsString(), Clusters.reason(status));
  }
}
