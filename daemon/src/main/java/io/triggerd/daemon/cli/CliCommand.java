package io.triggerd.daemon.cli;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** A subcommand. An exception that it throws is printed as one line. */
abstract class CliCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  abstract ExitCode run() throws Exception;

  final Terminal terminal() {
    return ((Cli) requireNonNull(spec).root().userObject()).terminal;
  }

  final ParseResult parsed() {
    return requireNonNull(spec).commandLine().getParseResult();
  }

  @Override
  public final Integer call() throws Exception {
    return run().number;
  }
}
