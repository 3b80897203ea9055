package io.triggerd.triggers.aws.s3;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.ObjectStore;
import io.triggerd.api.OpenGate;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.testkit.TestEngine;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;

/** An engine with the S3 plug-in, whose default connection leads to a stand-in for S3. */
abstract class S3Fixture {
  final TestEngine engine;

  S3Fixture(String endpoint) {
    engine =
        TestEngine.builder()
            .plugin(new S3Plugin())
            .connection(
                "aws_default", "aws://key:secret@?region_name=us-east-1&endpoint_url=" + endpoint)
            .start();
  }

  @AfterEach
  void close() {
    engine.close();
  }

  /** JSON, written with single quotes. */
  static JsonNode json(String text) {
    return Json.parseInput("", text.replace('\'', '"'));
  }

  ObjectStore archive(String bucket) {
    return new S3Plugin().objectStores(engine.host()).get("s3").open(bucket, null, new OpenGate());
  }

  UUID register(String type, String args) {
    return engine.register(TriggerSpec.of(type, json(args)));
  }

  /** The outcome after so many more seconds, or else the state that is shown. */
  String after(long seconds, UUID id) {
    engine.advance(Duration.ofSeconds(seconds));
    return engine
        .event(id)
        .map(event -> event.outcome().name())
        .orElseGet(() -> engine.trigger(id).observed().state());
  }
}
