package io.triggerd.runtime.lifecycle;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.Act;
import io.triggerd.api.Memo;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Wait;
import io.triggerd.runtime.Refusal;
import io.triggerd.runtime.store.Progress;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerSpec;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Decides where the retry of an operator begins. If the job may still be running, the retry takes
 * over the old trigger's step and memo, and so follows that job. Otherwise it starts afresh.
 *
 * <p>An operator that does not succeed notes the answer in its memo. One without the note, because
 * 0.1.0 ended it or its plug-in was missing, counts as having left its job running.
 */
public final class Resumption {
  private static final String NOTE = "triggerd.resume";
  private static final String ORIGIN = "triggerd.origin";

  /** Where to resume, with {@link State.Change#sentAt}; a null step says to start afresh. */
  record Note(@Nullable String step, @Nullable Instant sentAt) {
    static final Note AFRESH = new Note(null, null);
  }

  /** The trigger that launched the job. Its id is in the job's name, marker and request id. */
  record Origin(UUID id, Instant createdAt) {}

  private Resumption() {}

  /**
   * The progress that a retry of this operator starts with, or empty if it starts afresh.
   *
   * @throws Refusal if the job may be running and cannot be followed
   */
  public static Optional<Progress> of(StoredTrigger fired, Plan plan) {
    if (fired.cancel() != null && fired.cancel().confirmsJobEnded()) {
      return Optional.empty();
    }
    Progress progress = fired.progress();
    boolean failed = requireNonNull(fired.event()).outcome() == Outcome.FAILURE;
    Note note =
        progress
            .memo()
            .find(NOTE, Note.class)
            .orElse(failed ? Note.AFRESH : new Note(progress.step(), progress.sentAt()));
    if (note.step == null) {
      return Optional.empty();
    }
    int index = Steps.indexOf(plan.steps(), note.step);
    // A try that has not held back later ones may have been replaced by now.
    boolean mayBeReplaced =
        fired.summary().labels().containsKey(TriggerSpec.TRY_OF_LABEL) && JobEnd.isConfirmed(fired);
    if (index < 0 || mayBeReplaced) {
      throw new Refusal(
          Refusal.Reason.CONFLICT,
          "",
          "Trigger %s may have left its job running, and a retry cannot follow that job; once it has ended, register the trigger again under a new key"
              .formatted(fired.id()));
    }
    Origin origin = origin(progress.memo()).orElse(new Origin(fired.id(), fired.createdAt()));
    Map<String, JsonNode> kept = new HashMap<>(progress.memo().values());
    kept.keySet().removeAll(Set.of(NOTE, JobEnd.KEY));
    Memo memo = new Memo(kept).plus(Memo.of(ORIGIN, origin));
    Run run = new Run(origin.id, fired.namespace(), origin.createdAt, memo, null);
    // What a wait has sent is a stop, which the retry does not ask for.
    Instant sentAt = plan.steps().get(index).task().apply(run) instanceof Act ? note.sentAt : null;
    return Optional.of(
        new Progress(
            note.step,
            memo,
            null,
            sentAt,
            null,
            false,
            Progress.Sighting.NONE,
            Progress.NONE.historySeq()));
  }

  /** Present if the trigger is a retry that follows an earlier trigger's job. */
  static Optional<Origin> origin(Memo memo) {
    return memo.find(ORIGIN, Origin.class);
  }

  /** A step has ended without success. {@code cleansUp} says whether the clean-up will run. */
  static Transition afterLastStep(Transition t, Work work, boolean cleansUp) {
    if (!t.trigger().isOperator() || t.state().memo().has(NOTE)) {
      return t;
    }
    if (work == Work.NOT_RUNNING || JobEnd.wasSeen(t.state().memo())) {
      return note(t, Note.AFRESH);
    }
    // Without a job, there is only something to resume if it was begun and is not cleaned up.
    Plan plan = t.trigger().plan();
    boolean begun =
        Steps.indexOf(plan.steps(), t.state().step()) > 0
            || t.state().change().maybeSent()
            || Steps.task(t) instanceof Wait<?>;
    boolean removed = cleansUp && !plan.cleanup().isEmpty();
    return JobEnd.stepHasJob(t) || (begun && !removed) ? atThisStep(t) : note(t, Note.AFRESH);
  }

  /** Notes that the job of the current step is running, whatever the step's verdict says. */
  static Transition atThisStep(Transition t) {
    return note(t, new Note(t.state().step(), t.state().change().sentAt()));
  }

  private static Transition note(Transition t, Note note) {
    return t.with(t.state().withMemo(t.state().memo().plus(Memo.of(NOTE, note))));
  }
}
