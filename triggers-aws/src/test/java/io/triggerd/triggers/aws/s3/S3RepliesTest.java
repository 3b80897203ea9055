package io.triggerd.triggers.aws.s3;

import static com.github.tomakehurst.wiremock.client.WireMock.any;
import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.client.WireMock.containing;
import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.get;
import static com.github.tomakehurst.wiremock.client.WireMock.getRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.head;
import static com.github.tomakehurst.wiremock.client.WireMock.ok;
import static com.github.tomakehurst.wiremock.client.WireMock.put;
import static com.github.tomakehurst.wiremock.client.WireMock.putRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.status;
import static com.github.tomakehurst.wiremock.client.WireMock.urlEqualTo;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import io.triggerd.api.CloudException;
import io.triggerd.api.Http;
import io.triggerd.api.ObjectStore;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.testkit.TestEngine;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What moto cannot show: denials, regions, long lists and garbled replies. The SDK parses each
 * reply.
 */
class S3RepliesTest extends S3Fixture {
  private static final WireMockServer SERVER = started();
  private static final String KEY = "{'bucket_key': 's3://lake/a', 'poke_interval': 60}";
  private static final String QUIET =
      "{'bucket_name': 'lake', 'prefix': '', 'inactivity_period': 100%s}";

  S3RepliesTest() {
    super("http://localhost:" + SERVER.port());
    SERVER.resetAll();
  }

  @AfterAll
  static void stop() {
    SERVER.stop();
  }

