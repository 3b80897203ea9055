package io.triggerd.runtime.runner;

import static java.util.Objects.requireNonNullElseGet;

import io.micrometer.core.instrument.MeterRegistry;
import io.triggerd.api.Verdict;
import io.triggerd.runtime.Tuning;
import io.triggerd.runtime.calls.CloudCalls;
import io.triggerd.runtime.catalog.Catalog;
import io.triggerd.runtime.lifecycle.Input;
import io.triggerd.runtime.loop.Alarms;
import io.triggerd.runtime.loop.FairScheduler;
import io.triggerd.runtime.loop.Loop;
import io.triggerd.runtime.polling.Poller;
import io.triggerd.runtime.polling.ScopeUse;
import io.triggerd.runtime.store.Committer;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerState;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The triggers that this node runs, and the shards that they are in. All of it is the loop's.
 *
 * <p>A trigger starts only if the heap has room for it. Otherwise it stays in the store, as one of
 * the {@link UnloadedTriggers}.
 */
public final class Engine {
  private static final Logger log = LoggerFactory.getLogger(Engine.class);

  /** Unloaded triggers are counted again after this long, since some may have been cancelled. */
  private static final Duration RECOUNT_AFTER = Duration.ofMinutes(1);

  private final Restorer restorer;
  private final AssignmentQueues assignmentQueues;
  private final CloudCalls calls;
  private final Poller poller;
  private final TriggerGauges gauges;
  private final NodeMemory memory;
  private final UnloadedTriggers unloaded;
  private final TriggerRunner.Services services;
  private final Map<UUID, TriggerRunner> runners = new HashMap<>();
  private final BitSet shards = new BitSet();
  private @Nullable Set<UUID> firedWhileLoading;
  private boolean stopped;

  public Engine(
      Loop loop,
      FairScheduler scheduler,
      Catalog catalog,
      CloudCalls calls,
      Committer committer,
      EarlierTries earlierTries,
      Tuning tuning,
      MeterRegistry meters) {
    this.restorer = new Restorer(catalog, tuning.policy());
    this.assignmentQueues = new AssignmentQueues(scheduler);
    this.calls = calls;
    this.poller =
        new Poller(
            loop,
            scheduler,
            calls,
            tuning.extraPollShare(),
            () -> stopped || committer.blocked(),
            meters);
    this.gauges = new TriggerGauges(meters);
    this.memory = new NodeMemory(tuning.nodeMemory(), meters);
    this.unloaded = new UnloadedTriggers(memory, meters);
    this.services =
        new TriggerRunner.Services(
            loop, new Alarms(loop), poller, calls, committer, earlierTries, new Bookkeeping());
  }

  public void gain(Set<Integer> gained) {
    gained.forEach(shards::set);
  }

  public boolean holds(int shard) {
    return shards.get(shard);
  }

  /** Stops running these shards' triggers, and changes nothing about them. */
  public void lose(Set<Integer> lost) {
    if (lost.isEmpty()) {
      return;
    }
    lost.forEach(shards::clear);
    lost.forEach(unloaded::forget);
    runners.values().stream().filter(runner -> !holds(runner.shard())).toList().forEach(this::drop);
  }

  /**
   * Gives up at most {@code most} of these shards, and returns which. A shard with a change in
   * flight is kept, because the next node could not tell whether that change was sent.
   */
  public Set<Integer> release(Set<Integer> offered, int most) {
    Set<Integer> busy =
        calls
            .subjectsOfChanges(TriggerRunner.class)
            .map(TriggerRunner::shard)
            .collect(Collectors.toSet());
    Set<Integer> released =
        offered.stream()
            .filter(shard -> !busy.contains(shard))
            .limit(most)
            .collect(Collectors.toSet());
    lose(released);
    return released;
  }

  /** Starts the triggers that are not running yet, and passes on any cancels. */
  public void assign(List<Store.Assignment> assignments) {
    assignments.forEach(
        each -> assignmentQueues.submit(each.trigger().namespace(), () -> accept(each)));
  }

  /** Runs {@code task} once what has been assigned so far is running. */
  public void afterAssignments(Runnable task) {
    assignmentQueues.afterAll(task);
  }

  /**
   * A page that is being loaded may show a trigger as waiting that has fired since the page was
   * read. So while {@code loading}, the engine remembers which triggers fire.
   */
  public void loading(boolean loading) {
    firedWhileLoading = loading ? requireNonNullElseGet(firedWhileLoading, HashSet::new) : null;
  }

  /** Empty unless the trigger is this node's to run. */
  public Optional<LiveTrigger> live(StoredTrigger trigger) {
    TriggerRunner runner = runners.get(trigger.id());
    if (runner == null && unloaded.covers(trigger)) {
      return Optional.of(LiveTrigger.unloaded(trigger));
    }
    return Optional.ofNullable(runner).map(TriggerRunner::live);
  }

