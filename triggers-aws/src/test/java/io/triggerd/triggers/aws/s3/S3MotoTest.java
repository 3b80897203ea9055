package io.triggerd.triggers.aws.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.micrometer.core.instrument.Counter;
import io.triggerd.api.Http;
import io.triggerd.api.ObjectStore;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs against moto, a stand-in for AWS that others wrote. See {@code .ci/moto}. */
@EnabledIfEnvironmentVariable(named = "MOTO_URL", matches = ".+")
class S3MotoTest extends S3Fixture {
  private static final String URL = System.getenv("MOTO_URL");
  private static final String AIRFLOW = "airflow.providers.amazon.aws.triggers.s3.";
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final String bucket = "b" + UUID.randomUUID();

  S3MotoTest() {
    super(URL);
  }

  @BeforeEach
  void createBucket() throws Exception {
    send("PUT", "", "");
  }

  @Test
  void airflowsKeyTriggerWaitsForEveryUrl() throws Exception {
    UUID id =
        register(
            AIRFLOW + "S3KeyTrigger",
            """
            {'bucket_name': null, 'bucket_key': ['s3://%1$s/día 1+#%%.csv', 'S3A://%1$s/b', 'https://%1$s.s3.us-east-1.amazonaws.com/c'],
             'wildcard_match': false, 'aws_conn_id': 'aws_default', 'hook_params': {}, 'poke_interval': 60.0,
             'should_check_fn': false, 'use_regex': false, 'region_name': null, 'verify': null,
             'botocore_config': null, 'metadata_keys': ['Size', 'Key']}
            """
                .formatted(bucket));
    put("día 1+#%.csv", "b.tmp", "c");
    assertThat(after(120, id)).isEqualTo("ABSENT");
    assertThat(engine.trigger(id).observed().note()).endsWith("/b");
    put("b");
    assertThat(engine.awaitEvent(id).payload()).isEqualTo(json("{'status': 'success'}"));
  }

