package io.triggerd.benchmarks.speed;

import io.triggerd.benchmarks.Clock;
import io.triggerd.benchmarks.DaemonProcess;
import io.triggerd.benchmarks.Report;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Times the four interfaces on one daemon, in turn. */
final class Callers implements AutoCloseable {
  /** The most that one call takes. */
  private static final int BATCH = 10_000;

  private static final int MAX_SAMPLES = 30;
  private static final double SAMPLING_SECONDS = 0.5;

  private final Caller.Python python;
  private final List<Caller> all;
  private final Report report;

  interface Operation {
    void run(Caller caller) throws Exception;
  }

  Callers(DaemonProcess daemon, String python, Report report) throws IOException {
    this.python = Caller.Python.start(daemon, python);
    this.all =
        List.of(
            new Caller.Http(daemon.api()),
            new Caller.Java(daemon),
            this.python,
            new Caller.CommandLine(daemon));
    this.report = report;
  }

  /** Registers the specs numbered 0 to {@code count - 1}, a quarter through each interface. */
  void register(int count, BiFunction<Caller, Integer, String> spec) throws Exception {
    time(
        "register",
        caller -> {
          int end = count * (all.indexOf(caller) + 1) / all.size();
          for (int from = count * all.indexOf(caller) / all.size(); from < end; from += BATCH) {
            caller.register(
                IntStream.range(from, Math.min(end, from + BATCH))
                    .mapToObj(n -> spec.apply(caller, n))
                    .toList());
          }
        });
  }

  /** Reports one run through each interface. */
  void time(String name, Operation operation) throws Exception {
    for (Caller caller : all) {
      report.put(name + "_" + caller.name() + "_s", Clock.time(() -> operation.run(caller)));
    }
  }

  /** Reports the median of a few runs through each interface. */
  void sample(String name, Operation operation) throws Exception {
    for (Caller caller : all) {
      report.put(name + "_" + caller.name() + "_ms", medianMillis(() -> operation.run(caller)));
    }
  }

  static double medianMillis(Clock.Work work) throws Exception {
    List<Double> millis = new ArrayList<>();
    double end = Clock.now() + SAMPLING_SECONDS;
    do {
      millis.add(1000 * Clock.time(work));
    } while (millis.size() < MAX_SAMPLES && Clock.now() < end);
    return millis.stream().sorted().toList().get((millis.size() - 1) / 2);
  }

  @Override
  public void close() {
    python.process().destroy();
  }
}
