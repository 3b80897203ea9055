package io.triggerd.temporal;

import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Knows every wait of the task queue, and schedules a {@link RunCheck} for each workflow run. The
 * daemon's queue is the only record of those waits, so every worker watches all of them and none
 * has to take over from another. Safe for any thread.
 */
final class Monitor {
  static final Duration MIN_INTERVAL = Duration.ofSeconds(5);

  /** A twentieth of the requests that Temporal Cloud allows a namespace at first. */
  static final int CHECKS_PER_SECOND = 100;

  /** A heartbeat is due at half the timeout, so this leaves time for two checks to fail. */
  private static final int CHECKS_PER_HEARTBEAT_TIMEOUT = 8;

  interface Timer {
    void after(Duration delay, Runnable task);
  }

  /** Waits that are checked together, and so need checks equally often. */
  private record Group(Activity.Run run, Duration heartbeatTimeout) {}

  private final Temporal temporal;
  private final Triggerd triggerd;
  private final InstantSource clock;
  private final Timer timer;
  private final ProblemLog problems;

  /** A group is here for as long as a check of it is scheduled or running. */
  private final Map<Group, Map<UUID, Wait>> groups = new HashMap<>();

  private final Map<UUID, Group> groupsByTrigger = new HashMap<>();
  private Set<UUID> discovered = Set.of();

  Monitor(
      Temporal temporal, Triggerd triggerd, InstantSource clock, Timer timer, ProblemLog problems) {
    this.temporal = temporal;
    this.triggerd = triggerd;
    this.clock = clock;
    this.timer = timer;
    this.problems = problems;
  }

  synchronized void watch(Wait wait) {
    Group group = new Group(wait.activity().run(), wait.activity().heartbeatTimeout());
    boolean isNew = !groups.containsKey(group);
    groups.computeIfAbsent(group, unused -> new HashMap<>()).put(wait.triggerId(), wait);
    groupsByTrigger.put(wait.triggerId(), group);
    if (isNew) {
      // At a random time, so that the runs found at start-up are not all checked at once.
      long delay = ThreadLocalRandom.current().nextLong(interval(group).toNanos() + 1);
      RunCheck check = new RunCheck(temporal, triggerd, clock, group.run);
      timer.after(Duration.ofNanos(delay), () -> run(check, group));
    }
  }

  synchronized void forget(UUID triggerId) {
    Optional.ofNullable(groupsByTrigger.remove(triggerId))
        .map(groups::get)
        .ifPresent(waits -> waits.remove(triggerId));
  }

  /** Finds the waits that other workers, or an earlier run of this one, handed over. One thread. */
  void discover() throws InterruptedException {
    Set<UUID> unfired = triggerd.unfired();
    for (UUID id : unfired) {
      if (!discovered.contains(id) && !isWatched(id)) {
        // A list leaves out the contexts.
        triggerd
            .findUnfired(id)
            .flatMap(
                trigger ->
                    Activity.inContext(trigger.context())
                        .map(activity -> new Wait(id, trigger.key(), activity)))
            .ifPresent(this::watch);
      }
    }
    discovered = unfired;
  }

  private synchronized boolean isWatched(UUID id) {
    return groupsByTrigger.containsKey(id);
  }

  private void run(RunCheck check, Group group) {
    List<Wait> waits = waitsOrRemove(group);
    if (waits.isEmpty()) {
      return;
    }
    try {
      check.check(waits, this::forget);
    } catch (InterruptedException stopping) {
      return;
    } catch (RuntimeException e) {
      problems.report("Cannot check a workflow run", e);
    }
    timer.after(interval(group), () -> run(check, group));
  }

  private synchronized List<Wait> waitsOrRemove(Group group) {
    List<Wait> waits = List.copyOf(groups.getOrDefault(group, Map.of()).values());
    if (waits.isEmpty()) {
      groups.remove(group);
    }
    return waits;
  }

  private synchronized Duration interval(Group group) {
    long paced = Math.max(MIN_INTERVAL.toMillis(), groups.size() * 1_000L / CHECKS_PER_SECOND);
    long needed = group.heartbeatTimeout.toMillis() / CHECKS_PER_HEARTBEAT_TIMEOUT;
    return Duration.ofMillis(group.heartbeatTimeout.isZero() ? paced : Math.min(paced, needed));
  }
}
