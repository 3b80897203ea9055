package io.triggerd.triggers.gcs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.simulator.Calls;
import io.triggerd.simulator.Fault;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.gcs.Storage;
import io.triggerd.simulator.google.GoogleCloud;
import io.triggerd.simulator.google.GoogleErrors;
import io.triggerd.testkit.Examples;
import io.triggerd.testkit.TestEngine;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class StorageTriggersTest {
  private static final String AIRFLOW = "airflow.providers.google.cloud.triggers.gcs.";
  private static final Duration PAST_THE_GRACE = Duration.ofMinutes(5);
  private static final JsonNode SUCCESS = json("{'status': 'success', 'message': 'success'}");
  private static final String READER = GoogleCloud.account("reader");

  private final Simulator simulator = Simulator.start();
  private final GoogleCloud google = GoogleCloud.on(simulator);
  private final Storage storage = simulator.mount(new Storage(google)).addBucket("lake");
  private final TestEngine engine =
      TestEngine.builder()
          .plugin(new StoragePlugin())
          .connection("google_cloud_default", google.connection())
          .connection("laptop", loginWithoutAProject())
          .start();

  @BeforeEach
  void shareTheClock() {
    simulator.useClock(engine.clock());
  }

  @AfterEach
  void stop() {
    engine.close();
    simulator.close();
  }

  @Test
  void anObjectIsAwaitedByItsExactNameAsTheChainInHookParams() {
    String name = "in/año 1+2%?#:.csv";
    google.iam().allowChain(GoogleCloud.ADMIN, READER).grant(READER, "acme", "storage.objects.get");
    storage.put("lake", name + ".tmp", "");
    UUID id =
        register(
            AIRFLOW + "GCSBlobTrigger",
            """
            {'bucket': 'lake', 'object_name': '%s', 'use_glob': false, 'poke_interval': 60.0,
             'google_cloud_conn_id': 'google_cloud_default', 'hook_params': {'impersonation_chain': '%s'}}
            """
                .formatted(name, READER));

    assertWaitsUntil(id, () -> storage.put("lake", name, ""), SUCCESS);
    assertThat(simulator.calls().log("storage.*")).map(Calls.Call::identity).containsOnly(READER);
  }

  @Test
  void aGlobIsFollowedPastEmptyPagesAndNoFurtherThanItsFirstMatch() {
    storage.emptyPages(2).pageCap(1).put("lake", "in/a.json", "");
    UUID id =
        register(
            "gcs.object_exists",
            "{'bucket': 'lake', 'object_name': 'in/**.csv', 'use_glob': true}");

    assertWaitsUntil(
        id,
        () -> {
          storage.put("lake", "in/x/a.csv", "").put("lake", "in/x/b.csv", "");
          simulator.calls().clear();
        },
        SUCCESS);
    assertThat(simulator.calls().count("storage.*")).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({"-1, UPDATED", "0, STALE", "1, STALE"})
  void anUpdateMustBeLaterThanTheTarget(int targetOffsetMillis, String state) {
    storage.put("lake", "o", "");
    Instant target = Instant.ofEpochMilli(simulator.now().toEpochMilli() + targetOffsetMillis);
    UUID id =
        register(
            "gcs.object_updated",
            "{'bucket': 'lake', 'object_name': 'o', 'target_date': '%s'}".formatted(target));

    engine.advance(Duration.ofSeconds(1));

    assertThat(engine.trigger(id).observed().state()).isEqualTo(state);
    assertThat(engine.event(id).isPresent()).isEqualTo(state.equals("UPDATED"));
  }

  @Test
  void anUpdateIsAwaitedEvenBeforeTheObjectExists() {
    UUID id =
        register(
            AIRFLOW + "GCSCheckBlobUpdateTimeTrigger",
            """
            {'bucket': 'lake', 'object_name': 'o', 'target_date': {'__type': 'datetime', '__var': 1600000000.5},
             'poke_interval': 60, 'google_cloud_conn_id': 'google_cloud_default', 'hook_params': {'impersonation_chain': null}}
            """);

    assertWaitsUntil(id, () -> storage.put("lake", "o", ""), SUCCESS);
  }

  @ParameterizedTest
  @CsvSource({
    "gcs.object_updated, 27, true, 0, 1",
    "gcs.object_updated, 26, true, 26, 0",
    "gcs.object_updated, 27, false, 27, 0",
    "gcs.object_exists, 27, false, 27, 0"
  })
  void aFolderIsListedOnlyWhenThatCostsLessThanTheBilledGets(
      String type, int waits, boolean exist, int gets, int lists) {
    awaitFolder(type, waits, exist);
    assertNextPollTakes(gets, lists);
  }

  @Test
  void aListKeepsToTheWantedNamesAndAGetConfirmsEachChange() {
    IntStream.range(0, 100)
        .forEach(
            i ->
                Stream.of("in/0", "in/9", "in/100/")
                    .forEach(at -> storage.put("lake", at + i, "")));
    storage.pageCap(60).emptyPages(1);
    List<UUID> ids = awaitFolder("gcs.object_updated", 55, true);
    storage.put("lake", "in/100", "").put("lake", "in/154", "");

    assertNextPollTakes(2, 2);
    assertThat(ids.stream().filter(id -> engine.event(id).isPresent()))
        .containsExactly(ids.get(0), ids.get(54));
  }

  @Test
  void anIdentityThatMayNotListWaitsByGets() {
    google.iam().deny(GoogleCloud.ADMIN, "acme", "storage.objects.list");
    List<UUID> ids = awaitFolder("gcs.object_updated", 27, true);
    storage.put("lake", "in/100", "");

    assertNextPollTakes(27, 1);
    assertNextPollTakes(26, 0);
    assertThat(engine.event(ids.get(0)).orElseThrow().outcome()).isEqualTo(Outcome.SUCCESS);
    assertThat(engine.trigger(ids.get(1)).observed().problem()).isNull();
  }

  @Test
  void aListedUpdateThatMayNotBeReadIsNoSuccess() {
    List<UUID> ids = awaitFolder("gcs.object_updated", 30, true);
    google.iam().deny(GoogleCloud.ADMIN, "acme", "storage.objects.get");
    storage.put("lake", "in/100", "");

    assertNextPollTakes(1, 1);
    assertThat(engine.event(ids.get(0))).isEmpty();
    assertThat(engine.trigger(ids.get(0)).observed().problem().kind()).isEqualTo("denied");
  }

  @Test
  void aPrefixYieldsTheMatchesOfEveryPage() {
    storage.pageCap(2).put("lake", "inbox", "");
    UUID id =
        register(
            AIRFLOW + "GCSPrefixBlobTrigger",
            "{'bucket': 'lake', 'prefix': 'in/', 'poke_interval': 60, 'google_cloud_conn_id': 'google_cloud_default', 'hook_params': {}}");

    assertWaitsUntil(
        id,
        () -> Stream.of("in/a", "in/b", "in/c").forEach(name -> storage.put("lake", name, "")),
        json(
            "{'status': 'success', 'message': 'Successfully completed', 'matches': ['in/a', 'in/b', 'in/c']}"));
  }

  @Test
  void aHugePrefixIsReadOnlyAsFarAsThePayloadGoesAndSaysSo() {
    IntStream.range(0, 5_000).forEach(i -> storage.put("lake", i + "x".repeat(900), ""));

    TriggerEvent event =
        engine.awaitEvent(register("gcs.prefix", "{'bucket': 'lake', 'prefix': ''}"));

    assertThat(event.payload().path("truncated").asBoolean()).isTrue();
    assertThat(event.message()).contains("more than " + event.payload().path("matches").size());
    assertThat(simulator.calls().count("storage.*")).isEqualTo(2);
  }

  static Stream<Fault> passingFaults() {
    return Stream.of(Fault.status(503), Fault.throttle(), Fault.reset(), Fault.garble());
  }

  @ParameterizedTest
  @MethodSource("passingFaults")
  void aFailedPollNeitherEndsAWaitNorPassesForAnObject(Fault fault) {
    simulator.faults().inject("storage.*", fault).lasting(Duration.ofMinutes(3));
    UUID prefix = register("gcs.prefix", "{'bucket': 'lake', 'prefix': 'o'}");
    UUID object = register("gcs.object_exists", "{'bucket': 'lake', 'object_name': 'o'}");

    assertWaitsUntil(object, () -> storage.put("lake", "o", ""), SUCCESS);
    assertThat(engine.awaitEvent(prefix).payload().path("matches")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"gcs.object_exists, object_name", "gcs.prefix, prefix"})
  void aMissingBucketIsAnError(String type, String arg) {
    TriggerEvent event =
        engine.awaitEvent(register(type, "{'bucket': 'lkae', '%s': 'o'}".formatted(arg)));

    assertThat(event.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(event.payload().path("message").asText())
        .contains("gs://lkae/o", "bucket does not exist");
  }

  @Test
  void aLoginNeedsNoProjectAndADenialNamesTheGrantOnTheBucket() {
    UUID id = register("gcs.prefix", "{'bucket': 'lake', 'prefix': 'o', 'gcp_conn_id': 'laptop'}");
    engine.advance(Duration.ofSeconds(1));

    assertThat(engine.trigger(id).observed().problem().fix())
        .contains("add-iam-policy-binding gs://lake");
    assertThat(engine.awaitEvent(id).outcome()).isEqualTo(Outcome.ERROR);
  }

  @Test
  void badArgsAreRefusedByName() {
    Map.of(
            "{'bucket': 'gs://lake', 'object_name': 'o'}", "bucket",
            "{'bucket': 'lake/in', 'object_name': 'o'}", "bucket",
            "{'bucket': 'lake', 'object_name': '..'}", "object_name",
            "{'bucket': 'lake', 'object_name': ''}", "object_name",
            "{'bucket': 'lake', 'object_name': 'gs://lake/o'}", "object_name",
            "{'bucket': 'lake', 'object_name': 'o', 'hook_params': {'delegate_to': 'x'}}",
                "hook_params")
        .forEach(
            (args, field) ->
                assertThatThrownBy(() -> register("gcs.object_exists", args), "%s", args)
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining(field + ":"));
  }

  @Test
  void theManualsExamplesRun() throws IOException {
    storage.put("acme-lake", "exports/2027-01-01/_SUCCESS", "");

    assertThat(Examples.in("../docs/services/gcs.md"))
        .hasSize(3)
        .map(example -> engine.awaitEvent(engine.register(example)).outcome())
        .containsOnly(Outcome.SUCCESS);
  }

  /** Waits on in/100, in/101 and so on, and lets the first reads finish. */
  private List<UUID> awaitFolder(String type, int count, boolean exist) {
    List<TriggerSpec> specs = new ArrayList<>();
    for (int i = 100; i < 100 + count; i++) {
      if (exist) {
        storage.put("lake", "in/" + i, "");
      }
      ObjectNode args = Json.object().put("bucket", "lake").put("object_name", "in/" + i);
      if (type.equals("gcs.object_updated")) {
        args.put("target_date", simulator.now().toString());
      }
      specs.add(TriggerSpec.of(type, args));
    }
    List<UUID> ids = engine.registerAll(specs);
    engine.advance(Duration.ofSeconds(1));
    return ids;
  }

  private void assertNextPollTakes(int gets, int lists) {
    simulator.calls().clear();
    engine.advance(Duration.ofSeconds(60));
    assertThat(simulator.calls().count("storage.objects.get")).as("gets").isEqualTo(gets);
    assertThat(simulator.calls().count("storage.objects.list")).as("lists").isEqualTo(lists);
  }

  private void assertWaitsUntil(UUID id, Runnable change, JsonNode payload) {
    engine.advance(PAST_THE_GRACE);
    assertThat(engine.event(id)).isEmpty();
    change.run();
    TriggerEvent event = engine.awaitEvent(id);
    assertThat(event.outcome()).isEqualTo(Outcome.SUCCESS);
    assertThat(event.payload()).isEqualTo(payload);
  }

  private String loginWithoutAProject() {
    ObjectNode connection = google.connection(GoogleCloud.ADMIN);
    connection
        .withObjectProperty("extra")
        .put("keyfile_dict", google.userCredentials("me@example.com").toString())
        .remove("project");
    return connection.toString();
  }

  private UUID register(String type, String args) {
    return engine.register(type, json(args).toString());
  }

  private static JsonNode json(String text) {
    return Json.parseInput("", text.replace('\'', '"'));
  }

  @Test
  void a404ThatDoesNotNameTheObjectIsAnError() {
    simulator
        .faults()
        .inject(
            "storage.*", Fault.error(GoogleErrors.notFound("The requested project was not found.")))
        .always();
    UUID id = register("gcs.object_exists", "{'bucket': 'lake', 'object_name': 'o'}");
    assertThat(engine.awaitEvent(id).outcome()).isEqualTo(Outcome.ERROR);
  }
}
