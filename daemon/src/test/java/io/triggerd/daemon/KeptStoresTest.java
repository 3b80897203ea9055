package io.triggerd.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.triggerd.client.TriggerdClient;
import io.triggerd.daemon.teams.Level;
import io.triggerd.daemon.teams.Token;
import io.triggerd.daemon.teams.Tokens;
import io.triggerd.runtime.Caller;
import io.triggerd.runtime.catalog.Catalog;
import io.triggerd.runtime.catalog.PluginHost;
import io.triggerd.runtime.catalog.Plugins;
import io.triggerd.runtime.store.Filter;
import io.triggerd.runtime.store.SecretKey;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.simulator.Fault;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.aws.AwsCloud;
import io.triggerd.simulator.dataflow.Dataflow;
import io.triggerd.simulator.dataflow.DataflowJob;
import io.triggerd.simulator.google.GoogleCloud;
import io.triggerd.store.sqlite.Backup;
import io.triggerd.store.sqlite.SqliteStore;
import io.triggerd.testkit.Examples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Stores that released versions wrote must open whole and carry on. None of them may ever change; a
 * release adds its own by running this class with {@code -Dkeep.store=VERSION}.
 */
class KeptStoresTest {
  private static final Path KEPT = Path.of("src/test/resources/stores");
  private static final SecretKey KEY = SecretKey.parse("key", "A".repeat(43));
  private static final String DONE = "JOB_STATE_DONE";
  private static final String LAUNCH = "dataflow.templates.launch";

  private final Simulator simulator = Simulator.start();
  private final GoogleCloud google = GoogleCloud.on(simulator);
  private final Dataflow dataflow = simulator.mount(new Dataflow(google));
  private final AwsCloud aws = AwsCloud.on(simulator);

  @TempDir Path folder;

  @AfterEach
  void close() {
    simulator.close();
  }

  static List<Path> kept() throws IOException {
    try (Stream<Path> versions = Files.list(KEPT)) {
      return versions.toList();
    }
  }

  @ParameterizedTest
  @MethodSource("kept")
  void opensWholeAndResumes(Path version) throws Exception {
    Files.copy(version.resolve(SqliteStore.FILE), folder.resolve(SqliteStore.FILE));
    Map<String, StoredTrigger> stored = new HashMap<>();
    try (Store store = SqliteStore.open(folder, KEY)) {
      store
          .list(Caller.DEFAULT_NAMESPACE, Filter.newest(99))
          .forEach(each -> stored.put(each.key(), each));
      assertExamplesStillBind(store);
    }
    dataflow.addJob("waiting").set(DONE);
    dataflow.stopTakes(Duration.ZERO).addJob("stopping");
    dataflow.addJob(stored.get("launched").job()).set(DONE);
    dataflow
        .addJob("found")
        .named("launching")
        .label("triggerd-id", stored.get("launching").id().toString())
        .set(DONE);

    try (Daemon daemon = start()) {
      TriggerdClient team = client(daemon, Files.readString(version.resolve("token")).strip());
      TriggerEvent unread = team.queue("default").read(0, 1, Duration.ZERO).get(0);
      assertThat(unread)
          .extracting(TriggerEvent::seq, TriggerEvent::key, TriggerEvent::context)
          .containsExactly(1L, "fired", TextNode.valueOf("context"));
      assertThat(unread.payload().path("status").asText()).isEqualTo("success");

      Map<String, Outcome> outcomes = new HashMap<>();
      for (StoredTrigger trigger : stored.values()) {
        outcomes.put(
            trigger.key(), team.get(trigger.id(), Duration.ofMinutes(1)).event().outcome());
      }
      assertThat(outcomes)
          .isEqualTo(
              Map.of(
                  "fired",
                  Outcome.SUCCESS,
                  "waiting",
                  Outcome.SUCCESS,
                  "stopping",
                  Outcome.CANCELLED,
                  "launched",
                  Outcome.SUCCESS,
                  "launching",
                  Outcome.SUCCESS));
      assertThat(team.history(stored.get("waiting").id()))
          .extracting(HistoryEntry::message)
          .contains("JOB_STATE_RUNNING");
      assertThat(team.register(waitFor("waiting")).id()).isEqualTo(stored.get("waiting").id());
      assertThat(dataflow.launched())
          .extracting(DataflowJob::name)
          .doesNotContain("launched", "launching");
    }
  }