  public UnloadedTriggers unloaded() {
    return unloaded;
  }

  public List<ScopeUse> largestScopes(int limit) {
    return poller.largest(limit);
  }

  /** Begins no further read or change. What is under way still gets stored. */
  public void stop() {
    stopped = true;
    calls.drain();
  }

  private void accept(Store.Assignment assignment) {
    StoredTrigger stored = assignment.trigger();
    TriggerRunner known = runners.get(stored.id());
    boolean fired = firedWhileLoading != null && firedWhileLoading.contains(stored.id());
    if (fired || !holds(stored.shard())) {
      return;
    }
    if (known == null) {
      start(assignment);
    } else if (known.epoch() < assignment.epoch()) {
      // Another node owned the shard in between, so only the store knows how far it has come.
      drop(known);
      start(assignment);
    } else if (known.epoch() == assignment.epoch() && stored.cancel() != null) {
      known.handle(new Input.Cancelled(stored.cancel()));
    }
  }

  private void start(Store.Assignment assignment) {
    StoredTrigger stored = assignment.trigger();
    if (stored.damage() != null) {
      log.atError().addKeyValue("trigger_id", stored.id()).log(stored.damageMessage());
      endWithoutRunning(assignment, UnrunEndings.ofDamage(stored));
      return;
    }
    // What a trigger from 0.1.0 takes is known only once it is restored, which has a cost itself.
    long bytes = stored.summary().memory();
    if (stored.spec() != null && hasRoom(stored, Math.max(bytes, Footprints.LEAST_BYTES))) {
      Restorer.Restored restored = restorer.restore(stored);
      bytes = restored.bytes();
      if (hasRoom(stored, bytes)) {
        TriggerRunner runner =
            new TriggerRunner(services, assignment, restored.bound(), restored.policy(), bytes);
        runners.put(stored.id(), runner);
        gauges.add(runner.type(), runner.visibleState(), 1);
        memory.add(runner.namespace(), runner.memory());
        runner.start(stored, restored.plan());
        return;
      }
    }
    leaveUnloaded(assignment, Math.max(bytes, Footprints.LEAST_BYTES));
  }

  private boolean hasRoom(StoredTrigger stored, long bytes) {
    return memory.fits(stored.namespace(), bytes)
        || (memory.fitsBriefly() && !UnrunEndings.dueAt(stored).isAfter(services.loop().instant()));
  }

  private void leaveUnloaded(Store.Assignment assignment, long bytes) {
    StoredTrigger stored = assignment.trigger();
    Instant now = services.loop().instant();
    // Without its spec the assignment lacks its progress too, so it waits to be read whole.
    Verdict verdict = stored.spec() == null ? null : UnrunEndings.ofInterruption(stored, now);
    if (verdict != null) {
      endWithoutRunning(assignment, verdict);
    } else {
      Instant dueAt = UnrunEndings.dueAt(stored);
      unloaded.add(stored, bytes, Collections.min(List.of(dueAt, now.plus(RECOUNT_AFTER))));
    }
  }

  private void endWithoutRunning(Store.Assignment assignment, Verdict verdict) {
    StoredTrigger stored = assignment.trigger();
    Write.Ending ending =
        new Write.Ending(services.loop().instant(), verdict, false, stored.summary().memory());
    services
        .committer()
        .submitWithRetry(
            new Write.Advance(
                stored.id(),
                stored.shard(),
                assignment.epoch(),
                false,
                null,
                stored.progress(),
                List.of(),
                ending),
            accepted -> {
              if (accepted) {
                noteFired(stored.id(), stored.type(), verdict.outcome());
              }
            });
  }

  private void noteFired(UUID id, String type, Outcome outcome) {
    if (firedWhileLoading != null) {
      firedWhileLoading.add(id);
    }
    gauges.fired(type, outcome);
    log.atDebug().addKeyValue("trigger_id", id).log("Fired with {}", outcome.wireName());
  }

  private void drop(TriggerRunner runner) {
    runner.release();
    if (runners.remove(runner.id(), runner)) {
      gauges.add(runner.type(), runner.visibleState(), -1);
      memory.add(runner.namespace(), -runner.memory());
    }
  }

  private final class Bookkeeping implements TriggerRunner.Owner {
    @Override
    public void stateChanged(TriggerRunner runner, TriggerState before) {
      gauges.add(runner.type(), before, -1);
      gauges.add(runner.type(), runner.visibleState(), 1);
    }

    @Override
    public void fired(TriggerRunner runner, Outcome outcome) {
      drop(runner);
      noteFired(runner.id(), runner.type(), outcome);
    }

    @Override
    public void disowned(TriggerRunner runner) {
      drop(runner);
    }
  }
}
