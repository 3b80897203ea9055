package io.triggerd.daemon.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.client.EventQueue;
import io.triggerd.client.TriggerdClient;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.QueuedEvent;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "events",
    description = {
      "Print a queue's unacknowledged events, oldest first, and why any are stuck.",
      "With --ack or --follow it reads as a consumer does, and leaves out events that others hold."
    },
    sortOptions = false)
final class EventsCommand extends ClientCommand {
  private static final int PAGE = 1_000;
  private static final Duration LONG_POLL = Duration.ofSeconds(30);

  @Parameters(paramLabel = "QUEUE", arity = "0..1", description = "Default: default.")
  String name = TriggerSpec.DEFAULT_QUEUE;

  @Option(
      names = {"-f", "--follow"},
      description = "Keep waiting for more, through restarts.")
  boolean follow;

  @Option(
      names = "--ack",
      description =
          "Acknowledge each event once it is printed, which takes it off the queue for every reader.")
  boolean acknowledge;

  @Option(
      names = "--state",
      paramLabel = "STATE",
      completionCandidates = States.class,
      description = "Only these: ${COMPLETION-CANDIDATES}.")
  QueuedEvent.@Nullable State state;

  @Option(names = "--limit", paramLabel = "N", description = "Stop after this many.")
  long limit = Long.MAX_VALUE;

  private long printed;

  @Override
  ExitCode run(DaemonFinder finder) throws InterruptedException {
    if (limit < 1) {
      throw new InvalidInputException("--limit", "must be at least 1");
    }
    if (follow && state != null) {
      throw new InvalidInputException("--state", "cannot go with --follow");
    }
    TriggerdClient client = finder.running();
    if (state == null && (follow || acknowledge)) {
      consume(client);
    } else {
      listBacklog(client);
    }
    if (printed == 0) {
      whyNamespaceIsUnknown(client).ifPresent(terminal()::note);
      terminal().note("Queue " + Text.quote(name) + whyNothing(client.queue(name)));
    }
    return ExitCode.SUCCESS;
  }

  private void consume(TriggerdClient client) throws InterruptedException {
    EventQueue queue = client.queue(name);
    Duration wait = Duration.ZERO;
    long after = 0;
    while (printed < limit) {
      List<TriggerEvent> events = queue.read(after, pageSize(), wait);
      if (events.isEmpty() && !follow) {
        return;
      }
      for (TriggerEvent event : events) {
        print(event, line(event.firedAt(), event.triggerId(), event.outcome(), event.message()));
        printed++;
        after = event.seq();
      }
      if (acknowledge) {
        queue.acknowledge(events);
      }
      // Endless retries begin after the first read, so that a wrong address fails at once.
      if (follow) {
        queue = client.withPatience(Durations.MAX).queue(name);
        wait = LONG_POLL;
      }
    }
  }

  private void listBacklog(TriggerdClient client) throws InterruptedException {
    EventQueue queue = client.queue(name);
    long after = 0;
    while (printed < limit) {
      List<QueuedEvent> events = queue.backlog(state, after, pageSize());
      if (events.isEmpty()) {
        return;
      }
      if (json) {
        printWithPayloads(client, events);
      } else {
        terminal().print(events.stream().map(EventsCommand::line).toList());
      }
      printed += events.size();
      after = events.get(events.size() - 1).seq();
      if (acknowledge) {
        queue.acknowledgeSeqs(events.stream().map(QueuedEvent::seq).toList());
      }
    }
  }

  /** A backlog has no payloads. Ready events come in pages, and the others with their triggers. */
  private void printWithPayloads(TriggerdClient client, List<QueuedEvent> events)
      throws InterruptedException {
    Map<Long, TriggerEvent> page = new HashMap<>();
    for (QueuedEvent queued : events) {
      if (queued.state() == QueuedEvent.State.READY && !page.containsKey(queued.seq())) {
        page.clear();
        for (TriggerEvent read :
            client.queue(name).read(queued.seq() - 1, events.size(), Duration.ZERO)) {
          page.put(read.seq(), read);
        }
      }
      TriggerEvent whole = page.get(queued.seq());
      ObjectNode fields =
          (ObjectNode) Json.tree(whole != null ? whole : client.get(queued.triggerId()).event());
      terminal().printJson(fields.setAll((ObjectNode) Json.tree(queued)));
    }
  }

  private int pageSize() {
    return (int) Math.min(PAGE, limit - printed);
  }

  private String whyNothing(EventQueue queue) throws InterruptedException {
    if (queue.backlog(null, 0, 1).isEmpty()) {
      return " is empty; " + command("queues") + " lists those that are not.";
    }
    return " has no %s event; %s lists the others."
        .formatted(state == null ? "ready" : state.wireName(), command("events " + name));
  }

  private static String line(Instant firedAt, UUID id, Outcome outcome, String message) {
    return "%s  %s  %-9s  %s".formatted(TriggerText.time(firedAt), id, outcome.wireName(), message);
  }

  private static String line(QueuedEvent event) {
    String pushes = Words.number(event.attempts()) + (event.attempts() == 1 ? " push" : " pushes");
    String until = TriggerText.time(event.hiddenUntil());
    String delivery =
        switch (event.state()) {
          case READY -> "ready";
          case LEASED -> "leased until " + until;
          case FAILING ->
              "failing after %s, next push %s: %s"
                  .formatted(
                      pushes, event.hiddenUntil() == null ? "now" : until, event.lastError());
          case DEAD -> "dead after " + pushes + ": " + event.lastError();
        };
    return line(event.firedAt(), event.triggerId(), event.outcome(), event.message())
        + "  [seq %s, %s]".formatted(event.seq(), delivery);
  }

  static final class States extends WireNames {
    States() {
      super(QueuedEvent.State.values());
    }
  }
}
