package io.triggerd.triggers.dataproc;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Run;
import io.triggerd.api.Source;
import io.triggerd.api.Watch;
import io.triggerd.google.GoogleRequest;
import io.triggerd.support.pool.ClusterRef;
import io.triggerd.support.pool.PoolKey;
import io.triggerd.support.pool.PoolMember;
import io.triggerd.support.pool.PoolMember.Health;
import io.triggerd.support.pool.PoolService;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A pool's clusters on Dataproc. Each has the pool's id as a label, and is named by that id and the
 * lowest free number. Two daemons thus ask for the same name, and Dataproc creates only one.
 */
record PoolClusters(Clusters clusters, NewCluster target, ObjectNode body) implements PoolService {
  @Override
  public Watch<List<PoolMember>> members(String pool) {
    return new Members(clusters).watch(pool);
  }

  @Override
  public Watch<PoolMember> member(ClusterRef cluster) {
    return new Member(clusters, cluster).watch(cluster.name());
  }

  @Override
  public boolean hasUniqueNames() {
    return true;
  }

  @Override
  public CompletableFuture<Decision> create(
      String pool,
      List<PoolMember> members,
      Run run,
      Gate gate,
      Function<ClusterRef, Decision> created) {
    String name = freeName(pool, members);
    CompletableFuture<Decision> sent =
        clusters
            .api()
            .change(gate, Dataproc.CLUSTER_CHANGES, request(pool, name, run))
            .thenApply(
                reply ->
                    new ClusterRef(
                        name,
                        Dataproc.required(reply.at("/metadata/clusterUuid")),
                        Operations.nameIn(reply)))
            .thenApply(created);
    return QuotaShortage.waitOut(
        clusters.api(),
        run,
        gate,
        Launches.orExisting(
            sent,
            () -> clusters.read(name, gate),
            existing -> {
              if (!existing.path("labels").path(PoolKey.LABEL).asText().equals(pool)) {
                throw new CloudException(
                        Kind.CONFLICT,
                        clusters.describe(name) + " already exists, and lacks the pool's label")
                    .withFix("Delete that cluster, or choose another name for the pool");
              }
              return Decision.pending("CREATING", "An earlier request has created " + name);
            }));
  }

  @Override
  public CompletableFuture<?> delete(ClusterRef cluster, Gate gate) {
    Dataproc api = clusters.api();
    return api.change(
        gate,
        Dataproc.CLUSTER_CHANGES,
        api.request("DELETE", Dataproc.REGIONS, "clusters/{}", cluster.name())
            .query("clusterUuid", cluster.id()));
  }

  /** It needs no request id, because the name already makes it safe to repeat. */
  GoogleRequest request(String pool, String name, Run run) {
    ObjectNode labelled = Launches.labelled(body, run);
    labelled.withObjectProperty("labels").put(PoolKey.LABEL, pool);
    return target.request(clusters.api(), name, labelled);
  }

  static String freeName(String pool, List<PoolMember> members) {
    return Stream.iterate(0, number -> number + 1)
        .map(number -> pool + "-" + number)
        .filter(name -> members.stream().noneMatch(member -> member.ref().name().equals(name)))
        .findFirst()
        .orElseThrow();
  }

  private static PoolMember member(Clusters clusters, JsonNode json) {
    Cluster cluster = Cluster.of(json, false);
    return new PoolMember(
        new ClusterRef(cluster.name(), cluster.requiredUuid(), null),
        health(cluster),
        cluster.state(),
        clusters.report(cluster));
  }

  private static Health health(Cluster cluster) {
    if (cluster.beingCreated()) {
      return Health.STARTING;
    }
    if (cluster.takesJobs()) {
      return Health.READY;
    }
    return cluster.failedToStart() ? Health.FAILED_TO_START : Health.UNUSABLE;
  }

  /** The clusters that have a pool's label. The id is the pool's. */
  private record Members(Clusters clusters) implements Source<List<PoolMember>> {
    @Override
    public CompletableFuture<List<PoolMember>> get(String pool, Gate gate) {
      Dataproc api = clusters.api();
      GoogleRequest list =
          api.list(Dataproc.REGIONS, "clusters", "clusterName,clusterUuid,status,statusHistory")
              .query("filter", "labels." + PoolKey.LABEL + " = " + pool);
      return api.search(gate, list, cluster -> true)
          .thenApply(found -> found.stream().map(json -> member(clusters, json)).toList());
    }

    @Override
    public String describe(String pool) {
      return clusters.api().describe("pool", pool);
    }
  }

  /** One cluster, whose name a later cluster may have taken. */
  private record Member(Clusters clusters, ClusterRef ref) implements Source<PoolMember> {
    @Override
    public CompletableFuture<PoolMember> get(String name, Gate gate) {
      return clusters
          .read(name, gate)
          .thenApply(json -> member(clusters, json))
          .thenApply(found -> found.ref().id().equals(ref.id()) ? found : gone(""))
          .exceptionallyCompose(CloudException.on(Kind.NOT_FOUND, missing -> absent(gate)));
    }

    @Override
    public String describe(String name) {
      return clusters.describe(name);
    }

    /** A cluster that is absent while its creation runs may yet appear. */
    private CompletableFuture<PoolMember> absent(Gate gate) {
      if (ref.creation() == null) {
        return completedFuture(gone(""));
      }
      return new Operations(clusters.api())
          .get(ref.creation(), gate)
          .thenApply(
              operation ->
                  operation.done()
                      ? gone(operation.failed() ? operation.error() : "")
                      : new PoolMember(
                          ref,
                          Health.STARTING,
                          "CREATING",
                          describe(ref.name()) + " cannot be seen yet."))
          .exceptionally(CloudException.on(Kind.NOT_FOUND, forgotten -> gone("")));
    }

    private PoolMember gone(String reason) {
      return new PoolMember(
          ref, Health.UNUSABLE, Cluster.GONE, clusters.reportDeleted(ref.name(), reason));
    }
  }
}
