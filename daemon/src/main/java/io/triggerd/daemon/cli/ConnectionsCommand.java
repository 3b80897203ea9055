package io.triggerd.daemon.cli;

import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "connections",
    description = "List the daemon's connections, or import Airflow's.",
    subcommands = ImportCommand.class)
final class ConnectionsCommand extends ClientCommand {
  @Override
  ExitCode run(DaemonFinder finder) throws InterruptedException {
    printAll(finder.runningOrInProcess().connections(), List.of("CONNECTION"), List::of);
    return ExitCode.SUCCESS;
  }
}
