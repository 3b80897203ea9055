package io.triggerd.triggers.dataproc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Listing;
import io.triggerd.api.Source;
import io.triggerd.google.Absence;
import io.triggerd.serialization.Json;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A region's clusters, and what their states mean for a wait. */
record Clusters(Dataproc api) implements Source<Cluster> {
  @Override
  public CompletableFuture<Cluster> get(String name, Gate gate) {
    return read(name, gate).thenApply(json -> Cluster.of(json, true));
  }

  CompletableFuture<ObjectNode> read(String name, Gate gate) {
    return absence(name)
        .confirm(
            api.read(
                gate, Dataproc.READS, api.request("GET", Dataproc.REGIONS, "clusters/{}", name)));
  }

  static Absence absence(String name) {
    return new Absence("Not found: Cluster", name);
  }

  /** Unfiltered, because several states are neither ACTIVE nor INACTIVE. */
  @Override
  public Listing<Cluster> listing() {
    return api.listing(
        api.list(
            Dataproc.REGIONS,
            "clusters",
            "clusterName,clusterUuid,status/state,status/substate,status/detail"),
        json -> Cluster.of(json, false),
        Cluster::name,
        cluster -> true);
  }

  @Override
  public String describe(String name) {
    return api.describe("cluster", name);
  }

  @Override
  public String link(String name) {
    return api.link("clusters/" + name + "/monitoring");
  }

  /** Succeeds in the state {@code goal}, and fails in any that will not lead there by itself. */
  Decision decide(Cluster cluster, String goal) {
    if (!cluster.atRest() && !cluster.state().equals(Cluster.DELETING)) {
      return cluster.pending();
    }
    if (cluster.stale() && goal.equals(Cluster.RUNNING)) {
      return Decision.pending(cluster.state(), "Dataproc says that this status is out of date");
    }
    return cluster.state().equals(goal) && !cluster.unhealthy()
        ? Decision.success(goal, report(cluster), payload(cluster, goal))
        : Decision.failure(cluster.state(), report(cluster), payload(cluster, cluster.state()));
  }

  /** Decides on a whole cluster, reading it first if the listing's summary would end the wait. */
  Decision withWhole(Cluster seen, Function<Cluster, Decision> decide) {
    Decision decision = decide.apply(seen);
    return seen.whole() || decision instanceof Decision.Pending
        ? decision
        : Decision.look(new Whole(this).watch(seen.name()), decide);
  }

  /** The failure of a wait whose cluster went away. */
  Decision lost(String name, String reason) {
    JsonNode payload =
        Json.object()
            .put("cluster_name", name)
            .put("cluster_state", Cluster.GONE)
            .putNull("cluster");
    return Decision.failure(Cluster.GONE, reportDeleted(name, reason), payload);
  }

  String reportDeleted(String name, String reason) {
    return describe(name) + " has been deleted" + Dataproc.because(reason);
  }

  String report(Cluster cluster) {
    String state = cluster.state() + (cluster.unhealthy() ? " but UNHEALTHY" : "");
    return api.report("cluster", cluster.name(), state, cluster.detail());
  }

  static JsonNode payload(Cluster cluster, String state) {
    return Json.object()
        .put("cluster_name", cluster.name())
        .put("cluster_state", state)
        .set("cluster", Schemas.CLUSTER.render(cluster.json()));
  }

  /** The same clusters without a listing, so that every read is a get. */
  private record Whole(Clusters clusters) implements Source<Cluster> {
    @Override
    public CompletableFuture<Cluster> get(String name, Gate gate) {
      return clusters.get(name, gate);
    }

    @Override
    public String describe(String name) {
      return clusters.describe(name);
    }
  }
}
