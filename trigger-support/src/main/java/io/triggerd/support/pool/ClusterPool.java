package io.triggerd.support.pool;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.node.NullNode;
import io.triggerd.api.Act;
import io.triggerd.api.CloudException;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Payloads;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.api.Task;
import io.triggerd.api.Wait;
import io.triggerd.serialization.Outcome;
import io.triggerd.support.pool.Placement.Loss;
import io.triggerd.support.pool.Placement.Next;
import io.triggerd.support.pool.PoolMember.Health;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Runs a job on a live cluster of a pool, and leaves that cluster to the vendor's idle limit.
 *
 * <p>A service wraps its job's steps with {@link #steps}, submits to {@link #cluster}, and reports
 * trouble through {@link #afterRefusal} and {@link #movingIfNotStarted}.
 */
public record ClusterPool(
    PoolService service, CreationLocks locks, PoolKey key, Duration interval) {
  /*
   * Design note.
   *
   * A pool is the set of clusters that carry its id. Nothing else records it. Each job goes round
   * this loop, and keeps its own place in the memo (Placement):
   *
   *   find_cluster     polls the pool, and chooses one of the next three
   *   discard_cluster  deletes a cluster that failed to start, or that is a duplicate
   *   create_cluster   creates one if none is live (PoolCreation)
   *   the job's steps  run once a cluster is ready
   *   find_again       goes back to the top, unless the job's steps have come to their end
   *
   * Invariants:
   *
   * 1. A job is submitted only to a ready cluster, and only a cluster that has never been ready is
   *    deleted. So a delete ends no job.
   * 2. A job moves to another cluster only if the service shows that it never started.
   * 3. All jobs order the live clusters by name, and the first is never a duplicate. So two jobs
   *    that each created a cluster do not delete each other's.
   * 4. Each round passes through an act, where a cancel ends it. The third lost cluster ends it too.
   *
   * Example: jobs A and B find the pool empty. A takes the lock and creates X, and B joins X. X
   * fails to start. Both count a loss, and X is deleted. B takes the lock and creates Y, and A joins
   * Y. When Y is ready, both submit to it.
   */

  /** A cluster that cannot start fails every time, so a job tries no more than this many. */
  public static final int MAX_CLUSTERS = 3;

  /** Half of the shortest idle limit, so that a cluster does not idle out between two polls. */
  private static final Duration MAX_INTERVAL = Duration.ofSeconds(30);

  private static final String FIND = "find_cluster";
  private static final String STAYS = "pool_stays";

  public String id(Run run) {
    return key.id(run.namespace());
  }

  /** The poll interval for a wait after which the job needs its cluster again. */
  public Duration shortInterval() {
    return Collections.min(List.of(interval, MAX_INTERVAL));
  }

  /** A plan's steps. Those of {@code job} begin once a cluster is ready. */
  public List<Step> steps(List<Step> job) {
    List<Step> steps = new ArrayList<>();
    steps.add(new Step(FIND, this::find));
    steps.add(when(Next.DISCARD, "discard_cluster", this::discard));
    steps.add(
        when(
            Next.CREATE,
            "create_cluster",
            run -> new PoolCreation(service, locks, id(run), run).act()));
    job.forEach(step -> steps.add(when(Next.RUN, step.name(), step.task())));
    steps.add(
        new Step(
            "find_again",
            run -> Placement.of(run).next() == Next.RUN ? new Task.Skip() : new Task.Repeat(FIND)));
    return steps;
  }

  /** The name of the cluster that the job's steps are to use. */
  public static String cluster(Run run) {
    return requireNonNull(Placement.of(run).cluster()).name();
  }

  /** How many clusters have accepted the job and then lost it. Each time, it needs a new id. */
  public static int resubmissions(Run run) {
    return (int) Placement.of(run).losses().stream().filter(Loss::accepted).count();
  }

  /**
   * Decides on a submission that is known to have come to nothing. The job moves on if its cluster
   * is at fault, and otherwise the refusal stands.
   */
  public CompletableFuture<Decision> afterRefusal(Run run, Gate gate, CloudException refusal) {
    return service
        .member(requireNonNull(Placement.of(run).cluster()))
        .read(gate)
        .thenApply(
            member -> {
              if (member.isLive()) {
                throw refusal;
              }
              return leave(run, member);
            });
  }

  /**
   * Decides on a submission that came to nothing because {@code member} is no longer live. A job
   * that has run in part fails, since the rest may need what that part left on the cluster.
   */
  public static Decision leave(Run run, PoolMember member) {
    if (!run.memo().has(STAYS)) {
      return move(run, member, false);
    }
    return failure(
        member.state(), "Part of the job has run, so it is not moved. " + member.report());
  }

  /**
   * The same wait, except that a job which fails unstarted, on a cluster that is no longer live,
   * moves to another cluster.
   *
   * @param mustStay whether the job may have started, or a person has asked to cancel it
   */
  public <T> Wait<T> movingIfNotStarted(Run run, Wait<T> wait, Predicate<T> mustStay) {
    if (run.memo().has(STAYS)) {
      return wait;
    }
    return wait.revising(
        (job, usual) -> {
          if (mustStay.test(job)) {
            return usual.remembering(STAYS, true);
          }
          if (usual instanceof Decision.Pending || succeeds(usual)) {
            return usual;
          }
          return Decision.look(
              service.member(requireNonNull(Placement.of(run).cluster())),
              member -> member.isLive() ? usual : move(run, member, true));
        });
  }

  private Task find(Run run) {
    Placement placement = Placement.of(run);
    return Wait.on(
        service.members(id(run)),
        shortInterval(),
        members -> {
          ClusterRef own = placement.cluster();
          if (own == null || members.stream().anyMatch(member -> member.ref().isSameAs(own))) {
            return choose(placement, members);
          }
          // A cluster is missing from the list both just after its creation and after its end.
          return Decision.look(
              service.member(own),
              member ->
                  choose(placement, Stream.concat(members.stream(), Stream.of(member)).toList()));
        });
  }

  /** Counts the loss of the cluster that the job was waiting for, and then chooses. */
  private static Decision choose(Placement placement, List<PoolMember> members) {
    return members.stream()
        .filter(member -> member.ref().isSameAs(placement.cluster()) && !member.isLive())
        .findAny()
        .map(
            lost ->
                nextMove(placement.after(loss(lost, false)), members)
                    .logging(List.of(lost.report())))
        .orElseGet(() -> nextMove(placement, members));
  }

  private static Decision nextMove(Placement before, List<PoolMember> members) {
    List<PoolMember> live =
        members.stream()
            .filter(PoolMember::isLive)
            .sorted(comparing(member -> member.ref().name()))
            .toList();
    Optional<PoolMember> best =
        live.stream()
            .filter(member -> member.health() == Health.READY)
            .findFirst()
            .or(() -> live.stream().findFirst());
    Placement placement = best.map(member -> before.on(member.ref())).orElse(before);
    Optional<PoolMember> waste =
        Stream.concat(
                members.stream().filter(member -> member.health() == Health.FAILED_TO_START),
                live.stream().skip(1).filter(member -> member.health() == Health.STARTING))
            .filter(member -> placement.discards().stream().noneMatch(member.ref()::isSameAs))
            .findFirst();
    if (waste.isPresent()) {
      return stepDone(placement.discarding(waste.get().ref()), waste.get().state());
    }
    if (placement.losses().size() >= MAX_CLUSTERS) {
      Loss last = placement.losses().get(placement.losses().size() - 1);
      return failure(
          last.state(),
          "The job never ran: %d clusters of its pool failed or went away. The last: %s"
              .formatted(MAX_CLUSTERS, last.report()));
    }
    if (best.isEmpty()) {
      return stepDone(placement.then(Next.CREATE), "NO_CLUSTER");
    }
    PoolMember chosen = best.get();
    return chosen.health() == Health.READY
        ? stepDone(placement.then(Next.RUN), chosen.state(), chosen.report())
        : placement.storedWith(
            Decision.pending(chosen.state(), "Cluster " + chosen.ref().name() + " is starting"));
  }

  /** A refused delete does not hold up the job: the history names the cluster that is left. */
  private Task discard(Run run) {
    Placement placement = Placement.of(run).then(Next.FIND);
    ClusterRef waste = placement.discards().get(placement.discards().size() - 1);
    String unused = "the pool's unused cluster " + waste.name();
    Function<Gate, CompletableFuture<Decision>> deleteIfStillUnused =
        gate ->
            service
                .member(waste)
                .read(gate)
                .thenCompose(
                    member ->
                        member.neverHadAJob()
                            ? service
                                .delete(waste, gate)
                                .thenApply(
                                    reply ->
                                        stepDone(placement, "DELETING", "Deleting " + unused + "."))
                            : completedFuture(stepDone(placement, member.state())))
                .exceptionally(
                    failure -> {
                      CloudException problem = CloudException.of(failure);
                      if (problem.kind().isRetryable()) {
                        throw problem;
                      }
                      String line = "Could not delete " + unused + ": " + problem.getMessage();
                      return stepDone(placement, "NOT_DELETED", line);
                    });
    return Act.repeatable("delete " + unused, deleteIfStillUnused).startingNoWork();
  }

  private static Decision move(Run run, PoolMember lost, boolean accepted) {
    return stepDone(
        Placement.of(run).after(loss(lost, accepted)),
        lost.state(),
        "The job has not started, and needs another cluster. " + lost.report());
  }

  /** Ends a step of the loop. A later step gives the verdict. */
  static Decision stepDone(Placement placement, String state, String... history) {
    return placement
        .storedWith(Decision.success(state, state, NullNode.instance))
        .logging(List.of(history));
  }

  private static Step when(Next next, String name, Function<Run, Task> task) {
    return new Step(
        name, run -> Placement.of(run).next() == next ? task.apply(run) : new Task.Skip());
  }

  private static Loss loss(PoolMember lost, boolean accepted) {
    return new Loss(lost.ref(), lost.state(), lost.report(), accepted);
  }

  private static Decision failure(String state, String message) {
    return Decision.failure(state, message, Payloads.error(message));
  }

  private static boolean succeeds(Decision decision) {
    return decision instanceof Decision.Done done && done.verdict().outcome() == Outcome.SUCCESS;
  }
}
