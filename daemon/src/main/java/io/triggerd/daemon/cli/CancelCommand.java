package io.triggerd.daemon.cli;

import io.triggerd.client.BulkChange;
import io.triggerd.client.CancelMode;
import io.triggerd.client.TriggerFilter;
import io.triggerd.client.TriggerdClient;
import io.triggerd.serialization.Trigger;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "cancel",
    description = "End the waits of the given triggers, or of all that match filters.",
    abbreviateSynopsis = true,
    sortOptions = false)
final class CancelCommand extends ChangeCommand {
  @Option(
      names = "--stop-job",
      negatable = true,
      description =
          "Also stop the job, or leave it running. By default only an operator's job is stopped, or one whose args say cancel_on_kill.")
  @Nullable Boolean stopJob;

  @Option(
      names = "--force",
      description =
          "End the trigger now, even in a stop or a clean-up. Its event names what was left running.")
  boolean force;

  private CancelMode mode() {
    if (force && Boolean.TRUE.equals(stopJob)) {
      throw new CommandException(
          ExitCode.USAGE,
          "--force stops nothing, so it cannot go with --stop-job; ask for the stop first, and force the end if the stop gets stuck");
    }
    if (force) {
      return CancelMode.FORCE;
    }
    if (stopJob == null) {
      return CancelMode.DEFAULT;
    }
    return stopJob ? CancelMode.STOP_JOB : CancelMode.LEAVE_JOB;
  }

  @Override
  ExitCode change(TriggerdClient client, UUID id) throws InterruptedException {
    Trigger trigger = client.cancel(id, mode());
    print(trigger, line(trigger));
    return trigger.warning() == null ? ExitCode.SUCCESS : ExitCode.FAILURE;
  }

  private String line(Trigger trigger) {
    UUID id = trigger.id();
    if (trigger.warning() != null) {
      return id + ": " + trigger.warning();
    }
    if (trigger.event() != null) {
      return id + " " + TriggerText.status(trigger) + ": " + TriggerText.latest(trigger);
    }
    return "%s is being cancelled (%s); %s shows how it ends"
        .formatted(id, TriggerText.title(trigger), command("wait " + id));
  }

  @Override
  BulkChange prepare(TriggerdClient client, TriggerFilter filter) throws InterruptedException {
    return client.prepareCancel(filter, mode());
  }

  @Override
  String describe(BulkChange change) {
    String jobs = change.stops() == 0 ? "no job" : "the jobs of " + Words.number(change.stops());
    return "cancel " + Words.count(change.count(), "trigger") + ", and stop " + jobs;
  }

  @Override
  String report(long done) {
    return "Cancelled " + Words.count(done, "trigger") + ".";
  }

  @Override
  String nothingMatches() {
    return "No unfinished trigger matches.";
  }
}
