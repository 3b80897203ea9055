package io.triggerd.runtime.lifecycle;

import static java.util.Objects.requireNonNull;

import io.triggerd.api.Act;
import io.triggerd.api.CloudException;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Task;
import io.triggerd.runtime.calls.Changes;
import io.triggerd.runtime.loop.Backoff;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.HistoryEntry;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Carries out an {@link Act}.
 *
 * <p>The stored {@link State.Change#sentAt} is the whole protocol. It is on disk before a change is
 * sent, and is cleared only when the cloud clearly did nothing. While it is set, an act that is not
 * safe to repeat only searches for its effect, here or after any restart.
 *
 * @param failures how many attempts have not ended the step
 * @param searchingSinceTicks when the search's time began to count, or {@link #NOT_SEARCHING}
 */
record Acting(Act act, Attempt attempt, int failures, GraceTimer grace, long searchingSinceTicks)
    implements Phase {
  private static final Backoff SEND_BACKOFF = new Backoff(1_000, 30_000);
  private static final Backoff SEARCH_BACKOFF = new Backoff(1_000, 10_000);
  private static final long NOT_SEARCHING = Long.MIN_VALUE;

  /** Covers the time that a request is in flight, and a difference between two nodes' clocks. */
  private static final Duration INTENT_MARGIN = Duration.ofMinutes(10);

  /** The latest call to the plug-in. */
  sealed interface Attempt {}

  /** {@code maybeSentBefore} says whether an earlier request may have taken effect. */
  record Send(boolean maybeSentBefore) implements Attempt {}

  record Search(long beganTicks) implements Attempt {}

  static Transition begin(Transition t, Act act) {
    State state = t.state();
    if (!t.trigger().isOperator() && !state.cleaningUp()) {
      throw new IllegalStateException("Only an operator or a clean-up may act");
    }
    if (state.isInterrupted() && !state.change().maybeSent()) {
      return Ending.byInterruption(t, Steps.fate(t));
    }
    Acting fresh = new Acting(act, new Send(false), 0, GraceTimer.STOPPED, NOT_SEARCHING);
    return fresh.call(state.isInterrupted() ? t.withTimeLimit() : t, act);
  }

  @Override
  public Transition next(Transition t, Input input) {
    if (input instanceof Input.ReadyToChange ready) {
      return t.storeIntent(act.what(), ready);
    } else if (input instanceof Input.CallAnswered answered) {
      return answered(settleIntent(t, answered.mayHaveChanged()), (Decision) answered.value());
    } else if (input instanceof Input.CallFailed failed) {
      CloudException problem = failed.problem();
      Instant givesUpAt =
          grace.after(problem, t.now()).expiresAt(problem, t.policy().grace(), t.now());
      Transition noted = settleIntent(t, failed.mayHaveChanged()).recordProblem(problem, givesUpAt);
      return attempt instanceof Send ? sendFailed(noted, problem) : searchFailed(noted, problem);
    } else {
      // The step is asked again, because the last attempt may have changed the memo.
      Task task = Steps.task(t);
      return task instanceof Act renewed ? call(t, renewed) : Steps.begin(t, task);
    }
  }

  /** What is known of the act's work while the cloud has not confirmed it. */
  Work work(Transition t) {
    return act.startsWork() && t.state().change().maybeSent()
        ? Work.MAY_BE_RUNNING
        : Work.NOT_RUNNING;
  }

  /** Sends the act, or searches for its effect if it may have been sent and cannot be repeated. */
  private Transition call(Transition t, Act next) {
    boolean maybeSent = t.state().change().maybeSent();
    Function<Gate, CompletableFuture<Decision>> find = next.find();
    if (find == null || !maybeSent) {
      return t.enter(new Acting(next, new Send(maybeSent), failures, grace, searchingSinceTicks))
          .and(new Effect.Call(next.send(), find == null ? Changes.ANY : Changes.AT_MOST_ONE));
    }
    long ticks = t.now().ticks();
    boolean first = searchingSinceTicks == NOT_SEARCHING;
    long since = first ? ticks - alreadyWaitedMillis(t) : searchingSinceTicks;
    Transition searching =
        t.enter(new Acting(next, new Search(ticks), failures, grace, since))
            .and(new Effect.Call(find, Changes.NONE));
    return first
        ? searching.addHistory(
            HistoryEntry.Kind.ACTION,
            "The request may have been sent, so it is not sent again; looking for its effect")
        : searching;
  }

  /**
   * The time since the stored intent counts towards a search, so that restarts cannot prolong it
   * for ever. A search that ended too soon would let a retry launch a second job, hence the margin.
   */
  private static long alreadyWaitedMillis(Transition t) {
    Instant surelySent = requireNonNull(t.state().change().sentAt()).plus(INTENT_MARGIN);
    return Math.max(0, Duration.between(surelySent, t.now().instant()).toMillis());
  }

  private Transition settleIntent(Transition t, boolean mayHaveChanged) {
    return attempt instanceof Send send ? t.settleIntent(send.maybeSentBefore, mayHaveChanged) : t;
  }

  private Transition answered(Transition before, Decision decision) {
    if (decision instanceof Decision.Look<?>) {
      throw new IllegalStateException("An act cannot answer with a look");
    }
    Transition t = before.record(decision, decision.memo(), decision.log());
    if (decision instanceof Decision.Done done) {
      return Ending.endStep(t, done.verdict(), Work.NOT_RUNNING);
    }
    if (!(attempt instanceof Search search)) {
      return retry(t, SEND_BACKOFF, GraceTimer.STOPPED);
    }
    Duration limit = Collections.max(List.of(t.policy().grace(), act.searchTime()));
    if (search.beganTicks - searchingSinceTicks < limit.toMillis()) {
      return retry(t, SEARCH_BACKOFF, GraceTimer.STOPPED);
    }
    return Ending.fail(
        t,
        notSentAgain() + "nothing came of it within " + Durations.format(limit),
        Work.NOT_RUNNING);
  }

  private Transition sendFailed(Transition t, CloudException problem) {
    boolean maybeSent = t.state().change().maybeSent();
    if (maybeSent && act.find() != null) {
      return retry(t, SEARCH_BACKOFF, grace);
    }
    GraceTimer timer = grace.after(problem, t.now());
    boolean finalRefusal =
        problem.kind() == CloudException.Kind.INVALID
            || problem.kind() == CloudException.Kind.CONFLICT;
    if (!finalRefusal && !timer.hasExpired(problem, t.policy().grace(), t.now())) {
      return retry(t, SEND_BACKOFF, timer);
    }
    String doubt = maybeSent ? ", though an earlier try may have taken effect" : "";
    return Ending.fail(t, "Could not " + act.what() + doubt + ": " + problem.getMessage(), work(t));
  }

  private Transition searchFailed(Transition t, CloudException problem) {
    GraceTimer timer = grace.after(problem, t.now());
    if (!timer.hasExpired(problem, t.policy().grace(), t.now())) {
      return retry(t, SEARCH_BACKOFF, timer);
    }
    return Ending.fail(
        t, notSentAgain() + "its effect could not be looked for: " + problem.getMessage(), work(t));
  }

  private Transition retry(Transition t, Backoff backoff, GraceTimer timer) {
    if (t.state().isInterrupted() && !t.state().change().maybeSent()) {
      return Steps.begin(t); // The interruption was only waiting to learn this attempt's result.
    }
    return t.enter(new Acting(act, attempt, failures + 1, timer, searchingSinceTicks))
        .and(new Effect.WakeForRetry(backoff, failures + 1));
  }

  private String notSentAgain() {
    return "The request to " + act.what() + " may have been sent, and was not sent again; ";
  }
}
