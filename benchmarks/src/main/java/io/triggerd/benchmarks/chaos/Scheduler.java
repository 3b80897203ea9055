package io.triggerd.benchmarks.chaos;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.benchmarks.Clock;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.simulator.dataflow.DataflowJob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * Registers the run's triggers, cancels some, and consumes their events. A key is its job's name.
 */
final class Scheduler implements AutoCloseable {
  private static final int CANARIES = 32;
  private static final int JOBS_PER_PROJECT = 1_000;
  private static final int OPERATOR_PROJECTS = 50;
  private static final int BATCH = 1_000;
  private static final int FEW_LEFT = 50;
  private static final String QUEUE = "/v1/queues/default";

  private final Cluster cluster;
  private final Cloud cloud;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Future<?>> calls = new ArrayList<>();
  private final Set<String> registered = ConcurrentHashMap.newKeySet();
  private final Set<String> cancelled = ConcurrentHashMap.newKeySet();
  private final Set<String> unsent = ConcurrentHashMap.newKeySet();
  private final Map<String, String> outcomes = new ConcurrentHashMap<>();
  private final AtomicInteger duplicated = new AtomicInteger();
  private final AtomicInteger wrong = new AtomicInteger();

  Scheduler(Cluster cluster, Cloud cloud) {
    this.cluster = cluster;
    this.cloud = cloud;
  }

  /** Registers the canaries, each in a project and so a shard of its own, and starts consuming. */
  void start() throws Exception {
    List<TriggerSpec> canaries =
        IntStream.range(0, CANARIES)
            .mapToObj(n -> waitFor(Cloud.CANARY + n, Cloud.CANARY + n, 0.25).withQueue(null))
            .toList();
    cluster.ask("/v1/triggers/batch", Map.of("triggers", canaries));
    Future<?> unused = threads.submit(this::consume);
  }

  void registerWaits(int from, int to) {
    inBackground(
        () -> {
          for (int n = from; n < to; n += BATCH) {
            List<TriggerSpec> specs =
                IntStream.range(n, Math.min(to, n + BATCH))
                    .mapToObj(i -> waitFor("waits-" + i / JOBS_PER_PROJECT, "job-" + i, 30))
                    .toList();
            cluster.ask("/v1/triggers/batch", Map.of("triggers", specs));
            specs.forEach(spec -> registered.add(requireNonNull(spec.key())));
          }
        });
  }

  /** Lets the jobs of these waits end, at some time in the next ten seconds. */
  void finishWaits(int from, int to) {
    for (int n = from; n < to; n++) {
      cloud
          .job("job-" + n)
          .orElseThrow()
          .set("JOB_STATE_RUNNING")
          .then(Duration.ofMillis(n * 7_919L % 10_000), Cloud.DONE);
    }
  }

  /** One operator in ten is cancelled some seconds later. */
  void registerOperator(int n, double afterSeconds) {
    String name = (n % 10 == 0 ? Cloud.ENDLESS : "launch-") + n;
    ObjectNode args =
        Json.object()
            .put("project_id", "operators-" + n % OPERATOR_PROJECTS)
            .put("gcs_path", "gs://templates/job")
            .put("poll_sleep", 5);
    args.putObject("body").put("jobName", name);
    inBackground(
        () -> {
          Clock.sleep(afterSeconds);
          JsonNode trigger =
              cluster.ask(
                  "/v1/triggers", TriggerSpec.of("dataflow.launch_template", args).withKey(name));
          registered.add(name);
          if (name.startsWith(Cloud.ENDLESS)) {
            Clock.sleep(n / 10 % 15);
            cancelled.add(name);
            cluster.ask("/v1/triggers/" + trigger.path("id").asText() + "/cancel", Map.of());
          }
        });
  }

  /** Waits until every registration and cancel so far has been accepted. */
  void awaitAnswers() throws Exception {
    for (Future<?> call : calls) {
      call.get();
    }
  }

