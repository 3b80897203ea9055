package io.triggerd.daemon.cli;

import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "namespaces",
    description = "List the namespaces with their problems, as the admin.")
final class NamespacesCommand extends ClientCommand {
  @Override
  ExitCode run(DaemonFinder finder) throws InterruptedException {
    printAll(
        finder.running().namespaces(),
        List.of(
            "NAMESPACE", "WAITING", "PROBLEMS", "ERRORS", "BACKLOG", "FAILING", "DEAD", "TOKENS"),
        each ->
            List.of(
                each.name(),
                each.waiting(),
                each.problems(),
                each.errors(),
                each.backlog(),
                each.failing(),
                each.dead(),
                each.tokens()));
    return ExitCode.SUCCESS;
  }
}
