package io.triggerd.triggers.emr;

import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Run;
import io.triggerd.api.Source;
import io.triggerd.api.Watch;
import io.triggerd.aws.AwsReplies;
import io.triggerd.support.pool.ClusterRef;
import io.triggerd.support.pool.PoolKey;
import io.triggerd.support.pool.PoolMember;
import io.triggerd.support.pool.PoolMember.Health;
import io.triggerd.support.pool.PoolService;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import software.amazon.awssdk.services.emr.model.ClusterState;
import software.amazon.awssdk.services.emr.model.ClusterStatus;
import software.amazon.awssdk.services.emr.model.ListClustersRequest;
import software.amazon.awssdk.services.emr.model.RunJobFlowRequest;
import software.amazon.awssdk.services.emr.model.Tag;

/** A pool's clusters on EMR. Each has the pool's id as its name and as a tag. */
record PoolClusters(Clusters clusters, RunJobFlowRequest config) implements PoolService {
  private static final List<ClusterState> LIVE =
      List.of(
          ClusterState.STARTING,
          ClusterState.BOOTSTRAPPING,
          ClusterState.RUNNING,
          ClusterState.WAITING);

  @Override
  public Watch<List<PoolMember>> members(String pool) {
    return new Members(clusters).watch(pool);
  }

  @Override
  public Watch<PoolMember> member(ClusterRef cluster) {
    return new Member(clusters).watch(cluster.id());
  }

  @Override
  public boolean hasUniqueNames() {
    return false;
  }

  @Override
  public CompletableFuture<Decision> create(
      String pool,
      List<PoolMember> members,
      Run run,
      Gate gate,
      Function<ClusterRef, Decision> created) {
    return clusters
        .create(request(pool, run), gate)
        .thenApply(PoolClusters::ref)
        .thenApply(created);
  }

  @Override
  public CompletableFuture<?> delete(ClusterRef cluster, Gate gate) {
    return clusters.terminate(cluster.id(), gate);
  }

  RunJobFlowRequest request(String pool, Run run) {
    RunJobFlowRequest named = config.toBuilder().name(pool).build();
    return new ClusterLaunch(clusters, ClusterLaunch.tagged(named, tag(pool)), run).request();
  }

  /** EMR itself ends a cluster that fails to start. */
  static PoolMember member(Clusters clusters, String id, ClusterStatus status) {
    Health health =
        switch (status.state()) {
          case STARTING, BOOTSTRAPPING -> Health.STARTING;
          case RUNNING, WAITING -> Health.READY;
          case TERMINATING, TERMINATED, TERMINATED_WITH_ERRORS, UNKNOWN_TO_SDK_VERSION ->
              Health.UNUSABLE;
        };
    return new PoolMember(ref(id), health, status.stateAsString(), clusters.summarize(id, status));
  }

  private static ClusterRef ref(String id) {
    return new ClusterRef(id, id, null);
  }

  private static Tag tag(String pool) {
    return Tag.builder().key(PoolKey.LABEL).value(pool).build();
  }

  /** The live clusters that have a pool's name and tag. The id is the pool's. */
  private record Members(Clusters clusters) implements Source<List<PoolMember>> {
    @Override
    public CompletableFuture<List<PoolMember>> get(String pool, Gate gate) {
      return clusters
          .findAll(ListClustersRequest.builder().clusterStates(LIVE), pool, tag(pool), gate)
          .thenApply(
              found ->
                  found.stream()
                      .map(
                          cluster ->
                              member(
                                  clusters,
                                  AwsReplies.present(cluster.id()),
                                  AwsReplies.present(cluster.status(), ClusterStatus::state)))
                      .toList());
    }

    @Override
    public String describe(String pool) {
      return clusters.client().describe("EMR pool " + pool);
    }
  }

  private record Member(Clusters clusters) implements Source<PoolMember> {
    @Override
    public CompletableFuture<PoolMember> get(String id, Gate gate) {
      return clusters.get(id, gate).thenApply(status -> member(clusters, id, status));
    }

    @Override
    public String describe(String id) {
      return clusters.describe(id);
    }
  }
}
