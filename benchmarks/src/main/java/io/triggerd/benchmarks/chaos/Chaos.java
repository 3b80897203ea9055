package io.triggerd.benchmarks.chaos;

import io.triggerd.benchmarks.Clock;
import io.triggerd.benchmarks.DaemonProcess;
import io.triggerd.benchmarks.Options;
import io.triggerd.benchmarks.Report;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/**
 * Runs waits and operators on three nodes while nodes are killed, paused and stopped, and the
 * database crashes. Each round starts new work, and strikes while that is under way.
 */
public final class Chaos {
  private static final double LAST_EVENT_SECONDS = 180;
  private static final double STRIKE_WITHIN_SECONDS = 1.5;

  private enum Fault {
    KILL(50),
    PAUSE(10),
    DATABASE_CRASH(5),
    DATABASE_PAUSE(3),
    STOP(5);

    final int defaultCount;

    Fault(int defaultCount) {
      this.defaultCount = defaultCount;
    }

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Cloud cloud;
  private final Cluster cluster;
  private final Scheduler scheduler;
  private final Random random;
  private final Map<String, List<Double>> seconds = new TreeMap<>();

  private Chaos(Cloud cloud, Cluster cluster, Scheduler scheduler, long seed) {
    this.cloud = cloud;
    this.cluster = cluster;
    this.scheduler = scheduler;
    this.random = new Random(seed);
  }

  /** Takes {@code waits}, {@code operators}, {@code seed}, and a count for each kind of fault. */
  public static void run(Options options) throws Exception {
    try (Cloud cloud = new Cloud();
        Cluster cluster = new Cluster(cloud.connection());
        Scheduler scheduler = new Scheduler(cluster, cloud)) {
      cluster.start();
      scheduler.start();
      new Chaos(cloud, cluster, scheduler, options.number("seed", 1)).play(options);
    }
  }

  private void play(Options options) throws Exception {
    int waits = options.number("waits", 100_000);
    int operators = options.number("operators", 1_000);
    Report report = new Report("chaos").put("waits", waits).put("operators", operators);
    List<Fault> faults = new ArrayList<>();
    for (Fault fault : Fault.values()) {
      int count = options.number(fault.label(), fault.defaultCount);
      faults.addAll(Collections.nCopies(count, fault));
      report.put(fault.label(), count);
    }
    Collections.shuffle(faults, random);

    double start = Clock.now();
    int early = waits - waits / 10;
    scheduler.registerWaits(0, early);
    scheduler.awaitAnswers();
    int rounds = faults.size();
    for (int round = 0; round < rounds; round++) {
      cluster.awaitReady();
      if (faults.get(round) == Fault.STOP) {
        Clock.until("the shards are even", () -> cluster.database.sharedBy(Cluster.SIZE));
      }
      int late = waits - early;
      scheduler.registerWaits(early + late * round / rounds, early + late * (round + 1) / rounds);
      scheduler.finishWaits(early * round / rounds, early * (round + 1) / rounds);
      for (int n = operators * round / rounds; n < operators * (round + 1) / rounds; n++) {
        scheduler.registerOperator(n, random.nextDouble(STRIKE_WITHIN_SECONDS));
      }
      Clock.sleep(random.nextDouble(STRIKE_WITHIN_SECONDS));
      double took = strike(faults.get(round), cluster.nodes.get(random.nextInt(Cluster.SIZE)));
      System.err.printf("%d/%d %s: %.1f s%n", round + 1, rounds, faults.get(round).label(), took);
    }
    scheduler.awaitAnswers();
    scheduler.finishWaits(early, waits);
    double limit = Clock.now() + LAST_EVENT_SECONDS;
    while (scheduler.missing() > 0 && Clock.now() < limit) {
      scheduler.cancelUnsentLaunches();
      Clock.sleep(1);
    }
    report.put("unsent_launches", scheduler.unsentLaunches());
    report.put("last_event_s", LAST_EVENT_SECONDS - (limit - Clock.now()));
    scheduler.showMissing();
    // Time for a late duplicate to show itself.
    Clock.sleep(10);
    conclude(report.put("minutes", (Clock.now() - start) / 60));
  }

  /** Returns how long it took until every shard ran again. */
  private double strike(Fault fault, DaemonProcess victim) throws Exception {
    double struckAt = Clock.now();
    return switch (fault) {
      case KILL -> {
        victim.kill();
        victim.launch();
        yield resumed("kill_resumed", struckAt);
      }
      case PAUSE -> {
        Cluster.signal("STOP", victim.handle().pid());
        double took = resumed("pause_resumed", struckAt);
        Clock.sleep(random.nextDouble(3));
        Cluster.signal("CONT", victim.handle().pid());
        yield took;
      }
      case DATABASE_CRASH -> {
        cluster.database.crash();
        checkOutage(victim);
        cluster.database.restart();
        yield recovered();
      }
      case DATABASE_PAUSE -> {
        cluster.database.signalAll("STOP");
        try {
          checkOutage(victim);
        } finally {
          cluster.database.signalAll("CONT");
        }
        yield recovered();
      }
      case STOP -> {
        victim.handle().destroy();
        Clock.until(
            "the others own every shard", () -> cluster.database.sharedBy(Cluster.SIZE - 1));
        note("stop_handed_over", struckAt);
        double took = resumed("stop_resumed", struckAt);
        victim.stop();
        victim.launch();
        yield took;
      }
    };
  }

  private void checkOutage(DaemonProcess node) throws Exception {
    double askedAt = Clock.now();
    String answer =
        node.api()
            .send("/v1/triggers", "{\"type\":\"time.after\",\"args\":{\"delta\":0},\"queue\":null}")
            .timeout(1, TimeUnit.MINUTES)
            .map("accepted")
            .otherwise(Throwable::getMessage)
            .await();
    if (!answer.contains("\"status\":503")) {
      throw new IllegalStateException("A registration without a database got: " + answer);
    }
    note("outage_refused", askedAt);
    Clock.until("the node is not ready", () -> !node.api().ready());
    Clock.sleep(random.nextDouble(12));
  }

  private double recovered() throws Exception {
    double backAt = Clock.now();
    cluster.awaitReady();
    return resumed("database_resumed", backAt);
  }

  private double resumed(String measure, double since) throws Exception {
    // A read that was already on its way proves nothing.
    double after = Clock.now() + 0.1;
    Clock.until("every shard runs", () -> cloud.everyCanaryReadSince(after));
    return note(measure, since);
  }

  private double note(String measure, double since) {
    double took = Clock.now() - since;
    seconds.computeIfAbsent(measure, unused -> new ArrayList<>()).add(took);
    return took;
  }

  private void conclude(Report report) {
    Map<String, Long> violations = scheduler.violations();
    violations.forEach(report::put);
    List.of("success", "cancelled", "error")
        .forEach(outcome -> report.put(outcome, scheduler.ended(outcome)));
    seconds.forEach((measure, samples) -> report.percentiles(measure, "s", samples));
    report.print();
    if (violations.values().stream().anyMatch(count -> count > 0)) {
      throw new IllegalStateException("A promise was broken: " + violations);
    }
  }
}
