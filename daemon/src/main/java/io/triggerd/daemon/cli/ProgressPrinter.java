package io.triggerd.daemon.cli;

import io.triggerd.client.TriggerdClient;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Observed;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Follows a trigger to its event: a line for each entry of its history, and a live status line. */
final class ProgressPrinter {
  private static final Duration REFRESH = Duration.ofSeconds(1);

  private final TriggerdClient client;
  private final Terminal terminal;
  private final Set<String> problemsShown = new HashSet<>();
  private @Nullable Long lastSeq;

  ProgressPrinter(TriggerdClient client, Terminal terminal) {
    this.client = client;
    this.terminal = terminal;
  }

  TriggerEvent follow(Trigger registered) throws InterruptedException {
    terminal.note("Following " + registered.type() + " " + registered.id());
    for (Trigger trigger = registered; ; trigger = client.get(trigger.id(), REFRESH)) {
      printHistory(trigger.id());
      TriggerEvent event = trigger.event();
      if (event != null) {
        return event;
      }
      printAdvice(trigger.observed().problem());
      terminal.status(status(trigger, Instant.now()));
    }
  }

  private void printHistory(UUID id) throws InterruptedException {
    for (HistoryEntry entry : client.history(id, lastSeq)) {
      lastSeq = entry.seq();
      if (entry.kind() != HistoryEntry.Kind.FIRED) {
        terminal.note(TriggerText.line(entry));
      }
    }
  }

  /** Prints only the advice, because the problem itself is a line of the history. */
  private void printAdvice(Observed.@Nullable Problem problem) {
    if (problem != null && problemsShown.add(problem.kind())) {
      TriggerText.advice(problem).forEach(line -> terminal.note("  " + line));
    }
  }

  private static String status(Trigger trigger, Instant now) {
    Instant nextPoll = trigger.observed().nextPollAt();
    return "%s %s: %s%s"
        .formatted(
            TriggerText.status(trigger),
            TriggerText.span(trigger.createdAt(), now),
            TriggerText.latest(trigger),
            nextPoll == null ? "" : ", next poll in " + TriggerText.span(now, nextPoll));
  }
}
