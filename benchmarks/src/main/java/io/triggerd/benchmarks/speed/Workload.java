package io.triggerd.benchmarks.speed;

import io.triggerd.benchmarks.Clock;
import io.triggerd.benchmarks.Report;
import io.triggerd.benchmarks.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Waits on jobs of a {@link FakeDataflow}, and how a {@link Contender} is measured on them.
 *
 * @param jobOf the job that each wait is on; the jobs 0 to {@code watched - 1} are all covered
 */
record Workload(
    FakeDataflow cloud, int waits, int watched, IntUnaryOperator jobOf, double pollSeconds) {
  private static final int TRICKLE = 200;

  /** One wait for each job, every 10 seconds. */
  static Workload onEachJob(FakeDataflow cloud, int waits) {
    return new Workload(cloud, waits, waits, n -> n, 10);
  }

  /** Starts the contender, and measures the time until every job has been read. */
  void start(Contender contender, Report report) throws Exception {
    cloud.forgetSeen();
    report
        .put("waits", waits)
        .put(
            "start_to_all_watched_s",
            Clock.time(
                () -> {
                  contender.launch();
                  Clock.until("every job has been read", () -> cloud.seen() >= watched);
                }));
  }

  /** Measures three intervals of steady waiting, after one to settle. */
  void steady(Contender contender, Report report) throws Exception {
    Clock.sleep(pollSeconds);
    double cpu = contender.usage().cpuSeconds();
    double databaseCpu = databaseCpuSeconds(contender);
    long requests = cloud.requests();
    double window = Clock.time(() -> Clock.sleep(3 * pollSeconds));
    report
        .put("cores", (contender.usage().cpuSeconds() - cpu) / window)
        .put("requests_per_s", (double) (cloud.requests() - requests) / window)
        .put("memory_mib", contender.usage().memoryMib());
    if (contender.databaseUsage().isPresent()) {
      report.put("database_cores", (databaseCpuSeconds(contender) - databaseCpu) / window);
    }
  }

  /** Ends up to 200 jobs, {@code stride} apart, over two intervals, and measures their lag. */
  void trickle(Contender contender, int stride, Report report) throws Exception {
    int jobs = Math.min(TRICKLE, (watched + 1) / 2);
    double start = Clock.now();
    IntStream.range(0, jobs)
        .forEach(i -> cloud.finish(i * stride, start + 2 * pollSeconds * i / jobs));
    int[] ending =
        IntStream.range(0, waits)
            .filter(n -> Double.isFinite(cloud.finishedAt(jobOf.applyAsInt(n))))
            .toArray();
    Clock.until("the trickle has ended", () -> contender.finished() == ending.length);
    List<Double> lags = new ArrayList<>();
    for (int n : ending) {
      lags.add(contender.finishedAt(n) - cloud.finishedAt(jobOf.applyAsInt(n)));
    }
    report.percentiles("lag", "s", lags);
  }

  /** Ends all other jobs at once. */
  void burst(Contender contender, Report report) throws Exception {
    double databaseCpu = databaseCpuSeconds(contender);
    double now = Clock.now();
    IntStream.range(0, watched)
        .forEach(job -> cloud.finish(job, Math.min(now, cloud.finishedAt(job))));
    report.put(
        "burst_drain_s", Clock.until("the burst has drained", () -> contender.finished() == waits));
    if (contender.databaseUsage().isPresent()) {
      report.put("burst_database_cpu_s", databaseCpuSeconds(contender) - databaseCpu);
    }
  }

  private static double databaseCpuSeconds(Contender contender) {
    return contender.databaseUsage().map(Usage::cpuSeconds).orElse(0.0);
  }

  void measure(Contender contender, Report report) throws Exception {
    measure(contender, 0, report);
  }

  /** With a warm-up, the first minute is reported too, on a line of its own. */
  void measure(Contender contender, int warmUpSeconds, Report report) throws Exception {
    start(contender, report);
    if (warmUpSeconds > 0) {
      Report firstMinute = new Report("first_minute");
      double spent = Clock.time(() -> steady(contender, firstMinute));
      firstMinute.print();
      Clock.sleep(warmUpSeconds - spent);
    }
    steady(contender, report);
    trickle(contender, 1, report);
    burst(contender, report);
    report.print();
  }
}
