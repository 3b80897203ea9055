package io.triggerd.triggers.dataproc;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.NullNode;
import io.triggerd.api.Act;
import io.triggerd.api.Arg;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Host;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.api.Task;
import io.triggerd.api.Wait;
import io.triggerd.google.GoogleNames;
import io.triggerd.google.GooglePins;
import io.triggerd.google.GoogleRequest;
import io.triggerd.serialization.Json;
import io.triggerd.support.LaunchMarker;
import io.triggerd.support.Pinnable;
import io.triggerd.support.ServiceArgs;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Starts or stops a cluster.
 *
 * @param onlyUuid if given, a cluster with another UUID is left alone
 * @param verb the API's word for it
 * @param from the one state in which Dataproc accepts it
 */
record ClusterSwitch(
    Clusters clusters,
    String name,
    @Nullable String onlyUuid,
    Duration interval,
    String verb,
    String from,
    String goal) {
  private static final String UUID_MEMO = "cluster_uuid";

  public record Target(
      @Arg(value = "The cluster.", pattern = Names.CLUSTER, expects = Names.CLUSTER_EXPECTS)
          String clusterName,
      @Arg(
              value = "Acts on the cluster only if this is its UUID.",
              pattern = GoogleNames.ID,
              expects = "a UUID")
          @Nullable String clusterUuid,
      CommonArgs base)
      implements Pinnable<GooglePins> {
    @Override
    public GooglePins pin(Host host) {
      return base.pin(host);
    }

    private Plan plan(Dataproc api, String verb, String from, String goal) {
      return new ClusterSwitch(
              new Clusters(api), clusterName, clusterUuid, base.interval(), verb, from, goal)
          .plan();
    }
  }

  public record Start(Target common) implements ServiceArgs<Dataproc, GooglePins> {
    @Override
    public Plan plan(Dataproc api) {
      return common.plan(api, "start", Cluster.STOPPED, Cluster.RUNNING);
    }
  }

  public record Halt(Target common) implements ServiceArgs<Dataproc, GooglePins> {
    @Override
    public Plan plan(Dataproc api) {
      return common.plan(api, "stop", Cluster.RUNNING, Cluster.STOPPED);
    }
  }

  /** The operation is awaited first, since the cluster may stay in its old state for a moment. */
  private Plan plan() {
    return Plan.of(
            List.of(
                new Step("find_cluster", run -> await(this::choose)),
                ifNeeded(verb + "_cluster", this::act),
                ifNeeded("await_operation", this::awaitOperation),
                ifNeeded("await_cluster", this::awaitGoal)))
        .withPreview(
            run ->
                GoogleRequest.preview(
                    request(run, requireNonNullElse(onlyUuid, Deletion.SOME_UUID))));
  }

  private static Step ifNeeded(String name, Function<Run, Task> task) {
    return new Step(name, run -> run.memo().has(UUID_MEMO) ? task.apply(run) : new Task.Skip());
  }

  private Decision choose(Cluster cluster) {
    if (onlyUuid != null && !onlyUuid.equalsIgnoreCase(cluster.requiredUuid())) {
      return clusters.lost(name, "the cluster that has its name now has another UUID");
    }
    return cluster.state().equals(from)
        ? Decision.success(from, clusters.report(cluster), NullNode.instance)
            .remembering(UUID_MEMO, cluster.requiredUuid())
        : clusters.decide(cluster, goal);
  }

  private Act act(Run run) {
    return Act.repeatable(
        verb + " " + clusters.describe(name),
        gate ->
            QuotaShortage.waitOut(clusters.api(), run, gate, send(run, gate))
                .exceptionallyCompose(
                    CloudException.on(Kind.INVALID, refusal -> unlessUnderWay(refusal, gate))));
  }

  private CompletableFuture<Decision> send(Run run, Gate gate) {
    String message = clusters.describe(name) + " was asked to " + verb + ".";
    return clusters
        .api()
        .change(gate, Dataproc.CLUSTER_CHANGES, request(run, run.memo().text(UUID_MEMO)))
        .thenApply(reply -> Operations.begun(Operations.nameIn(reply), message));
  }

  /** Somebody else, or an attempt whose request id is forgotten, may have asked for the same. */
  private CompletableFuture<Decision> unlessUnderWay(CloudException refusal, Gate gate) {
    return clusters
        .get(name, gate)
        .thenApply(
            cluster -> {
              if (!Dataproc.isWrongState(refusal) || cluster.state().equals(from)) {
                throw refusal;
              }
              return Launches.accepted(clusters.report(cluster));
            });
  }

  private Task awaitOperation(Run run) {
    if (!run.memo().has(Operations.MEMO)) {
      return new Task.Skip();
    }
    Operations operations = new Operations(clusters.api());
    return Wait.on(
        operations.watch(run.memo().text(Operations.MEMO)),
        interval,
        operation -> operations.decide(operation, false));
  }

  private Task awaitGoal(Run run) {
    String uuid = run.memo().text(UUID_MEMO);
    return await(
            cluster ->
                cluster.requiredUuid().equals(uuid)
                    ? clusters.decide(cluster, goal)
                    : clusters.lost(name, ""))
        .whenMissing(() -> clusters.lost(name, ""));
  }

  private Wait<Cluster> await(Function<Cluster, Decision> decide) {
    return Wait.on(clusters.watch(name), interval, seen -> clusters.withWhole(seen, decide));
  }

  private GoogleRequest request(Run run, String uuid) {
    return clusters
        .api()
        .request("POST", Dataproc.REGIONS, "clusters/{}:" + verb, name)
        .body(
            Json.object()
                .put("clusterUuid", uuid)
                .put("requestId", LaunchMarker.of(run).requestId(verb + "_cluster")));
  }
}
