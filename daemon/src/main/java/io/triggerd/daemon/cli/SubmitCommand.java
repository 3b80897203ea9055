package io.triggerd.daemon.cli;

import io.triggerd.client.TriggerdClient;
import io.triggerd.daemon.cli.input.Document;
import io.triggerd.daemon.cli.input.SpecReader;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerSpec;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "submit",
    description = "Register triggers, all or none, and print their ids.",
    abbreviateSynopsis = true,
    sortOptions = false)
final class SubmitCommand extends RegisteringCommand {
  @Override
  ExitCode run(DaemonFinder finder) throws InterruptedException {
    List<Document> documents = SpecReader.documents(options.source, terminal().in());
    TriggerdClient client = options.dryRun ? finder.runningOrInProcess() : finder.running();
    List<TriggerSpec> specs =
        options.specs(documents, client.types(), TriggerSpec.DEFAULT_QUEUE, terminal());
    if (options.dryRun) {
      return dryRun(client, documents, specs);
    }
    // Retries for a minute, because a registration that got no response may have been stored.
    for (Trigger trigger : register(client.withPatience(Duration.ofMinutes(1)), documents, specs)) {
      print(trigger, trigger.id().toString());
    }
    return ExitCode.SUCCESS;
  }
}
