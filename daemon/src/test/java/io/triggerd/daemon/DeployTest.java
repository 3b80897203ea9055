package io.triggerd.daemon;

import static io.triggerd.daemon.FakePlugin.spec;
import static io.triggerd.daemon.TestDaemon.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.simulator.Fault;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.aws.AwsCloud;
import io.triggerd.simulator.dataflow.Dataflow;
import io.triggerd.simulator.glue.Glue;
import io.triggerd.simulator.google.GoogleCloud;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What deploy/ and its two pages say of the daemon is true of a running one. */
class DeployTest {
  private static final Path MONITORING = Path.of("../docs/monitoring.md");

  @TempDir static Path home;
  private static String texts;
  private static String scrape;
  private static JsonNode series;

  @BeforeAll
  static void readTheFiles() throws IOException {
    List<Path> files = new ArrayList<>(List.of(MONITORING, Path.of("../docs/deployment.md")));
    try (Stream<Path> deploy = Files.walk(Path.of("../deploy"))) {
      deploy
          .filter(file -> Files.isRegularFile(file) && !file.toString().endsWith(".env"))
          .forEach(files::add);
    }
    StringBuilder all = new StringBuilder();
    for (Path file : files) {
      all.append(Files.readString(file));
    }
    texts = all.toString();
  }

  @BeforeAll
  static void scrapeADaemonAtWork() {
    try (Simulator simulator = Simulator.start()) {
      GoogleCloud google = GoogleCloud.on(simulator);
      AwsCloud aws = AwsCloud.on(simulator);
      simulator.mount(new Dataflow(google)).addJob("j");
      simulator.mount(new Glue(aws)).job("etl").addRun("jr_1").set("SUCCEEDED");
      simulator.faults().inject("glue.GetJobRun", Fault.status(429)).once();
      Map<String, String> environment =
          Map.of(
              "AIRFLOW_CONN_GOOGLE_CLOUD_DEFAULT", google.connection(),
              "AIRFLOW_CONN_AWS_DEFAULT", aws.connection(),
              "TRIGGERD_QUEUE_PUSHED_WEBHOOK_URL", simulator.url().toString(),
              "TRIGGERD_ARCHIVE_URL", home.resolve("archive").toUri().toString(),
              "TRIGGERD_QUEUE_PUSHED_WEBHOOK_SECRET", "whsec_" + "A".repeat(32));
      try (TestDaemon daemon = new TestDaemon(home, environment)) {
        ApiCaller api = daemon.admin;
        api.register(
            "{'type': 'dataflow.template_job', 'args': {'project_id': 'acme', 'job_id': 'j'}}");
        api.awaitEvent(
            api.register(
                "{'type': 'dataflow.template_job', 'args': {'project_id': 'acme', 'job_id': 'j', 'impersonation_chain': 'nobody@acme.iam.gserviceaccount.com'}, 'properties': {'errors.mode': 'abort'}}"));
        api.awaitEvent(
            api.register(
                "{'type': 'glue.job_run', 'args': {'job_name': 'etl', 'run_id': 'jr_1', 'waiter_delay': 1}}"));
        api.awaitEvent(api.register(spec("done")));
        api.register(spec("done", "'queue': 'pushed'"));
        api.register(spec("buggy"));
        daemon.runUpkeep();
        daemon.runUpkeep();
        series = api.get("/v1/series").ok();
        scrape =
            eventually()
                .until(
                    () -> api.get("/metrics").text(),
                    text ->
                        Stream.of("quota=\"dataflow", "triggerd_queue_dead{", "triggerd_problems{")
                            .allMatch(text::contains));
      }
    }
  }

  @Test
  void everyMetricThatIsNamedExists() {
    assertThat(find(texts, "\\b(?:triggerd|jvm|process)_[a-z_]+"))
        .isNotEmpty()
        .isSubsetOf(find(scrape, "(?m)(?<=^# TYPE )\\w+|^\\w+"));
  }

  @Test
  void thePageListsEveryMetricWithItsLabels() throws IOException {
    List<String> rows = new ArrayList<>();
    for (String name : find(scrape, "(?<=# TYPE )triggerd_\\w+\\b(?<!_max)")) {
      String sample = find(scrape, "(?m)^" + name + "(_count)?[{ ].*").get(0);
      List<String> labels =
          find(sample, "\\w+(?==\")").stream().map(label -> " `" + label + "`").toList();
      rows.add("| `" + name + "` |" + String.join(",", labels) + " |");
    }

    assertThat(find(Files.readString(MONITORING), "(?m)^\\| `triggerd_\\w+` \\|[^|]*\\|"))
        .containsExactlyInAnyOrderElementsOf(rows);
  }

  @Test
  void thePageListsEveryAlert() throws IOException {
    assertThat(find(Files.readString(MONITORING), "Triggerd[A-Z]\\w+"))
        .containsExactlyInAnyOrderElementsOf(find(texts, "(?<=alert: )\\w+"));
  }

  @Test
  void everyVariableThatIsNamedExists() {
    assertThat(find(texts, "TRIGGERD_[A-Z_]+")).isNotEmpty().allMatch(DeployTest::isKnown);
    assertThat(isKnown("TRIGGERD_LOG_FROMAT")).isFalse();
  }

  @Test
  void everySettingInTheChartsValuesExists() throws IOException {
    List<String> lines =
        find(texts, "(?m)(?<=^settings:\\n)(  .*\\n)+").stream()
            .flatMap(String::lines)
            .distinct()
            .toList();
    Path file = Files.write(home.resolve("chart.properties"), lines);

    assertThat(Config.load(Map.of(), file, Map.of()).check(List.of()).tuning().capacity())
        .isEqualTo(2_000_000);
  }

  @Test
  void theMetricsCountWhatHappened() {
    assertThat(scrape.lines())
        .contains(
            "triggerd_triggers{state=\"waiting\",type=\"dataflow.template_job\"} 1.0",
            "triggerd_triggers{state=\"waiting\",type=\"glue.job_run\"} 0.0",
            "triggerd_events_total{outcome=\"error\",type=\"dataflow.template_job\"} 1.0",
            "triggerd_events_total{outcome=\"error\",type=\"glue.job_run\"} 0.0",
            "triggerd_token_refreshes_total{result=\"failed\",vendor=\"google\"} 1.0",
            "triggerd_token_refreshes_total{result=\"ok\",vendor=\"google\"} 1.0",
            "triggerd_token_refreshes_total{result=\"ok\",vendor=\"aws\"} 1.0",
            "triggerd_ready 1.0");
  }

  @Test
  void theSeriesCountsTheOneThrottleOnce() {
    assertThat(series.findValuesAsText("throttles")).containsOnly("0", "1").containsOnlyOnce("1");
  }

  /** A known variable may still refuse this value. */
  private static boolean isKnown(String variable) {
    Throwable refusal =
        catchThrowable(
            () -> TestDaemon.config(home, Map.of(variable, "127.0.0.1")).check(List.of()));
    return refusal == null || !refusal.getMessage().contains("is not a setting");
  }

  private static List<String> find(String text, String regex) {
    return Pattern.compile(regex)
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .distinct()
        .toList();
  }
}
