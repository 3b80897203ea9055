package io.triggerd.daemon.cli;

import io.triggerd.client.GroupResult;
import io.triggerd.client.TriggerGroup;
import io.triggerd.client.TriggerdClient;
import io.triggerd.serialization.Observed;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerEvent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * Follows several triggers: a line of the result for each that ends, a note for each new problem,
 * and one live status line.
 */
final class GroupPrinter {
  private final Terminal terminal;
  private final boolean json;
  private final int total;
  private final List<UUID> ids;
  private final Instant started = Instant.now();
  private final Map<Outcome, Integer> outcomes = new EnumMap<>(Outcome.class);
  private final Set<List<Object>> problemsShown = new HashSet<>();
  private int ended;

  GroupPrinter(Terminal terminal, boolean json, List<UUID> ids) {
    this.terminal = terminal;
    this.json = json;
    this.ids = ids;
    this.total = Set.copyOf(ids).size();
  }

  GroupResult follow(TriggerdClient client, boolean any) throws InterruptedException {
    terminal.note("Waiting for " + (any ? "any" : "all") + " of " + Words.count(total, "trigger"));
    TriggerGroup group = client.group(ids).onRead(this::print);
    if (!json) {
      group.withoutPayloads();
    }
    GroupResult result = any ? group.awaitAny() : group.awaitAll();
    terminal.note(conclusion(result, any));
    return result;
  }

  private void print(List<Trigger> read) {
    List<String> lines = new ArrayList<>();
    for (Trigger trigger : read) {
      TriggerEvent event = trigger.event();
      if (event == null) {
        noteProblem(trigger);
      } else {
        ended++;
        outcomes.merge(event.outcome(), 1, Integer::sum);
        lines.add(json ? Terminal.jsonLine(event) : line(trigger));
      }
    }
    terminal.print(lines);
    // Each round reads another unfinished trigger, so the line shows each of them in turn.
    Trigger first = read.get(0);
    terminal.status(
        TriggerText.span(started, Instant.now())
            + "  "
            + counts()
            + (first.event() == null ? "  " + summary(first) : ""));
  }

  /** Thousands of triggers can have one problem, so each kind and cause is shown once. */
  private void noteProblem(Trigger trigger) {
    Observed.Problem problem = trigger.observed().problem();
    if (problem != null
        && problemsShown.add(List.of(problem.kind(), String.valueOf(problem.cause())))) {
      terminal.note("%-9s  %s  %s".formatted("problem", trigger.id(), summary(trigger)));
      TriggerText.advice(problem).forEach(line -> terminal.note(" ".repeat(11) + line));
    }
  }

  private static String line(Trigger trigger) {
    return "%-9s  %s  %s".formatted(TriggerText.status(trigger), trigger.id(), summary(trigger));
  }

  private static String summary(Trigger trigger) {
    return TriggerText.title(trigger) + ": " + TriggerText.latest(trigger);
  }

  /** Such as "2 success, 1 timeout, 3 waiting". */
  private String counts() {
    List<String> parts = new ArrayList<>();
    outcomes.forEach((outcome, n) -> parts.add(Words.number(n) + " " + outcome.wireName()));
    if (ended < total) {
      parts.add(Words.number(total - ended) + " waiting");
    }
    return String.join(", ", parts);
  }

  private String conclusion(GroupResult result, boolean any) {
    UUID id = result.decidedBy().triggerId();
    if (result.outcome() == Outcome.SUCCESS) {
      return any ? id + " succeeded first (" + counts() + ")." : "All succeeded.";
    }
    return any ? "None succeeded (" + counts() + ")." : id + " did not succeed (" + counts() + ").";
  }
}
