package io.triggerd.runtime.lifecycle;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.Act;
import io.triggerd.api.Memo;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.api.Stop;
import io.triggerd.api.Task;
import io.triggerd.api.Verdict;
import io.triggerd.api.Wait;
import io.triggerd.runtime.Refusal;
import io.triggerd.runtime.store.Progress;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.serialization.Outcome;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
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
    if (index < 0) {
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

  /** A step has ended without success, and {@code work} is what the phase knows. */
  static Transition afterLastStep(Transition t, Work work) {
    if (!t.trigger().isOperator() || t.state().memo().has(NOTE)) {
      return t;
    }
    boolean mayRun =
        work == Work.MAY_BE_RUNNING && !JobEnd.wasSeen(t.state().memo()) && stepHasJob(t);
    return mayRun ? atThisStep(t) : note(t, Note.AFRESH);
  }

  /**
   * A wait has reached its verdict. An operator can fail on a job that goes on, such as a streaming
   * one that will never be done, or EMR steps of which only the first has failed.
   */
  static Transition afterVerdict(Transition t, Wait<?> wait, Verdict verdict, Input read) {
    Stop<?> stop = wait.stop();
    boolean goesOn =
        t.trigger().isOperator()
            && !t.state().cleaningUp()
            && verdict.outcome() != Outcome.SUCCESS
            && read instanceof Input.Observed observed
            && stop != null
            && stop.watch().equals(wait.watch())
            && !Stopping.showsEnded(wait, observed.value());
    return goesOn ? atThisStep(t) : t;
  }

  /** Whether {@link #afterLastStep} has found that no job of the operator is running. */
  static boolean leftNoJob(Memo memo) {
    return memo.find(NOTE, Note.class).filter(Note.AFRESH::equals).isPresent();
  }

  /**
   * A wait has a job if it can stop one, or if an earlier step starts work. Others wait on such
   * things as a cluster to run the job on.
   */
  private static boolean stepHasJob(Transition t) {
    Task task = Steps.task(t);
    if (!(task instanceof Wait<?> wait)) {
      return task instanceof Act act && act.startsWork() && t.state().change().maybeSent();
    }
    List<Step> steps = t.trigger().plan().steps();
    return wait.stop() != null
        || steps.subList(0, Steps.indexOf(steps, t.state().step())).stream()
            .anyMatch(step -> Steps.task(t, step, false) instanceof Act act && act.startsWork());
  }

  private static Transition atThisStep(Transition t) {
    return note(t, new Note(t.state().step(), t.state().change().sentAt()));
  }

  private static Transition note(Transition t, Note note) {
    return t.with(t.state().withMemo(t.state().memo().plus(Memo.of(NOTE, note))));
  }
}
