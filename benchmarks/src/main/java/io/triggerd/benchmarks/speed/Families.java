package io.triggerd.benchmarks.speed;

import static java.util.Objects.requireNonNull;

import io.triggerd.benchmarks.Clock;
import io.triggerd.benchmarks.DaemonProcess;
import io.triggerd.benchmarks.Options;
import io.triggerd.benchmarks.Report;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every family of triggers and operators against the simulator, with quotas raised. */
public final class Families {
  private static final double POLL_SECONDS = 10;
  private static final Map<String, String> RAISED_QUOTAS =
      Stream.of(
              "DATAFLOW_READS",
              "DATAFLOW_LAUNCHES",
              "DATAPROC_JOB_READS",
              "DATAPROC_READS",
              "DATAPROC_JOB_CHANGES",
              "BIGQUERY_JOB_READS",
              "BIGQUERY_REQUESTS",
              "GCS_READS",
              "HTTP_REQUESTS",
              "GLUE_READS",
              "GLUE_CHANGES",
              "EMR_DESCRIBE_STEP",
              "EMR_LIST_STEPS",
              "EMR_DESCRIBE_CLUSTER",
              "EMR_ADD_JOB_FLOW_STEPS")
          .collect(Collectors.toMap(name -> "TRIGGERD_QUOTA_" + name, name -> "1000000/s"));

  private Families() {}

  /** Takes {@code sizes=10,10000}, and {@code type=NAME} to run only one. */
  public static void run(Options options) throws Exception {
    List<String> types;
    try (Family.Clouds clouds = new Family.Clouds()) {
      types = all(clouds).stream().map(Family::type).toList();
    }
    for (int size : options.sizes()) {
      for (String type : options.chosen("type", types)) {
        try (Family.Clouds clouds = new Family.Clouds()) {
          Family family = all(clouds).get(types.indexOf(type));
          measure(clouds, family, size, size, RAISED_QUOTAS, new Report("families"));
        }
      }
    }
  }

  /** 5,000 Dataproc jobs in one region, of which 2 or all are watched, with default quotas. */
  static void crowdedRegion(int waits, Report report) throws Exception {
    try (Family.Clouds clouds = new Family.Clouds()) {
      measure(
          clouds,
          new Family("dataproc.job", n -> clouds.onDataproc(n, "project-0")),
          5_000,
          waits,
          Map.of(),
          report);
    }
  }

  private static List<Family> all(Family.Clouds clouds) {
    return Stream.concat(clouds.triggers().stream(), clouds.operators().stream()).toList();
  }

  private static void measure(
      Family.Clouds clouds,
      Family family,
      int items,
      int waits,
      Map<String, String> quotas,
      Report report)
      throws Exception {
    List<Family.Item> watched =
        IntStream.range(0, items).mapToObj(family.item()).toList().subList(0, waits);
    report.put("type", family.type()).put("waits", waits);
    try (DaemonProcess daemon = new DaemonProcess(clouds.connections()).with(quotas).start();
        Receipts receipts = new Receipts(daemon.api(), waits)) {
      double start = Clock.now();
      report.put(
          "register_s",
          Clock.time(() -> daemon.api().registerAll(waits, n -> family.spec(n, watched.get(n)))));
      if (watched.get(0).end() != null) {
        Clock.until(
            "every trigger has been polled",
            () -> daemon.api().metric("triggerd_observations_total") >= waits);
        report.put("all_watched_s", Clock.now() - start);
        steady(clouds, daemon, report);
        watched.forEach(item -> requireNonNull(item.end()).run());
        start = Clock.now();
      }
      Clock.until("every event has come", () -> receipts.count() == waits);
      report
          .put("all_events_s", Clock.now() - start)
          .put("memory_mib", daemon.usage().memoryMib())
          .print();
    }
  }

  private static void steady(Family.Clouds clouds, DaemonProcess daemon, Report report)
      throws Exception {
    // A large registration leaves a backlog of first reads, which takes rounds to clear.
    Clock.sleep(2.5 * POLL_SECONDS);
    long requests = clouds.simulator.calls().count("*");
    double cpu = daemon.usage().cpuSeconds();
    double window = 3 * POLL_SECONDS;
    Clock.sleep(window);
    report
        .put("requests_per_s", (double) (clouds.simulator.calls().count("*") - requests) / window)
        .put("cores", (daemon.usage().cpuSeconds() - cpu) / window);
  }
}
