package io.triggerd.support.pool;

import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Run;
import io.triggerd.api.Watch;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** What {@link ClusterPool} needs from one cloud service. A pool is named by {@link PoolKey#id}. */
public interface PoolService {
  /** The pool's clusters. Those that have ended may be left out. */
  Watch<List<PoolMember>> members(String pool);

  Watch<PoolMember> member(ClusterRef cluster);

  /** Whether the service refuses a second cluster of one name, so that a create can be repeated. */
  boolean hasUniqueNames();

  /**
   * Creates a cluster of the pool, and answers with what {@code created} makes of it. It answers
   * with a pending decision if nothing was created and a later request may succeed.
   *
   * @param members the pool's clusters, none of which is live
   */
  CompletableFuture<Decision> create(
      String pool,
      List<PoolMember> members,
      Run run,
      Gate gate,
      Function<ClusterRef, Decision> created);

  /** Asks for a cluster's deletion. It must be safe to repeat. */
  CompletableFuture<?> delete(ClusterRef cluster, Gate gate);
}
