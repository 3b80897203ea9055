package io.triggerd.temporal;

import static io.temporal.activity.ActivityCancellationType.TRY_CANCEL;
import static io.triggerd.temporal.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.temporal.client.WorkflowStub;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.glue.GlueRun;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds many activities open on one worker with a heap of 64 MiB. The actions are those that
 * Temporal's server counts in its metric {@code action}. {@code benchmarks/temporal} runs it.
 */
class OpenActivitiesBenchmark {
  private static final String OURS = "namespace=\"default\"";

  private final int activities = Integer.getInteger("activities", 10_000);
  private final int workflows = Integer.getInteger("workflows", 100);
  private final Duration heartbeat =
      Durations.parse("heartbeat", System.getProperty("heartbeat", "4m"));

  /** By default one round of heartbeats: half their timeout, and the time between two checks. */
  private final int seconds = Integer.getInteger("seconds", 125);

  @Test
  void run(@TempDir Path home) throws Exception {
    ObjectNode report = Json.object().put("benchmark", "temporal");
    report.put("activities", activities).put("workflows", workflows);
    report.put("heartbeat_timeout_s", heartbeat.toSeconds());
    try (Rig rig = new Rig(home, Waits.Impl.class)) {
      rig.startDaemon();
      Process worker = rig.startWorker("worker", Map.of("TRIGGERD_JAVA_OPTS", "-Xmx64m"));
      GlueRun job = rig.glue.job("long").addRun("jr_1").set("RUNNING");
      Map<String, Object> args = Map.of("job_name", "long", "run_id", "jr_1", "waiter_delay", 5);
      JsonNode spec = Json.tree(Map.of("type", "glue.job_run", "args", args));

      long start = System.nanoTime();
      // With one attempt each, a missed heartbeat fails its workflow and so the benchmark.
      List<WorkflowStub> runs =
          IntStream.range(0, workflows)
              .parallel()
              .mapToObj(
                  i ->
                      rig.startWorkflow(
                          "Waits",
                          spec,
                          activities / workflows,
                          1,
                          heartbeat.toSeconds(),
                          TRY_CANCEL))
              .toList();
      Triggerd daemon = new HttpTriggerd(rig.triggerd, new Settings(Map.of()).queue());
      eventually()
          .pollInterval(Duration.ofSeconds(5))
          .atMost(Duration.ofMinutes(30))
          .until(() -> daemon.unfired().size() == activities);
      report.put("open_s", secondsSince(start));

      double actions = metric(rig, "action{", OURS);
      double requests = metric(rig, "service_requests{", "service_name=\"frontend\"");
      Duration cpu = cpu(worker);
      report.put("actions_to_open", Math.round(actions));
      Thread.sleep(seconds * 1_000L);
      actions = metric(rig, "action{", OURS) - actions;
      requests = metric(rig, "service_requests{", "service_name=\"frontend\"") - requests;
      report.put("held_s", seconds).put("actions_while_held", Math.round(actions));
      report.put("actions_per_hour", Math.round(actions * 3_600 / seconds));
      report.put("requests_per_s", Math.round(requests / seconds));
      report.put(
          "worker_cpu_percent",
          Math.round(cpu(worker).minus(cpu).toMillis() / (double) seconds) / 10.0);
      report.put("worker_threads", status(worker, "Threads:"));
      report.put("worker_mib", status(worker, "VmRSS:") / 1_024);
      System.out.println(report);

      start = System.nanoTime();
      job.set("SUCCEEDED");
      for (WorkflowStub run : runs) {
        assertThat(run.getResult(JsonNode.class).get("outcome").asText()).isEqualTo("success");
      }
      report.removeAll().put("benchmark", "temporal").put("complete_s", secondsSince(start));
      System.out.println(report.put("worker_peak_mib", status(worker, "VmHWM:") / 1_024));
    }
  }

  /** The sum of the series whose lines have that start and that label. */
  private static double metric(Rig rig, String start, String label) throws IOException {
    URI url = URI.create("http://127.0.0.1:" + rig.metricsPort + "/metrics");
    try (InputStream page = url.toURL().openStream()) {
      List<String> series =
          new String(page.readAllBytes(), StandardCharsets.UTF_8)
              .lines()
              .filter(line -> line.startsWith(start))
              .filter(line -> line.contains(label))
              .toList();
      assertThat(series).as(start).isNotEmpty();
      return series.stream()
          .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
          .sum();
    }
  }

  private static Duration cpu(Process process) {
    return process.info().totalCpuDuration().orElseThrow();
  }

  private static long status(Process process, String field) throws IOException {
    return Files.readAllLines(Path.of("/proc/" + process.pid(), "status")).stream()
        .filter(line -> line.startsWith(field))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }

  private static long secondsSince(long nanos) {
    return Duration.ofNanos(System.nanoTime() - nanos).toSeconds();
  }
}
