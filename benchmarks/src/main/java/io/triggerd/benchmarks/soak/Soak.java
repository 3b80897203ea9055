package io.triggerd.benchmarks.soak;

import static io.triggerd.benchmarks.soak.HostileWorkloads.BUSY_HTTP;
import static io.triggerd.benchmarks.soak.HostileWorkloads.OTHER_GOOGLE;
import static io.triggerd.benchmarks.soak.HostileWorkloads.OTHER_HTTP;
import static io.triggerd.benchmarks.soak.HostileWorkloads.SHARED_GOOGLE;
import static io.triggerd.benchmarks.soak.HostileWorkloads.SHARED_HTTP;
import static io.triggerd.benchmarks.soak.WellBehavedTeam.OWN_GOOGLE;
import static java.util.Objects.requireNonNull;

import io.triggerd.benchmarks.Clock;
import io.triggerd.benchmarks.DaemonProcess;
import io.triggerd.benchmarks.Options;
import io.triggerd.benchmarks.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Runs all the {@link HostileWorkloads} together against one daemon with a small heap, and kills
 * that half way. It fails if the daemon exits by itself or fails liveness, or if the {@link
 * WellBehavedTeam} gets an event later than its poll interval plus two seconds.
 *
 * <p>Options: {@code seconds=600}, {@code scale=100} in percent, {@code heap=256m}, {@code
 * workloads=a,b} to run only those, and {@code jvm=FLAGS} for the daemon.
 */
public final class Soak {
  private static final Path KEPT_LOG = Path.of("benchmarks/target/soak.log");
  private static final List<String> GOOGLE = List.of(SHARED_GOOGLE, OTHER_GOOGLE, OWN_GOOGLE);
  private static final List<String> HTTP = List.of(SHARED_HTTP, OTHER_HTTP, BUSY_HTTP);

  /** The hostile teams arrive this far apart. After the kill, they all come back at once. */
  private static final int ARRIVAL_SECONDS = 1;

  private Soak() {}

  public static void run(Options options) throws Exception {
    try (HostileCloud cloud = new HostileCloud();
        DaemonProcess daemon = new DaemonProcess(settings(cloud, options)).start()) {
      try {
        soak(cloud, daemon, options);
      } finally {
        Files.copy(daemon.log(), KEPT_LOG, StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }

  private static void soak(HostileCloud cloud, DaemonProcess daemon, Options options)
      throws Exception {
    int seconds = options.number("seconds", 600);
    Loops loops = new Loops();
    Map<String, Consumer<Team>> workloads =
        new HostileWorkloads(cloud, loops, options.number("scale", 100)).all();
    List<String> names = options.chosen("workloads", workloads.keySet());
    List<String> connections = Stream.concat(GOOGLE.stream(), HTTP.stream()).toList();
    List<Team> hostile = names.stream().map(name -> new Team(name, daemon, connections)).toList();
    WellBehavedTeam wellBehaved =
        new WellBehavedTeam(new Team(WellBehavedTeam.NAME, daemon, connections), cloud);
    Supervisor supervisor = new Supervisor(daemon);

    wellBehaved.start(loops);
    for (Team team : hostile) {
      supervisor.watchUntil(Clock.now() + ARRIVAL_SECONDS);
      requireNonNull(workloads.get(team.name())).accept(team);
    }
    supervisor.watchUntil(Clock.now() + seconds / 2.0);
    supervisor.killAndRestart();
    supervisor.watchUntil(Clock.now() + seconds / 2.0);
    wellBehaved.finish();
    loops.stop();

    hostile.forEach(team -> team.report(cloud).print());
    long misses = wellBehaved.report(supervisor);
    supervisor
        .addTo(new Report("soak").put("seconds", seconds).put("missed_events", misses))
        .put("store_mib", storeBytes(daemon) >> 20)
        .print();
    if (misses + supervisor.failures() > 0) {
      throw new IllegalStateException("The soak failed; the daemon's log is " + KEPT_LOG);
    }
  }

  /**
   * All are defaults, but for the heap and the capacity of the team that registers large timers.
   */
  private static Map<String, String> settings(HostileCloud cloud, Options options) {
    Map<String, String> settings = new HashMap<>();
    settings.put(
        "TRIGGERD_JAVA_OPTS",
        "-Xmx" + options.text("heap", "256m") + " " + options.text("jvm", ""));
    settings.put("TRIGGERD_NAMESPACE_LARGE_TIMERS_CAPACITY", "10");
    GOOGLE.forEach(id -> settings.put(variable(id), cloud.googleConnection(id.replace('_', '-'))));
    HTTP.forEach(id -> settings.put(variable(id), cloud.httpConnection()));
    return settings;
  }

  private static String variable(String connection) {
    return "AIRFLOW_CONN_" + connection.toUpperCase(Locale.ROOT);
  }

  private static long storeBytes(DaemonProcess daemon) throws IOException {
    try (Stream<Path> files = Files.list(daemon.folder().resolve("data"))) {
      return files.mapToLong(file -> file.toFile().length()).sum();
    }
  }
}
