package io.triggerd.daemon.cli;

import io.triggerd.client.Finding;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "doctor",
    description = "Check which identity a connection resolves to, and what it may read.",
    sortOptions = false)
final class DoctorCommand extends ClientCommand {
  @Parameters(
      paramLabel = "CONNECTION",
      arity = "0..1",
      description = "Its id. Default: google_cloud_default; AWS has aws_default.")
  String connection = "google_cloud_default";

  @Option(
      names = "--chain",
      split = ",",
      paramLabel = "ACCOUNT",
      description = "Service accounts to impersonate, or roles to assume, in order.")
  List<String> chain = new ArrayList<>();

  @Option(names = "--project", paramLabel = "ID", description = "The project to check.")
  @Nullable String project;

  @Option(names = "--region", paramLabel = "NAME", description = "The region to check.")
  @Nullable String region;

  @Override
  ExitCode run(DaemonFinder finder) throws InterruptedException {
    List<Finding> findings = finder.runningOrInProcess().doctor(connection, chain, project, region);
    if (finder.isInProcess()) {
      terminal().note("No daemon is running, so these are this shell's own credentials.");
    }
    if (json) {
      terminal().printJson(findings);
    } else {
      findings.forEach(this::print);
    }
    return findings.stream().allMatch(Finding::ok) ? ExitCode.SUCCESS : ExitCode.FAILURE;
  }

  private void print(Finding finding) {
    terminal()
        .print((finding.ok() ? "ok    " : "FAIL  ") + finding.check() + ": " + finding.detail());
    if (finding.fix() != null) {
      terminal().print("      fix: " + finding.fix());
    }
  }
}
