package io.triggerd.daemon.cli;

import io.triggerd.client.BulkChange;
import io.triggerd.client.RefusedException;
import io.triggerd.client.TriggerFilter;
import io.triggerd.client.TriggerdClient;
import io.triggerd.serialization.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * A command that changes the triggers with the given ids, or all that match a filter once their
 * count has been confirmed.
 */
abstract class ChangeCommand extends ClientCommand {
  @Parameters(paramLabel = "ID", description = "A trigger's id, in place of filters.")
  List<UUID> ids = new ArrayList<>();

  @Option(
      names = {"-y", "--yes"},
      description = "Change all that match the filters without asking.")
  boolean yes;

  @Option(names = "--dry-run", description = "Only count those that match the filters.")
  boolean dryRun;

  @Mixin final FilterOptions filters = new FilterOptions();

  /** Changes one trigger and prints the result. */
  abstract ExitCode change(TriggerdClient client, UUID id) throws InterruptedException;

  abstract BulkChange prepare(TriggerdClient client, TriggerFilter filter)
      throws InterruptedException;

  /** What the change would do, such as "retry 3 triggers". */
  abstract String describe(BulkChange change);

  /** What was done, such as "Retried 3 triggers." */
  abstract String report(long done);

  /** The sentence for a filter that matches nothing that this command could change. */
  abstract String nothingMatches();

  @Override
  ExitCode run(DaemonFinder finder) throws InterruptedException {
    if (ids.isEmpty() == filters.isEmpty()) {
      throw new CommandException(
          ExitCode.USAGE,
          ids.isEmpty()
              ? "give triggers' ids, or filters as for `triggerd list`"
              : "give either triggers' ids or filters, not both");
    }
    if (dryRun && !ids.isEmpty()) {
      throw new CommandException(ExitCode.USAGE, "--dry-run counts by filters, and takes no ids");
    }
    TriggerdClient client = finder.running();
    return ids.isEmpty() ? changeMatching(client) : changeEach(client);
  }

  /** An id that is refused does not keep the others from being changed. */
  private ExitCode changeEach(TriggerdClient client) throws InterruptedException {
    ExitCode worst = ExitCode.SUCCESS;
    for (UUID id : ids) {
      ExitCode code;
      try {
        code = change(client, id);
      } catch (RefusedException e) {
        terminal().note("triggerd: " + (ids.size() > 1 ? id + ": " : "") + e.getMessage());
        code = ExitCode.of(e);
      }
      worst = code.number > worst.number ? code : worst;
    }
    return worst;
  }

  private ExitCode changeMatching(TriggerdClient client) throws InterruptedException {
    BulkChange change = prepare(client, filters.filter());
    if (change.count() == 0) {
      filters.requireKnownType(client);
      whyNamespaceIsUnknown(client).ifPresent(terminal()::note);
    }
    String plan = change.count() == 0 ? nothingMatches() : "This would " + describe(change) + ".";
    if (dryRun) {
      print(Json.object().put("count", change.count()).put("stops", change.stops()), plan);
      return ExitCode.SUCCESS;
    }
    if (change.count() > 0 && !yes) {
      confirm(plan);
    }
    BulkChange.Result result = change.apply();
    print(result, change.count() == 0 ? plan : report(result.done()));
    if (!json) {
      result.refused().forEach(each -> terminal().note(each.id() + ": " + each.detail()));
    }
    return result.refused().isEmpty() ? ExitCode.SUCCESS : ExitCode.FAILURE;
  }

  private void confirm(String plan) {
    if (!terminal().isLive()) {
      throw new CommandException(
          ExitCode.USAGE, plan + " Nothing was changed; add --yes to go ahead.");
    }
    if (!terminal().confirm(plan + " Go ahead?")) {
      throw new CommandException(ExitCode.USAGE, "nothing was changed");
    }
  }
}
