package io.triggerd.benchmarks;

import static java.util.Objects.requireNonNull;

import io.triggerd.benchmarks.chaos.Chaos;
import io.triggerd.benchmarks.soak.Soak;
import io.triggerd.benchmarks.speed.Families;
import io.triggerd.benchmarks.speed.Features;
import io.triggerd.benchmarks.speed.ObjectWaits;
import io.triggerd.benchmarks.speed.Quotas;
import io.triggerd.benchmarks.speed.Reference;
import io.triggerd.benchmarks.speed.Scale;
import io.triggerd.benchmarks.speed.Shapes;
import io.triggerd.benchmarks.speed.Throughput;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Runs benchmarks by name. An argument such as {@code waits=1000} changes a size. */
public final class Main {
  public interface Benchmark {
    void run(Options options) throws Exception;
  }

  private static final Map<String, Benchmark> BENCHMARKS =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("reference", Reference::triggerd),
              Map.entry("airflow", Reference::airflow),
              Map.entry("chaos", Chaos::run),
              Map.entry("soak", Soak::run),
              Map.entry("million", Scale::million),
              Map.entry("registration", Throughput::registration),
              Map.entry("events", Throughput::events),
              Map.entry("webhook", Throughput::webhook),
              Map.entry("unshared", Throughput::unsharedPolls),
              Map.entry("latency", Throughput::observationToConsumer),
              Map.entry("shapes", Shapes::run),
              Map.entry("families", Families::run),
              Map.entry("objects", ObjectWaits::run),
              Map.entry("quotas", Quotas::run),
              Map.entry("features", Features::run)));

  private Main() {}

  @SuppressWarnings("CatchAndPrintStackTrace") // Exits by hand, because Vert.x's threads would not.
  public static void main(String[] args) {
    List<String> names = Stream.of(args).filter(arg -> !arg.contains("=")).toList();
    if (names.isEmpty() || !BENCHMARKS.keySet().containsAll(names)) {
      System.err.println(
          "Usage: benchmarks/run NAME... [option=value...]; names: "
              + String.join(", ", BENCHMARKS.keySet()));
      System.exit(2);
    }
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () ->
                    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
    try {
      for (String name : names) {
        requireNonNull(BENCHMARKS.get(name)).run(Options.parse(args));
      }
      System.exit(0);
    } catch (Exception e) {
      e.printStackTrace();
      System.exit(1);
    }
  }
}
