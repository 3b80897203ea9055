package io.triggerd.triggers.declared;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.anyRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.equalToJson;
import static com.github.tomakehurst.wiremock.client.WireMock.get;
import static com.github.tomakehurst.wiremock.client.WireMock.getRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.jsonResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.ok;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static com.github.tomakehurst.wiremock.client.WireMock.postRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.urlEqualTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.tomakehurst.wiremock.http.Fault;
import io.triggerd.api.Doctor;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The manual's example of an in-house service, and variations of it. */
class DeclaredTypeTest extends OnWireMock {
  private static final String FIND =
      """
        find:
          request: GET /v1/exports
          query: {since: "${earliest}"}
          items: ${reply.exports}
          id: ${item.id}
          where: ${item.key == request_id}
      """;

  DeclaredTypeTest() {
    connect("'password': 'secret'");
  }

  @Test
  void theManualsWaitGivesTheServicesResult() {
    install(example());
    export("e-17", "'status': 'RUNNING'");
    UUID id = await("e-17");
    assertThat(engine.trigger(id).observed().state()).isEqualTo("RUNNING");

    export("e-17", "'status': 'DONE', 'url': 'https://files/17'");
    TriggerEvent event = engine.awaitEvent(id);
    assertThat(event.outcome()).isEqualTo(Outcome.SUCCESS);
    assertThat(event.payload()).hasToString(json("{'url':'https://files/17'}"));
    SERVER.verify(
        2, getRequestedFor(anyUrl()).withHeader("Authorization", equalTo("Bearer secret")));
  }

  @Test
  void theManualsOperatorLaunchesAndACancelStopsItsJob() {
    install(example());
    SERVER.stubFor(post("/v1/exports").willReturn(okJson(json("{'id': 'e-1'}"))));
    SERVER.stubFor(post("/v1/exports/e-1/cancel").willReturn(ok("Stopping")));
    export("e-1", "'status': 'RUNNING'");
    UUID id = engine.register("shop.run_export", json("{'table': 'a \\\"b\\\"'}"));
    engine.cancel(id, null);
    export("e-1", "'status': 'CANCELLED'");

    assertThat(engine.awaitEvent(id).message())
        .endsWith("was asked to stop, and ended as CANCELLED");
    SERVER.verify(
        1,
        postRequestedFor(urlEqualTo("/v1/exports"))
            .withRequestBody(equalToJson(json("{'table': 'a \\\"b\\\"'}"))));
  }

  @Test
  void aFailureCarriesTheServicesReason() {
    install(example());
    export("e-17", "'status': 'FAILED', 'error': 'OOM'");
    TriggerEvent event = engine.awaitEvent(await("e-17"));
    assertThat(event.outcome()).isEqualTo(Outcome.FAILURE);
    assertThat(event.message()).isEqualTo("Export e-17 (connection 'shop') is FAILED: OOM");
  }