  @Test
  @EnabledIfSystemProperty(named = "keep.store", matches = ".+")
  void keepsAStoreOfThisVersion() throws Exception {
    Path version = Files.createDirectories(KEPT.resolve(System.getProperty("keep.store")));
    String examplesToken;
    try (SqliteStore store = SqliteStore.open(folder, KEY);
        Tokens tokens = new Tokens(Tokens.generate(), store.tokens())) {
      Files.writeString(
          version.resolve("token"), tokens.create(token(Caller.DEFAULT_NAMESPACE)).join());
      examplesToken = tokens.create(token("examples")).join();
    }
    try (Daemon daemon = start()) {
      TriggerdClient admin = client(daemon, daemon.adminToken());
      dataflow.addJob("fired").set(DONE);
      admin.await(admin.register(waitFor("fired")).id());
      dataflow.addJob("waiting");
      admin.register(waitFor("waiting"));
      dataflow.addJob("stopping");
      simulator.faults().inject("dataflow.jobs.update", Fault.status(503)).always();
      admin.cancel(admin.register(waitFor("stopping")).id(), true);
      UUID launched = admin.register(launch("launched")).id();
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> "JOB_STATE_RUNNING".equals(admin.get(launched).observed().state()));
      CompletableFuture<Boolean> reply = new CompletableFuture<>();
      simulator.faults().inject(LAUNCH, Fault.holdUntil(reply)).always();
      admin.register(launch("launching"));
      await().until(() -> simulator.calls().count(LAUNCH) == 2);
      client(daemon, examplesToken).registerValid(examples());

      Backup.write(folder, version.resolve(SqliteStore.FILE));
      reply.complete(true);
    }
  }

  /** Each service's documented registrations, which the store holds in a namespace of their own. */
  private static void assertExamplesStillBind(Store store) {
    List<StoredTrigger> examples = store.list("examples", Filter.newest(99));
    assertThat(examples).hasSizeGreaterThan(15);
    try (PluginHost host = PluginHost.offline()) {
      Catalog catalog = new Catalog(Plugins.discover(null), host);
      for (StoredTrigger example : examples) {
        StoredTrigger.Spec spec = store.find("examples", example.id()).orElseThrow().spec();
        assertThat(catalog.require(example.type()).restore(spec).bound().plan().steps())
            .isNotEmpty();
      }
    }
  }

  private static List<TriggerSpec> examples() throws IOException {
    List<TriggerSpec> specs = new ArrayList<>();
    for (String service : List.of("bigquery", "dataflow", "dataproc", "emr", "gcs", "glue")) {
      specs.addAll(Examples.in("../docs/services/" + service + ".md"));
    }
    return specs;
  }

  private static Token token(String namespace) {
    return new Token(
        namespace,
        namespace,
        Level.CHANGE,
        List.of("google_cloud_default", "aws_default"),
        List.of(),
        null,
        false,
        Instant.now(),
        null);
  }

  private static TriggerSpec waitFor(String job) {
    return TriggerSpec.of("dataflow.template_job", args().put("job_id", job))
        .withKey(job)
        .withLabels(Map.of("owner", "data"))
        .withContext(TextNode.valueOf("context"));
  }

  private static TriggerSpec launch(String name) {
    ObjectNode args = args().put("gcs_path", "gs://templates/job");
    args.putObject("body").put("jobName", name);
    return TriggerSpec.of("dataflow.launch_template", args).withKey(name);
  }

  private static ObjectNode args() {
    return Json.object().put("project_id", GoogleCloud.PROJECT).put("poll_sleep", 1);
  }

  private static TriggerdClient client(Daemon daemon, String token) {
    return TriggerdClient.builder(daemon.uri(), token).build();
  }

  private Daemon start() {
    return Daemon.start(config());
  }

  private Config config() {
    return Config.load(
        Map.of(
            "XDG_CONFIG_HOME", folder.toString(),
            "TRIGGERD_SECRET_KEY", KEY.toBase64(),
            "AIRFLOW_CONN_GOOGLE_CLOUD_DEFAULT", google.connection(),
            "AIRFLOW_CONN_AWS_DEFAULT", aws.connection()),
        null,
        Map.of("port", "0", "data", folder.toString()));
  }
}
