package io.triggerd.google;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.triggerd.api.CloudException;
import io.triggerd.serialization.Json;
import java.io.IOException;

/** Google's JSON dialect: records bind by their camelCase names, and new fields are skipped. */
public final class GoogleJson {

  private static final ObjectMapper MAPPER =
      Json.MAPPER
          .copy()
          .setPropertyNamingStrategy(PropertyNamingStrategies.LOWER_CAMEL_CASE)
          .addMixIn(Object.class, SkipUnknown.class);

  /** Without this, Jackson copies each unknown field of a record to a buffer before it drops it. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  private interface SkipUnknown {}

  private GoogleJson() {}

  /** Binds a reply. One that does not fit, or that the record's constructor refuses, is garbled. */
  public static <T> T read(byte[] reply, Class<T> type) {
    try {
      T value = MAPPER.readValue(reply, type);
      if (value == null || (value instanceof JsonNode json && !json.isObject())) {
        throw garbled();
      }
      return value;
    } catch (IOException e) {
      throw garbled();
    }
  }

  /** Binds part of a reply. */
  public static <T> T convert(JsonNode reply, Class<T> type) {
    return read(Json.bytes(reply), type);
  }

  /** What to throw for a reply that lacks what it must have. */
  public static CloudException garbled() {
    return new CloudException(CloudException.Kind.TRANSIENT, "Google's reply was garbled");
  }
}