  @Test
  void waitsInOneFolderFindTheirKeysThroughASharedList() throws Exception {
    List<String> keys = IntStream.range(10, 30).mapToObj(i -> "in/día +" + i).toList();
    String args = "{'bucket_name': '%s', 'bucket_key': '%s', 'poke_interval': 60}";
    List<UUID> ids =
        keys.stream().map(key -> register("s3.key", args.formatted(bucket, key))).toList();
    put("in/día +0", keys.get(0), "in/día +11/a", keys.get(19));
    double before = requests();
    engine.advance(Duration.ofSeconds(90));

    assertThat(ids.stream().filter(id -> engine.event(id).isPresent()))
        .containsExactly(ids.get(0), ids.get(19));
    assertThat(requests() - before).as("a list and two HEADs").isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'in/*é +?.csv', 'wildcard_match': true",
        "'in/.*é [+][0-9][.]csv$', 'use_regex': true"
      })
  void aPatternWaitsForAMatch(String args) throws Exception {
    put("in/é +1.csv.tmp", "out/é +1.csv");
    UUID id = inBucket("s3.key", "'bucket_key': " + args);
    assertThat(after(10, id)).isEqualTo("ABSENT");
    put("in/day/é +1.csv");
    assertThat(after(10, id)).isEqualTo("SUCCESS");
  }

  @Test
  void filesAreThoseThatAirflowsTriggerGivesAndComeAfterAPause() throws Exception {
    put("in/a.csv", "in/b.txt", "in/deeper/c.csv");
    UUID id =
        inBucket(
            "s3.key",
            "'bucket_key': 'in/*.csv', 'wildcard_match': true, 'should_check_fn': true, 'poke_interval': 60");
    engine.advance(Duration.ofSeconds(59));
    assertThat(engine.event(id)).isEmpty();
    assertThat(engine.awaitEvent(id).payload().toString())
        .isEqualTo(
            json("{'status': 'running', 'files': [{'Size': 4, 'Key': 'in/a.csv'}, {'Size': 4, 'Key': 'in/b.txt'}]}")
                .toString());
  }

  @Test
  void metadataComesFromTheObjectsHeaders() throws Exception {
    send("PUT", "/a", "data", "Content-Encoding", "gzip", "x-amz-meta-owner", "ada");
    String args = "'bucket_key': 'a', 'should_check_fn': true, 'metadata_keys': ";
    JsonNode some =
        engine
            .awaitEvent(
                inBucket("s3.key", args + "['Size', 'ContentEncoding', 'Metadata', 'Other']"))
            .payload();
    assertThat(some.at("/files/0").toString())
        .isEqualTo(
            json("{'Size': 4, 'ContentEncoding': 'gzip', 'Metadata': {'owner': 'ada'}, 'Other': null, 'Key': 'a'}")
                .toString());
    JsonNode all = engine.awaitEvent(inBucket("s3.key", args + "'*'")).payload().at("/files/0");
    assertThat(all.fieldNames()).toIterable().contains("Key", "ContentLength", "ETag");
    assertThat(all.path("LastModified").asText()).matches("\\d{4}-.*Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "s3.key | 'bucket_key': 'a'",
        "s3.key | 'bucket_key': 'a*', 'wildcard_match': true",
        "s3.keys_unchanged | 'prefix': ''"
      })
  void aMissingBucketIsAnError(String type, String args) {
    TriggerEvent event =
        engine.awaitEvent(register(type, "{'bucket_name': 'mistyped', " + args + "}"));
    assertThat(event.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(event.payload().path("message").asText()).contains("NoSuchBucket");
  }

  @Test
  void airflowsUnchangedTriggerWaitsForQuietAndEnoughObjects() throws Exception {
    put("in/a");
    UUID id =
        register(
            AIRFLOW + "S3KeysUnchangedTrigger",
            """
            {'bucket_name': '%s', 'prefix': 'in/', 'inactivity_period': 100, 'min_objects': 2,
             'previous_objects': ['in/a'], 'inactivity_seconds': 0, 'allow_delete': true, 'aws_conn_id': 'aws_default',
             'last_activity_time': '2020-01-01T00:00:00.123456', 'hook_params': {}, 'polling_period_seconds': 0,
             'region_name': null, 'verify': null, 'botocore_config': null}
            """
                .formatted(bucket));
    assertThat(after(120, id)).isEqualTo("TOO_FEW");
    put("in/b", "in/c");
    assertThat(after(90, id)).isEqualTo("SETTLING");
    send("DELETE", "/in/c", "");
    assertThat(after(90, id)).isEqualTo("SETTLING");
    put("out/a");
    assertThat(after(35, id)).isEqualTo("SUCCESS");
  }

  @Test
  void theArchivesFilesComeBackAsTheyWereWritten() throws Exception {
    byte[] content = new byte[1 << 20];
    new Random(1).nextBytes(content);
    String folder = "año 1/namespace=a/dt=2027-01-01/";
    put("año 1/namespace=a/dt=2027-01-02/other");
    ObjectStore archive = archive(bucket);

    archive.put(folder + "one.jsonl.gz", content);

    assertThat(archive.list(folder)).containsExactly(folder + "one.jsonl.gz");
    assertThat(archive.get(folder + "one.jsonl.gz")).isEqualTo(content);
    assertThatThrownBy(() -> archive("missing").list(folder))
        .hasMessageContaining("does not exist");
  }

  private UUID inBucket(String type, String args) {
    return register(type, "{'bucket_name': '" + bucket + "', " + args + "}");
  }

  private double requests() {
    return engine.meters().get("triggerd.cloud.calls").counters().stream()
        .mapToDouble(Counter::count)
        .sum();
  }

  private void put(String... keys) throws Exception {
    for (String key : keys) {
      send("PUT", "/" + Http.encode(key).replace("%2F", "/"), "data");
    }
  }

  private void send(String method, String path, String body, String... headers) throws Exception {
    var request =
        HttpRequest.newBuilder(URI.create(URL + "/" + bucket + path))
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .header(
                "Authorization",
                "AWS4-HMAC-SHA256 Credential=key/20270101/us-east-1/s3/aws4_request");
    if (headers.length > 0) {
      request.headers(headers);
    }
    assertThat(CLIENT.send(request.build(), HttpResponse.BodyHandlers.discarding()).statusCode())
        .isBetween(200, 204);
  }
}
