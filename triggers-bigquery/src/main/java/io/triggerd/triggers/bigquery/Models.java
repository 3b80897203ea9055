package io.triggerd.triggers.bigquery;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.api.client.json.GenericJson;
import com.google.api.client.util.ClassInfo;
import com.google.api.client.util.Types;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Checks a caller's request body against Google's generated model of the API, which stands in for
 * the protos that BigQuery's REST API lacks in Java. A refusal never quotes a value.
 */
final class Models {
  private static final Pattern WORD_BREAK = Pattern.compile("_([a-z0-9])");

  private Models() {}

  /** A copy of {@code body}, given in camelCase or snake_case, in camelCase and without nulls. */
  static ObjectNode check(String field, JsonNode body, Class<? extends GenericJson> model) {
    return InvalidInputException.under(field, () -> object(body, model));
  }

  private static ObjectNode object(JsonNode given, Class<?> model) {
    require(given.isObject(), "an object");
    ClassInfo fields = ClassInfo.of(model);
    ObjectNode checked = Json.object();
    given.forEachEntry(
        (key, value) -> {
          String name =
              fields.getField(key) != null
                  ? key
                  : WORD_BREAK.matcher(key).replaceAll(m -> m.group(1).toUpperCase(Locale.ROOT));
          if (fields.getField(name) == null) {
            throw new InvalidInputException(
                Text.field(key),
                "is not a field of "
                    + model.getSimpleName()
                    + "; "
                    + Text.suggest(name, fields.getNames()));
          }
          if (checked.has(name)) {
            throw new InvalidInputException(key, "is given in both camelCase and snake_case");
          }
          if (!value.isNull()) {
            checked.set(name, under(key, value, fields.getField(name).getGenericType()));
          }
        });
    return checked;
  }

  private static JsonNode under(String key, JsonNode given, Type type) {
    return InvalidInputException.under(Text.field(key), () -> value(given, type));
  }

  private static JsonNode value(JsonNode given, Type type) {
    if (type instanceof ParameterizedType container) {
      return container.getRawType().equals(List.class)
          ? list(given, Types.getIterableParameter(type))
          : map(given, Types.getMapValueParameter(type));
    }
    Class<?> kind = (Class<?>) type;
    if (GenericJson.class.isAssignableFrom(kind)) {
      return object(given, kind);
    }
    return kind == Object.class ? given : scalar(given, kind);
  }

  private static JsonNode list(JsonNode given, Type item) {
    require(given.isArray(), "a list");
    ArrayNode list = Json.array();
    given.forEach(value -> list.add(under("[" + list.size() + "]", value, item)));
    return list;
  }

  /** A map's keys are the caller's own, so they keep their spelling. */
  private static JsonNode map(JsonNode given, Type item) {
    require(given.isObject(), "an object");
    ObjectNode map = Json.object();
    given.forEachEntry(
        (key, value) -> {
          if (!value.isNull()) {
            map.set(key, under(key, value, item));
          }
        });
    return map;
  }

  private static JsonNode scalar(JsonNode given, Class<?> kind) {
    String text = given.asText();
    if (kind == Boolean.class) {
      require(text.equals("true") || text.equals("false"), "true or false");
      return BooleanNode.valueOf(text.equals("true"));
    }
    if (kind == Integer.class || kind == Long.class || kind == BigInteger.class) {
      require(text.matches("-?\\d{1,20}"), "a whole number");
      // The API takes digits as text at any width, and wants 64 bits that way.
      return kind == Integer.class ? given : TextNode.valueOf(text);
    }
    if (Number.class.isAssignableFrom(kind)) {
      require(given.isNumber(), "a number");
      return given;
    }
    require(given.isValueNode() && !given.isNull(), "text");
    return TextNode.valueOf(text);
  }

  private static void require(boolean holds, String expected) {
    if (!holds) {
      throw new InvalidInputException("", "must be " + expected);
    }
  }
}
