package io.triggerd.daemon.cli;

import io.triggerd.client.TriggerdClient;
import io.triggerd.daemon.Config;
import io.triggerd.serialization.NamespaceSummary;
import io.triggerd.serialization.Text;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A subcommand that calls a daemon. */
abstract class ClientCommand extends CliCommand {
  @Option(names = "--json", description = "Print JSON, for programs.")
  boolean json;

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NAME",
      description = "The namespace, for the admin token. Default: $TRIGGERD_NAMESPACE.")
  @Nullable String namespace;

  abstract ExitCode run(DaemonFinder finder) throws InterruptedException;

  @Override
  final ExitCode run() throws Exception {
    try (DaemonFinder finder = new DaemonFinder(terminal(), chosenNamespace())) {
      return run(finder);
    }
  }

  private @Nullable String chosenNamespace() {
    return namespace != null
        ? namespace
        : Config.variable(terminal().environment(), "TRIGGERD_NAMESPACE").orElse(null);
  }

  /** A mistyped namespace would otherwise pass for an empty and healthy one. */
  final Optional<String> whyNamespaceIsUnknown(TriggerdClient client) throws InterruptedException {
    String chosen = chosenNamespace();
    if (chosen == null || !client.overview().caller().admin()) {
      return Optional.empty();
    }
    List<String> known = client.namespaces().stream().map(NamespaceSummary::name).toList();
    return known.contains(chosen)
        ? Optional.empty()
        : Optional.of(
            "Nothing uses the namespace "
                + Text.quote(chosen)
                + "; "
                + Text.suggest(chosen, known));
  }

  /** A command to suggest, which works in the same namespace as this one. */
  final String command(String arguments) {
    return command(arguments, namespace);
  }

  static String command(String arguments, @Nullable String namespace) {
    return "`triggerd " + arguments + (namespace == null ? "" : " -n " + namespace) + "`";
  }

  /** Prints a result as JSON, or as this line of text. */
  final void print(Object result, String text) {
    terminal().print(json ? Terminal.jsonLine(result) : text);
  }

  /** Prints items as a JSON array, or as a table with a row for each. */
  final <T> void printAll(List<T> items, List<String> header, Function<T, List<?>> row) {
    if (json) {
      terminal().printJson(items);
    } else {
      Stream<List<String>> rows =
          items.stream().map(item -> row.apply(item).stream().map(String::valueOf).toList());
      terminal().printTable(Stream.concat(Stream.of(header), rows).toList());
    }
  }
}
