package io.triggerd.runtime.lifecycle;

import io.triggerd.api.CloudException;
import io.triggerd.api.Decision;
import io.triggerd.api.Task;
import io.triggerd.api.Wait;
import io.triggerd.serialization.HistoryEntry;
import org.jspecify.annotations.Nullable;

/**
 * Polls until a decision ends the step, or until reads have been refused for too long.
 *
 * @param operatorsWait the step's wait, kept only for an operator, whose plan is costly to build. A
 *     plain trigger rebuilds its wait at each poll. That costs little CPU, and saves a third of the
 *     trigger's memory.
 * @param followUpDueTicks the time by which the next follow-up read should be made
 * @param followUp the follow-up read that is under way
 */
record Waiting(
    @Nullable Wait<?> operatorsWait,
    GraceTimer grace,
    long followUpDueTicks,
    PollResult.@Nullable FollowUp followUp)
    implements Phase {

  /** Nearly every waiting trigger is in this phase, so they share the object. */
  static final Waiting PLAIN = new Waiting(null, GraceTimer.STOPPED, Long.MIN_VALUE, null);

  static Transition begin(Transition t, Wait<?> wait) {
    return t.enter(t.trigger().isOperator() ? PLAIN.keeping(wait) : PLAIN)
        .and(new Effect.Subscribe(wait.watch(), wait.interval()));
  }

  @Override
  public Transition next(Transition t, Input input) {
    Wait<?> wait = operatorsWait != null ? operatorsWait : t.currentWait();
    PollResult result = PollResult.of(wait, followUp, input);
    if (result instanceof PollResult.Decided decided) {
      return decided(t, wait, decided, input);
    } else if (result instanceof PollResult.FollowUp next) {
      return followUp(t, wait, next, input);
    } else if (result instanceof PollResult.Unreadable unreadable) {
      return unreadable(t, wait, unreadable);
    } else {
      return t;
    }
  }

  private Transition decided(
      Transition before, Wait<?> wait, PollResult.Decided result, Input read) {
    Transition t = before;
    if (t.policy().debug()) {
      t = t.addHistory(HistoryEntry.Kind.POLL, "Read " + wait.watch().describe());
    }
    t = t.record(result.decision(), result.memo(), result.log());
    if (result.decision() instanceof Decision.Done done) {
      return Ending.endStep(
          Resumption.afterVerdict(t, wait, done.verdict(), read), done.verdict(), Work.NOT_RUNNING);
    }
    Waiting next = new Waiting(operatorsWait, GraceTimer.STOPPED, followUpDueTicks, null);
    if (t.state().memo().equals(before.state().memo())) {
      return t.stay(next);
    }
    // The step depends on the memo. If it still polls the same way, it keeps its subscription.
    Task task = Steps.task(t);
    if (task instanceof Wait<?> renewed
        && renewed.watch().equals(wait.watch())
        && renewed.interval().equals(wait.interval())) {
      return t.stay(operatorsWait == null ? next : next.keeping(renewed));
    }
    return Steps.begin(t, task);
  }

  /**
   * A shared poll may come more often than the trigger asked. Follow-up reads are not shared that
   * way, so they are made only at the last poll that still keeps to the trigger's interval.
   */
  private Transition followUp(Transition t, Wait<?> wait, PollResult.FollowUp next, Input input) {
    long dueTicks = followUpDueTicks;
    if (followUp == null) {
      long nextPollTicks =
          input instanceof Input.Observed observed
              ? observed.nextPollTicks()
              : ((Input.ReadFailed) input).nextPollTicks();
      long now = t.now().ticks();
      // A poll may come a little late, but never by as much as the time between two polls.
      long slack = Math.min(wait.interval().toMillis() / 8, (nextPollTicks - now) / 2);
      if (nextPollTicks - slack <= dueTicks) {
        return t;
      }
      dueTicks = now + wait.interval().toMillis();
    }
    return t.stay(new Waiting(operatorsWait, grace, dueTicks, next))
        .and(new Effect.ReadFollowUp(next.look().watch(), wait.interval()));
  }

  private Transition unreadable(Transition before, Wait<?> wait, PollResult.Unreadable result) {
    CloudException problem = result.problem();
    GraceTimer timer = grace.after(problem, before.now());
    Transition t = before.stay(new Waiting(operatorsWait, timer, followUpDueTicks, null));
    if (t.policy().debug()) {
      t = t.addHistory(HistoryEntry.Kind.POLL, describe(result));
    }
    boolean readBefore = t.state().sighting().state() != null;
    t = t.recordProblem(problem, t.policy().givesUpAt(problem, timer, t.now(), readBefore));
    if (!t.policy().givesUp(problem, timer, t.now(), readBefore)) {
      return t;
    } else if (result.inferred()) {
      // Only a request for this very resource may end the trigger. A new subscription makes one.
      return t.and(new Effect.Subscribe(wait.watch(), wait.interval()));
    } else {
      return Ending.fail(t, describe(result), Work.MAY_BE_RUNNING);
    }
  }

  private static String describe(PollResult.Unreadable result) {
    return "Could not read " + result.watch().describe() + ": " + result.problem().getMessage();
  }

  private Waiting keeping(Wait<?> wait) {
    return new Waiting(wait, grace, followUpDueTicks, followUp);
  }
}
