package io.triggerd.runtime;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.runtime.lifecycle.JobEnd;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A caller's cancel: whether it is allowed, what it stores, and what its answer must warn of. The
 * methods read the store, and block.
 */
record CancelRequest(Caller caller, UUID id, @Nullable Boolean stopJob, boolean force) {
  /** A stop is among the last things that a trigger does, so only the end of a history is read. */
  private static final int ENTRIES_SEARCHED = 500;

  static void requireConsistent(@Nullable Boolean stopJob, boolean force) {
    if (force && Boolean.TRUE.equals(stopJob)) {
      throw new Refusal(
          Refusal.Reason.INVALID,
          "force",
          "ends the trigger at once and stops nothing, so it cannot go with stop_job: true; ask for the stop first, and force the end if the stop gets stuck");
    }
  }

  /** Empty if there is nothing to store. Throws a {@link Refusal}. */
  Optional<Write.Cancel> toWrite(Store store, Instant now) {
    requireConsistent(stopJob, force);
    return store
        .find(caller.namespace(), id)
        .filter(trigger -> trigger.event() == null || (force && holdsBackLaterTries(trigger)))
        .map(trigger -> authorize(trigger, now));
  }

  /** Forcing such a try, which has fired, is how a person says that its job has ended. */
  private static boolean holdsBackLaterTries(StoredTrigger fired) {
    return fired.summary().labels().containsKey(TriggerSpec.TRY_OF_LABEL)
        && !JobEnd.isConfirmed(fired);
  }

  /** Throws a {@link Refusal}, and does not block. */
  Write.Cancel authorize(StoredTrigger trigger, Instant now) {
    boolean stop = !force && requireNonNullElse(stopJob, trigger.summary().stopOnCancel());
    boolean withdrawsStop =
        Boolean.FALSE.equals(stopJob) && trigger.cancel() != null && trigger.cancel().stopJob();
    // Withdrawing a stop or dropping a clean-up decides what runs in the cloud, as a stop does.
    boolean affectsCloud =
        stop || withdrawsStop || force || trigger.summary().access().changesCloud();
    if (affectsCloud) {
      caller.typeGuard().accept(trigger.type());
      caller.guard().accept(trigger.summary().access().changingCloud());
    }
    return new Write.Cancel(
        caller.namespace(),
        id,
        new StoredTrigger.Cancel(now, caller.actor(), stop, force, trigger.event() != null),
        // A caller who was not checked must not withdraw a stop stored since the read.
        stopJob != null && affectsCloud);
  }

  /** Says so if the caller expects the job to stop and the trigger can no longer see to that. */
  @Nullable String warning(StoredTrigger trigger, Store store) {
    TriggerEvent event = trigger.event();
    boolean hasJob = trigger.job() != null || trigger.summary().stopOnCancel();
    if (!hasJob || !expectsStop(trigger)) {
      return null;
    }
    if (event == null) {
      boolean forced = trigger.cancel() != null && trigger.cancel().force();
      return forced
          ? "The job was not stopped, because an earlier cancel forced the trigger to end"
          : null;
    }
    boolean stopped =
        store.history(id, trigger.progress().historySeq() - ENTRIES_SEARCHED).stream()
            .filter(entry -> entry.kind() == HistoryEntry.Kind.ACTION)
            .anyMatch(entry -> entry.message().equals(JobEnd.STOP_ACCEPTED));
    return stopped
        ? null
        : "The job was not stopped. The trigger has ended with "
            + event.outcome().wireName()
            + ": "
            + event.message();
  }

  /** A stop that is only the default is not expected of a trigger that reached its own verdict. */
  private boolean expectsStop(StoredTrigger trigger) {
    if (stopJob != null || force) {
      return Boolean.TRUE.equals(stopJob);
    }
    Outcome outcome = trigger.event() == null ? null : trigger.event().outcome();
    return trigger.summary().stopOnCancel()
        && outcome != Outcome.SUCCESS
        && outcome != Outcome.FAILURE;
  }
}
