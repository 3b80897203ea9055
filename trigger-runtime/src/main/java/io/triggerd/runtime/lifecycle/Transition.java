package io.triggerd.runtime.lifecycle;

import io.triggerd.api.CloudException;
import io.triggerd.api.Decision;
import io.triggerd.api.Memo;
import io.triggerd.api.Wait;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Observed;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The next state, and the effects that lead to it. It is immutable: each method returns a copy with
 * one more thing done, and the phases' rules chain those calls.
 */
public record Transition(Definition trigger, Now now, State state, List<Effect> effects) {

  private static final Duration CLOCK_DRIFT = Duration.ofSeconds(5);

  Policy policy() {
    return trigger.policy();
  }

  /** The current step's task, for a phase that exists only for waits. */
  Wait<?> currentWait() {
    return (Wait<?>) Steps.task(this);
  }

  Transition with(State next) {
    return new Transition(trigger, now, next, effects);
  }

  Transition and(Effect effect) {
    if (effects.isEmpty()) {
      return new Transition(trigger, now, state, List.of(effect)); // As at nearly every poll.
    }
    List<Effect> longer = new ArrayList<>(effects.size() + 1);
    longer.addAll(effects);
    longer.add(effect);
    return new Transition(trigger, now, state, longer);
  }

  /** Changes to another phase, and releases what the previous one had started. */
  Transition enter(Phase phase) {
    return with(state.withPhase(phase)).and(new Effect.Release());
  }

  /** Updates the current phase, which keeps what it has started. */
  Transition stay(Phase phase) {
    return phase.equals(state.phase()) ? this : with(state.withPhase(phase));
  }

  Transition withTimeLimit() {
    return and(new Effect.SetTimeLimit(policy().stoppingTimeout()));
  }

  Transition addHistory(HistoryEntry.Kind kind, String message) {
    return and(new Effect.AddHistory(kind, Storable.text(message)));
  }

  Transition interrupt(Interruption interruption) {
    return with(state.withInterruption(interruption))
        .addHistory(
            HistoryEntry.Kind.ACTION,
            interruption.cause() + (interruption.stopJob() ? "; stopping the job" : ""));
  }

  /** Takes a pending or done decision's memo, log and state. */
  Transition record(Decision decision, Memo memo, List<String> log) {
    Transition t = recovered().remember(memo);
    for (String line : log) {
      t = t.addHistory(HistoryEntry.Kind.LOG, trigger.secrets().mask(line));
    }
    return decision instanceof Decision.Pending pending
        ? t.saw(pending.state(), pending.note())
        : t.saw(((Decision.Done) decision).state(), null);
  }

  /** Takes the job's state. Only a change of it goes into the history. */
  Transition saw(String jobState, @Nullable String note) {
    State.Sighting before = state.sighting();
    String shown = note == null ? null : Storable.text(note);
    // Most polls repeat the last note, and so need not look at the args.
    if (note != null && !Objects.equals(shown, before.note())) {
      shown = Storable.text(trigger.secrets().mask(note));
    }
    Transition t = and(new Effect.MarkRead());
    if (jobState.equals(before.state()) && Objects.equals(shown, before.note())) {
      return t;
    }
    return t.with(
            state.withSighting(new State.Sighting(jobState.intern(), shown, before.problem())))
        .addHistory(HistoryEntry.Kind.STATE, shown == null ? jobState : jobState + ": " + shown);
  }

  /**
   * Only a new kind of problem goes into the history, since a cloud words one kind many ways.
   *
   * @param limit when the current phase gives up if the problem lasts, or {@link Instant#MAX}
   */
  Transition recordProblem(CloudException failure, Instant limit) {
    Observed.Problem before = state.sighting().problem();
    String kind = failure.kind().wireName();
    String message = trigger.secrets().mask(failure.getMessage());
    Transition t =
        withProblem(
            new Observed.Problem(
                kind,
                Storable.text(message),
                failure.fix(),
                before == null ? now.instant() : before.since(),
                null,
                givesUpAt(limit, before == null ? null : before.givesUpAt()),
                before == null || before.cause() == null ? trigger.cause() : before.cause()));
    if (before != null && before.kind().equals(kind)) {
      return t;
    }
    String fix = failure.fix() == null ? "" : " (fix: " + failure.fix() + ")";
    return t.addHistory(HistoryEntry.Kind.PROBLEM, kind + ": " + message + fix);
  }

  /** Keeps the earlier answer unless it is off by seconds, because each change of it is saved. */
  private @Nullable Instant givesUpAt(Instant limit, @Nullable Instant earlier) {
    Instant at = limit;
    if (state.interruption() == null && !state.cleaningUp()) {
      Instant deadline = Interruption.deadlineOf(trigger).map(Interruption::at).orElse(limit);
      at = Collections.min(List.of(limit, deadline));
    }
    if (at.equals(Instant.MAX)) {
      return null;
    }
    return earlier != null && Duration.between(earlier, at).abs().compareTo(CLOCK_DRIFT) < 0
        ? earlier
        : at;
  }

  Transition recovered() {
    return state.sighting().problem() == null
        ? this
        : withProblem(null).addHistory(HistoryEntry.Kind.PROBLEM, "Recovered");
  }

  /** Stores the intent to {@code what}, and has the change sent once that is on disk. */
  Transition storeIntent(String what, Input.ReadyToChange ready) {
    Transition t = remember(ready.memo());
    if (!state.change().maybeSent()) {
      t =
          t.with(t.state.withChange(new State.Change(now.instant(), null)))
              .addHistory(HistoryEntry.Kind.ACTION, "Asking to " + what);
    }
    return t.and(new Effect.SaveThenSend(ready.send()));
  }

  /**
   * Withdraws the stored intent if the cloud clearly did nothing. A refusal of this try says
   * nothing about an earlier try whose reply was lost, so the intent then stays.
   */
  Transition settleIntent(boolean maybeSentBefore, boolean mayHaveChanged) {
    return maybeSentBefore || mayHaveChanged ? this : with(state.withChange(State.Change.NONE));
  }

  /** Adds a save if anything that a restart needs has changed, and no effect saves it already. */
  Transition savedIfChangedFrom(State before) {
    boolean changed =
        !state.memo().equals(before.memo())
            || !state.change().equals(before.change())
            || isRedescribed(before.sighting().problem(), state.sighting().problem());
    for (Effect effect : effects) {
      // The transition that follows a Proceed saves for both.
      if (effect instanceof Effect.Proceed
          || effect instanceof Effect.SaveThenSend
          || effect instanceof Effect.EmitEvent) {
        return this;
      }
      changed |= effect instanceof Effect.AddHistory;
    }
    return changed ? and(new Effect.Save()) : this;
  }

  /** A restart starts the grace time afresh, and gives a problem from 0.1.0 its cause. */
  private static boolean isRedescribed(
      Observed.@Nullable Problem before, Observed.@Nullable Problem after) {
    return before != null
        && after != null
        && !(Objects.equals(before.givesUpAt(), after.givesUpAt())
            && Objects.equals(before.cause(), after.cause()));
  }

  private Transition remember(Memo more) {
    if (more.values().isEmpty()) {
      return this;
    }
    Memo merged = state.memo().plus(Storable.check(more));
    return merged.equals(state.memo()) ? this : with(state.withMemo(merged));
  }

  private Transition withProblem(Observed.@Nullable Problem problem) {
    State.Sighting seen = state.sighting();
    return with(state.withSighting(new State.Sighting(seen.state(), seen.note(), problem)));
  }
}