  /**
   * A node that dies between storing an intent and sending the launch leaves an operator that
   * searches for its job for 20 minutes. This ends those whose launch the cloud never received,
   * once few triggers are left. Each must still give its event.
   */
  void cancelUnsentLaunches() throws Exception {
    List<String> left = registered.stream().filter(key -> !outcomes.containsKey(key)).toList();
    for (String key : left.size() <= FEW_LEFT ? left : List.<String>of()) {
      JsonNode trigger = cluster.ask("/v1/triggers?key=" + key, null).at("/triggers/0");
      boolean searching = trigger.at("/observed/state").asText().equals("SEARCHING");
      if (searching && cloud.job(key).isEmpty() && unsent.add(key)) {
        cancelled.add(key);
        cluster.ask(
            "/v1/triggers/" + trigger.path("id").asText() + "/cancel", Map.of("force", true));
      }
    }
  }

  int unsentLaunches() {
    return unsent.size();
  }

  /** Prints a few triggers that have given no event, to tell lost from late. */
  void showMissing() throws Exception {
    for (String key :
        registered.stream().filter(key -> !outcomes.containsKey(key)).limit(5).toList()) {
      for (int node = 0; node < Cluster.SIZE; node++) {
        System.err.println("No event from " + cluster.ask("/v1/triggers?key=" + key, null));
      }
    }
  }

  long missing() {
    return registered.stream().filter(key -> !outcomes.containsKey(key)).count();
  }

  /** What must not have happened, by name, with how often it did. */
  Map<String, Long> violations() {
    Map<String, Long> counts = new LinkedHashMap<>();
    counts.put("lost", missing());
    counts.put("duplicated", duplicated.longValue());
    counts.put("double_launches", cloud.repeatedLaunches());
    counts.put("unasked_cancels", cloud.stoppedApartFrom(cancelled));
    counts.put("wrong_outcomes", wrong.longValue());
    return counts;
  }

  long ended(String outcome) {
    return outcomes.values().stream().filter(outcome::equals).count();
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }

  private TriggerSpec waitFor(String project, String job, double pollSeconds) {
    cloud.add(project, job);
    ObjectNode args =
        Json.object()
            .put("project_id", project)
            .put("job_id", job)
            .put("poll_sleep", pollSeconds)
            .put("cancel_on_kill", true);
    return TriggerSpec.of("dataflow.template_job", args).withKey(job);
  }

  /** Reads with {@code after} alone, so an event that is ever skipped counts as lost. */
  private Void consume() throws Exception {
    for (long after = 0; ; ) {
      List<Long> seqs = new ArrayList<>();
      for (JsonNode event :
          cluster.ask(QUEUE + "/events?wait=1s&limit=5000&after=" + after, null).path("events")) {
        judge(event);
        after = event.path("seq").asLong();
        seqs.add(after);
      }
      if (!seqs.isEmpty()) {
        cluster.ask(QUEUE + "/ack", Map.of("seqs", seqs));
      }
    }
  }

  private void judge(JsonNode event) {
    String key = event.path("key").asText();
    String outcome = event.path("outcome").asText();
    String state = cloud.job(key).map(DataflowJob::state).orElse("");
    boolean truthful =
        switch (outcome) {
          case "success" -> state.equals(Cloud.DONE);
          case "cancelled" ->
              cancelled.contains(key) && (state.isEmpty() || state.equals("JOB_STATE_CANCELLED"));
          // Its node died between storing the intent and sending the launch.
          case "error" ->
              state.isEmpty() && event.path("message").asText().contains("may have been sent");
          default -> false;
        };
    if (!truthful) {
      wrong.incrementAndGet();
      System.err.println("The job's state is '" + state + "', but its event is " + event);
    }
    if (outcomes.putIfAbsent(key, outcome) != null) {
      duplicated.incrementAndGet();
    }
  }

  private void inBackground(Clock.Work work) {
    calls.add(threads.submit(() -> Clock.time(work)));
  }
}
