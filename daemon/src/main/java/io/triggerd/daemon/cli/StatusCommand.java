package io.triggerd.daemon.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.triggerd.client.Overview;
import io.triggerd.client.QueueInfo;
import io.triggerd.client.TriggerdClient;
import io.triggerd.serialization.Fault;
import io.triggerd.serialization.NamespaceSummary;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.ProblemGroup;
import io.triggerd.serialization.Series;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "status",
    description = "Show what is wrong now, and the last hour. Exit with 1 if anything is wrong.",
    sortOptions = false)
final class StatusCommand extends ClientCommand {
  private static final Duration EXPIRY_NOTICE = Duration.ofDays(14);

  @Option(names = "--all", description = "Cover every namespace, as the admin.")
  boolean all;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "At most this many groups of problems. Default: 20.")
  int limit = 20;

  /** A queue that has failing or dead events. */
  record StuckQueue(String namespace, @JsonUnwrapped QueueInfo queue) {}

  record Status(
      Instant at,
      List<Fault> faults,
      ProblemGroup.Listing problems,
      List<StuckQueue> queues,
      Series lastHour) {
    boolean isHealthy() {
      return faults.isEmpty() && problems.groups() == 0 && queues.isEmpty();
    }
  }

  @Override
  ExitCode run(DaemonFinder finder) throws InterruptedException {
    TriggerdClient client = finder.running();
    Overview overview = client.overview();
    Optional<String> unknown = whyNamespaceIsUnknown(client);
    if (unknown.isPresent()) {
      throw new CommandException(ExitCode.USAGE, unknown.get());
    }
    String namespace = overview.caller().namespace();
    Status status =
        new Status(
            overview.at(),
            overview.faults(),
            client.problems(all, limit),
            all ? stuckEverywhere(finder) : stuck(namespace, client.queues()),
            client.lastHour(all));
    if (json) {
      terminal().printJson(status);
    } else {
      print(status, all ? "any namespace" : "namespace " + namespace);
    }
    if (overview.caller().admin() && !all) {
      noteProblemsElsewhere(client, namespace);
    }
    Instant expiresAt = overview.caller().expiresAt();
    if (expiresAt != null && expiresAt.isBefore(status.at().plus(EXPIRY_NOTICE))) {
      terminal().note("This token expires in " + TriggerText.span(status.at(), expiresAt) + ".");
    }
    return status.isHealthy() ? ExitCode.SUCCESS : ExitCode.FAILURE;
  }

  private static List<StuckQueue> stuckEverywhere(DaemonFinder finder) throws InterruptedException {
    List<StuckQueue> queues = new ArrayList<>();
    for (NamespaceSummary each : finder.running().namespaces()) {
      if (each.failing() + each.dead() > 0) {
        queues.addAll(stuck(each.name(), finder.runningIn(each.name()).queues()));
      }
    }
    return queues;
  }

  private static List<StuckQueue> stuck(String namespace, List<QueueInfo> queues) {
    return queues.stream()
        .filter(queue -> queue.failing() + queue.dead() > 0)
        .map(queue -> new StuckQueue(namespace, queue))
        .toList();
  }

  private void print(Status status, String scope) {
    if (status.isHealthy()) {
      printParagraph("Nothing is wrong now in " + scope + ".", List.of());
    }
    status.faults().forEach(this::printFault);
    status.problems().problems().forEach(group -> printProblem(group, status.at()));
    long omitted = status.problems().groups() - status.problems().problems().size();
    if (omitted > 0) {
      printParagraph(
          Words.count(omitted, "smaller group") + " left out; --limit shows more.", List.of());
    }
    status.queues().forEach(this::printQueue);
    printErrors(HourChart.total(status.lastHour(), Outcome.ERROR));
    terminal().printTable(HourChart.rows(status.lastHour()));
  }

  /** A trigger that has given up has no problem any more, but may still need a person. */
  private void printErrors(long count) {
    if (count > 0) {
      String see =
          all
              ? "`triggerd namespaces`"
              : command("list --outcome error") + ", then " + command("retry --outcome error");
      printParagraph(
          "error: " + Words.count(count, "trigger") + " gave up in the last hour",
          List.of("See: " + see));
    }
  }

  private void noteProblemsElsewhere(TriggerdClient client, String here)
      throws InterruptedException {
    long others =
        client.namespaces().stream()
            .filter(each -> !each.name().equals(here))
            .filter(each -> each.problems() + each.failing() + each.dead() > 0)
            .count();
    if (others > 0) {
      terminal()
          .note(
              "Something is wrong in "
                  + Words.count(others, "other namespace")
                  + ": `triggerd status --all`");
    }
  }

  private void printFault(Fault fault) {
    printParagraph("The daemon: " + fault.message(), List.of("Fix: " + fault.fix()));
  }

  private void printProblem(ProblemGroup group, Instant now) {
    List<String> details = new ArrayList<>();
    String cause =
        Stream.of(
                group.connection() == null ? null : "connection " + group.connection(),
                group.identity(),
                group.place())
            .filter(Objects::nonNull)
            .collect(joining(", "));
    if (!cause.isEmpty()) {
      details.add("With: " + cause);
    }
    details.add("Why: " + group.message());
    details.addAll(TriggerText.advice(group.action(), group.givesUpAt(), group.fix()));
    details.add("See: " + commandIn(group.namespace(), "list --cause " + group.id()));
    printParagraph(
        "%s%s: %s, since %s (%s ago)"
            .formatted(
                prefix(group.namespace()),
                group.kind(),
                Words.count(group.count(), "trigger"),
                TriggerText.time(group.since()),
                TriggerText.span(group.since(), now)),
        details);
  }

  private void printQueue(StuckQueue stuck) {
    QueueInfo queue = stuck.queue();
    List<String> details = new ArrayList<>();
    QueueInfo.Webhook webhook = queue.webhook();
    String since = "";
    if (webhook != null && webhook.lastError() != null) {
      since = ", since " + TriggerText.time(webhook.failingSince());
      details.add("Why: " + webhook.lastError());
      details.addAll(TriggerText.advice(webhook.action(), null, webhook.fix()));
    }
    details.add(
        "See: %s, then %s"
            .formatted(
                commandIn(stuck.namespace(), "events " + queue.name()),
                commandIn(stuck.namespace(), "redeliver " + queue.name())));
    printParagraph(
        "%swebhook of queue %s: %s failing, %s dead%s"
            .formatted(
                prefix(stuck.namespace()),
                queue.name(),
                Words.count(queue.failing(), "event"),
                Words.number(queue.dead()),
                since),
        details);
  }

  private String prefix(String namespace) {
    return all ? "[" + namespace + "] " : "";
  }

  private String commandIn(String namespace, String arguments) {
    return all ? command(arguments, namespace) : command(arguments);
  }

  private void printParagraph(String heading, List<String> details) {
    terminal().print(heading);
    details.forEach(line -> terminal().print("  " + line));
    terminal().print("");
  }
}
