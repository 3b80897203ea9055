package io.triggerd.benchmarks.speed;

import io.triggerd.benchmarks.Clock;
import io.triggerd.benchmarks.DaemonProcess;
import io.triggerd.benchmarks.Report;
import io.triggerd.serialization.Json;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;

/** Several kinds of wait on the same jobs of a {@link FakeDataflow}, over TLS. */
record WaitKinds(Certificate certificate, String python) {
  private static final int JOBS_PER_PROJECT = 100;
  private static final double WINDOW_SECONDS = 3;

  /** The poll interval is one second, or longer so that no more polls than this are due. */
  private static final int POLLS_PER_SECOND = 10_000;

  /** The last waits are registered through the four interfaces, and the others over HTTP. */
  private static final int THROUGH_INTERFACES = 4_000;

  /** Without extra polls, so that every kind polls equally often. */
  private static final Map<String, String> SETTINGS =
      Map.of(
          "TRIGGERD_EXTRA_POLLS_QUOTA_SHARE", "0%",
          "TRIGGERD_QUOTA_DATAFLOW_READS", "1000000/s",
          "TRIGGERD_QUOTA_DECLARED_REQUESTS", "1000000/s",
          "TRIGGERD_QUOTA_HTTP_REQUESTS", "1000000/s",
          "TRIGGERD_PLUGINS", "benchmarks/plugins");

  private static final String JOB = "'job_id':'job-%1$d','project_id':'p-%2$d',";

  /** The args are JSON with single quotes, formatted with the job, its project and the interval. */
  enum Kind {
    JAVA("dataflow.job_status", JOB + "'expected_statuses':['JOB_STATE_DONE'],'poll_sleep':%3$d"),
    DECLARED("declared.dataflow", JOB + "'poll_interval':%3$d"),
    SENSOR("http.sensor", "'endpoint':'done/%1$d','poke_interval':%3$d"),
    CONDITION(
        "http.sensor",
        "'endpoint':'v1b3/projects/p-%2$d/locations/us-central1/jobs/job-%1$d','poke_interval':%3$d,"
            + "'where':'item.json.currentState == \\'JOB_STATE_DONE\\''"),
    PROXY(SENSOR.type, SENSOR.args);

    private final String type;
    private final String args;

    Kind(String type, String args) {
      this.type = type;
      this.args = args;
    }

    String spec(int n, int pollSeconds) {
      return Family.spec(type, n, args.formatted(n, n / JOBS_PER_PROJECT, pollSeconds));
    }
  }

  void measure(Kind kind, int size, Report report) throws Exception {
    try (FakeDataflow cloud = new FakeDataflow(size, JOBS_PER_PROJECT, 0, certificate.forServer());
        Proxy proxy = new Proxy(URI.create(cloud.url()).getPort())) {
      Map<String, String> variables = new HashMap<>(SETTINGS);
      variables.putAll(certificate.trust());
      variables.putAll(cloud.connection());
      variables.put(
          "AIRFLOW_CONN_HTTP_DEFAULT",
          Json.object().put("conn_type", "http").put("host", cloud.url()).toString());
      if (kind == Kind.PROXY) {
        variables.putAll(proxy.variables());
      }
      try (DaemonProcess daemon = new DaemonProcess(variables).start();
          Callers callers = new Callers(daemon, python, report)) {
        int pollSeconds = Math.max(1, size / POLLS_PER_SECOND);
        int first = Math.max(0, size - THROUGH_INTERFACES);
        if (first > 0) {
          double seconds =
              Clock.time(() -> daemon.api().registerAll(first, n -> kind.spec(n, pollSeconds)));
          report.put("registered_per_s", first / seconds);
        }
        callers.register(size - first, (caller, n) -> kind.spec(first + n, pollSeconds));
        Clock.until("every job has been read", () -> cloud.seen() == size);
        steady(cloud, daemon, report);
        // These two find the ended jobs in different ways. A sensor's last poll is like any other.
        if (kind == Kind.JAVA || kind == Kind.DECLARED) {
          burst(cloud, daemon, size, report);
        }
      }
      if (kind == Kind.PROXY) {
        report.put("tunnels", proxy.tunnels());
      }
    }
  }

  private static void steady(FakeDataflow cloud, DaemonProcess daemon, Report report)
      throws Exception {
    double polls = daemon.api().metric("triggerd_observations_total");
    long requests = cloud.requests();
    double cpu = daemon.usage().cpuSeconds();
    double seconds = Clock.time(() -> Clock.sleep(WINDOW_SECONDS));
    report
        .put("cores", (daemon.usage().cpuSeconds() - cpu) / seconds)
        .put("requests_per_s", (double) (cloud.requests() - requests) / seconds)
        .put("polls_per_s", (daemon.api().metric("triggerd_observations_total") - polls) / seconds)
        .put("memory_mib", daemon.usage().memoryMib());
  }

  private static void burst(FakeDataflow cloud, DaemonProcess daemon, int size, Report report)
      throws Exception {
    try (Receipts receipts = new Receipts(daemon.api(), size)) {
      double now = Clock.now();
      for (int job = 0; job < size; job++) {
        cloud.finish(job, now);
      }
      report.put("burst_s", Clock.until("every event has come", () -> receipts.count() == size));
    }
  }
}