  @Test
  void aPayloadThatCannotBeMadeTurnsASuccessIntoAnErrorAndLeavesAFailure() {
    install(example().replace("payload:\n", "payload:\n  failure: ${item.code}\n"));
    export("done", "'status': 'DONE'");
    export("failed", "'status': 'FAILED', 'error': 'OOM'");

    TriggerEvent done = engine.awaitEvent(await("done"));
    assertThat(done.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(done.message())
        .endsWith(
            "is DONE. The payload cannot be made: ${item.url} has no value: a field is missing");
    TriggerEvent failed = engine.awaitEvent(await("failed"));
    assertThat(failed.outcome()).isEqualTo(Outcome.FAILURE);
    assertThat(failed.message()).contains("is FAILED: OOM. The payload cannot be made");
  }

  @Test
  void aLaunchWithABadHeaderIsRefused() {
    install(example().replace("Idempotency-Key", "Idempotency Key"));
    assertThatThrownBy(() -> engine.register("shop.run_export", json("{'table': 't'}")))
        .hasMessageEndingWith("headers: has a name that no header can have");
  }

  @Test
  void trueWithACapitalIsABooleanAndStillNamesAState() {
    install(
        example()
            .replace("true", "True")
            .replace("[DONE]", "[True]")
            .replace("{table:", "{zip: True, table:"));
    SERVER.stubFor(post("/v1/exports").willReturn(okJson(json("{'id': 'e-1'}"))));
    export("e-1", "'status': 'True', 'url': 'u'");
    UUID id = engine.register("shop.run_export", json("{'table': 't'}"));

    assertThat(engine.awaitEvent(id).outcome()).isEqualTo(Outcome.SUCCESS);
    assertThat(bodiesPostedTo("/v1/exports")).containsExactly(parse("{'zip': true, 'table': 't'}"));
  }

  @Test
  void aJobsNounHasACapitalOnlyAtTheStartOfASentence() {
    install(example());
    assertThat(engine.awaitEvent(await("gone")).message()).startsWith("Could not read export gone");

    install(example().replace("job: export", "job: eShop export"));
    export("e-17", "'status': 'FAILED'");
    assertThat(engine.awaitEvent(await("e-17")).message()).startsWith("eShop export e-17");
  }

  @Test
  void anUnknownStateOrAnUnexpectedReplyIsShownAndDecidesNothing() {
    install(example());
    export("new", "'status': 'PAUSED'");
    export("odd", "'phase': 'DONE'");
    UUID unknown = await("new");
    UUID unexpected = await("odd");
    pass(120);
    assertThat(engine.trigger(unknown).observed().note()).contains("does not know this state");
    assertThat(engine.trigger(unexpected).observed().problem().message())
        .endsWith("${item.status} has no value: a field is missing");
    assertThat(engine.event(unexpected)).isEmpty();
  }

  @Test
  void waitsShareTheListAndAnEndedJobIsReadInFull() {
    install(example());
    SERVER.stubFor(
        get("/v1/exports?active=true").willReturn(okJson(page(0, 50, ", 'next': 'p 2'"))));
    SERVER.stubFor(get("/v1/exports?active=true&page=p%202").willReturn(okJson(page(50, 99, ""))));
    export("e99", "'status': 'DONE', 'url': 'u'");
    List<UUID> ids =
        engine.registerAll(
            IntStream.range(0, 100)
                .mapToObj(
                    i -> TriggerSpec.of("shop.export", Json.object().put("export_id", "e" + i)))
                .toList());
    assertThat(engine.event(ids.get(99))).isPresent();

    SERVER.resetRequests();
    pass(30);
    SERVER.verify(6, anyRequestedFor(anyUrl()));
  }

  @Test
  void launchesCanHaveALimitOfTheirOwn() {
    install(example() + "quota: {per_minute: 6000, change: {per_minute: 1, burst: 1}}\n");
    SERVER.stubFor(post("/v1/exports").willReturn(okJson(json("{'id': 'e-1'}"))));
    export("e-1", "'status': 'RUNNING'");
    IntStream.range(0, 5).forEach(i -> engine.register("shop.run_export", json("{'table': 't'}")));
    pass(90);
    assertThat(launchKeys()).hasSize(2);
    assertThat(SERVER.findAll(getRequestedFor(anyUrl()))).hasSizeGreaterThan(8);
  }

  @Test
  void anArgCannotLeaveItsPlaceInThePath() {
    install(example());
    await("a/b?c#d e");
    SERVER.verify(getRequestedFor(urlEqualTo("/v1/exports/a%2Fb%3Fc%23d%20e")));
    for (String climbing : List.of("..", ".", "a/../../admin", "")) {
      assertThatThrownBy(() -> await(climbing)).isInstanceOf(InvalidInputException.class);
    }
  }

  @Test
  void aRepeatableLaunchIsSentAgainWithTheSameKey() {
    install(example());
    loseRepliesToLaunches();
    engine.register("shop.run_export", json("{'table': 't'}"));
    pass(10);
    assertThat(launchKeys()).hasSizeGreaterThan(1).containsOnly(launchKeys().get(0));
  }

  @Test
  void anyOtherLaunchIsFoundAndNeverSentAgain() {
    install(example().replace("  repeatable: true\n", FIND));
    loseRepliesToLaunches();
    UUID id = engine.register("shop.run_export", json("{'table': 't'}"));
    String found = "{'exports': [{'id': 'theirs'}, {'id': 'ours', 'key': '%s'}]}";
    SERVER.stubFor(get(anyUrl()).willReturn(okJson(json(found.formatted(launchKeys().get(0))))));
    export("ours", "'status': 'DONE', 'url': 'u'");

    assertThat(engine.awaitEvent(id).message()).startsWith("Export ours");
    assertThat(launchKeys()).hasSize(1);
  }

  @Test
  void aLostLaunchThatCannotBeSoughtIsAnError() {
    install(example().replace("  repeatable: true\n", ""));
    loseRepliesToLaunches();
    TriggerEvent event =
        engine.awaitEvent(engine.register("shop.run_export", json("{'table': 't'}")));
    assertThat(event.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(event.message()).contains("may have been sent", "no way to search");
    assertThat(launchKeys()).hasSize(1);
  }

  @Test
  void aBusyServiceIsAskedAgain() {
    install(example().replace("  repeatable: true\n", "  busy: too many\n"));
    SERVER.stubFor(post(anyUrl()).willReturn(jsonResponse(json("{'error': 'too many'}"), 409)));
    UUID id = engine.register("shop.run_export", json("{'table': 't'}"));
    pass(100);
    assertThat(engine.trigger(id).observed().note()).isEqualTo("HTTP 409: too many");
    assertThat(launchKeys()).hasSizeGreaterThan(3);
  }

  @Test
  void aStoredWaitFollowsTheDefinitionThatItWasRegisteredWith() {
    install(example());
    export("e-17", "'status': 'RUNNING'");
    UUID before = await("e-17");
    install(
        example()
            .replace("wait: [QUEUED, RUNNING]", "wait: [DONE]")
            .replace("success: [DONE]", "success: [RUNNING]")
            .replace("${item.url}", "none"));
    assertThat(engine.event(await("e-17"))).isPresent();
    pass(60);
    assertThat(engine.event(before)).isEmpty();

    install(List.of());
    assertThat(engine.trigger(before).observed().problem().message()).contains("not installed");
    export("e-17", "'status': 'DONE', 'url': 'u'");
    install(example());
    assertThat(engine.awaitEvent(before).outcome()).isEqualTo(Outcome.SUCCESS);
  }

  @Test
  void anOauthTokenIsFetchedOnceAndReplacedWhenItIsRefused() {
    connect("'login': 'client', 'password': 'secret'");
    install(example().replace("login: bearer", "login: oauth, token_path: /token, scope: a b"));
    issueToken("first");
    export("e-17", "'status': 'RUNNING'");
    UUID id = await("e-17");
    pass(60);
    SERVER.verify(
        1,
        postRequestedFor(urlEqualTo("/token"))
            .withHeader("Authorization", equalTo("Basic Y2xpZW50OnNlY3JldA=="))
            .withRequestBody(equalTo("grant_type=client_credentials&scope=a%20b")));

    issueToken("second");
    export("e-17", "'status': 'DONE', 'url': 'u'");
    SERVER.stubFor(
        get(anyUrl())
            .withHeader("Authorization", equalTo("Bearer first"))
            .willReturn(aResponse().withStatus(401)));
    assertThat(engine.awaitEvent(id).outcome()).isEqualTo(Outcome.SUCCESS);
  }

  @Test
  void theDoctorTriesTheLogin() {
    connect("'login': 'client', 'password': 'wrong'");
    install(example().replace("login: bearer", "login: oauth, token_path: /token"));
    SERVER.stubFor(
        post("/token").willReturn(jsonResponse(json("{'error': 'invalid_client'}"), 401)));

    assertThat(engine.examine(new Doctor.Question("shop", List.of(), null, null)))
        .extracting(finding -> finding.ok() + " " + finding.detail())
        .containsExactly(
            "true requests go to " + address(),
            "false Connection 'shop' got no access token: HTTP 401 invalid_client");
  }

  @Test
  void aConnectionWithALoginUsesBasicByDefault() {
    connect("'login': 'client', 'password': 'secret', 'extra': {'X-Team': 'etl'}");
    install(example().replace(", login: bearer", ""));
    await("e-17");
    SERVER.verify(
        getRequestedFor(anyUrl())
            .withHeader("Authorization", equalTo("Basic Y2xpZW50OnNlY3JldA=="))
            .withHeader("X-Team", equalTo("etl")));
  }

  @Test
  void anArgThatOnlyAirflowSupportsIsRefusedWithItsReason() {
    install(
        example()
            .replace(
                "args:\n  export_id",
                "args:\n  logs: {unsupported: no log is relayed}\n  export_id"));
    engine.register("shop.export", json("{'export_id': 'e', 'logs': false}"));
    assertThatThrownBy(
            () -> engine.register("shop.export", json("{'export_id': 'e', 'logs': true}")))
        .hasMessage("args.logs: is not supported: no log is relayed");
  }

  private void connect(String fields) {
    setup.connection(
        "shop", json("{'conn_type': 'http', 'host': '" + address() + "', " + fields + "}"));
  }

  private UUID await(String export) {
    return engine.register(TriggerSpec.of("shop.export", Json.object().put("export_id", export)));
  }

  private static void export(String id, String fields) {
    SERVER.stubFor(
        get("/v1/exports/" + id).willReturn(okJson(json("{'id': '" + id + "', " + fields + "}"))));
  }

  private static String page(int from, int to, String more) {
    List<String> exports =
        IntStream.range(from, to)
            .mapToObj("{'id': 'e%d', 'status': 'RUNNING'}"::formatted)
            .toList();
    return json("{'exports': " + exports + more + "}");
  }

  private static void issueToken(String token) {
    SERVER.stubFor(post("/token").willReturn(okJson(json("{'access_token': '" + token + "'}"))));
  }

  private static void loseRepliesToLaunches() {
    SERVER.stubFor(post("/v1/exports").willReturn(aResponse().withFault(Fault.EMPTY_RESPONSE)));
  }

  private static List<String> launchKeys() {
    return SERVER.findAll(postRequestedFor(urlEqualTo("/v1/exports"))).stream()
        .map(request -> request.getHeader("Idempotency-Key"))
        .toList();
  }
}
