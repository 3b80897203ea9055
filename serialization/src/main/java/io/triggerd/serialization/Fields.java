package io.triggerd.serialization;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A caller's JSON object, read field by field with refusals that name the field. */
public final class Fields {
  private final JsonNode object;

  private Fields(JsonNode object) {
    this.object = object;
  }

  /** Refuses anything but an object whose fields are all {@code known}. */
  public static Fields of(JsonNode object, Set<String> known) {
    if (!object.isObject()) {
      throw new InvalidInputException("", "must be a JSON object");
    }
    object
        .fieldNames()
        .forEachRemaining(
            name -> {
              if (!known.contains(name)) {
                throw new InvalidInputException(
                    Text.field(name), "is not a known field; " + Text.suggest(name, known));
              }
            });
    return new Fields(object);
  }

  /** The field's value, or null if it is absent or JSON's null. */
  public @Nullable JsonNode value(String name) {
    return object.hasNonNull(name) ? object.get(name) : null;
  }

  public JsonNode required(String name) {
    JsonNode value = value(name);
    if (value == null) {
      throw new InvalidInputException(name, "is required");
    }
    return value;
  }

  public @Nullable String text(String name) {
    JsonNode value = value(name);
    if (value != null && !value.isTextual()) {
      throw new InvalidInputException(name, "must be text; put it in quotes");
    }
    return value == null ? null : value.textValue();
  }

  public @Nullable Boolean flag(String name) {
    JsonNode value = value(name);
    if (value != null && !value.isBoolean()) {
      throw new InvalidInputException(name, "must be true or false");
    }
    return value == null ? null : value.booleanValue();
  }

  /** Empty if absent. */
  public List<String> textList(String name) {
    JsonNode value = value(name);
    if (value == null) {
      return List.of();
    }
    if (!value.isArray() || !value.valueStream().allMatch(JsonNode::isTextual)) {
      throw new InvalidInputException(name, "must be a list of text");
    }
    return value.valueStream().map(JsonNode::textValue).toList();
  }

  /** An object of scalars, as text and sorted by name. Empty if absent. */
  public Map<String, String> textMap(String name) {
    JsonNode value = value(name);
    if (value == null) {
      return Map.of();
    }
    if (!value.isObject() || value.valueStream().anyMatch(v -> v.isContainerNode() || v.isNull())) {
      throw new InvalidInputException(name, "must be an object whose values are text");
    }
    Map<String, String> entries = new TreeMap<>();
    value.forEachEntry((key, entry) -> entries.put(key, entry.asText()));
    return Collections.unmodifiableMap(entries);
  }
}
