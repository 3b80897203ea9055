package io.triggerd.serialization;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An Airflow connection. Its text form shows the id alone, because the rest is secret. */
public record Connection(
    String id,
    @Nullable String type,
    @Nullable String host,
    @Nullable Integer port,
    @Nullable String schema,
    @Nullable String login,
    @Nullable String password,
    ObjectNode extra) {

  private static final Set<String> FIELDS =
      Set.of(
          "conn_id",
          "conn_type",
          "description",
          "host",
          "port",
          "schema",
          "login",
          "password",
          "extra");
  private static final Pattern URI_FORM =
      Pattern.compile(
          "(?<type>[A-Za-z][\\w+.-]*)://(?<protocol>[A-Za-z][\\w+.-]*://)?"
              + "(?:(?<login>[^:/?#]*)(?::(?<password>[^/?#]*))?@)?"
              + "(?<host>\\[[^\\]/?#]*]|[^:/?#]*)(?::(?<port>[^/?#]*))?"
              + "(?:/(?<schema>[^?#]*))?(?:\\?(?<query>[^#]*))?");

  /** Reads either form that Airflow accepts: a JSON object or a URI. */
  public static Connection parse(String id, String text) {
    String value = text.strip();
    return InvalidInputException.under(
        "connection." + id,
        () ->
            value.startsWith("{") ? fromJson(id, Json.parseInput("", value)) : fromUri(id, value));
  }

  /** An extra by its short name or Airflow's older prefixed one. Null and "" count as unset. */
  public Optional<JsonNode> extra(String name) {
    return Stream.of(name, "extra__" + type + "__" + name)
        .map(extra::path)
        .filter(value -> value.isContainerNode() || (!value.isNull() && !value.asText().isEmpty()))
        .findFirst();
  }

  public Optional<String> extraText(String name) {
    return extra(name).map(value -> value.isContainerNode() ? value.toString() : value.asText());
  }

  @Override
  public String toString() {
    return "connection " + Text.quote(id);
  }

  private static Connection fromJson(String id, JsonNode json) {
    Fields fields = Fields.of(json, FIELDS);
    return new Connection(
        id,
        type(fields.text("conn_type")),
        fields.text("host"),
        port(json.path("port").asText("")),
        fields.text("schema"),
        fields.text("login"),
        fields.text("password"),
        extras(json.path("extra")));
  }

  private static Connection fromUri(String id, String text) {
    Matcher uri = URI_FORM.matcher(text);
    if (!uri.matches()) {
      throw new InvalidInputException(
          "",
          "must be a JSON object, or a URI such as type://login:password@host:port/schema?key=value with each part percent-encoded");
    }
    String host = decodePart(uri.group("host"));
    return new Connection(
        id,
        type(uri.group("type").toLowerCase(Locale.ROOT)),
        host == null ? null : requireNonNullElse(uri.group("protocol"), "") + host,
        port(requireNonNullElse(uri.group("port"), "")),
        decodePart(uri.group("schema")),
        decodePart(uri.group("login")),
        decodePart(uri.group("password")),
        queryExtras(requireNonNullElse(uri.group("query"), "")));
  }

  private static ObjectNode queryExtras(String query) {
    ObjectNode extras = Json.object();
    for (String pair : query.split("&")) {
      String[] parts = pair.split("=", 2);
      if (!pair.isEmpty()) {
        extras.set(
            decodeQuery(parts[0]),
            Json.valueOrText(parts.length == 2 ? decodeQuery(parts[1]) : ""));
      }
    }
    return extras.has("__extra__") ? extras(extras.path("__extra__")) : extras;
  }

  private static ObjectNode extras(JsonNode extra) {
    if (!extra.isContainerNode() && extra.asText("").isBlank()) {
      return Json.object();
    }
    JsonNode parsed = extra.isTextual() ? Json.parseInput("extra", extra.textValue()) : extra;
    if (parsed instanceof ObjectNode object) {
      return object;
    }
    throw new InvalidInputException("extra", "must be a JSON object, or text that holds one");
  }

  private static @Nullable String type(@Nullable String type) {
    return type == null ? null : type.strip().replace('-', '_');
  }

  private static @Nullable Integer port(String port) {
    if (port.isEmpty()) {
      return null;
    }
    if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 65_535) {
      throw new InvalidInputException(
          "port",
          "must be a number up to 65535; in a URI, percent-encode any / ? or # in the password");
    }
    return Integer.valueOf(port);
  }

  private static @Nullable String decodePart(@Nullable String part) {
    return part == null || part.isEmpty() ? null : decodeQuery(part.replace("+", "%2B"));
  }

  private static String decodeQuery(String part) {
    try {
      return URLDecoder.decode(part, UTF_8);
    } catch (IllegalArgumentException e) {
      throw new InvalidInputException("", "has a % that starts no escape; write it as %25");
    }
  }
}
