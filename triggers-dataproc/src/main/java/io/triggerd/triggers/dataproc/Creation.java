package io.triggerd.triggers.dataproc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Act;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Memo;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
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
 * Creates a cluster or joins the one that has its name, and deletes only one that it created.
 *
 * @param given the name, or null for one that is this trigger's alone
 * @param joins whether somebody else's cluster of that name may be used
 */
record Creation(
    Clusters clusters,
    NewCluster target,
    ObjectNode body,
    @Nullable String given,
    boolean joins,
    Duration interval) {
  /** The memo's key for the UUID of somebody else's cluster, which is used and never deleted. */
  private static final String JOINED = "joined_uuid";

  String name(Run run) {
    return given == null ? LaunchMarker.of(run).name() : given;
  }

  /** The steps that end once {@code decide} does. */
  List<Step> steps(Function<Cluster, Decision> decide) {
    return List.of(
        new Step("create_cluster", this::create),
        new Step("await_cluster", run -> await(run, decide)));
  }

  /** Deletes the cluster if this trigger created it. */
  List<Step> cleanup(Predicate<Run> applies) {
    return Deletion.steps(this::deletion, run -> applies.test(run) && !run.memo().has(JOINED));
  }

  Deletion deletion(Run run) {
    return new Deletion(clusters, name(run), interval);
  }

  GoogleRequest request(Run run) {
    return target
        .request(clusters.api(), name(run), Launches.labelled(body, run))
        .query("requestId", LaunchMarker.of(run).requestId("create_cluster"));
  }

  private Act create(Run run) {
    return Act.repeatable(
            "create " + clusters.describe(name(run)),
            gate -> QuotaShortage.waitOut(clusters.api(), run, gate, send(run, gate)))
        .startingNoWork();
  }

  private CompletableFuture<Decision> send(Run run, Gate gate) {
    return Launches.orExisting(
        clusters
            .api()
            .change(gate, Dataproc.CLUSTER_CHANGES, request(run))
            .thenApply(reply -> begun(run, reply)),
        () -> clusters.read(name(run), gate),
        existing -> decideOnExisting(run, Cluster.of(existing, true)));
  }

  private Decision begun(Run run, JsonNode reply) {
    String message = clusters.describe(name(run)) + " is being created.";
    return Operations.begun(Operations.nameIn(reply), message)
        .remembering(Deletion.TARGET, Dataproc.required(reply.at("/metadata/clusterUuid")));
  }

  private Decision decideOnExisting(Run run, Cluster existing) {
    String described = clusters.describe(existing.name());
    if (Launches.isOurs(existing.json(), run)) {
      return Launches.accepted(described + " was created by an earlier attempt.")
          .remembering(Deletion.TARGET, existing.requiredUuid());
    }
    if (existing.state().equals(Cluster.DELETING)) {
      return Decision.pending(Cluster.DELETING, "An older cluster of that name is being deleted");
    }
    if (!joins) {
      throw new CloudException(Kind.CONFLICT, described + " already exists")
          .withFix("Choose another name, or set use_if_exists");
    }
    return Launches.accepted(
            described + " already exists; it is used as it is, and will not be deleted.")
        .remembering(JOINED, existing.requiredUuid());
  }

  private Wait<Cluster> await(Run run, Function<Cluster, Decision> decide) {
    Memo memo = run.memo();
    String uuid = memo.text(memo.has(JOINED) ? JOINED : Deletion.TARGET);
    Function<Cluster, Decision> ofThatCluster =
        cluster -> cluster.requiredUuid().equals(uuid) ? decide.apply(cluster) : absent(run);
    return Wait.on(
            clusters.watch(name(run)), interval, seen -> clusters.withWhole(seen, ofThatCluster))
        .whenMissing(() -> absent(run));
  }

  /** A cluster that is absent while its creation runs may yet appear. */
  private Decision absent(Run run) {
    if (!run.memo().has(Operations.MEMO)) {
      return clusters.lost(name(run), "");
    }
    return Decision.look(
        new Operations(clusters.api()).watch(run.memo().text(Operations.MEMO)),
        operation ->
            operation.done()
                ? clusters.lost(name(run), operation.failed() ? operation.error() : "")
                : Decision.pending("CREATING", "The cluster cannot be seen yet"));
  }
}
