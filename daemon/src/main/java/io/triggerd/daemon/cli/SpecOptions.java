package io.triggerd.daemon.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.daemon.cli.input.ArgEdits;
import io.triggerd.daemon.cli.input.Document;
import io.triggerd.daemon.cli.input.SpecReader;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.serialization.TypeInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code submit}, {@code wait} and {@code run} take to describe a registration. */
final class SpecOptions {
  @Parameters(
      index = "0",
      paramLabel = "TYPE|FILE",
      description =
          "A type from `triggerd types`, or a JSON, JSON Lines or YAML file; - is standard input.")
  String source = "";

  @Parameters(
      index = "1..*",
      paramLabel = "KEY=VALUE",
      description = "An arg. A list is a,b,c, and @FILE reads a file.")
  List<String> pairs = new ArrayList<>();

  @Option(names = "--key", paramLabel = "KEY", description = "Makes the command safe to repeat.")
  @Nullable String key;

  @Option(
      names = "--try-of",
      paramLabel = "TASK",
      description = "Stops the jobs of this task's earlier tries before starting.")
  @Nullable String tryOf;

  @Option(names = "--queue", paramLabel = "NAME", description = "Where the event goes.")
  @Nullable String queue;

  @Option(names = "--timeout", paramLabel = "TIME", description = "A deadline, such as 90s or 6h.")
  @Nullable Duration timeout;

  @Option(names = "--label", paramLabel = "NAME=TEXT", description = "Text to filter by.")
  Map<String, String> labels = new HashMap<>();

  @Option(names = "--context", paramLabel = "JSON", description = "Echoed in the event.")
  @Nullable String context;

  @Option(
      names = "--property",
      paramLabel = "NAME=VALUE",
      description = "This trigger's own errors.*, stopping.timeout or debug setting.")
  Map<String, String> properties = new HashMap<>();

  @Option(
      names = "--set",
      paramLabel = "PATH=VALUE",
      description = "Overrides an arg or a cluster's field.")
  List<String> overrides = new ArrayList<>();

  @Option(names = "--dry-run", description = "Print the request, and send nothing.")
  boolean dryRun;

  @Mixin final ClusterFlags cluster = new ClusterFlags();

  /** One spec for each document, with these options applied over it. */
  List<TriggerSpec> specs(
      List<Document> documents,
      List<TypeInfo> types,
      @Nullable String defaultQueue,
      Terminal terminal) {
    if (key != null && documents.size() > 1) {
      throw new InvalidInputException(
          "--key", "names one trigger, but the file holds " + documents.size());
    }
    if (tryOf != null && documents.size() > 1) {
      throw new InvalidInputException(
          "--try-of", "would have the file's " + documents.size() + " triggers replace each other");
    }
    SpecReader specReader =
        new SpecReader(types, new ArgEdits(pairs, cluster.given(), overrides), terminal.in());
    return documents.stream()
        .map(document -> document.read(json -> applyTo(specReader.spec(json, defaultQueue))))
        .map(spec -> tryOf == null ? spec : spec.withTryOf(tryOf))
        .toList();
  }

  private TriggerSpec applyTo(TriggerSpec spec) {
    return new TriggerSpec(
        spec.type(),
        spec.args(),
        key == null ? spec.key() : key,
        queue == null ? spec.queue() : queue,
        timeout == null ? spec.timeout() : timeout,
        merged(spec.labels(), labels),
        context == null ? spec.context() : parseContext(context),
        merged(spec.properties(), properties));
  }

  /** Text that starts like an object or a list must be valid JSON, so that a typo is reported. */
  private static JsonNode parseContext(String text) {
    return text.startsWith("{") || text.startsWith("[")
        ? Json.parseInput("--context", text)
        : Json.valueOrText(text);
  }

  private static Map<String, String> merged(Map<String, String> under, Map<String, String> over) {
    Map<String, String> merged = new TreeMap<>(under);
    merged.putAll(over);
    return merged;
  }
}
