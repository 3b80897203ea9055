package io.triggerd.runtime.lifecycle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.triggerd.api.Verdict;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Secrets;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that are masked in one trigger's args. A cloud repeats them in a job's description,
 * its errors and its logs, often without the name that marks them as secrets, so they are also
 * masked by value in all that the trigger reports.
 */
final class ArgSecrets {
  /** A shorter value, such as "true", is too likely to occur in other text by chance. */
  private static final int MIN_SEARCHED_LENGTH = 6;

  // These bound the time that masking a large payload takes.
  private static final int MAX_SEARCHED_LENGTH = 1_024;
  private static final int MAX_SEARCHED = 100;

  private static final ClassValue<List<Method>> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          return Stream.of(type.getRecordComponents())
              .map(RecordComponent::getAccessor)
              .filter(Method::trySetAccessible)
              .toList();
        }
      };

  private final Set<String> values = new LinkedHashSet<>();
  private final List<Pattern> searched;

  ArgSecrets(Record bound) {
    JsonNode args = texts(bound);
    JsonNode shown = Secrets.mask(args);
    collect(args, shown);
    // A value that the args also show in clear, such as a table's name, is no secret.
    String inClear = values.isEmpty() ? "" : shown.toString();
    searched =
        values.stream()
            .filter(
                value ->
                    value.length() >= MIN_SEARCHED_LENGTH && value.length() <= MAX_SEARCHED_LENGTH)
            .limit(MAX_SEARCHED)
            .sorted(Comparator.comparingInt(String::length).reversed())
            .map(value -> Pattern.compile(value, Pattern.LITERAL))
            .filter(value -> !value.matcher(inClear).find())
            .toList();
  }

  String mask(String text) {
    String masked = text;
    for (Pattern value : searched) {
      masked = value.matcher(masked).replaceAll(Secrets.MASK);
    }
    return masked;
  }

  Verdict mask(Verdict verdict) {
    return values.isEmpty()
        ? verdict
        : new Verdict(
            verdict.outcome(),
            mask(verdict.message()),
            mask(verdict.payload(), Secrets.mask(verdict.payload())));
  }

  /** A value of any length is masked where its name, too, marks it as a secret. */
  private JsonNode mask(JsonNode node, JsonNode byName) {
    if (node.isObject()) {
      ObjectNode masked = Json.object();
      node.forEachEntry(
          (name, field) ->
              masked.set(name, mask(field, byName.isObject() ? byName.path(name) : byName)));
      return masked;
    }
    if (node.isArray()) {
      ArrayNode masked = Json.array();
      node.forEach(
          item -> masked.add(mask(item, byName.isArray() ? byName.path(masked.size()) : byName)));
      return masked;
    }
    if (!node.equals(byName)
        && hiddenParts(node.asText(), byName.asText()).stream().anyMatch(values::contains)) {
      return byName;
    }
    return node.isTextual() ? TextNode.valueOf(mask(node.textValue())) : node;
  }

  /** The args that can hold text. Jackson would fail on some classes that a plug-in's args use. */
  private static JsonNode texts(@Nullable Object arg) {
    if (arg instanceof Record) {
      ObjectNode fields = Json.object();
      for (Method accessor : ACCESSORS.get(arg.getClass())) {
        try {
          JsonNode field = texts(accessor.invoke(arg));
          if (field.isValueNode() ? !field.isNull() : !field.isEmpty()) {
            fields.set(accessor.getName(), field);
          }
        } catch (ReflectiveOperationException e) {
          throw new LinkageError("Cannot read the arg " + accessor.getName(), e);
        }
      }
      return fields;
    } else if (arg instanceof Map<?, ?> map) {
      ObjectNode entries = Json.object();
      map.forEach((key, value) -> entries.set(String.valueOf(key), texts(value)));
      return entries;
    } else if (arg instanceof Collection<?> items) {
      ArrayNode list = Json.array();
      items.forEach(item -> list.add(texts(item)));
      return list;
    } else if (arg instanceof String text) {
      return TextNode.valueOf(text);
    } else {
      return arg instanceof JsonNode json ? json : NullNode.instance;
    }
  }

  private void collect(JsonNode node, JsonNode shown) {
    if (node.isObject()) {
      node.forEachEntry(
          (name, field) -> collect(field, shown.isObject() ? shown.path(name) : shown));
    } else if (node.isArray()) {
      for (int i = 0; i < node.size(); i++) {
        collect(node.get(i), shown.isArray() ? shown.path(i) : shown);
      }
    } else if (!node.isNull() && !node.equals(shown)) {
      values.addAll(hiddenParts(node.asText(), shown.asText()));
    }
  }

  /** What each mask in {@code shown} stands for in {@code text}, without any quotes around it. */
  private static List<String> hiddenParts(String text, String shown) {
    String[] kept = shown.split(Pattern.quote(Secrets.MASK), -1);
    List<String> parts = new ArrayList<>();
    int from = kept[0].length();
    for (int i = 1; i < kept.length; i++) {
      int to =
          i == kept.length - 1 ? text.length() - kept[i].length() : text.indexOf(kept[i], from);
      if (to < from) {
        break;
      }
      parts.add(text.substring(from, to).replaceAll("^['\"]|['\"]$", ""));
      from = to + kept[i].length();
    }
    return parts;
  }
}