  @Test
  void aMissingKeyCostsOneHeadAPollUntilItsBucketIsCheckedAgain() {
    answer(404, page());
    UUID id = register("s3.key", KEY);
    assertThat(after(180, id)).isEqualTo("ABSENT");
    SERVER.verify(1, getRequestedFor(anyUrl()));

    answer(404, error(404, "NoSuchBucket", "The specified bucket does not exist"));
    assertThat(engine.awaitEvent(id).outcome()).isEqualTo(Outcome.ERROR);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/a", "a//b/", "../other/a", "a/./b"})
  void aKeyIsSentAsItIsWrittenWithTheBucketInThePath(String key) {
    List<String> paths = new CopyOnWriteArrayList<>();
    try (TestEngine spied =
        TestEngine.builder()
            .plugin(new S3Plugin())
            .connection(
                "aws_default",
                "aws://key:secret@?region_name=us-east-1&endpoint_url=http://localhost:1")
            .http(
                network ->
                    request -> {
                      paths.add(request.uri().toString());
                      return completedFuture(new Http.Reply(200, Map.of(), new byte[0]));
                    })
            .start()) {
      spied.awaitEvent(
          spied.register(
              TriggerSpec.of(
                  "s3.key", json("{'bucket_name': 'lake', 'bucket_key': '" + key + "'}"))));
    }
    assertThat(paths).containsExactly("http://localhost:1/lake/" + key);
  }

  @ParameterizedTest
  @CsvSource({
    "403, 403, AccessDenied, Access Denied, s3:ListBucket on the bucket",
    "403, 403, AccessDenied, User: arn:aws:iam::1:user/u is not authorized to perform: s3:ListBucket with an explicit deny in a resource-based policy, Change the resource-based policy",
    "403, 403, InvalidAccessKeyId, No such key id, access key is active",
    "400, 400, ExpiredToken, The provided token has expired., Replace the expired",
    "301, 301, PermanentRedirect, Use the specified endpoint, Set region_name"
  })
  void aRefusedHeadIsExplainedByAList(int head, int list, String code, String message, String fix) {
    answer(head, error(list, code, message));
    UUID id = register("s3.key", KEY);
    assertThat(engine.trigger(id).observed().problem().fix()).contains(fix);
    assertThat(engine.awaitEvent(id).outcome()).isEqualTo(Outcome.ERROR);
  }

  @Test
  void a403IsAMissingKeyOnlyWhileTheKeyIsNotListed() {
    answer(403, page("a.tmp"));
    UUID id = register("s3.key", KEY);
    assertThat(after(10, id)).isEqualTo("ABSENT");
    assertThat(engine.trigger(id).observed().problem()).isNull();
    answer(403, page("a"));
    engine.advance(Duration.ofSeconds(70));
    assertThat(engine.trigger(id).observed().problem().fix())
        .isEqualTo("Allow s3:GetObject on the key.");
  }

  @Test
  void aHeadThatIsToldToSlowDownIsAThrottle() {
    answer(503, page());
    assertThat(engine.trigger(register("s3.key", KEY)).observed().problem().kind())
        .isEqualTo("throttled");
  }

  @ParameterizedTest
  @ValueSource(ints = {301, 307, 400})
  void aBucketInAnotherRegionIsFollowedOnce(int status) {
    SERVER.stubFor(
        any(anyUrl()).willReturn(status(status).withHeader("x-amz-bucket-region", "eu-west-1")));
    SERVER.stubFor(
        head(urlEqualTo("/lake/a"))
            .withHeader("Authorization", containing("/eu-west-1/s3/"))
            .willReturn(
                ok().withHeader("Content-Length", "5000000000")
                    .withHeader("Content-Encoding", "gzip")));
    assertThat(after(0, register("s3.key", KEY))).isEqualTo("SUCCESS");
    assertThat(after(5, register("s3.key", KEY))).isEqualTo("SUCCESS");
    assertThat(SERVER.getAllServeEvents()).hasSize(3);
  }

  @Test
  void aMatchIsFoundOnALaterPage() {
    SERVER.stubFor(get(anyUrl()).willReturn(page("next", Stream.of("a.tmp"))));
    SERVER.stubFor(
        get(anyUrl())
            .withQueryParam("continuation-token", equalTo("next"))
            .willReturn(page("more", Stream.of("b.csv"))));
    assertThat(
            after(
                0, register("s3.key", "{'bucket_key': 's3://lake/?.csv', 'wildcard_match': true}")))
        .isEqualTo("SUCCESS");
    SERVER.verify(2, getRequestedFor(anyUrl()));
  }

  @Test
  void tooManyFilesAreMarkedAsCutAndTheRestIsNotRead() {
    answer(
        200,
        page("endless", IntStream.range(0, 1000).mapToObj(i -> "a".repeat(1020) + (1000 + i))));
    TriggerEvent event =
        engine.awaitEvent(
            register(
                "s3.key",
                "{'bucket_key': ['s3://lake/a', 's3://lake/b'], 'should_check_fn': true}"));
    assertThat(event.payload().path("truncated").asBoolean()).isTrue();
    assertThat(event.message()).contains("only the files that fit");
  }

  @Test
  void theQuietTimeSurvivesARestartAndAChangeWhileDownStartsItAgain() {
    answer(200, page("a", "b"));
    UUID id = register("s3.keys_unchanged", QUIET.formatted(""));
    engine.advance(Duration.ofSeconds(60));
    answer(200, page("a", "c"));
    engine.restartAfter(Duration.ofHours(1));
    assertThat(after(60, id)).isEqualTo("SETTLING");
    engine.restart();
    assertThat(after(30, id)).isEqualTo("SETTLING");
    assertThat(after(35, id)).isEqualTo("SUCCESS");
    assertThat(engine.event(id).orElseThrow().payload().path("message").asText())
        .isEqualTo(
            "SUCCESS: Sensor found 2 objects at lake/. Waited at least 100 seconds, with no new objects uploaded.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      'b', 'a'      | 2020-01-01T00:00:00Z | SUCCESS
      'b', 'a'      | 2020-01-01T00:00:00  | SETTLING
      'a'           | 2020-01-01T00:00:00Z | SETTLING
      'a', 'x'      | 2020-01-01T00:00:00Z | FAILURE
      'a', 'b', 'c' | 2020-01-01T00:00:00Z | FAILURE
      """)
  void whatTheCallerSawCounts(String previous, String time, String expected) {
    answer(200, page("a", "b"));
    String more =
        ", 'allow_delete': false, 'previous_objects': [%s], 'last_activity_time': '%s'"
            .formatted(previous, time);
    assertThat(after(0, register("s3.keys_unchanged", QUIET.formatted(more)))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "<html>Hello</html>",
        "<ListBucketResult><IsTruncated>true</IsTruncated></ListBucketResult>"
      })
  void aGarbledListIsNoDeletion(String body) {
    answer(200, ok(body));
    UUID id =
        register(
            "s3.keys_unchanged",
            QUIET.formatted(", 'allow_delete': false, 'previous_objects': ['a']"));
    assertThat(engine.trigger(id).observed().problem().kind()).isEqualTo("transient");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      'bucket_key': 'a' | unless bucket_name is given
      'bucket_key': [] | 1 to 1000 entries
      'bucket_key': 's3://user@host/a' | must be a URL
      'bucket_key': 's3://lake/a?b' | cuts a URL
      'bucket_key': 's3://lake/a', 'bucket_name': 'lake' | leave out bucket_name
      'bucket_key': 'a', 'bucket_name': 'fast--use1-az4--x-s3' | general purpose
      'bucket_key': ['s3://lake/a', 's3://lake/$('], 'use_regex': true | bucket_key[1]: the pattern
      'bucket_key': 's3://lake/a', 'use_regex': true, 'should_check_fn': true | cannot be used with use_regex
      'bucket_key': 's3://lake/a', 'hook_params': {'hook_params': {'role': 'r'}} | leave it empty
      """)
  void badArgsAreRefused(String args, String message) {
    assertThatThrownBy(() -> register("s3.key", "{" + args + "}")).hasMessageContaining(message);
  }

  @Test
  void aFileIsArchivedOnlyIfS3SaysThatItHasIt() {
    ObjectStore archive = archive("lake");
    byte[] content = {1, 2, 3};

    SERVER.stubFor(put(anyUrl()).willReturn(error(403, "AccessDenied", "Access Denied")));
    assertThatThrownBy(() -> archive.put("a", content)).hasMessageContaining("s3:PutObject");
    SERVER.stubFor(put(anyUrl()).willReturn(ok()));
    assertThatThrownBy(() -> archive.put("a", content)).hasCauseInstanceOf(CloudException.class);
    SERVER.stubFor(put(anyUrl()).willReturn(ok().withHeader("ETag", "\"1\"")));
    archive.put("a", content);

    SERVER.verify(3, putRequestedFor(urlEqualTo("/lake/a")));
    assertThatThrownBy(() -> archive("a b")).hasMessageContaining("'a b' is not the name");
  }

  private static void answer(int headStatus, ResponseDefinitionBuilder list) {
    SERVER.stubFor(head(anyUrl()).willReturn(status(headStatus)));
    SERVER.stubFor(get(anyUrl()).willReturn(list));
  }

  private static ResponseDefinitionBuilder page(String... keys) {
    return page("", Stream.of(keys));
  }

  private static ResponseDefinitionBuilder page(String next, Stream<String> keys) {
    return ok(
        "<ListBucketResult><IsTruncated>%s</IsTruncated><NextContinuationToken>%s</NextContinuationToken>%s</ListBucketResult>"
            .formatted(
                !next.isEmpty(),
                next,
                keys.map(key -> "<Contents><Key>" + key + "</Key><Size>1</Size></Contents>")
                    .collect(Collectors.joining())));
  }

  private static ResponseDefinitionBuilder error(int status, String code, String message) {
    return status(status)
        .withBody("<Error><Code>%s</Code><Message>%s</Message></Error>".formatted(code, message));
  }

  private static WireMockServer started() {
    WireMockServer server = new WireMockServer(options().bindAddress("127.0.0.1").dynamicPort());
    server.start();
    return server;
  }
}
