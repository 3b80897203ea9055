package io.triggerd.benchmarks.speed;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.benchmarks.Api;
import io.triggerd.benchmarks.Clock;
import io.triggerd.benchmarks.DaemonProcess;
import io.triggerd.benchmarks.Report;
import io.triggerd.benchmarks.Scratch;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * Dataflow waits are searched, cancelled and retried. Their events are then consumed, and they are
 * archived. Each interface keeps its quarter of them in a queue that has its name.
 */
final class Incident {
  private static final String SPEC =
      """
      {"type":"dataflow.job_status","key":"daily-etl/load_orders/%1$d/try-1","queue":"%3$s",\
      "labels":{"dag_id":"%3$s-etl","run_id":"run-%1$d"},\
      "args":{"job_id":"job-%1$d","project_id":"p-%2$d","expected_statuses":["JOB_STATE_DONE"],"poll_sleep":3600}}\
      """;

  private Incident() {}

  static void measure(Map<String, String> store, String python, int size, Report report)
      throws Exception {
    try (FakeDataflow cloud = new FakeDataflow(size, 100);
        Scratch archive = Scratch.create();
        DaemonProcess daemon =
            new DaemonProcess(cloud.connection())
                .with(store)
                .with(Triggerd.RAISED_QUOTA)
                .with(Map.of("TRIGGERD_EXTRA_POLLS_QUOTA_SHARE", "0%"))
                .start();
        Callers callers = new Callers(daemon, python, report)) {
      Api api = daemon.api();
      callers.register(size, (caller, n) -> SPEC.formatted(n, n / 100, caller.name()));
      Clock.until("every job has been read", () -> cloud.seen() == size);
      String id = api.get("/v1/triggers?job=job-" + size / 2).at("/triggers/0/id").asText();

      callers.sample("search", caller -> expect(1, caller.search("orders/" + size / 2 + "/")));
      String absent = "/v1/triggers?q=no-such-key&state=waiting";
      report.put("search_absent_ms", Callers.medianMillis(() -> api.get(absent)));
      // Each of the two filters matches a quarter of the triggers, and none matches both.
      String disjoint = "/v1/triggers?q=http-etl&queue=java";
      report.put("search_disjoint_ms", Callers.medianMillis(() -> api.get(disjoint)));
      report.put("count_for_cancel_ms", Callers.medianMillis(() -> expect(size, unfired(api))));

      callers.time("cancel", caller -> caller.cancel(caller.name()));
      await("all have fired", () -> backlog(api) == size);
      callers.time("retry", caller -> caller.retry(caller.name()));
      expect(size, unfired(api));
      callers.time("consume", caller -> caller.consume(caller.name()));
      expect(0, backlog(api));

      daemon.stop();
      daemon.with(
          Map.of("TRIGGERD_RETENTION", "1s", "TRIGGERD_ARCHIVE_URL", "file://" + archive.path()));
      double start = Clock.now();
      daemon.start();
      await("all are archived", () -> api.metric("triggerd_archive_triggers") == size);
      report.put("restart_and_archive_s", Clock.now() - start);
      callers.sample("get_archived", caller -> caller.get(id));
    }
  }

  /** Asks only five times a second, because each question takes some of the daemon's time. */
  private static void await(String what, BooleanSupplier condition) throws Exception {
    Clock.until(
        what,
        () -> {
          Clock.sleep(0.2);
          return condition.getAsBoolean();
        });
  }

  private static int unfired(Api api) {
    return api.post("/v1/triggers/cancel?type=dataflow.job_status&dry_run=true", "{}")
        .required("count")
        .asInt();
  }

  private static int backlog(Api api) {
    return api.get("/v1/queues").findValues("backlog").stream().mapToInt(JsonNode::asInt).sum();
  }

  private static void expect(int expected, int actual) {
    if (actual != expected) {
      throw new IllegalStateException("Expected " + expected + " triggers, but got " + actual);
    }
  }
}
