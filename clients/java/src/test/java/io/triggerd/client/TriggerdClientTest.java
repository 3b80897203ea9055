package io.triggerd.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triggerd.client.RefusedException.Reason;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.serialization.TriggerState;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TriggerdClientTest {
  private static final UUID ID = UUID.fromString("0190a1b2-0000-7000-8000-000000000001");
  private static final TriggerSpec SPEC = TriggerSpec.of("time.after", Json.object().put("a", 1));
  private static final String AWAY = "{\"detail\": \"the store is away\"}";

  private final List<UnreachableException> outages = new ArrayList<>();
  private StubDaemon daemon;
  private TriggerdClient client;

  @BeforeEach
  void start() throws IOException {
    daemon = new StubDaemon();
    client = TriggerdClient.builder(daemon.uri(), "t0k").via("test").onOutage(outages::add).build();
  }

  @AfterEach
  void stop() {
    daemon.close();
  }

  private static String event(int seq) {
    return "{\"seq\": " + seq + ", \"outcome\": \"success\", \"message\": \"done\"}";
  }

  private static String trigger(String event) {
    return "{\"id\": \"" + ID + "\", \"a_later_field\": 1, \"event\": " + event + "}";
  }

  @Test
  void sendsASpecThatTheDaemonReadsBackUnchanged() throws Exception {
    TriggerSpec spec = SPEC.withKey("k").withQueue(null).withTimeout(Duration.ofMillis(1500));
    daemon.answer(201, trigger("null"));

    assertThat(client.register(spec).id()).isEqualTo(ID);

    StubDaemon.Request request = daemon.requests.get(0);
    assertThat(TriggerSpec.parse(request.json())).isEqualTo(spec);
    assertThat(request.headers().getFirst("Authorization")).isEqualTo("Bearer t0k");
    assertThat(request.headers().getFirst("Triggerd-Via")).isEqualTo("test");
  }

  @Test
  void repeatsAKeylessRegistrationUnderTheKeyThatItFirstSent() throws Exception {
    daemon.drop().answer(503, AWAY).answer(200, trigger("null"));

    client.register(SPEC);

    String key = daemon.requests.get(0).json().path("key").textValue();
    assertThat(key).isNotEmpty();
    assertThat(daemon.requests)
        .extracting(request -> request.json().path("key").textValue())
        .containsExactly(key, key, key);
    assertThat(outages).hasSize(1);
  }

  @Test
  void givesEachTriggerOfABatchItsOwnKey() throws Exception {
    daemon.drop().answer(200, "{\"triggers\": []}");

    client.registerAll(List.of(SPEC, SPEC, SPEC.withKey("mine")));

    assertThat(daemon.requests.get(0).json().findValuesAsText("key"))
        .hasSize(3)
        .doesNotHaveDuplicates()
        .endsWith("mine");
    assertThat(daemon.requests.get(1).body()).isEqualTo(daemon.requests.get(0).body());
  }

  @Test
  void reportsTheDroppedPartOfABatch() throws Exception {
    daemon.answer(
        200,
        "{\"triggers\": [null], \"errors\": [{\"index\": 0, \"status\": 400, \"detail\": \"no\"}]}");

    BatchResult result = client.registerValid(List.of(SPEC));

    assertThat(daemon.requests.get(0).json().path("on_error").asText()).isEqualTo("drop");
    assertThat(result.errors()).containsExactly(new BatchResult.Refusal(0, 400, null, "no"));
  }

  @Test
  void namesTheKeyOfARegistrationWhoseFateIsUnknown() {
    daemon.answer(503, AWAY);

    assertThatExceptionOfType(UnreachableException.class)
        .isThrownBy(() -> client.withPatience(Duration.ZERO).register(SPEC))
        .withMessageContaining("the store is away")
        .withMessageEndingWith(daemon.requests.get(0).json().path("key").asText());
  }

  @Test
  void givesUpWhenItsPatienceEnds() {
    daemon.answer(502, "<html>").answer(502, "<html>");

    assertThatExceptionOfType(UnreachableException.class)
        .isThrownBy(() -> client.withPatience(Duration.ofMillis(1)).get(ID))
        .withMessageContaining("HTTP 502");
    assertThat(daemon.requests).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"400,INVALID", "401,DENIED", "404,NOT_FOUND", "409,CONFLICT", "429,FULL"})
  void neverRepeatsARefusal(int status, Reason reason) {
    daemon.answer(status, "{\"detail\": \"args.a: is wrong\", \"field\": \"args.a\"}");

    assertThatExceptionOfType(RefusedException.class)
        .isThrownBy(() -> client.register(SPEC))
        .withMessage("args.a: is wrong")
        .returns(reason, RefusedException::reason)
        .returns(Optional.of("args.a"), RefusedException::field);
    assertThat(daemon.requests).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 302, 404})
  void saysWhenTheUrlIsAnotherServers(int status) {
    daemon.answer(status, "<html>");

    assertThatThrownBy(() -> client.types()).hasMessageContaining("is not triggerd's");
  }

  @Test
  void awaitOutlastsEmptyPollsAndAnyOutage() throws Exception {
    daemon.answer(200, trigger("null")).answer(503, AWAY).answer(200, trigger(event(7)));

    assertThat(client.withPatience(Duration.ZERO).await(ID).seq()).isEqualTo(7);
    assertThat(daemon.lines()).containsOnly("GET /v1/triggers/" + ID + "?wait=30s");
  }

  @Test
  void consumeAcknowledgesOnlyWhatWasHandled() {
    daemon
        .answer(200, "{\"events\": [" + event(1) + ", " + event(2) + "]}")
        .drop()
        .answer(200, "{\"acknowledged\": 1}");
    EventQueue.Handler<IOException> failsOnTheSecond =
        event -> {
          if (event.seq() == 2) {
            throw new IOException("disk full");
          }
        };

    assertThatThrownBy(() -> client.queue("jobs").consume(failsOnTheSecond))
        .hasMessage("disk full");
    assertThat(daemon.requests)
        .extracting(StubDaemon.Request::body)
        .containsExactly("", "{\"seqs\":[1]}", "{\"seqs\":[1]}");
  }

  @Test
  void keepsCallersTextInsideItsQueryParameter() throws Exception {
    daemon.answer(200, "{\"triggers\": []}");

    client.list(
        new TriggerFilter(TriggerState.FIRED, null, null, null, "a&b #", null, Map.of("x", "1+1")),
        5,
        null);

    assertThat(daemon.lines())
        .containsExactly("GET /v1/triggers?state=fired&key=a%26b+%23&label=x%3D1%2B1&limit=5");
    assertThatThrownBy(() -> client.queue("../triggers")).isInstanceOf(InvalidInputException.class);
  }

  @Test
  void readsAHistoryOnWhileThereIsMore() throws Exception {
    daemon
        .answer(200, "{\"history\": [{\"seq\": 1}], \"more\": true}")
        .answer(200, "{\"history\": [{\"seq\": 2}]}");

    assertThat(client.history(ID)).extracting(entry -> entry.seq()).containsExactly(1L, 2L);
  }

  @Test
  void aGroupReadsItsPayloadsInPages() throws Exception {
    UUID older = UUID.fromString("0190a1b2-0000-7000-8000-000000000000");
    String event = "{\"outcome\": \"success\", \"fired_at\": \"2027-01-01T00:00:00Z\"%s}";
    for (String payload : List.of("", ", \"payload\": 7")) {
      String row = trigger(event.formatted(payload));
      String olderRow = row.replace(ID.toString(), older.toString());
      daemon.answer(200, "{\"triggers\": [" + row + ", " + olderRow + "]}");
    }

    GroupResult result = client.awaitAll(List.of(older, ID));

    assertThat(result.events().values()).extracting(e -> e.payload().asInt()).containsExactly(7, 7);
    assertThat(daemon.lines()).map(line -> line.contains("full=true")).containsExactly(false, true);
  }

  @Test
  void forcesACancel() throws Exception {
    daemon.answer(200, trigger("null"));

    client.forceCancel(ID);

    assertThat(daemon.requests)
        .extracting(StubDaemon.Request::body)
        .containsExactly("{\"force\":true}");
  }

  @Test
  void leavesTheChoiceToStopAJobToTheDaemonUnlessTold() throws Exception {
    daemon.answer(200, trigger("null")).answer(200, trigger("null"));

    client.cancel(ID);
    client.cancel(ID, false);

    assertThat(daemon.requests)
        .extracting(StubDaemon.Request::body)
        .containsExactly("{}", "{\"stop_job\":false}");
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:8790,t,url",
    "http://me:secret@127.0.0.1,t,url",
    "http://127.0.0.1,a secret,token"
  })
  void refusesABadAddressWithoutQuotingIt(URI url, String token, String field) {
    assertThatThrownBy(() -> TriggerdClient.builder(url, token))
        .hasMessageStartingWith(field)
        .hasMessageNotContaining("secret");
  }

  @Test
  void refusesANamespaceThatNoHeaderCanCarry() {
    assertThatThrownBy(() -> TriggerdClient.builder(daemon.uri(), "t").namespace("チーム"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("namespace");
  }
}
