package io.triggerd.daemon.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.client.TriggerdClient;
import io.triggerd.serialization.Actor;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Observed;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "show", description = "Show a trigger and its history.")
final class ShowCommand extends ClientCommand {
  @Parameters(paramLabel = "ID", description = "The trigger's id.")
  @Nullable UUID id;

  private final List<List<String>> rows = new ArrayList<>();

  @Override
  ExitCode run(DaemonFinder finder) throws InterruptedException {
    TriggerdClient client = finder.running();
    Trigger trigger = client.get(requireNonNull(id));
    List<HistoryEntry> history = client.history(trigger.id());
    if (json) {
      terminal().printJson(((ObjectNode) Json.tree(trigger)).set("history", Json.tree(history)));
    } else {
      addRegistration(trigger);
      addProgress(trigger);
      terminal().printTable(rows);
      terminal().print("");
      history.forEach(entry -> terminal().print(TriggerText.line(entry)));
    }
    return ExitCode.SUCCESS;
  }

  private void addRegistration(Trigger trigger) {
    add("Id", trigger.id());
    add("Type", trigger.type());
    add("Job", trigger.job());
    if (!Objects.equals(TriggerText.name(trigger), trigger.key())) {
      add("Task", TriggerText.name(trigger));
    }
    add("Connection", trigger.connection());
    add("Args", trigger.args());
    add("Key", trigger.key());
    add("Queue", trigger.queue());
    add("Timeout", trigger.timeout() == null ? null : Durations.format(trigger.timeout()));
    trigger.labels().forEach((name, text) -> add("Label", name + "=" + text));
    trigger.properties().forEach((name, value) -> add("Property", name + "=" + value));
    add("Context", trigger.context());
    add("Registered", TriggerText.time(trigger.createdAt()) + " " + by(trigger.registeredBy()));
    add("Retry of", trigger.retryOf());
    add("Retried as", trigger.retriedAs());
    add("Cancelled", trigger.cancelledBy() == null ? null : by(trigger.cancelledBy()));
  }

  private void addProgress(Trigger trigger) {
    Observed observed = trigger.observed();
    TriggerEvent event = trigger.event();
    add("Console", observed.link());
    add("Status", TriggerText.status(trigger) + ": " + TriggerText.latest(trigger));
    Observed.Problem problem = observed.problem();
    if (problem != null && (event == null || event.outcome() != Outcome.SUCCESS)) {
      add("Problem", problem.kind() + " since " + TriggerText.time(problem.since()));
      add("Now", problem.action());
      add(
          "Gives up",
          problem.givesUpAt() == null ? null : TriggerText.deadline(problem.givesUpAt()));
      add("Fix", problem.fix());
    }
    if (event != null) {
      add("Fired", TriggerText.time(event.firedAt()));
      add("Archived", trigger.archivedAt() == null ? null : TriggerText.time(trigger.archivedAt()));
      add("Payload", event.payload());
      return;
    }
    add("Step", observed.step());
    add("Last read", TriggerText.time(observed.at()));
    add("Next read", TriggerText.time(observed.nextPollAt()));
  }

  private void add(String name, @Nullable Object value) {
    if (value != null && !(value instanceof NullNode)) {
      rows.add(List.of(name, Text.shorten(value.toString(), 2_000)));
    }
  }

  private static String by(Actor actor) {
    return "by " + actor.token() + " via " + actor.via();
  }
}
