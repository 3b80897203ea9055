package io.triggerd.support.pool;

import io.triggerd.api.CloudException;
import io.triggerd.api.Host;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Lets one job at a time create a pool's cluster, and tells the others which cluster it created.
 *
 * <p>Locks in one node's memory are enough, because a pool's jobs have equal pins, and triggers
 * with equal pins run on the same node. If a restart or a second daemon still leads to two
 * clusters, {@link ClusterPool} deletes one.
 */
public final class CreationLocks {
  /** How long a new cluster may take to appear in the service's list. */
  static final Duration LIST_DELAY = Duration.ofMinutes(2);

  /**
   * @param holder null if the lock is free
   * @param created what the holder created or found
   * @param denial why the last holder was turned away, which the others would be too
   */
  record Lock(
      @Nullable UUID holder,
      Instant expires,
      @Nullable ClusterRef created,
      @Nullable CloudException denial) {}

  private final InstantSource clock;
  private final Map<String, Lock> locks = new HashMap<>();

  private CreationLocks(Host host) {
    this.clock = host.clock();
  }

  public static CreationLocks of(Host host) {
    return host.shared(CreationLocks.class, CreationLocks::new);
  }

  Instant now() {
    return clock.instant();
  }

  /**
   * Takes the pool's lock for {@code job}, or else returns the lock that is in its way.
   *
   * @param lost whether the job knows a cluster to be of no use
   */
  synchronized Optional<Lock> acquire(String pool, UUID job, Predicate<ClusterRef> lost) {
    locks.values().removeIf(lock -> !lock.expires.isAfter(now()));
    Lock lock = locks.get(pool);
    boolean inTheWay =
        lock != null
            && (lock.created != null
                ? !lost.test(lock.created)
                : lock.holder != null && !lock.holder.equals(job));
    if (inTheWay) {
      return Optional.ofNullable(lock);
    }
    locks.put(pool, new Lock(job, Instant.MAX, null, lock == null ? null : lock.denial));
    return Optional.empty();
  }

  synchronized boolean isHeldBy(String pool, UUID job) {
    Lock lock = locks.get(pool);
    return lock != null && job.equals(lock.holder);
  }

  /** Makes the others wait, even one that holds the lock, because this job may have created. */
  synchronized void holdInDoubt(String pool, UUID job) {
    Lock lock = locks.get(pool);
    if (lock == null || lock.created == null) {
      locks.put(pool, new Lock(job, now().plus(LIST_DELAY), null, null));
    }
  }

  synchronized void publish(String pool, ClusterRef created) {
    locks.put(pool, new Lock(null, now().plus(LIST_DELAY), created, null));
  }

  /** Frees the lock if {@code job} still holds it. */
  synchronized void release(String pool, UUID job, @Nullable CloudException denial) {
    if (isHeldBy(pool, job)) {
      locks.put(pool, new Lock(null, now().plus(LIST_DELAY), null, denial));
    }
  }
}
