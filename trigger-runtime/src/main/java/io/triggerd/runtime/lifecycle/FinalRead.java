package io.triggerd.runtime.lifecycle;

import io.triggerd.api.Decision;
import io.triggerd.api.Wait;
import io.triggerd.serialization.Outcome;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Reads an interrupted wait's resource once more, so that a job that has just ended gets its own
 * verdict and not the interruption's.
 *
 * @param fate what became of the job, if a stop has already found that out
 * @param followUp the follow-up read that is under way
 */
record FinalRead(@Nullable String fate, PollResult.@Nullable FollowUp followUp) implements Phase {
  /** A cloud that is slow or down must not hold up a cancel or a deadline. */
  private static final Duration TIME_LIMIT = Duration.ofSeconds(3);

  static Transition begin(Transition t, Wait<?> wait, @Nullable String fate) {
    return enter(t, fate).and(new Effect.Subscribe(wait.watch(), wait.interval()));
  }

  /** Takes a read that the stop has just made as the final one. */
  static Transition beginWith(Transition before, Input.Observed read, String fate) {
    Transition t = enter(before, fate);
    return t.state().phase().next(t, read);
  }

  private static Transition enter(Transition t, @Nullable String fate) {
    return t.enter(new FinalRead(fate, null)).and(new Effect.WakeAfter(TIME_LIMIT));
  }

  @Override
  public Transition next(Transition t, Input input) {
    if (input instanceof Input.Woken) {
      return interrupted(t);
    }
    Wait<?> wait = t.currentWait();
    PollResult result = PollResult.of(wait, followUp, input);
    if (result instanceof PollResult.Decided decided) {
      return decided(t, wait, decided, input);
    } else if (result instanceof PollResult.FollowUp next) {
      return t.stay(new FinalRead(fate, next))
          .and(new Effect.ReadFollowUp(next.look().watch(), wait.interval()));
    } else if (result instanceof PollResult.Unreadable) {
      return interrupted(t);
    } else {
      return t;
    }
  }

  private Transition decided(Transition t, Wait<?> wait, PollResult.Decided result, Input read) {
    if (!(result.decision() instanceof Decision.Done done)) {
      return interrupted(t.record(result.decision(), result.memo(), result.log()));
    }
    // After our own stop, a failure is the stop's doing. Only a success is still the job's own.
    if (t.state().change().maybeSent() && done.verdict().outcome() != Outcome.SUCCESS) {
      return interrupted(t.saw(done.state(), null));
    }
    Transition recorded = t.record(done, result.memo(), result.log());
    return Ending.endStep(
        Resumption.afterVerdict(recorded, wait, done.verdict(), read),
        done.verdict(),
        Work.NOT_RUNNING);
  }

  private Transition interrupted(Transition t) {
    return Ending.byInterruption(t, fate != null ? fate : Steps.fate(t));
  }
}
