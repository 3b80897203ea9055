package io.triggerd.runtime.lifecycle;

import static java.util.Objects.requireNonNull;

import io.triggerd.api.CloudException;
import io.triggerd.api.Stop;
import io.triggerd.api.Wait;
import io.triggerd.runtime.calls.Changes;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.HistoryEntry;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Carries out a {@link Stop}: reads the job, asks until the cloud accepts, and waits for the end. A
 * failed request is repeated at the next poll, which also shows whether it is still needed.
 *
 * @param interrupted the wait whose job is stopped
 * @param requestFailed whether the latest request failed, which a good read does not mend
 * @param readGrace times refused reads, as {@code requestGrace} times refused requests
 */
record Stopping(
    Wait<?> interrupted,
    long sinceTicks,
    Request request,
    boolean requestFailed,
    GraceTimer readGrace,
    GraceTimer requestGrace)
    implements Phase {

  /** Someone is waiting for the answer, however slowly the trigger polled before. */
  private static final Duration MAX_INTERVAL = Duration.ofSeconds(5);

  /** The request to stop that is under way. */
  enum Request {
    NONE,
    FIRST,
    /** An earlier request may have taken effect. */
    REPEAT
  }

  static Transition begin(Transition t, Wait<?> wait, Stop<?> stop) {
    Stopping fresh =
        new Stopping(
            wait, t.now().ticks(), Request.NONE, false, GraceTimer.STOPPED, GraceTimer.STOPPED);
    return fresh.subscribe(t.enter(fresh).withTimeLimit(), stop);
  }

  /** Whether the wait's stop would find, from this value, that nothing is left to stop. */
  static boolean showsEnded(Wait<?> wait, Object value) {
    Stop<?> stop = wait.stop();
    return stop != null && stop.watch().equals(wait.watch()) && untyped(stop).ended().test(value);
  }

  @Override
  public Transition next(Transition t, Input input) {
    Stop<Object> stop = untyped(requireNonNull(interrupted.stop()));
    if (input instanceof Input.Observed observed) {
      return observed(t, stop, observed);
    } else if (input instanceof Input.ReadFailed failed) {
      return readFailed(t, stop, failed.problem());
    } else if (input instanceof Input.ReadyToChange ready) {
      return t.storeIntent("stop " + stop.watch().describe(), ready);
    } else if (input instanceof Input.CallAnswered) {
      return accepted(t, stop);
    } else if (input instanceof Input.CallFailed failed) {
      return requestFailed(t, stop, failed);
    } else {
      String patience = Durations.format(stop.patience());
      return end(t, stop, "was asked to stop, and had not ended after " + patience + lastSeen(t));
    }
  }

  private Transition subscribe(Transition before, Stop<?> stop) {
    Duration interval = Collections.min(List.of(interrupted.interval(), MAX_INTERVAL));
    Transition t = before.and(new Effect.Subscribe(stop.watch(), interval));
    Instant acceptedAt = t.state().change().stopAcceptedAt();
    return acceptedAt == null ? t : t.and(new Effect.WakeAt(acceptedAt.plus(stop.patience())));
  }

  private Transition observed(Transition before, Stop<Object> stop, Input.Observed read) {
    Object job = read.value();
    String jobState = stop.state().apply(job);
    Transition t = (requestFailed ? before : before.recovered()).saw(jobState, null);
    if (stop.ended().test(job)) {
      return jobEnded(JobEnd.confirm(t), stop, read, jobState);
    }
    State.Change change = t.state().change();
    if (change.stopAcceptedAt() != null || request != Request.NONE) {
      return t.stay(with(request, requestFailed, GraceTimer.STOPPED, requestGrace));
    }
    Request next = change.maybeSent() ? Request.REPEAT : Request.FIRST;
    return t.stay(with(next, requestFailed, GraceTimer.STOPPED, requestGrace))
        .and(
            new Effect.Call(
                gate -> stop.request().apply(job, gate).thenApply(reply -> true), Changes.ANY));
  }

  /** A job that ended by itself gets its own verdict, and so does one that succeeded anyway. */
  private Transition jobEnded(Transition t, Stop<?> stop, Input.Observed read, String jobState) {
    boolean asked = t.state().change().maybeSent();
    String fate = (asked ? "was asked to stop, and ended as " : "had already ended as ") + jobState;
    if (interrupted.watch().equals(stop.watch())) {
      return FinalRead.beginWith(t, read, about(stop, fate));
    }
    return asked ? end(t, stop, fate) : FinalRead.begin(t, interrupted, about(stop, fate));
  }

  /** Subscribes afresh, because only a read that begins after the stop can show its effect. */
  private Transition accepted(Transition t, Stop<?> stop) {
    Instant now = t.now().instant();
    State.Change change = new State.Change(t.state().change().sentAt(), now);
    return subscribe(
        t.with(t.state().withChange(change))
            .stay(with(Request.NONE, false, readGrace, requestGrace))
            .recovered()
            .addHistory(HistoryEntry.Kind.ACTION, JobEnd.STOP_ACCEPTED),
        stop);
  }

  private Transition readFailed(Transition t, Stop<?> stop, CloudException problem) {
    if (problem.kind() == CloudException.Kind.NOT_FOUND && t.state().change().maybeSent()) {
      return end(JobEnd.confirm(t), stop, "was asked to stop, and is gone");
    }
    GraceTimer timer = readGrace.after(problem, t.now());
    return failed(t.stay(with(request, requestFailed, timer, requestGrace)), stop, problem, timer);
  }

  private Transition requestFailed(Transition t, Stop<?> stop, Input.CallFailed failed) {
    GraceTimer timer = requestGrace.after(failed.problem(), t.now());
    return failed(
        t.settleIntent(request == Request.REPEAT, failed.mayHaveChanged())
            .stay(with(Request.NONE, true, readGrace, timer)),
        stop,
        failed.problem(),
        timer);
  }

  private Transition failed(
      Transition before, Stop<?> stop, CloudException problem, GraceTimer timer) {
    Instant graceEnd = timer.expiresAt(problem, before.policy().grace(), before.now());
    Transition t =
        before.recordProblem(problem, Collections.min(List.of(graceEnd, timeLimit(before, stop))));
    boolean refused = timer.hasExpired(problem, t.policy().grace(), t.now());
    if (t.state().change().stopAcceptedAt() != null) {
      return refused
          ? end(
              t,
              stop,
              "was asked to stop, and its end could not be confirmed: " + problem.getMessage())
          : t;
    }
    long triedMillis = t.now().ticks() - sinceTicks;
    return refused || retryTime(t).filter(time -> triedMillis >= time.toMillis()).isPresent()
        ? Ending.byInterruption(t, Steps.fate(t) + ": " + problem.getMessage())
        : t;
  }

  /**
   * For how long a failing stop is tried, if the trigger has a timeout. Whoever sets a short one
   * expects an early event, so that is the timeout once more, though always the grace time.
   */
  private static Optional<Duration> retryTime(Transition t) {
    return Optional.ofNullable(t.trigger().timeout())
        .map(timeout -> Collections.max(List.of(timeout, t.policy().grace())));
  }

  /** When the trigger stops waiting for the stop to be accepted, or for the job to end. */
  private Instant timeLimit(Transition t, Stop<?> stop) {
    Instant acceptedAt = t.state().change().stopAcceptedAt();
    if (acceptedAt != null) {
      return acceptedAt.plus(stop.patience());
    }
    Duration longest = t.policy().stoppingTimeout();
    Duration limit = Collections.min(List.of(longest, retryTime(t).orElse(longest)));
    return t.now().instant().plusMillis(sinceTicks - t.now().ticks()).plus(limit);
  }

  private Stopping with(
      Request request, boolean requestFailed, GraceTimer readGrace, GraceTimer requestGrace) {
    return new Stopping(interrupted, sinceTicks, request, requestFailed, readGrace, requestGrace);
  }

  private static Transition end(Transition t, Stop<?> stop, String fate) {
    return Ending.byInterruption(t, about(stop, fate));
  }

  private static String about(Stop<?> stop, String fate) {
    return stop.watch().describe() + " " + fate;
  }

  private static String lastSeen(Transition t) {
    return t.state().sighting().lastSeen();
  }

  @SuppressWarnings("unchecked") // Its functions are only given values read from its own watch.
  private static Stop<Object> untyped(Stop<?> stop) {
    return (Stop<Object>) stop;
  }
}
