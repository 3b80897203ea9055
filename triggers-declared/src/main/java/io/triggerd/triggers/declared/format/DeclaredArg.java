package io.triggerd.triggers.declared.format;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.ArgSpec;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * One entry under a definition's {@code args}. The components mean what they do in {@link ArgSpec}.
 *
 * @param type the definition's name for it, such as "duration"
 * @param unsupported why the arg must be left out, null or false; empty if it may be used
 */
public record DeclaredArg(
    String name,
    String description,
    String type,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable JsonNode orElse,
    boolean nullable,
    String pattern,
    String expects,
    List<String> aliases,
    String unsupported) {
  private static final Set<String> KEYS =
      Set.of(
          "type",
          "description",
          "default",
          "optional",
          "pattern",
          "expects",
          "aliases",
          "unsupported");

  private static final Map<String, Type> TYPES =
      Map.ofEntries(
          Map.entry("string", String.class),
          Map.entry("integer", Long.class),
          Map.entry("boolean", Boolean.class),
          Map.entry("duration", Duration.class),
          Map.entry("time", Instant.class),
          Map.entry("list", new TypeReference<List<String>>() {}.getType()),
          Map.entry("object", ObjectNode.class),
          Map.entry("any", JsonNode.class));

  /** The args of a mapping, in order. An entry that is only text describes a required string. */
  static List<DeclaredArg> parseAll(@Nullable JsonNode args) {
    if (args != null && !args.isObject()) {
      throw new InvalidInputException("args", "must be a mapping from names to args");
    }
    List<DeclaredArg> all = new ArrayList<>();
    requireNonNullElse(args, Json.object())
        .forEachEntry(
            (name, json) -> {
              JsonNode full = json.isTextual() ? Json.object().set("description", json) : json;
              all.add(
                  InvalidInputException.under(
                      "args." + name, () -> parse(name, new Section(full, KEYS))));
            });
    return all;
  }

  static DeclaredArg withDefault(String name, String description, String type, JsonNode orElse) {
    return new DeclaredArg(name, description, type, orElse, false, "", "", List.of(), "");
  }

  private static DeclaredArg parse(String name, Section arg) {
    if (!name.matches("[a-z][a-z0-9_]*")) {
      throw new InvalidInputException("", "must be named in snake_case");
    }
    String unsupported = arg.textOr("unsupported", "");
    String type = arg.textOr("type", unsupported.isEmpty() ? "string" : "any");
    if (!TYPES.containsKey(type)) {
      throw new InvalidInputException(
          "type", Text.quote(type) + " is not a type; " + Text.suggest(type, TYPES.keySet()));
    }
    String pattern = arg.textOr("pattern", "");
    try {
      Pattern.compile(pattern);
    } catch (PatternSyntaxException e) {
      throw new InvalidInputException("pattern", "is not valid: " + e.getDescription());
    }
    return new DeclaredArg(
        name,
        unsupported.isEmpty() ? arg.text("description") : "Refused if set: " + unsupported,
        type,
        arg.fields().value("default"),
        arg.flag("optional") || !unsupported.isEmpty(),
        pattern,
        arg.textOr("expects", ""),
        arg.texts("aliases"),
        unsupported);
  }

  public ArgSpec spec() {
    return new ArgSpec(
        name,
        description,
        requireNonNull(TYPES.get(type)),
        orElse,
        nullable,
        pattern,
        expects,
        aliases);
  }

  /** Refuses a value that asks for something which only Airflow's own trigger does. */
  public void check(JsonNode args) {
    if (!unsupported.isEmpty() && Values.isSet(args.path(name))) {
      throw new InvalidInputException(name, "is not supported: " + unsupported);
    }
  }
}
