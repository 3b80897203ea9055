package io.triggerd.daemon.cli;

import static java.util.stream.Collectors.joining;

import io.triggerd.client.GroupResult;
import io.triggerd.client.TriggerdClient;
import io.triggerd.client.UnreachableException;
import io.triggerd.daemon.cli.input.Document;
import io.triggerd.daemon.cli.input.SpecReader;
import io.triggerd.daemon.cli.input.TriggerIds;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.serialization.TypeInfo;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

@Command(
    name = "wait",
    description = {
      "Wait for one trigger or several, and exit with the outcome.",
      "Several end at the first that does not succeed, or with --any at the first success. Ctrl-C never stops a job."
    },
    customSynopsis = {
      "triggerd wait [OPTIONS] TYPE [KEY=VALUE...]",
      "   or: triggerd wait [OPTIONS] FILE [KEY=VALUE...]",
      "   or: triggerd wait [--any] ID..."
    },
    sortOptions = false)
class WaitCommand extends RegisteringCommand {
  private static final int MOST_IDS_IN_A_HINT = 10;
  private static final Set<String> OPTIONS_WITH_IDS =
      Set.of("--any", "--json", "--namespace", "--patience");

  @Option(names = "--any", description = "End at the first success, instead of waiting for all.")
  boolean any;

  @Option(
      names = "--patience",
      paramLabel = "TIME",
      description = "How long to keep trying while the daemon is unreachable. Default: 10m.")
  Duration patience = Duration.ofMinutes(10);

  @Option(
      names = "--in-process",
      description = "Use no daemon and store nothing, even for a request that needs a store.")
  boolean inProcess;

  @Override
  ExitCode run(DaemonFinder finder) throws InterruptedException {
    if (TriggerIds.startsLikeId(options.source)) {
      requireNoEdits(options.pairs.stream().filter(argument -> argument.contains("=")).toList());
      Stream<String> ids = Stream.concat(Stream.of(options.source), options.pairs.stream());
      return followIds(finder, ids.map(TriggerIds::parse).toList());
    }
    List<Document> documents = SpecReader.documents(options.source, terminal().in());
    if (TriggerIds.areIn(documents)) {
      requireNoEdits(options.pairs);
      return followIds(finder, TriggerIds.in(documents));
    }
    return registerAndFollow(finder, documents);
  }

  /**
   * A trigger that exists cannot be changed, so ignoring an option such as --timeout would mislead.
   */
  private void requireNoEdits(List<String> pairs) {
    if (!pairs.isEmpty()) {
      throw alreadyRegistered("KEY=VALUE");
    }
    for (OptionSpec option : parsed().matchedOptions()) {
      if (!OPTIONS_WITH_IDS.contains(option.longestName())) {
        throw alreadyRegistered(option.longestName());
      }
    }
  }

  private static InvalidInputException alreadyRegistered(String argument) {
    return new InvalidInputException(
        argument, "does not apply to a trigger that is already registered");
  }

  private ExitCode followIds(DaemonFinder finder, List<UUID> ids) throws InterruptedException {
    TriggerdClient client = finder.running();
    // The first read is retried only briefly, so that a wrong address fails at once.
    Trigger first = client.get(ids.get(0));
    return ids.size() == 1
        ? followOne(finder, client, first)
        : followSeveral(finder, client, ids, new PrivateWaits());
  }

  private ExitCode registerAndFollow(DaemonFinder finder, List<Document> documents)
      throws InterruptedException {
    TriggerdClient client = inProcess ? finder.startInProcess() : finder.runningOrInProcess();
    List<TypeInfo> types = client.types();
    List<TriggerSpec> specs = options.specs(documents, types, null, terminal());
    if (options.dryRun) {
      return dryRun(client, documents, specs);
    }
    if (finder.isInProcess() && !inProcess) {
      InProcessCheck check = new InProcessCheck(finder, client, specs.size() > 1);
      for (int i = 0; i < specs.size(); i++) {
        TriggerSpec spec = specs.get(i);
        check.requireSafe(documents.get(i), spec, SpecReader.type(types, spec.type()));
      }
      terminal().note("No daemon is running, so this command does the waiting and stores nothing.");
    }
    TriggerdClient patient = client.withPatience(patience);
    if (specs.size() == 1) {
      return followOne(finder, client, register(patient, documents, specs).get(0));
    }
    PrivateWaits own = new PrivateWaits();
    List<Trigger> triggers = register(patient, documents, own.mark(specs, types));
    own.registered(triggers);
    return followSeveral(finder, client, triggers.stream().map(Trigger::id).toList(), own);
  }

  private ExitCode followOne(DaemonFinder finder, TriggerdClient client, Trigger trigger)
      throws InterruptedException {
    ProgressPrinter progress = new ProgressPrinter(client.withPatience(patience), terminal());
    TriggerEvent event =
        resumable(
            finder,
            "The trigger and its job go on. "
                + command("wait " + trigger.id())
                + " follows it again.",
            () -> progress.follow(trigger));
    if (json) {
      terminal().printJson(event);
    } else {
      terminal().print(event.outcome().wireName() + ": " + event.message());
    }
    return ExitCode.of(event.outcome());
  }

  private ExitCode followSeveral(
      DaemonFinder finder, TriggerdClient client, List<UUID> ids, PrivateWaits own)
      throws InterruptedException {
    GroupPrinter progress = new GroupPrinter(terminal(), json, ids);
    GroupResult result =
        resumable(
            finder,
            "The triggers and their jobs go on. " + howToFind(ids),
            () -> progress.follow(client.withPatience(patience), any));
    if (!finder.isInProcess()) {
      List<UUID> left = own.end(client, result.unfinished(), terminal());
      if (!left.isEmpty()) {
        terminal().note(Words.count(left.size(), "trigger") + " left waiting. " + howToFind(left));
      }
    }
    return ExitCode.of(result.outcome());
  }

  private String howToFind(List<UUID> ids) {
    if (ids.size() > MOST_IDS_IN_A_HINT) {
      return command("list --state waiting") + " lists them.";
    }
    String words = ids.stream().map(UUID::toString).collect(joining(" "));
    return command("wait " + words) + (ids.size() == 1 ? " follows it." : " follows them.");
  }

  /** Follows, and says how to go on if the command is interrupted or loses the daemon. */
  private <T> T resumable(DaemonFinder finder, String howToResume, Call<T> follow)
      throws InterruptedException {
    String onInterrupt =
        finder.isInProcess() ? "Stopped waiting. No job was stopped." : howToResume;
    OnExit hook = new OnExit(() -> terminal().note(onInterrupt));
    try {
      return follow.make();
    } catch (UnreachableException e) {
      throw new CommandException(ExitCode.UNREACHABLE, e.getMessage() + ". " + howToResume);
    } finally {
      hook.withdraw();
    }
  }
}
