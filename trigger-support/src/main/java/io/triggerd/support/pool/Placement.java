package io.triggerd.support.pool;

import io.triggerd.api.Decision;
import io.triggerd.api.Run;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far one job has got in finding a cluster. It is kept in the trigger's memo.
 *
 * @param cluster the cluster that the job waits for, or runs on
 * @param losses the clusters that failed or went away before the job could start, oldest first
 * @param discards the clusters that this job has set out to delete, oldest first
 * @param searchingSince when the job began to look for the effect of an unanswered create
 */
record Placement(
    Next next,
    @Nullable ClusterRef cluster,
    List<Loss> losses,
    List<ClusterRef> discards,
    @Nullable Instant searchingSince) {
  private static final String KEY = "pool";
  private static final Placement START = new Placement(Next.FIND, null, List.of(), List.of(), null);

  /** What the job does next. */
  enum Next {
    FIND,
    DISCARD,
    CREATE,
    RUN
  }

  /**
   * @param cluster null if a create came to nothing
   * @param accepted whether the cluster had accepted the job
   */
  record Loss(@Nullable ClusterRef cluster, String state, String report, boolean accepted) {}

  static Placement of(Run run) {
    return run.memo().find(KEY, Placement.class).orElse(START);
  }

  /** The same decision, which also stores this placement, and its cluster for the API's search. */
  Decision storedWith(Decision decision) {
    Decision stored = decision.remembering(KEY, this);
    return cluster == null ? stored : stored.remembering("pool_cluster_name", cluster.name());
  }

  Placement then(Next next) {
    return new Placement(next, cluster, losses, discards, null);
  }

  /** Keeps the present reference if it is to the same cluster, since it may know the creation. */
  Placement on(ClusterRef chosen) {
    return chosen.isSameAs(cluster) ? this : new Placement(next, chosen, losses, discards, null);
  }

  Placement after(Loss loss) {
    return new Placement(Next.FIND, null, plus(losses, loss), discards, null);
  }

  Placement discarding(ClusterRef waste) {
    return new Placement(Next.DISCARD, cluster, losses, plus(discards, waste), null);
  }

  Placement searchingSince(Instant start) {
    return new Placement(next, cluster, losses, discards, start);
  }

  boolean hasLost(ClusterRef other) {
    return losses.stream().anyMatch(loss -> other.isSameAs(loss.cluster));
  }

  private static <T> List<T> plus(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}
