package io.triggerd.triggers.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.triggerd.api.Http;
import io.triggerd.api.OpenGate;
import io.triggerd.runtime.Caller;
import io.triggerd.runtime.store.Access;
import io.triggerd.serialization.Actor;
import io.triggerd.serialization.Connection;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.testkit.Examples;
import io.triggerd.testkit.TestEngine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpSensorTest {
  private static final Duration A_MINUTE = Duration.ofMinutes(1);
  private static final Probe PLAIN_GET = new Probe("GET", "", Map.of(), null, null, null, false);

  private record Seen(String line, Headers headers, String body) {}

  private record Answer(int status, String location, String body) {}

  private static final List<Seen> seen = new CopyOnWriteArrayList<>();
  private static volatile Function<URI, Answer> answers;
  private static HttpServer server;
  private static String url;
  private static TestEngine.Builder setup;
  private static TestEngine engine;

  private final List<UUID> registered = new ArrayList<>();

  @BeforeAll
  static void start() throws IOException {
    // Without it, every reply with a body waits 40 ms for an acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", HttpSensorTest::serve);
    server.start();
    int port = server.getAddress().getPort();
    url = "http://127.0.0.1:" + port;
    setup =
        TestEngine.builder()
            .plugin(new CorePlugin())
            .connection("http_default", url)
            .connection(
                "api",
                quoted(
                    "{'host': 'http://127.0.0.1/api', 'port': "
                        + port
                        + ", 'login': 'me', 'password': 'hunter2', 'extra': {'X-Team': 'data', 'timeout': 9}}"))
            .connection("proxied", url + "?proxy=" + Http.encode(url))
            .connection("typed", url + "?Content-Type=text%2Fcsv")
            .connection("open", quoted("{'host': '" + url + "/api'}"))
            .connection("hostless", "http://")
            .connection("cloud", quoted("{'conn_type': 'aws', 'host': '" + url + "'}"));
    engine = setup.start();
  }

  @AfterAll
  static void stop() {
    engine.close();
    server.stop(0);
  }

  @BeforeEach
  void answerOk() {
    seen.clear();
    answer(200, "");
  }

  @AfterEach
  void cancelLeftovers() {
    registered.forEach(id -> engine.cancel(id, false));
    registered.forEach(engine::awaitEvent);
  }

  @Test
  void waitsThroughNotFoundAndServerErrorsAndThenYieldsTrue() {
    answer(404, "");
    UUID id =
        register(
            "airflow.providers.http.triggers.http.HttpSensorTrigger",
            "{'endpoint': 'ready', 'data': null, 'method': 'GET', 'headers': {}, 'extra_options': {}, 'http_conn_id': 'http_default', 'poke_interval': 5.0}");
    for (int status : List.of(404, 503, 429)) {
      answer(status, "");
      engine.advance(A_MINUTE.multipliedBy(2));
      assertThat(engine.event(id)).isEmpty();
    }
    answer(204, "");

    TriggerEvent event = engine.awaitEvent(id);
    assertThat(event.outcome()).isEqualTo(Outcome.SUCCESS);
    assertThat(event.payload()).isEqualTo(BooleanNode.TRUE);
  }

  @ParameterizedTest
  @ValueSource(ints = {400, 401, 403, 405})
  void aLastingRefusalIsAnErrorThatHoldsNoSecret(int status) {
    answer(status, "bad password hunter2");
    UUID id =
        sensor(
            "{'http_conn_id': 'api', 'endpoint': 'hooks/hunter2?k=hunter2', 'headers': {'X-A': 'hunter2'}}");

    TriggerEvent event = engine.awaitEvent(id);

    assertThat(event.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(event.message()).contains("HTTP " + status, "'api'");
    assertThat(
            List.of(
                    event,
                    engine.history(id),
                    engine.trigger(id).observed(),
                    engine.trigger(id).job())
                .toString())
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'endpoint': null | GET /api | ``
          'endpoint': 'a/b' | GET /api/a/b | ``
          'endpoint': '/a b/é%20%#part' | GET /api/a%20b/%C3%A9%20%25 | ``
          'endpoint': '@other/x' | GET /api/@other/x | ``
          'endpoint': 'a?x=1', 'data': {'q': 'a&b', 'n': [1, 2]} | GET /api/a?x=1&q=a%26b&n=1&n=2 | ``
          'data': 'x=1&y=2' | GET /api?x=1&y=2 | ``
          'method': 'post', 'data': {'a': 'b c'} | POST /api | a=b%20c
          'method': 'PUT', 'data': 'text' | PUT /api | text
          'method': 'POST', 'extra_options': {'json': {'a': 1}, 'verify': true} | POST /api | {"a":1}
          """)
  void sendsWhatAirflowWouldBelowTheConnectionsAddress(String args, String line, String body) {
    engine.awaitEvent(sensor("{'http_conn_id': 'api', 'headers': {'X-Run': '7'}, " + args + "}"));

    assertThat(seen).extracting(Seen::line).containsExactly(line);
    assertThat(seen.get(0).body()).isEqualTo(body);
    assertThat(seen.get(0).headers())
        .containsEntry("Authorization", List.of("Basic bWU6aHVudGVyMg=="))
        .containsEntry("X-team", List.of("data"))
        .containsEntry("X-run", List.of("7"))
        .doesNotContainKey("Timeout");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'endpoint': 'URL/x' | endpoint: must be a path
          'endpoint': '//127.0.0.1/x' | endpoint: must be a path
          'endpoint': 'a/../../x' | endpoint: must be a path
          'endpoint': '%2e%2E/x' | endpoint: must be a path
          'headers': {'Host': 'x'} | 'host' can change where a request goes
          'headers': {'X-Forwarded-Host': 'x'} | can change where a request goes
          'headers': {'X-A': 'a\\r\\nB: c'} | must be one line
          'headers': {'a b': 'c'} | headers: has a name
          'headers': {'Authorization': 'x'}, 'http_conn_id': 'api' | the connection has a login
          'headers': {'x-TEAM': 'other'}, 'http_conn_id': 'api' | 'x-team', because the connection sets it
          'headers': {'X_Team': 'other'}, 'http_conn_id': 'api' | because the connection sets it
          'headers': {'X-Team': 'data'}, 'http_conn_id': 'api' | because the connection sets it
          'headers': {'Content-Type': 'text/xml'}, 'http_conn_id': 'typed' | because the connection sets it
          'extra_options': {'proxy': 'URL'} | extra_options.proxy: would change
          'extra_options': {'verify': false} | extra_options.verify: would change
          'extra_options': {'verify': '/ca.pem'} | extra_options.verify: would change
          'extra_options': {'server_hostname': 'x'} | 'server_hostname' is not supported
          'method': 'TRACE' | method:
          'data': [1] | data: must be an object or text
          'where': 'item.status >' | where: is not a valid CEL condition
          'http_conn_id': 'absent' | is not defined
          'http_conn_id': 'proxied' | proxy: would change
          'http_conn_id': 'hostless' | host: must be a host name
          'http_conn_id': 'cloud' | conn_type: must be http
          """)
  void refusesBeforeAnythingIsSent(String args, String problem) {
    assertThatThrownBy(() -> sensor("{" + args.replace("URL", url) + "}"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(problem);
    assertThat(seen).isEmpty();
  }

  @Test
  void whereKeepsWaitingUntilTheReplyMeetsIt() {
    answer(200, "<html>");
    UUID id =
        engine.register(
            "http.sensor", "{\"where\": \"item.status == 200 && item.json.rows > 10\"}");
    assertThat(noteAfterAPoll(id)).contains("no such field 'json'");
    answer(200, "{\"rows\": 3}");
    assertThat(noteAfterAPoll(id)).contains("does not meet");
    answer(200, "{\"rows\": 30}" + " ".repeat(1 << 20));
    assertThat(noteAfterAPoll(id)).contains("over 1 MiB");
    answer(200, "\uFEFF{\"rows\": 30}\r\n");

    assertThat(engine.awaitEvent(id).outcome()).isEqualTo(Outcome.SUCCESS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          200 | {"status":"FAILED","out":"OOM"} | FAILURE | "OOM"
          409 | {"status":"FAILED","out":"OOM"} | FAILURE | "OOM"
          200 | {"status":"FAILED"}             | FAILURE | null
          200 | {"status":"DONE","out":[1,2]}   | SUCCESS | [1,2]
          200 | {"status":"DONE"}               | ERROR   | null
          """)
  void failWhereAndResultGiveTheOutcomeAndThePayload(
      int status, String body, Outcome outcome, String payload) {
    answer(status, body);
    ObjectNode args =
        Json.object()
            .put("where", "item.json.status == 'DONE'")
            .put("fail_where", "item.json.status == 'FAILED'")
            .put("result", "item.json.out");

    TriggerEvent event = engine.awaitEvent(engine.register("http.sensor", args.toString()));

    assertThat(event.outcome()).isEqualTo(outcome);
    assertThat(event.payload()).hasToString(payload);
  }

  @Test
  void aFailWhereThatCannotBeTestedIsNoSuccess() {
    answer(200, "{}");
    UUID id = engine.register("http.sensor", "{\"fail_where\": \"item.json.errors > 0\"}");
    assertThat(noteAfterAPoll(id)).contains("`fail_where` fails", "no such field 'errors'");

    answer(200, "{\"errors\": 0}");
    assertThat(engine.awaitEvent(id).outcome()).isEqualTo(Outcome.SUCCESS);
  }

  @Test
  void aResultCannotMultiplyALargeReply() {
    answer(200, "x".repeat(900_000));
    String result = Collections.nCopies(150, "item.body").toString();
    UUID id = engine.register("http.sensor", Json.object().put("result", result).toString());

    assertThat(engine.awaitEvent(id).message()).endsWith("it reached its cost limit");
  }

  @Test
  void whereSeesTheTimeOfEachRead() {
    answer(200, engine.clock().instant().toString());
    UUID id =
        engine.register(
            "http.sensor", "{\"where\": \"now - timestamp(item.body) > duration('20s')\"}");
    engine.advance(Duration.ofSeconds(19));
    assertThat(engine.event(id)).isEmpty();

    engine.advance(Duration.ofSeconds(10));
    assertThat(engine.event(id)).map(TriggerEvent::outcome).contains(Outcome.SUCCESS);
  }

  @Test
  void aRedirectIsNoSuccessUntilItsTargetIs() {
    answers = uri -> new Answer(uri.getPath().equals("/old") ? 301 : 404, "/new", "");
    UUID id = sensor("{'endpoint': 'old'}");
    engine.advance(Duration.ofSeconds(1));

    assertThat(seen).extracting(Seen::line).containsExactly("GET /old", "GET /new");
    assertThat(engine.event(id)).isEmpty();
  }

  @Test
  void aRedirectToABareQueryKeepsThePath() {
    answers = uri -> new Answer(uri.getQuery() == null ? 302 : 404, "?v=2", "");
    sensor("{'endpoint': 'exports/7'}");
    engine.advance(Duration.ofSeconds(1));

    assertThat(seen).extracting(Seen::line).containsExactly("GET /exports/7", "GET /exports/7?v=2");
  }

  @Test
  void aRedirectToNowhereIsNotJudgedByTheParentPath() {
    answers = uri -> new Answer(uri.getPath().equals("/exports/7") ? 302 : 200, "", "");

    assertThat(engine.awaitEvent(sensor("{'endpoint': 'exports/7'}")).outcome())
        .isEqualTo(Outcome.ERROR);
    assertThat(seen).extracting(Seen::line).containsOnly("GET /exports/7");
  }

  @Test
  void credentialsNeverFollowARedirectToAnotherHost() {
    // The same server under another name, so that a followed redirect would be seen.
    answers = uri -> new Answer(302, url.replace("127.0.0.1", "localhost") + "/elsewhere", "");

    TriggerEvent event = engine.awaitEvent(sensor("{'http_conn_id': 'api'}"));

    assertThat(event.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(event.message()).contains("another scheme, host or port");
    assertThat(seen).extracting(Seen::line).containsOnly("GET /api");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/admin",
        "/api2",
        "/",
        "../admin",
        "/api/../admin",
        "/api/%2e%2e/x",
        "/api/..;/x"
      })
  void credentialsNeverFollowARedirectOutsideTheBasePath(String location) {
    answers = uri -> new Answer(uri.getPath().equals("/api/a") ? 302 : 200, location, "");

    TriggerEvent event = engine.awaitEvent(sensor("{'http_conn_id': 'api', 'endpoint': 'a'}"));

    assertThat(event.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(event.message()).contains("outside the connection's base path");
    assertThat(seen).extracting(Seen::line).containsOnly("GET /api/a");
  }

  @ParameterizedTest
  @CsvSource({"api, /api", "api, /api/b", "open, /elsewhere"})
  void aRedirectIsFollowedWhereItTakesNoCredentialsOutside(String connection, String location) {
    answers = uri -> new Answer(uri.getPath().equals("/api/a") ? 302 : 200, location, "");

    UUID id = sensor("{'http_conn_id': '" + connection + "', 'endpoint': 'a'}");

    assertThat(engine.awaitEvent(id).outcome()).isEqualTo(Outcome.SUCCESS);
    assertThat(seen).extracting(Seen::line).containsExactly("GET /api/a", "GET " + location);
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "{'content-type': 'text/csv'}"})
  void theConnectionsContentTypeBeatsTheDefaultAndMayBeRepeated(String headers) {
    engine.awaitEvent(
        sensor(
            "{'http_conn_id': 'typed', 'method': 'PUT', 'data': 'a', 'headers': " + headers + "}"));

    assertThat(seen.get(0).headers()).containsEntry("Content-type", List.of("text/csv"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'host': 'my_api', 'port': 8080}", "{'host': 'http://my_api:8080'}"})
  void aConnectionsHostMayHaveAnUnderscore(String connection) {
    Site site = Site.of(Connection.parse("compose", quoted(connection)));

    assertThat(site.request(PLAIN_GET, 0).uri()).hasToString("http://my_api:8080/");
  }

  @Test
  void aPlainSensorSucceedsOnAFileOverTheLimitForReplies() {
    answer(200, "x".repeat(40 << 20));

    assertThat(engine.awaitEvent(sensor("{}")).outcome()).isEqualTo(Outcome.SUCCESS);
  }

  @Test
  void aHundredConditionsOnOnePageShareOneRequest() {
    answer(200, "{\"rows\": [" + "12345678,".repeat(100_000) + "0], \"done\": 50}");
    List<UUID> ids =
        engine.registerAll(
            IntStream.range(0, 100)
                .mapToObj(n -> Json.object().put("where", "item.json.done > " + n))
                .map(args -> TriggerSpec.of("http.sensor", args))
                .toList());
    registered.addAll(ids);
    engine.advance(Duration.ofSeconds(1));

    assertThat(ids).filteredOn(id -> engine.event(id).isPresent()).isEqualTo(ids.subList(0, 50));
    assertThat(seen).hasSize(1);
  }

  @Test
  void aLargePageIsParsedByTheReadOffTheEventLoop() {
    answer(200, "[" + "12345678,".repeat(100_000) + "0]");
    // The server answers only once the stage below is attached.
    CompletableFuture<Boolean> attached = new CompletableFuture<>();
    Function<URI, Answer> page = answers;
    answers = uri -> attached.thenApply(ready -> page.apply(uri)).join();

    CompletableFuture<String> parsed =
        new Endpoint(engine.host(), PLAIN_GET, true)
            .get("http_default", new OpenGate())
            .thenApply(
                read -> read.item().get("json").size() + " on " + Thread.currentThread().getName());
    attached.complete(true);

    assertThat(parsed.thenApply(Function.identity()).join()).startsWith("100001 on triggerd-reply");
  }

  @Test
  void onlyEqualRequestsShareAReply() {
    answers = uri -> new Answer(uri.getPath().equals("/a") ? 200 : 404, "", "");
    List<UUID> ids =
        engine.registerAll(
            Stream.of("a", "a", "b")
                .map(path -> TriggerSpec.of("http.sensor", Json.object().put("endpoint", path)))
                .toList());
    registered.addAll(ids);
    engine.advance(Duration.ofSeconds(1));

    assertThat(ids).map(id -> engine.event(id).isPresent()).containsExactly(true, true, false);
    assertThat(seen).extracting(Seen::line).containsExactlyInAnyOrder("GET /a", "GET /b");
  }

  @Test
  void aConnectionThatVanishesEndsTheWaitWithError() {
    answer(404, "");
    setup.connection("passing", url);
    engine.restart();
    UUID id = sensor("{'http_conn_id': 'passing'}");

    setup.withoutConnection("passing");
    engine.restart();

    assertThat(engine.awaitEvent(id).message()).contains("'passing' is not defined");
  }

  @Test
  void theManualsExamplesRun() throws IOException {
    answer(200, "{\"state\": \"ready\"}");

    assertThat(Examples.in("../docs/services/core.md"))
        .hasSize(2)
        .map(example -> engine.awaitEvent(engine.register(example)).outcome())
        .containsOnly(Outcome.SUCCESS);
  }

  private static String noteAfterAPoll(UUID id) {
    engine.advance(Duration.ofSeconds(6));
    return engine.trigger(id).observed().note();
  }

  private UUID sensor(String args) {
    return register("http.sensor", args);
  }

  private UUID register(String type, String args) {
    UUID id = engine.register(type, quoted(args));
    registered.add(id);
    return id;
  }

  private static String quoted(String json) {
    return json.replace('\'', '"');
  }

  private static void answer(int status, String body) {
    answers = uri -> new Answer(status, "", body);
  }

  private static void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      seen.add(
          new Seen(
              exchange.getRequestMethod() + " " + exchange.getRequestURI(),
              exchange.getRequestHeaders(),
              body));
      Answer answer = answers.apply(exchange.getRequestURI());
      byte[] bytes = answer.body().getBytes(UTF_8);
      exchange.getResponseHeaders().add("Location", answer.location());
      exchange.sendResponseHeaders(answer.status(), bytes.length == 0 ? -1 : bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'method': 'get' | false
          'method': 'HEAD' | false
          'method': 'POST' | true
          'method': 'delete' | true
          'headers': {'X-HTTP-Method-Override': 'DELETE'} | true
          'headers': {'X_HTTP_METHOD_OVERRIDE': 'DELETE'} | true
          'headers': {'X-HTTP-Method': 'DELETE'} | true
          'headers': {'X-Method-Override': 'DELETE'} | true
          'endpoint': 'a?_method=DELETE' | true
          'endpoint': 'a?x=1;%5Fmethod=DELETE' | true
          'endpoint': 'a?.METHOD[]=DELETE' | true
          'endpoint': 'a?$httpMethod=DELETE' | true
          'data': {'_HttpMethod': 'DELETE'} | true
          'data': 'x-http-method-override=DELETE' | true
          'extra_options': {'json': {'_method': 'DELETE'}} | true
          'endpoint': '_method?method=status&payment_method=card&a=_method' | false
          'headers': {'Access-Control-Request-Method': 'DELETE'} | false
          """)
  void aRequestThatMayChangeSomethingAsksForTheRightToChange(String args, boolean changes) {
    List<Access> asked = new ArrayList<>();
    Caller caller =
        new Caller("default", new Actor("test", "test"), 1, Map.of(), asked::add, type -> {});
    TriggerSpec spec = TriggerSpec.of("http.sensor", Json.parseInput("", quoted("{" + args + "}")));
    engine.result(engine.node().triggers().dryRun(caller, Json.tree(spec)));
    assertThat(asked).extracting(Access::changesCloud).containsExactly(changes);
  }
}
