package io.triggerd.daemon.cli;

import io.triggerd.daemon.demo.Demo;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Watch triggers fire against a simulated cloud. It needs no account.")
final class DemoCommand extends CliCommand {
  @Option(
      names = "--keep",
      description =
          "Leave the daemon and the cloud running afterwards, with an incident to find and repair.")
  boolean keep;

  @Override
  ExitCode run() throws InterruptedException {
    DaemonFinder.quietLogs();
    try (Demo demo = new Demo(terminal()::print)) {
      if (!demo.run()) {
        return ExitCode.FAILURE;
      }
      if (keep) {
        demo.startIncident();
        OnExit.await(() -> terminal().note("The demo has ended, and left nothing behind."));
      }
      return ExitCode.SUCCESS;
    }
  }
}
