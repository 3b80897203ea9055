package io.triggerd.daemon.cli;

import io.triggerd.client.TriggerFilter;
import io.triggerd.client.TriggerdClient;
import io.triggerd.daemon.cli.input.SpecReader;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerState;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * How {@code list}, {@code retry} and {@code cancel} choose triggers. All that are given must
 * match.
 */
final class FilterOptions {
  @Option(
      names = {"-q", "--search"},
      paramLabel = "TEXT",
      description = "Part of a key, a label's value or a cloud id, in any letter case.")
  @Nullable String search;

  @Option(
      names = "--problem",
      paramLabel = "KIND",
      arity = "0..1",
      fallbackValue = "any",
      description = "Unfinished, and has a problem now: any, or a kind such as denied.")
  @Nullable String problem;

  @Option(
      names = "--cause",
      paramLabel = "ID",
      description = "In this group of problems from `triggerd status`.")
  @Nullable String cause;

  @Option(
      names = "--state",
      paramLabel = "STATE",
      completionCandidates = States.class,
      description = "${COMPLETION-CANDIDATES}.")
  @Nullable TriggerState state;

  @Option(
      names = "--outcome",
      paramLabel = "OUTCOME",
      completionCandidates = Outcomes.class,
      description = "${COMPLETION-CANDIDATES}.")
  @Nullable Outcome outcome;

  @Option(names = "--type", paramLabel = "TYPE", description = "Only this type.")
  @Nullable String type;

  @Option(names = "--queue", paramLabel = "NAME", description = "Only this queue.")
  @Nullable String queue;

  @Option(names = "--key", paramLabel = "KEY", description = "Only this key.")
  @Nullable String key;

  @Option(names = "--job", paramLabel = "ID", description = "Only those that wait on this job.")
  @Nullable String job;

  @Option(names = "--label", paramLabel = "NAME=TEXT", description = "Only those with this label.")
  Map<String, String> labels = new HashMap<>();

  @Option(names = "--connection", paramLabel = "ID", description = "Only those that use it.")
  @Nullable String connection;

  @Option(
      names = "--registered-by",
      paramLabel = "TOKEN",
      description = "Only those that the token of this name registered.")
  @Nullable String registeredBy;

  TriggerFilter filter() {
    return new TriggerFilter(state, outcome, type, queue, key, job, labels)
        .withProblem(problem)
        .withCause(cause)
        .withConnection(connection)
        .withRegisteredBy(registeredBy)
        .withSearch(search);
  }

  boolean isEmpty() {
    return filter().equals(TriggerFilter.ALL);
  }

  /**
   * Refuses a type that is not known. Call it only when nothing matched, because a removed
   * plug-in's triggers can still be chosen.
   */
  void requireKnownType(TriggerdClient client) throws InterruptedException {
    if (type != null) {
      SpecReader.type(client.types(), type);
    }
  }

  static final class States extends WireNames {
    States() {
      super(TriggerState.values());
    }
  }

  static final class Outcomes extends WireNames {
    Outcomes() {
      super(Outcome.values());
    }
  }
}
