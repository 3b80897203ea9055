package io.triggerd.triggers.dataproc;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.NullNode;
import io.triggerd.api.Arg;
import io.triggerd.api.Decision;
import io.triggerd.api.Payloads;
import io.triggerd.api.Plan;
import io.triggerd.api.Step;
import io.triggerd.api.Wait;
import io.triggerd.google.GoogleNames;
import io.triggerd.google.GooglePins;
import io.triggerd.google.GoogleRequest;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.support.ServiceArgs;
import java.time.Duration;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Deletes the cluster that has a name at the first poll, and no later one. */
public record DeleteCluster(
    @Arg(value = "The cluster.", pattern = Names.CLUSTER, expects = Names.CLUSTER_EXPECTS)
        String clusterName,
    @Arg(
            value = "Deletes the cluster only if this is its UUID.",
            pattern = GoogleNames.ID,
            expects = "a UUID")
        @Nullable String clusterUuid,
    @Arg("How long Dataproc lets running jobs finish first, from 1m to 6h.")
        @Nullable Duration gracefulTerminationTimeout,
    CommonArgs common)
    implements ServiceArgs<Dataproc, GooglePins> {
  /** Dataproc takes 0 to mean that jobs get no time to finish. */
  @Override
  public void check() {
    Duration timeout = requireNonNullElse(gracefulTerminationTimeout, Duration.ZERO);
    if (!timeout.isZero()
        && (timeout.toMinutes() < 1 || timeout.compareTo(Duration.ofHours(6)) > 0)) {
      throw new InvalidInputException(
          "graceful_termination_timeout", "must be between 1m and 6h; a bare number is seconds");
    }
  }

  @Override
  public Plan plan(Dataproc api) {
    Clusters clusters = new Clusters(api);
    Deletion deletion =
        new Deletion(clusters, clusterName, common.interval(), gracefulTerminationTimeout);
    Wait<Cluster> find =
        Wait.on(
                clusters.watch(clusterName),
                common.interval(),
                cluster -> choose(clusters, cluster))
            .whenMissing(
                () ->
                    absent(
                        clusters.describe(clusterName)
                            + " does not exist, so nothing was deleted."));
    return Plan.of(
            Stream.concat(
                    Stream.of(new Step("find_cluster", run -> find)), deletion.steps().stream())
                .toList())
        .withErrorPayload(Payloads::error)
        .withPreview(
            run ->
                GoogleRequest.preview(
                    deletion.request(run, requireNonNullElse(clusterUuid, Deletion.SOME_UUID))));
  }

  private Decision choose(Clusters clusters, Cluster cluster) {
    if (clusterUuid != null && !clusterUuid.equalsIgnoreCase(cluster.requiredUuid())) {
      return absent(clusters.describe(clusterName) + " has another UUID, so nothing was deleted.");
    }
    return Decision.success(cluster.state(), clusters.report(cluster), NullNode.instance)
        .remembering(Deletion.TARGET, cluster.requiredUuid());
  }

  private static Decision absent(String message) {
    return Decision.success(Cluster.GONE, message, Payloads.status("success", ""));
  }
}
