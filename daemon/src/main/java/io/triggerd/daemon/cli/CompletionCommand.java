package io.triggerd.daemon.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = "Print completion for bash and zsh: source <(triggerd completion)")
final class CompletionCommand extends CliCommand {
  @Override
  ExitCode run() {
    AutoComplete.bash("triggerd", new Cli(terminal()).allCommands())
        .lines()
        .forEach(terminal()::print);
    return ExitCode.SUCCESS;
  }
}
