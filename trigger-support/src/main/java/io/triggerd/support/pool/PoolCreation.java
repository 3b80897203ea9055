package io.triggerd.support.pool;

import static java.util.Objects.requireNonNullElseGet;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.api.Act;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Run;
import io.triggerd.support.pool.CreationLocks.Lock;
import io.triggerd.support.pool.Placement.Loss;
import io.triggerd.support.pool.Placement.Next;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Gets an empty pool one new cluster, however many of its jobs ask at the same time. */
record PoolCreation(PoolService service, CreationLocks locks, String pool, Run run) {
  private static final Decision ANOTHER_JOBS_TURN =
      Decision.pending("WAITING_FOR_CLUSTER", "Another job is creating the pool's cluster");

  /** The engine's limit would end the trigger, whereas {@link #search} gives up and goes on. */
  private static final Duration UNLIMITED = ChronoUnit.MILLENNIA.getDuration();

  Act act() {
    String what = "create a cluster for the pool " + pool;

    Act act =
        service.hasUniqueNames()
            ? Act.repeatable(what, this::send)
            : Act.once(what, this::send, this::search).searchingFor(UNLIMITED);
    return act.startingNoWork();
  }

  private CompletableFuture<Decision> send(Gate gate) {
    Optional<Lock> inTheWay = locks.acquire(pool, run.id(), Placement.of(run)::hasLost);
    if (inTheWay.isPresent()) {
      return completedFuture(follow(inTheWay.get()));
    }
    // The pool is read again under the lock, because the step before may have read it long ago.
    return completedFuture(gate)
        .thenCompose(this::members)
        .whenComplete((members, failure) -> unlockOnFailure(failure))
        .thenCompose(
            members ->
                liveAmong(members)
                    .map(live -> completedFuture(found(live)))
                    .orElseGet(() -> create(members, gate)));
  }

  private Decision follow(Lock lock) {
    if (lock.created() != null) {
      return chosen(lock.created(), "Joined");
    }
    // Answering "pending" would restart the grace time after which a denial ends this job.
    if (lock.denial() != null) {
      throw lock.denial();
    }
    return ANOTHER_JOBS_TURN;
  }

  private CompletableFuture<Decision> create(List<PoolMember> members, Gate gate) {
    if (!locks.isHeldBy(pool, run.id())) {
      return completedFuture(ANOTHER_JOBS_TURN);
    }
    return completedFuture(members)
        .thenCompose(existing -> service.create(pool, existing, run, gate, this::created))
        .whenComplete(
            (decision, failure) -> {
              if (failure != null && leavesDoubt(CloudException.of(failure))) {
                locks.holdInDoubt(pool, run.id());
              } else {
                locks.release(pool, run.id(), denial(failure));
              }
            });
  }

  /**
   * Looks for the cluster of an unanswered create. If none appears, the job may create again: at
   * worst that makes a second empty cluster, which is deleted.
   */
  private CompletableFuture<Decision> search(Gate gate) {
    locks.holdInDoubt(pool, run.id());
    return members(gate)
        .thenApply(members -> liveAmong(members).map(this::found).orElseGet(this::notFound));
  }

  private Decision notFound() {
    Placement placement = Placement.of(run);
    Instant since = requireNonNullElseGet(placement.searchingSince(), locks::now);
    if (locks.now().isBefore(since.plus(CreationLocks.LIST_DELAY))) {
      return placement
          .searchingSince(since)
          .storedWith(Decision.pending("NOT_FOUND", "The pool has no live cluster yet"));
    }
    locks.release(pool, run.id(), null);
    String report = "The request for a cluster was not answered, and no live cluster came of it.";
    return ClusterPool.stepDone(
        placement.after(new Loss(null, "NOT_FOUND", report, false)), "NOT_FOUND", report);
  }

  private Decision created(ClusterRef cluster) {
    locks.publish(pool, cluster);
    return chosen(cluster, "Created");
  }

  private Decision found(PoolMember live) {
    locks.publish(pool, live.ref());
    return chosen(live.ref(), "Joined");
  }

  private Decision chosen(ClusterRef cluster, String verb) {
    return ClusterPool.stepDone(
        Placement.of(run).on(cluster).then(Next.FIND),
        "STARTING",
        verb + " cluster " + cluster.name() + " of the pool " + pool + ".");
  }

  private CompletableFuture<List<PoolMember>> members(Gate gate) {
    return service.members(pool).read(gate);
  }

  private void unlockOnFailure(@Nullable Throwable failure) {
    if (failure != null) {
      locks.release(pool, run.id(), denial(failure));
    }
  }

  private boolean leavesDoubt(CloudException problem) {
    return !service.hasUniqueNames() && problem.kind() == Kind.TRANSIENT && !problem.unsent();
  }

  private static Optional<PoolMember> liveAmong(List<PoolMember> members) {
    return members.stream().filter(PoolMember::isLive).findFirst();
  }

  private static @Nullable CloudException denial(@Nullable Throwable failure) {
    return Optional.ofNullable(failure)
        .map(CloudException::of)
        .filter(problem -> problem.kind() == Kind.DENIED || problem.kind() == Kind.NOT_FOUND)
        .orElse(null);
  }
}
