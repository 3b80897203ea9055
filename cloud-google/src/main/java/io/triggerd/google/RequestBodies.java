package io.triggerd.google;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.util.JsonFormat;
import io.triggerd.serialization.Fields;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks a caller's request body against the vendor's schema. A refusal never quotes a value. */
public final class RequestBodies {

  private static final String DURATION = "google.protobuf.Duration";

  private RequestBodies() {}

  /**
   * A copy of {@code body}, which may be in camelCase or snake_case, as the REST API takes it:
   * camelCase names, enums by name and no nulls.
   *
   * @param field the arg that holds it; a refusal names the path below it
   */
  public static ObjectNode check(String field, JsonNode body, Descriptor type) {
    return InvalidInputException.under(field, () -> message(body, type));
  }

  private static ObjectNode message(JsonNode given, Descriptor type) {
    require(given.isObject(), "an object");
    ObjectNode checked = Json.object();
    Map<Object, String> taken = new HashMap<>();
    for (Map.Entry<String, JsonNode> entry : given.properties()) {
      String name = entry.getKey();
      FieldDescriptor field = find(type, name);
      if (!entry.getValue().isNull()) {
        OneofDescriptor choice = field.getRealContainingOneof();
        String rival = taken.put(choice == null ? field : choice, name);
        if (rival != null) {
          throw new InvalidInputException(name, "cannot be given together with " + rival);
        }
        checked.set(
            field.getJsonName(),
            InvalidInputException.under(name, () -> value(entry.getValue(), field)));
      }
    }
    return checked;
  }

  private static FieldDescriptor find(Descriptor type, String name) {
    for (FieldDescriptor field : type.getFields()) {
      // Python spells some names with a trailing underscore, as in type_.
      if (name.equals(field.getJsonName())
          || name.equals(field.getName())
          || name.equals(field.getName() + "_")) {
        return field;
      }
    }
    List<String> known =
        type.getFields().stream()
            .map(name.contains("_") ? FieldDescriptor::getName : FieldDescriptor::getJsonName)
            .toList();
    throw new InvalidInputException(
        Text.field(name), "is not a field of " + type.getName() + "; " + Text.suggest(name, known));
  }

  private static JsonNode value(JsonNode given, FieldDescriptor field) {
    if (field.isMapField()) {
      require(given.isObject(), "an object");
      ObjectNode map = Json.object();
      given.forEachEntry(
          (key, entry) -> {
            if (!entry.isNull()) {
              map.set(
                  key,
                  InvalidInputException.under(
                      Text.field(key), () -> single(entry, ProtoDicts.mapValue(field))));
            }
          });
      return map;
    }
    if (field.isRepeated()) {
      require(given.isArray(), "a list");
      ArrayNode list = Json.array();
      given.forEach(
          item ->
              list.add(
                  InvalidInputException.under("[" + list.size() + "]", () -> single(item, field))));
      return list;
    }
    return single(given, field);
  }

  private static JsonNode single(JsonNode given, FieldDescriptor field) {
    return switch (field.getJavaType()) {
      case MESSAGE ->
          ProtoDicts.isWellKnown(field.getMessageType())
              ? wellKnown(given, field)
              : message(given, field.getMessageType());
      case ENUM -> constant(given, field);
      case STRING -> {
        require(given.isValueNode() && !given.isNull(), "text");
        yield TextNode.valueOf(given.asText());
      }
      case BOOLEAN -> BooleanNode.valueOf(parsed(given, field, "true or false").asBoolean());
      case INT -> IntNode.valueOf(parsed(given, field, "a whole number").asInt());
      case LONG -> parsed(given, field, "a whole number");
      case FLOAT, DOUBLE -> parsed(given, field, "a number");
      case BYTE_STRING -> parsed(given, field, "base64");
    };
  }

  private static JsonNode wellKnown(JsonNode given, FieldDescriptor field) {
    Descriptor type = field.getMessageType();
    boolean duration = type.getFullName().equals(DURATION);
    if (given.isObject() && (duration || type.getName().equals("Timestamp"))) {
      // Python's form, as in {"seconds": 600}.
      Fields parts = Fields.of(given, Set.of("seconds", "nanos"));
      long seconds = count(parts, "seconds", 11);
      long nanos = count(parts, "nanos", 9);
      return TextNode.valueOf(
          duration
              ? BigDecimal.valueOf(nanos, 9)
                      .add(BigDecimal.valueOf(seconds))
                      .stripTrailingZeros()
                      .toPlainString()
                  + "s"
              : Instant.ofEpochSecond(seconds, nanos).toString());
    }
    return parsed(
        given,
        field,
        duration ? "seconds followed by s, such as 600s" : "a " + type.getName() + " in JSON");
  }

  private static long count(Fields parts, String name, int digits) {
    JsonNode value = parts.value(name);
    String text = value == null ? "0" : value.asText();
    if (!text.matches("\\d{1," + digits + "}")) {
      throw new InvalidInputException(
          name, "must be a whole number of at most " + digits + " digits");
    }
    return Long.parseLong(text);
  }

  private static JsonNode constant(JsonNode given, FieldDescriptor field) {
    EnumValueDescriptor known =
        given.isInt()
            ? field.getEnumType().findValueByNumber(given.intValue())
            : field.getEnumType().findValueByName(given.asText());
    if (known == null) {
      List<String> names =
          field.getEnumType().getValues().stream().map(EnumValueDescriptor::getName).toList();
      throw new InvalidInputException(
          "", "is not a known value; " + Text.suggest(given.asText(), names));
    }
    return TextNode.valueOf(known.getName());
  }

  /** Leaves the judgement of one value to protobuf's own parser. */
  private static JsonNode parsed(JsonNode given, FieldDescriptor field, String expected) {
    require(
        given.isValueNode() || field.getJavaType() == FieldDescriptor.JavaType.MESSAGE, expected);
    JsonNode holder =
        Json.object()
            .set(field.getJsonName(), field.isRepeated() ? Json.array().add(given) : given);
    try {
      JsonFormat.parser()
          .merge(holder.toString(), DynamicMessage.newBuilder(field.getContainingType()));
      return given.deepCopy();
    } catch (InvalidProtocolBufferException e) {
      throw new InvalidInputException("", "must be " + expected);
    }
  }

  private static void require(boolean holds, String expected) {
    if (!holds) {
      throw new InvalidInputException("", "must be " + expected);
    }
  }
}
