package io.triggerd.daemon.cli;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.client.RefusedException;
import io.triggerd.client.UnreachableException;
import io.triggerd.daemon.cli.input.TriggerIds;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.QueuedEvent;
import io.triggerd.serialization.TriggerState;
import io.triggerd.serialization.WireName;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Parses a command line, runs its command, and turns any exception into one line and an exit code.
 */
@Command(
    name = "triggerd",
    description = "Waits on cloud jobs so that workflow schedulers don't have to.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "",
      "Commands find the daemon by TRIGGERD_URL and TRIGGERD_TOKEN, else the local one.",
      "Exit codes: 0 success, 1 failure, 2 usage, 3 timeout, 4 cancelled, 5 error,",
      "6 daemon unreachable."
    })
final class Cli {
  private static final List<Class<? extends CliCommand>> COMMANDS =
      List.of(
          ServeCommand.class,
          DemoCommand.class,
          WaitCommand.class,
          RunCommand.class,
          SubmitCommand.class,
          StatusCommand.class,
          ListCommand.class,
          ShowCommand.class,
          CancelCommand.class,
          RetryCommand.class,
          QueuesCommand.class,
          EventsCommand.class,
          RedeliverCommand.class,
          AckCommand.class,
          TypesCommand.class,
          CheckCommand.class,
          ConnectionsCommand.class,
          DoctorCommand.class,
          TokenCommand.class,
          NamespacesCommand.class,
          CompletionCommand.class,
          BackupCommand.class,
          MigrateCommand.class,
          RotateKeyCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  final Terminal terminal;

  Cli(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Returns the exit code. */
  int run(String... args) {
    boolean showHelp = args.length == 0 || List.of(args).equals(List.of("help"));
    return withCommands(commandsFor(args))
        .setExpandAtFiles(false)
        .setOut(terminal.rawOut())
        .registerConverter(Duration.class, converter(text -> Durations.parse("", text)))
        .registerConverter(
            Outcome.class, converter(text -> WireName.parse(Outcome.class, "", text)))
        .registerConverter(
            TriggerState.class, converter(text -> WireName.parse(TriggerState.class, "", text)))
        .registerConverter(
            QueuedEvent.State.class,
            converter(text -> WireName.parse(QueuedEvent.State.class, "", text)))
        .registerConverter(UUID.class, converter(TriggerIds::parse))
        .setParameterExceptionHandler((e, unused) -> reportUsageError(e))
        .setExecutionExceptionHandler((e, command, parsed) -> reportFailure(e))
        .execute(showHelp ? new String[] {"--help"} : args);
  }

  /** Every command, described for picocli. */
  CommandLine allCommands() {
    return withCommands(COMMANDS);
  }

  private CommandLine withCommands(List<Class<? extends CliCommand>> commands) {
    CommandLine line = new CommandLine(this);
    line.getCommandSpec()
        .versionProvider(
            () -> new String[] {"triggerd " + Cli.class.getPackage().getImplementationVersion()});
    commands.forEach(line::addSubcommand);
    return line;
  }

  /** Only the command that is named, if one is: describing the others to picocli takes time. */
  private static List<Class<? extends CliCommand>> commandsFor(String[] args) {
    for (Class<? extends CliCommand> command : COMMANDS) {
      if (args.length > 0 && command.getAnnotation(Command.class).name().equals(args[0])) {
        return List.of(command);
      }
    }
    return COMMANDS;
  }

  private static <T> CommandLine.ITypeConverter<T> converter(Function<String, T> parse) {
    return text -> {
      try {
        return parse.apply(text);
      } catch (InvalidInputException e) {
        throw new TypeConversionException(e.problem());
      }
    };
  }

  private int reportUsageError(ParameterException e) {
    List<String> similar =
        e instanceof UnmatchedArgumentException unknown ? unknown.getSuggestions() : List.of();
    String advice =
        similar.isEmpty()
            ? "see `" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help`"
            : "did you mean " + String.join(" or ", similar) + "?";
    terminal.note("triggerd: " + e.getMessage() + "; " + advice);
    return ExitCode.USAGE.number;
  }

  private int reportFailure(Exception e) {
    terminal.note("triggerd: " + requireNonNullElse(e.getMessage(), e.toString()));
    return exitCode(e).number;
  }

  private static ExitCode exitCode(Exception e) {
    if (e instanceof CommandException ended) {
      return ended.code();
    }
    if (e instanceof RefusedException refused) {
      return ExitCode.of(refused);
    }
    if (e instanceof UnreachableException) {
      return ExitCode.UNREACHABLE;
    }
    return e instanceof InvalidInputException ? ExitCode.USAGE : ExitCode.ERROR;
  }
}
