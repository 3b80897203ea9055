package io.triggerd.daemon.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "ack", description = "Take events off a queue, even leased or dead ones.")
final class AckCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "QUEUE", description = "The events' queue.")
  String name = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "SEQ",
      description = "An event's number, from `triggerd events`.")
  List<Long> seqs = new ArrayList<>();

  @Override
  ExitCode run(DaemonFinder finder) throws InterruptedException {
    int count = finder.running().queue(name).acknowledgeSeqs(seqs);
    print(Map.of("acknowledged", count), "Acknowledged " + Words.count(count, "event") + ".");
    return ExitCode.SUCCESS;
  }
}
