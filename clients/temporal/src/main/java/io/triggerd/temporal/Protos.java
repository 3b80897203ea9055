package io.triggerd.temporal;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.Timestamp;
import io.temporal.api.common.v1.Payload;
import io.temporal.api.common.v1.Payloads;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import java.time.Duration;
import java.time.Instant;

/** Converts Temporal's values. Payloads are plain JSON, which every SDK reads and writes. */
final class Protos {
  private static final String ENCODING = "encoding";
  private static final String JSON = "json/plain";

  private Protos() {}

  static Payloads payloads(Object value) {
    return Payloads.newBuilder()
        .addPayloads(
            Payload.newBuilder()
                .putMetadata(ENCODING, ByteString.copyFromUtf8(JSON))
                .setData(ByteString.copyFrom(Json.bytes(value))))
        .build();
  }

  /** The only value of {@code payloads}. */
  static JsonNode json(String field, Payloads payloads) {
    if (payloads.getPayloadsCount() != 1) {
      throw new InvalidInputException(
          field, "must be the only argument, but there are " + payloads.getPayloadsCount());
    }
    Payload payload = payloads.getPayloads(0);
    String encoding = payload.getMetadataOrDefault(ENCODING, ByteString.EMPTY).toStringUtf8();
    if (!encoding.equals(JSON)) {
      throw new InvalidInputException(
          field,
          "must be a JSON object that no payload codec has encoded, but its encoding is "
              + Text.quote(encoding));
    }
    return Json.parseInput(field, payload.getData().toByteArray());
  }

  static Instant instant(Timestamp time) {
    return Instant.ofEpochSecond(time.getSeconds(), time.getNanos());
  }

  static Duration duration(com.google.protobuf.Duration duration) {
    return Duration.ofSeconds(duration.getSeconds(), duration.getNanos());
  }
}
