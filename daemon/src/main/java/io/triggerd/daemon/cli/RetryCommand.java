package io.triggerd.daemon.cli;

import io.triggerd.client.BulkChange;
import io.triggerd.client.TriggerFilter;
import io.triggerd.client.TriggerdClient;
import io.triggerd.serialization.Trigger;
import java.util.UUID;
import picocli.CommandLine.Command;

@Command(
    name = "retry",
    description = {
      "Run again the given triggers, or all that match filters and did not succeed.",
      "Each new trigger takes over the old one's key. An operator whose job may still be running follows that job."
    },
    abbreviateSynopsis = true,
    sortOptions = false)
final class RetryCommand extends ChangeCommand {
  /** Prints only the new id, as {@code submit} does, so that {@code wait} can take it. */
  @Override
  ExitCode change(TriggerdClient client, UUID id) throws InterruptedException {
    Trigger retry = client.retry(id);
    if (retry.existing()) {
      terminal()
          .note(
              id
                  + " had already been retried. That retry "
                  + TriggerText.describeStatus(retry)
                  + ".");
    }
    if (retry.warning() != null) {
      terminal().note(id + ": " + retry.warning());
    }
    print(retry, retry.id().toString());
    return ExitCode.SUCCESS;
  }

  @Override
  BulkChange prepare(TriggerdClient client, TriggerFilter filter) throws InterruptedException {
    return client.prepareRetry(filter);
  }

  @Override
  String describe(BulkChange change) {
    return "retry " + Words.count(change.count(), "trigger");
  }

  @Override
  String report(long done) {
    return "Retried " + Words.count(done, "trigger") + ".";
  }

  @Override
  String nothingMatches() {
    return "Nothing to retry: no matching trigger has ended without success and not been retried.";
  }
}
