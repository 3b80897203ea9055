package io.triggerd.benchmarks.speed;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.benchmarks.Api;
import io.triggerd.benchmarks.Clock;
import io.triggerd.benchmarks.DaemonProcess;
import io.triggerd.benchmarks.Options;
import io.triggerd.benchmarks.Report;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A million waits on one node, and what callers see meanwhile. */
public final class Scale {
  private static final int SAMPLES = 300;
  private static final int CLI_RUNS = 20;

  private Scale() {}

  public static void million(Options options) throws Exception {
    int waits = options.number("waits", 1_000_000);
    try (FakeDataflow cloud = new FakeDataflow(waits, 100)) {
      Workload workload = Workload.onEachJob(cloud, waits);
      try (Triggerd triggerd = new Triggerd(workload, Triggerd.RAISED_QUOTA, n -> "")) {
        Report report = new Report("million");
        workload.start(triggerd, report);
        workload.steady(triggerd, report);
        workload.trickle(triggerd, waits / 200, report);
        queries(triggerd.daemon, waits);
        report.put("peak_memory_mib", triggerd.usage().peakMemoryMib());
        workload.burst(triggerd, report);
        report.put("peak_memory_with_burst_mib", triggerd.usage().peakMemoryMib()).print();
      }
    }
  }

  /** Times what the command line and the console ask, while polling goes on. */
  private static void queries(DaemonProcess daemon, int waits) throws Exception {
    Api api = daemon.api();
    Random random = new Random(1);
    List<JsonNode> triggers =
        IntStream.range(0, SAMPLES)
            .mapToObj(
                i -> api.get("/v1/triggers?job=job-" + random.nextInt(waits)).at("/triggers/0"))
            .toList();
    IntFunction<String> id = i -> triggers.get(i).path("id").asText();
    Map<String, IntFunction<String>> queries = new LinkedHashMap<>();
    queries.put("get", i -> "/v1/triggers/" + id.apply(i));
    queries.put("overview", i -> "/v1/overview");
    queries.put("history", i -> "/v1/triggers/" + id.apply(i) + "/history");
    queries.put("page", i -> "/v1/triggers?cursor=" + id.apply(i));
    queries.put("by_key", i -> "/v1/triggers?key=" + triggers.get(i).path("key").asText());
    queries.put("by_job", i -> "/v1/triggers?job=" + triggers.get(i).path("job").asText());
    queries.put(
        "by_state",
        i -> "/v1/triggers?state=" + List.of("waiting", "stopping", "fired").get(i % 3));
    queries.put(
        "by_outcome", i -> "/v1/triggers?outcome=" + List.of("success", "error").get(i % 2));
    queries.put(
        "by_type",
        i -> "/v1/triggers?type=" + List.of("dataflow.job_status", "time.at").get(i % 2));
    queries.put("by_queue", i -> "/v1/triggers?queue=" + List.of("default", "other").get(i % 2));
    queries.put("by_problem", i -> "/v1/triggers?problem=any");
    queries.put(
        "search_key", i -> "/v1/triggers?q=" + triggers.get(i).path("key").asText().substring(24));
    queries.put("search_job", i -> "/v1/triggers?q=" + triggers.get(i).path("job").asText());
    queries.put("search_none", i -> "/v1/triggers?q=" + List.of("zq", "load_orders").get(i % 2));
    queries.put("by_label", i -> "/v1/triggers?label=owner=nobody");
    queries.put(
        "by_state_and_type",
        i ->
            "/v1/triggers?state="
                + List.of("waiting", "fired").get(i % 2)
                + "&type="
                + List.of("dataflow.job_status", "time.at").get(i / 2 % 2));

    Report report = new Report("queries").put("waits", waits);
    for (Map.Entry<String, IntFunction<String>> query : queries.entrySet()) {
      List<Double> millis = new ArrayList<>();
      double start = Clock.now();
      for (int i = 0; i < SAMPLES && Clock.now() - start < 10; i++) {
        String path = query.getValue().apply(i);
        millis.add(1000 * Clock.time(() -> api.send(path, null).await()));
      }
      report.percentiles(query.getKey(), "ms", millis);
    }
    report.percentiles("cli_show", "ms", show(daemon, id)).print();
  }

  private static List<Double> show(DaemonProcess daemon, IntFunction<String> id) throws Exception {
    List<Double> millis = new ArrayList<>();
    for (int i = 0; i <= CLI_RUNS; i++) {
      String shown = id.apply(i);
      millis.add(1000 * Clock.time(() -> daemon.run("show", shown)));
    }
    // The first run after a build also writes the launcher's class archive.
    return millis.subList(1, millis.size());
  }
}
