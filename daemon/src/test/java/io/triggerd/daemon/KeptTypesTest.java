package io.triggerd.daemon;

import static io.triggerd.daemon.TestDaemon.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.triggerd.client.TriggerFilter;
import io.triggerd.client.TriggerdClient;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.aws.AwsCloud;
import io.triggerd.simulator.bigquery.BigQuery;
import io.triggerd.simulator.dataflow.Dataflow;
import io.triggerd.simulator.dataproc.Dataproc;
import io.triggerd.simulator.emr.Emr;
import io.triggerd.simulator.gcs.Storage;
import io.triggerd.simulator.glue.Glue;
import io.triggerd.simulator.google.GoogleCloud;
import io.triggerd.store.sql.Session;
import io.triggerd.store.sqlite.SqliteStore;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The released 0.1.0 stored one trigger of each of its types, keyed by the type's name, on SQLite
 * and on PostgreSQL. The waits have read their jobs, and the operators were throttled before they
 * changed anything. Those keyed "launched/..." have started their jobs. The files never change.
 */
class KeptTypesTest {
  private static final Path KEPT = Path.of("src/test/resources/stores/0.1.0/every-type");
  private static final int TYPES = 52;
  private static final String LAUNCHED = "launched/";

  /** What the launched cluster's memo names, in the SQLite store and in the PostgreSQL one. */
  private static final List<String> CLUSTER_OPERATIONS =
      List.of("73550a30-005a-4b1a-95b6-65066c149b9f", "15ea187e-72e8-4b06-94f0-78b7f9ad6f5b");

  private final Simulator simulator = Simulator.start();
  private final GoogleCloud google = GoogleCloud.on(simulator);
  private final AwsCloud aws = AwsCloud.on(simulator);
  private final Dataflow dataflow = simulator.mount(new Dataflow(google));
  private final Dataproc dataproc = simulator.mount(new Dataproc(google));
  private final BigQuery bigQuery = simulator.mount(new BigQuery(google));
  private final Storage storage = simulator.mount(new Storage(google));
  private final Emr emr = simulator.mount(new Emr(aws));
  private final Glue glue = simulator.mount(new Glue(aws));
  private final HttpServer site =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  /** Each stored trigger's id and job, by key. */
  private final Map<String, UUID> ids = new HashMap<>();

  private final Map<String, String> jobs = new HashMap<>();

  @TempDir Path home;

