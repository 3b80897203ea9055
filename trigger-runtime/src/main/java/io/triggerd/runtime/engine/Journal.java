package io.triggerd.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.triggerd.api.CloudException;
import io.triggerd.api.Memo;
import io.triggerd.api.Run;
import io.triggerd.api.Verdict;
import io.triggerd.api.Watch;
import io.triggerd.runtime.catalog.Secrets;
import io.triggerd.runtime.store.Progress;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Observed;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Text;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One trigger's {@link Progress} as it changes, and the history that is not stored yet. */
final class Journal {
  /** The step of a trigger whose real first step has no known name. It is stored as none. */
  static final String NOT_BEGUN = "";

  private static final int LONGEST_ENTRY = 4_000;

  final UUID id;
  private final InstantSource clock;
  private final long createdAtMillis;

  @Nullable String step;
  boolean cleaningUp;
  @Nullable Verdict verdict;
  @Nullable Instant sentAt;
  @Nullable Instant stoppedAt;

  private Memo memo;
  private boolean interrupted;
  private @Nullable Watch<?> watch;

  private @Nullable String state;
  private @Nullable String note;
  private long seenAtMillis;
  private Observed.@Nullable Problem problem;
  private long historySeq;
  private List<HistoryEntry> unsaved = List.of();
  private boolean changed;

  Journal(InstantSource clock, StoredTrigger trigger) {
    this.clock = clock;
    id = trigger.id();
    createdAtMillis = trigger.createdAt().toEpochMilli();
    Progress stored = trigger.progress();
    step = stored.step() == null ? null : stored.step().intern();
    memo = Memo.EMPTY.plus(stored.memo());
    verdict = stored.verdict();
    sentAt = stored.sentAt();
    stoppedAt = stored.stoppedAt();
    interrupted = stored.interrupted();
    historySeq = stored.historySeq();
    Progress.Sighting sighting = stored.sighting();
    state = sighting.state() == null ? null : sighting.state().intern();
    note = sighting.note();
    seenAtMillis = sighting.at() == null ? 0 : sighting.at().toEpochMilli();
    problem = sighting.problem();
  }

  /** The state that the current step last read, if it has read any. */
  @Nullable String state() {
    return state;
  }

  /** A remark on the state for a message, or nothing. */
  String lastSeen() {
    return state == null ? "" : " (last seen " + state + ")";
  }

  Run run(boolean forCleanup) {
    return new Run(
        id,
        Instant.ofEpochMilli(createdAtMillis),
        memo,
        forCleanup ? requireNonNull(verdict).outcome() : null);
  }

  /** The trigger's job is what its steps last waited on, and never what its clean-up does. */
  void watching(Watch<?> current) {
    watch = cleaningUp ? watch : current;
  }

  @Nullable String job() {
    return watch == null ? null : Watches.job(watch);
  }

  /** Takes a step's verdict. One from the clean-up can only add a remark. */
  void conclude(Verdict ending) {
    if (!cleaningUp) {
      verdict = Storable.check(ending);
    } else if (ending.outcome() != Outcome.SUCCESS) {
      remark("The clean-up did not finish: " + ending.message());
    }
  }

  void remark(String sentence) {
    Verdict before = requireNonNull(verdict);
    verdict =
        new Verdict(
            before.outcome(),
            before.message().replaceFirst("\\.?$", ". ") + presentable(sentence),
            before.payload());
  }

  void interruptedBy(Interruption cause) {
    if (!interrupted) {
      interrupted = true;
      record(
          HistoryEntry.Kind.ACTION, cause.cause() + (cause.stopJob() ? "; stopping the job" : ""));
    }
  }

  void enter(String nextStep) {
    step = nextStep;
    sentAt = null;
    stoppedAt = null;
    state = null;
    note = null;
    problem = null;
    record(HistoryEntry.Kind.STEP, nextStep);
  }

  void saw(String newState, @Nullable String newNote) {
    seenAtMillis = clock.millis();
    String shown = newNote == null ? null : presentable(newNote);
    if (!newState.equals(state) || !Objects.equals(shown, note)) {
      state = newState.intern();
      note = shown;
      record(HistoryEntry.Kind.STATE, shown == null ? newState : newState + ": " + shown);
    }
  }

  /** The event says the rest, so this is no entry of the history. */
  void woke() {
    state = "AWAKE";
    note = null;
  }

  /** Only a new kind of problem is recorded, because a cloud words the same one many ways. */
  void suffered(CloudException failure) {
    Observed.Problem before = problem;
    String kind = failure.kind().wireName();
    boolean same = before != null && before.kind().equals(kind);
    problem =
        new Observed.Problem(
            kind,
            presentable(failure.getMessage()),
            failure.fix(),
            before == null ? clock.instant() : before.since());
    if (!same) {
      record(
          HistoryEntry.Kind.PROBLEM,
          kind
              + ": "
              + failure.getMessage()
              + (failure.fix() == null ? "" : " (fix: " + failure.fix() + ")"));
    }
  }

  void recovered() {
    if (problem != null) {
      problem = null;
      record(HistoryEntry.Kind.PROBLEM, "Recovered");
    }
  }

  /** Returns whether the memo changed. */
  boolean remember(Memo more) {
    if (more.values().isEmpty()) {
      return false;
    }
    Memo before = memo;
    memo = memo.plus(Storable.check(more));
    boolean differs = !memo.equals(before);
    changed |= differs;
    return differs;
  }

  /** Notes that a change is about to be sent. */
  void sending(String what, Memo intent) {
    remember(intent);
    if (sentAt == null) {
      sentAt = clock.instant();
      record(HistoryEntry.Kind.ACTION, "Asking to " + what);
    }
  }

  /** Notes that the cloud clearly did nothing. */
  void unsent() {
    changed |= sentAt != null;
    sentAt = null;
  }

  void record(HistoryEntry.Kind kind, String message) {
    if (unsaved.isEmpty()) {
      unsaved = new ArrayList<>(2);
    }
    unsaved.add(new HistoryEntry(++historySeq, clock.instant(), kind, presentable(message)));
    changed = true;
  }

  boolean changed() {
    return changed;
  }

  Progress progress() {
    Instant seenAt = seenAtMillis == 0 ? null : Instant.ofEpochMilli(seenAtMillis);
    Progress.Sighting sighting = new Progress.Sighting(state, seenAt, note, problem, link());
    return new Progress(
        NOT_BEGUN.equals(step) ? null : step,
        memo,
        verdict,
        sentAt,
        stoppedAt,
        interrupted,
        sighting,
        historySeq);
  }

  /** Hands over the unsaved history, for a write of {@link #progress}. */
  List<HistoryEntry> takeHistory() {
    List<HistoryEntry> taken = unsaved;
    unsaved = List.of();
    changed = false;
    return taken;
  }

  private @Nullable String link() {
    try {
      return watch == null ? null : watch.source().link(watch.id());
    } catch (RuntimeException | LinkageError aLinkIsNotWorthATrigger) {
      return null;
    }
  }

  static String presentable(String text) {
    return Secrets.mask(Text.shorten(text, LONGEST_ENTRY));
  }
}
