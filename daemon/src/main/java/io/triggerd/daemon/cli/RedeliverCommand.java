package io.triggerd.daemon.cli;

import io.triggerd.client.EventQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "redeliver", description = "Push a webhook's dead and failing events again now.")
final class RedeliverCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "QUEUE", description = "The webhook's queue.")
  String name = "";

  @Parameters(
      index = "1..*",
      paramLabel = "SEQ",
      description = "An event's number, from `triggerd events`. Default: all.")
  List<Long> seqs = new ArrayList<>();

  @Override
  ExitCode run(DaemonFinder finder) throws InterruptedException {
    EventQueue queue = finder.running().queue(name);
    int count = seqs.isEmpty() ? queue.redeliverAll() : queue.redeliver(seqs);
    print(
        Map.of("redelivered", count),
        count == 0
            ? "There is no such dead or failing event; " + command("queues") + " counts them."
            : "Pushing %s again; %s shows any that fail."
                .formatted(Words.count(count, "event"), command("events " + name)));
    return ExitCode.SUCCESS;
  }
}
