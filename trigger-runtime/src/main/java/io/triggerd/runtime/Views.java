package io.triggerd.runtime;

import static java.util.Objects.requireNonNull;

import io.triggerd.runtime.runner.LiveTrigger;
import io.triggerd.runtime.store.PageSize;
import io.triggerd.runtime.store.Progress;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.serialization.Actor;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Observed;
import io.triggerd.serialization.Secrets;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What callers see of a stored trigger. */
public final class Views {
  private Views() {}

  public static Trigger trigger(StoredTrigger stored, @Nullable LiveTrigger live) {
    boolean running = live != null && stored.event() == null;
    Progress progress = running ? requireNonNull(live).progress() : stored.progress();
    Progress.Sighting seen = progress.sighting();
    StoredTrigger.Summary summary = stored.summary();
    Observed.Problem problem = stored.damage() == null ? seen.problem() : damaged(stored);
    return new Trigger(
        stored.id(),
        stored.state(),
        stored.type(),
        stored.spec() == null ? null : Secrets.mask(stored.spec().allArgs()),
        stored.key(),
        stored.queue(),
        summary.timeout(),
        summary.labels(),
        stored.context(),
        summary.properties(),
        stored.job(),
        summary.access().connection(),
        summary.stopOnCancel(),
        stored.createdAt(),
        summary.registeredBy(),
        stored.cancel() == null ? null : stored.cancel().by(),
        summary.retryOf(),
        stored.retriedAs(),
        new Observed(
            progress.step(),
            seen.state(),
            seen.at(),
            seen.note(),
            problem == null ? null : Advice.complete(problem, stored),
            running ? requireNonNull(live).nextPollAt() : null,
            seen.link()),
        stored.event(),
        null,
        null,
        false,
        List.of());
  }

  private static Observed.Problem damaged(StoredTrigger stored) {
    return new Observed.Problem("damaged", stored.damageMessage(), null, stored.createdAt());
  }

  /**
   * The engine's entries between the registration and the event, which the trigger itself holds. If
   * the store cut {@code entries} short, the event is left for a later page.
   */
  public static List<HistoryEntry> history(
      StoredTrigger stored, List<HistoryEntry> entries, long after) {
    Actor by = stored.summary().registeredBy();
    UUID retryOf = stored.summary().retryOf();
    List<HistoryEntry> history = new ArrayList<>();
    history.add(
        new HistoryEntry(
            1,
            stored.createdAt(),
            HistoryEntry.Kind.REGISTERED,
            "Registered by "
                + by.token()
                + " through "
                + by.via()
                + (retryOf == null ? "" : ", as a retry of " + retryOf)));
    history.addAll(entries);
    TriggerEvent event = stored.event();
    if (event != null && !PageSize.isFull(entries, PageSize::of)) {
      history.add(
          new HistoryEntry(
              Math.max(stored.progress().historySeq(), history.get(history.size() - 1).seq()) + 1,
              event.firedAt(),
              HistoryEntry.Kind.FIRED,
              event.outcome().wireName() + ": " + event.message()));
    }
    history.removeIf(entry -> entry.seq() <= after);
    return history;
  }
}
