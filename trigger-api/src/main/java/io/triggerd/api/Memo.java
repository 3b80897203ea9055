package io.triggerd.api;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.serialization.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The few values that a trigger stores for later, such as the id of the job it launched. Immutable.
 */
public record Memo(@JsonValue Map<String, JsonNode> values) {
  public static final Memo EMPTY = new Memo(Map.of());

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Memo {
    values = Map.copyOf(values);
  }

  /** A memo of one value, which may be anything that JSON can hold. */
  public static Memo of(String key, Object value) {
    // The round trip makes a value equal to what a restart reads back.
    return new Memo(Map.of(key, Json.read(Json.bytes(value), JsonNode.class)));
  }

  public boolean has(String key) {
    return values.containsKey(key);
  }

  public <T> Optional<T> find(String key, Class<T> type) {
    return Optional.ofNullable(values.get(key)).map(value -> Json.convert(value, type));
  }

  /** Text that an earlier step is known to have remembered. */
  public String text(String key) {
    return find(key, String.class)
        .orElseThrow(() -> new IllegalStateException("No memo of " + key));
  }

  /** This memo with the values of {@code newer} on top. */
  public Memo plus(Memo newer) {
    if (newer.values.isEmpty()) {
      return this;
    }
    Map<String, JsonNode> merged = new HashMap<>(values);
    merged.putAll(newer.values);
    return new Memo(merged);
  }
}
