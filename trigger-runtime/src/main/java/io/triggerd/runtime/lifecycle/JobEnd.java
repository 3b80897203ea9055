package io.triggerd.runtime.lifecycle;

import static java.util.Objects.requireNonNull;

import io.triggerd.api.Memo;
import io.triggerd.runtime.store.Progress;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.serialization.Outcome;

/**
 * The note by which a try tells later tries that it has left no job running.
 *
 * <p>It is kept in the memo, which is stored through the clean-up and with the event. A try that
 * ends without it, such as one whose plug-in is missing, counts as having left its job running.
 */
public final class JobEnd {
  /** The entry in a trigger's history which shows that the cloud accepted its stop. */
  public static final String STOP_ACCEPTED = "The stop was accepted";

  static final String KEY = "triggerd.job_ended";

  private JobEnd() {}

  /** Whether a try that has fired is known to have no job running that it should have stopped. */
  public static boolean isConfirmed(StoredTrigger fired) {
    Progress progress = fired.progress();
    boolean neverStarted = progress.step() == null && fired.damage() == null;
    // A retry has the same try_of, so it answers for the job from then on.
    return neverStarted
        || fired.retriedAs() != null
        || requireNonNull(fired.event()).outcome() == Outcome.SUCCESS
        || wasSeen(progress.memo());
  }

  static boolean wasSeen(Memo memo) {
    return memo.find(KEY, Boolean.class).orElse(false);
  }

  static Transition confirm(Transition t) {
    return note(t, true);
  }

  /** Follows {@link Resumption#afterLastStep}, so that a retry and a later try agree on the job. */
  static Transition afterLastStep(Transition t) {
    return t.trigger().isTry() && Resumption.leftNoJob(t.state().memo()) ? confirm(t) : t;
  }

  /** What was noted of one step's job says nothing about the next step's. */
  static Transition beforeNextStep(Transition t) {
    return t.state().memo().has(KEY) ? note(t, false) : t;
  }

  private static Transition note(Transition t, boolean ended) {
    return t.trigger().isOperator()
        ? t.with(t.state().withMemo(t.state().memo().plus(Memo.of(KEY, ended))))
        : t;
  }
}
