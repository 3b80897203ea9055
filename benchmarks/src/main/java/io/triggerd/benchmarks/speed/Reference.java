package io.triggerd.benchmarks.speed;

import io.triggerd.benchmarks.DaemonProcess;
import io.triggerd.benchmarks.Options;
import io.triggerd.benchmarks.Report;
import java.util.Map;

/** The reference workload: one wait on each job, 100 jobs a project, a poll every 10 seconds. */
public final class Reference {
  private Reference() {}

  /** Takes {@code waits}, {@code per_project}, and {@code warm_up_s} before the steady window. */
  public static void triggerd(Options options) throws Exception {
    int waits = options.number("waits", 10_000);
    int perProject = options.number("per_project", 100);
    try (FakeDataflow cloud = new FakeDataflow(waits, perProject)) {
      Workload workload = Workload.onEachJob(cloud, waits);
      try (Triggerd triggerd = new Triggerd(workload, Map.of(), n -> "")) {
        workload.measure(
            triggerd,
            options.number("warm_up_s", 0),
            new Report("reference").put("system", "triggerd").put("per_project", perProject));
      }
    }
  }

  /**
   * Needs {@code python=PATH}, to a Python that has Airflow. Takes the same options, and {@code
   * reroute=true}.
   */
  public static void airflow(Options options) throws Exception {
    int waits = options.number("waits", 10_000);
    int perProject = options.number("per_project", 100);
    int warmUpSeconds = options.number("warm_up_s", 0);
    boolean reroute = Boolean.parseBoolean(options.text("reroute", "false"));
    try (FakeDataflow cloud = new FakeDataflow(waits, perProject);
        DaemonProcess daemon = reroute ? new DaemonProcess(cloud.connection()) : null) {
      Workload workload = Workload.onEachJob(cloud, waits);
      try (Airflow airflow =
          new Airflow(options.text("python", "python3"), workload, perProject, daemon)) {
        workload.measure(
            airflow,
            warmUpSeconds,
            new Report("reference")
                .put("system", reroute ? "airflow, rerouted" : "airflow")
                .put("warm_up_s", warmUpSeconds)
                .put("per_project", perProject));
      }
    }
  }
}