  KeptTypesTest() throws IOException {
    site.createContext(
        "/ready",
        exchange -> {
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    site.start();
  }

  @AfterEach
  void close() {
    site.stop(0);
    simulator.close();
  }

  @Test
  void onSqlite() throws Exception {
    Path file = Files.createDirectories(home.resolve("data")).resolve(SqliteStore.FILE);
    Files.copy(KEPT.resolve(SqliteStore.FILE), file);
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = connection.createStatement()) {
      readKeys(statement);
    }

    assertEachResumesAndItsKeyRepeats(Map.of());
  }

  @Test
  void onPostgres() throws Exception {
    TestPostgres postgres = TestPostgres.create();
    try (Connection connection = postgres.connect();
        Statement statement = connection.createStatement()) {
      statement.execute(Files.readString(KEPT.resolve("postgres.sql")));
      statement.execute("SET search_path = triggerd");
      readKeys(statement);
    }
    assertEachResumesAndItsKeyRepeats(Map.of("TRIGGERD_DATABASE", postgres.url()));
  }

  private void readKeys(Statement statement) throws SQLException {
    try (ResultSet row =
        statement.executeQuery(
            "SELECT key, t.id, job FROM triggers t JOIN states s ON s.id = t.id")) {
      while (row.next()) {
        ids.put(row.getString(1), Session.id(row.getBytes(2)));
        jobs.put(row.getString(1), row.getString(3));
      }
    }
  }

  private void assertEachResumesAndItsKeyRepeats(Map<String, String> database) throws Exception {
    List<TriggerSpec> specs =
        Json.read(Files.readAllBytes(KEPT.resolve("registrations.json")), JsonNode.class)
            .valueStream()
            .map(TriggerSpec::parse)
            .toList();
    assertThat(specs.stream().map(TriggerSpec::type).distinct()).hasSize(TYPES);
    finishWhatTheWaitsWaitFor();
    finishWhatWasLaunched();
    letNewWorkSucceedAtOnce();
    Map<String, String> environment = new HashMap<>(database);
    environment.putAll(
        Map.of(
            "TRIGGERD_SECRET_KEY", "A".repeat(43),
            "TRIGGERD_TOKEN", "a-token-for-tests",
            "AIRFLOW_CONN_GOOGLE_CLOUD_DEFAULT", google.connection(),
            "AIRFLOW_CONN_AWS_DEFAULT", aws.connection(),
            "AIRFLOW_CONN_API", "http://127.0.0.1:" + site.getAddress().getPort()));

    try (Daemon daemon = Daemon.start(TestDaemon.config(home, environment))) {
      TriggerdClient client = TriggerdClient.builder(daemon.uri(), daemon.adminToken()).build();
      // The search needs ids that 0.1.0 stored only among the encrypted args.
      assertThat(
              ApiCaller.of(daemon.uri(), daemon.adminToken())
                  .get("/v1/triggers?q=j-shared")
                  .ok()
                  .findValuesAsText("key"))
          .contains("emr.add_steps", LAUNCHED + "emr.add_steps");
      List<Trigger> repeated = client.registerAll(specs);
      assertThat(repeated)
          .allSatisfy(trigger -> assertThat(trigger.id()).isEqualTo(ids.get(trigger.key())));

      // A retry registers the stored args again, with all their defaults spelt out.
      assertThat(
              client.registerAll(
                  repeated.stream()
                      .map(
                          each ->
                              TriggerSpec.of(each.type(), each.args())
                                  .withKey(each.key())
                                  .withQueue(each.queue()))
                      .toList()))
          .allMatch(Trigger::existing);
      // The simulator cannot give a cluster the stored UUID, so that operator finds a namesake.
      eventually()
          .pollInterval(Duration.ofMillis(200))
          .atMost(Duration.ofMinutes(3))
          .untilAsserted(
              () -> {
                makeSchemaVersionsAvailable();
                assertThat(unfinished(client))
                    .singleElement()
                    .asString()
                    .startsWith(LAUNCHED + "dataproc.create_cluster")
                    .endsWith("has been deleted.");
              });
    }
    assertThat(
            List.of(dataflow.launched().size(), bigQuery.launched().size(), emr.created().size()))
        .as("launches by the operators that had not launched")
        .containsExactly(2, 1, 1);
    assertThat(glue.job("launched").started()).isEmpty();
    JsonNode cluster = simulator.calls().log("emr.RunJobFlow").get(0).request().json();
    assertThat(cluster.path("ServiceRole").asText()).isEqualTo("EMR_DefaultRole");
  }

  /** Describes each trigger that has not succeeded. A timer may sleep on if the clock is behind. */
  private static List<String> unfinished(TriggerdClient client) throws InterruptedException {
    List<String> unfinished = new ArrayList<>();
    for (Trigger trigger : client.list(TriggerFilter.ALL, 100, null).triggers()) {
      boolean mayStillSleep =
          "SLEEPING".equals(trigger.observed().state())
              && trigger.observed().problem() == null
              && Instant.now().isBefore(trigger.createdAt().plus(Duration.ofMinutes(10)));
      if (trigger.event() == null ? !mayStillSleep : trigger.event().outcome() != Outcome.SUCCESS) {
        unfinished.add(
            trigger.key()
                + ": "
                + (trigger.event() == null ? trigger.observed() : trigger.event().message()));
      }
    }
    return unfinished;
  }

  private void finishWhatTheWaitsWaitFor() {
    dataflow.addJob("job").set("JOB_STATE_DONE");
    dataflow
        .addJob("streaming")
        .metric("count", 2)
        .message("JOB_MESSAGE_BASIC", "Hi")
        .autoscale(1, 2);
    dataproc.addJob("job").set("DONE");
    dataproc.addBatch("batch").set("SUCCEEDED");
    dataproc.addOperation("operation").set("DONE");
    dataproc.addCluster("starting");
    bigQuery.addJob("EU", "job").set("DONE");
    bigQuery.addDataset("sales", Json.object()).addTable("sales", "late");
    storage.addBucket("acme-lake").put("acme-lake", "exports/2027-01-01/_SUCCESS", "");
    emr.addCluster("j-STARTING").set("WAITING");
    emr.addCluster("j-ENDING").set("TERMINATED");
    glue.crawler("crawling").crawl().set("SUCCEEDED");
    glue.qualityRun("quality").set("SUCCEEDED");
    glue.job("other").addRun("jr_run").set("SUCCEEDED");
    String table = "{\"Name\": \"events\", \"PartitionKeys\": [{\"Name\": \"ds\"}]}";
    glue.catalog()
        .put("lake", table)
        .put("lake", table)
        .addPartition("lake", "events", "2027-01-01");
    glue.schemas().register("events", "click", "{}");
  }

  private void finishWhatWasLaunched() {
    bigQuery.addJob("EU", launched("bigquery.run_job")).set("DONE");
    dataflow.addJob(launched("dataflow.launch_flex_template")).set("JOB_STATE_DONE");
    dataproc.addBatch(launched("dataproc.create_batch")).set("SUCCEEDED");
    dataproc.addCluster(launched("dataproc.create_cluster"));
    CLUSTER_OPERATIONS.forEach(id -> dataproc.addOperation(id).set("DONE"));
    dataproc
        .addOperation(launched("dataproc.instantiate_workflow").replaceAll(".*/", ""))
        .set("DONE");
    dataproc.addJob(launched("dataproc.submit_job")).set("DONE");
    var shared = emr.addCluster("j-SHARED").set("WAITING");
    List.of("s-STEP", launched("emr.add_steps"))
        .forEach(step -> shared.step(step).set("COMPLETED"));
    emr.addCluster(launched("emr.create_cluster")).set("WAITING");
    glue.job("launched").addRun(launched("glue.start_job")).set("SUCCEEDED");
  }

  /** The simulator would keep each version pending for ten seconds. */
  private void makeSchemaVersionsAvailable() {
    for (String schema : List.of("click", "order")) {
      glue.schemas().versions("events", schema).forEach(each -> each.status().set("AVAILABLE"));
    }
  }

  private String launched(String type) {
    return jobs.get(LAUNCHED + type);
  }

  private void letNewWorkSucceedAtOnce() {
    dataflow.stopTakes(Duration.ZERO).onLaunch(job -> job.set("JOB_STATE_DONE")).addJob("unwanted");
    Map.of(
            Dataproc.Launch.JOB, "DONE",
            Dataproc.Launch.BATCH, "SUCCEEDED",
            Dataproc.Launch.WORKFLOW, "DONE",
            Dataproc.Launch.CLUSTER, "RUNNING",
            Dataproc.Launch.DELETE, "DELETED",
            Dataproc.Launch.START, "RUNNING",
            Dataproc.Launch.STOP, "STOPPED")
        .forEach((kind, goal) -> dataproc.on(kind, resource -> resource.set(goal)));
    List.of("shared", "running", "unwanted").forEach(dataproc::addCluster);
    dataproc.addCluster("stopped").set("STOPPED");
    dataproc.addTemplate("nightly");
    bigQuery.onLaunch(job -> job.set("DONE")).addDataset("scratch", Json.object());
    emr.onCreate(cluster -> cluster.set("WAITING"));
    emr.onStep(step -> step.set("COMPLETED"));
    emr.addCluster("j-UNWANTED").set("TERMINATED");
    glue.job("nightly").onStart(run -> run.set("SUCCEEDED"));
    glue.crawler("raw").onStart(crawl -> crawl.set("SUCCEEDED"));
    glue.catalog().put("lake", "{\"Name\": \"orders\", \"PartitionKeys\": [{\"Name\": \"ds\"}]}");
    glue.schemas().register("events", "order", "{}");
  }
}
