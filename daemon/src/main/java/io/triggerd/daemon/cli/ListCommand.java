package io.triggerd.daemon.cli;

import io.triggerd.client.TriggerPage;
import io.triggerd.client.TriggerdClient;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.Trigger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "list",
    description = "List triggers, newest first.",
    abbreviateSynopsis = true,
    sortOptions = false)
final class ListCommand extends ClientCommand {
  private static final int PAGE = 1_000;

  @Mixin final FilterOptions filters = new FilterOptions();

  @Option(names = "--limit", paramLabel = "N", description = "At most this many. Default: 100.")
  int limit = 100;

  @Override
  ExitCode run(DaemonFinder finder) throws InterruptedException {
    if (limit < 1) {
      throw new InvalidInputException("--limit", "must be at least 1");
    }
    TriggerdClient client = finder.running();
    List<Trigger> triggers = new ArrayList<>();
    String cursor = null;
    do {
      TriggerPage page =
          client.list(filters.filter(), Math.min(PAGE, limit - triggers.size()), cursor);
      triggers.addAll(page.triggers());
      cursor = page.nextCursor();
    } while (cursor != null && triggers.size() < limit);
    if (triggers.isEmpty()) {
      filters.requireKnownType(client);
      whyNamespaceIsUnknown(client).ifPresent(terminal()::note);
    }
    printAll(
        triggers,
        List.of("ID", "TYPE", "JOB", "NAME", "STATUS", "AGE", "LATEST"),
        ListCommand::row);
    if (cursor != null) {
      terminal().note("These are the newest " + limit + "; --limit shows more.");
    }
    return ExitCode.SUCCESS;
  }

  private static List<String> row(Trigger trigger) {
    return List.of(
        trigger.id().toString(),
        trigger.type(),
        Text.shorten(TriggerText.orDash(trigger.job()), 50),
        Text.shorten(TriggerText.orDash(TriggerText.name(trigger)), 50),
        TriggerText.status(trigger),
        TriggerText.span(trigger.createdAt(), Instant.now()),
        (trigger.retriedAs() == null ? "" : "(retried) ")
            + Text.shorten(TriggerText.latest(trigger), 80));
  }
}
