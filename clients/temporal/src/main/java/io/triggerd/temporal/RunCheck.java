package io.triggerd.temporal;

import io.triggerd.client.RefusedException;
import io.triggerd.serialization.Trigger;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Looks after the waits of one workflow run: it keeps their activities alive, and passes cancels
 * on.
 *
 * <p>Temporal Cloud bills each heartbeat but not a description of a run, which shows the cancels of
 * all its activities. It also shows their last heartbeats, so that workers do not repeat each
 * other's.
 *
 * <p>An activity that has vanished may have been cancelled, since a workflow need not wait for a
 * cancel to finish. It may as well have timed out or been terminated. Only the run's history says
 * which, and only a cancel that it shows stops a job.
 */
final class RunCheck {
  private static final Logger log = LoggerFactory.getLogger(RunCheck.class);

  private final Temporal temporal;
  private final Triggerd triggerd;
  private final InstantSource clock;
  private final Activity.Run run;
  private final Set<UUID> cancelsSent = new HashSet<>();

  RunCheck(Temporal temporal, Triggerd triggerd, InstantSource clock, Activity.Run run) {
    this.temporal = temporal;
    this.triggerd = triggerd;
    this.clock = clock;
    this.run = run;
  }

  /** {@code finished} is told of each trigger that needs no more checks. */
  void check(Collection<Wait> waits, Consumer<UUID> finished) throws InterruptedException {
    Map<String, Temporal.Pending> pending = temporal.pending(run);
    List<UUID> toCancel = new ArrayList<>();
    List<Wait> orphans = new ArrayList<>();
    // Heartbeats come first, because they must go on while the daemon is away.
    for (Wait wait : waits) {
      Temporal.Pending activity = pending.get(wait.activity().id());
      if (activity == null || !activity.mayWaitFor(wait.key())) {
        orphans.add(wait);
      } else {
        heartbeatIfDue(activity, wait.activity().heartbeatTimeout());
        if (activity.cancelRequested()) {
          toCancel.add(wait.triggerId());
        }
      }
    }
    cancelsSent.retainAll(Set.copyOf(toCancel));
    for (UUID id : toCancel) {
      if (!cancelsSent.contains(id)) {
        cancel(id);
        cancelsSent.add(id);
      }
    }
    settle(orphans, finished);
  }

  private void heartbeatIfDue(Temporal.Pending activity, Duration timeout) {
    Progress progress = activity.progress();
    if (progress != null
        && activity.running()
        && !timeout.isZero()
        && !activity.lastHeartbeat().plus(timeout.dividedBy(2)).isAfter(clock.instant())) {
      temporal.heartbeat(progress);
    }
  }

  private void settle(List<Wait> orphans, Consumer<UUID> finished) throws InterruptedException {
    Map<Wait, Trigger> unfired = new HashMap<>();
    for (Wait wait : orphans) {
      triggerd
          .findUnfired(wait.triggerId())
          .ifPresentOrElse(
              trigger -> unfired.put(wait, trigger), () -> finished.accept(wait.triggerId()));
    }
    if (unfired.isEmpty()) {
      return;
    }
    Set<Activity> cancelled =
        temporal.cancelled(run, unfired.keySet().stream().map(Wait::activity).toList());
    for (Map.Entry<Wait, Trigger> orphan : unfired.entrySet()) {
      Trigger trigger = orphan.getValue();
      if (cancelled.contains(orphan.getKey().activity())) {
        cancel(trigger.id());
      } else if (trigger.cancelledBy() == null && !triggerd.isOperator(trigger.type())) {
        triggerd.abandon(trigger.id());
      } else {
        // To end it now would skip its clean-up, or withdraw a stop that a person asked for.
        log.info("Trigger {} runs on to its end, though its activity is over", trigger.id());
      }
      finished.accept(trigger.id());
    }
  }

  private void cancel(UUID id) throws InterruptedException {
    try {
      triggerd.cancel(id);
    } catch (RefusedException e) {
      if (e.reason() != RefusedException.Reason.NOT_FOUND) {
        throw e;
      }
    }
  }
}
