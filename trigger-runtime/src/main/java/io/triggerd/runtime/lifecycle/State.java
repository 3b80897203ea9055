package io.triggerd.runtime.lifecycle;

import com.github.benmanes.caffeine.cache.Cache;
import io.triggerd.api.Memo;
import io.triggerd.api.Verdict;
import io.triggerd.runtime.store.Progress;
import io.triggerd.runtime.support.Caches;
import io.triggerd.serialization.Observed;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Everything about one trigger that can change.
 *
 * @param step the current step's name, or {@link #NO_STEP}
 * @param cleaningUp whether that step belongs to the plan's clean-up
 * @param verdict how the latest step ended; during the clean-up, what the event will say
 */
public record State(
    Phase phase,
    String step,
    boolean cleaningUp,
    Memo memo,
    @Nullable Verdict verdict,
    Change change,
    Sighting sighting,
    @Nullable Interruption interruption) {

  /** The step of a trigger that has not started. It is stored as null. */
  public static final String NO_STEP = "";

  private static final Cache<State, State> COMMON = Caches.small((state, same) -> 100);

  /**
   * The current step's request to change the cloud: an act's request, or a wait's stop.
   *
   * @param sentAt when it may first have been sent; null if the cloud has clearly received none
   */
  public record Change(@Nullable Instant sentAt, @Nullable Instant stopAcceptedAt) {
    static final Change NONE = new Change(null, null);

    boolean maybeSent() {
      return sentAt != null;
    }
  }

  /** What the current step last read; {@code state} is null until it has read its job. */
  public record Sighting(
      @Nullable String state, @Nullable String note, Observed.@Nullable Problem problem) {
    static final Sighting NONE = new Sighting(null, null, null);

    /** A remark on the state to put in a message, or nothing. */
    String lastSeen() {
      return state == null ? "" : " (last seen " + state + ")";
    }
  }

  /** The state to give {@link Input.Started} to. Values that many triggers have are shared. */
  public static State of(Progress stored) {
    Progress.Sighting seen = stored.sighting();
    return new State(
        Advancing.TO_FIRST_STEP,
        stored.step() == null ? NO_STEP : stored.step().intern(),
        false,
        Memo.EMPTY.plus(stored.memo()),
        stored.verdict(),
        stored.sentAt() == null ? Change.NONE : new Change(stored.sentAt(), stored.stoppedAt()),
        new Sighting(
            seen.state() == null ? null : seen.state().intern(), seen.note(), seen.problem()),
        null);
  }

  /**
   * This state, or an equal one that other triggers have too. Nearly all waiting triggers are in
   * one of a few states, and a copy for each would be an eighth of their memory.
   */
  public State shared() {
    boolean common =
        phase.equals(Waiting.PLAIN)
            && memo.values().isEmpty()
            && verdict == null
            && interruption == null
            && sighting.note == null
            && sighting.problem == null;
    return common ? COMMON.get(this, same -> same) : this;
  }

  /** The stored form, completed with what only the runner knows. */
  public Progress toProgress(@Nullable Instant readAt, @Nullable String link, long historySeq) {
    return new Progress(
        step.equals(NO_STEP) ? null : step,
        memo,
        verdict,
        change.sentAt,
        change.stopAcceptedAt,
        interruption != null,
        new Progress.Sighting(sighting.state, readAt, sighting.note, sighting.problem, link),
        historySeq);
  }

  /** Whether callers see the trigger as "stopping". */
  public boolean isStopping() {
    return cleaningUp || wantsJobStopped();
  }

  public boolean wantsJobStopped() {
    return interruption != null && interruption.stopJob();
  }

  boolean hasEnded() {
    return phase instanceof Ended;
  }

  /** A cancel or a deadline interrupts the plan's steps, and not its clean-up. */
  boolean isInterrupted() {
    return interruption != null && !cleaningUp;
  }

  State withPhase(Phase phase) {
    return new State(phase, step, cleaningUp, memo, verdict, change, sighting, interruption);
  }

  State withStep(String step, boolean cleaningUp) {
    return new State(phase, step, cleaningUp, memo, verdict, change, sighting, interruption);
  }

  State withMemo(Memo memo) {
    return new State(phase, step, cleaningUp, memo, verdict, change, sighting, interruption);
  }

  State withVerdict(@Nullable Verdict verdict) {
    return new State(phase, step, cleaningUp, memo, verdict, change, sighting, interruption);
  }

  State withChange(Change change) {
    return new State(phase, step, cleaningUp, memo, verdict, change, sighting, interruption);
  }

  State withSighting(Sighting sighting) {
    return new State(phase, step, cleaningUp, memo, verdict, change, sighting, interruption);
  }

  State withInterruption(Interruption interruption) {
    return new State(phase, step, cleaningUp, memo, verdict, change, sighting, interruption);
  }
}
