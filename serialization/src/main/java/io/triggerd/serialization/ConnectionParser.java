package io.triggerd.serialization;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a connection as Airflow does. {@code test_connection_parsing.py} compares the two parsers,
 * and docs/connections.md lists where they differ on purpose.
 */
final class ConnectionParser {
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
          "extra",
          "team_name",
          "uri");

  /** The login ends at the first colon, and the password at the last @ before the path. */
  private static final Pattern URI =
      Pattern.compile(
          "(?s)(?:(?<type>[A-Za-z][\\w+.-]*):)?//(?<protocol>[A-Za-z][\\w+.-]*://)?"
              + "(?:(?<user>[^/?#]*)@)?"
              + "(?<host>\\[[^\\]/?#]*]|[^:/?#]*)(?::(?<port>[^/?#@]*))?"
              + "(?:/(?<schema>[^?#]*))?(?:\\?(?<query>[^#]*))?(?:#.*)?");

  private static final Pattern LITERAL_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

  private ConnectionParser() {}

  static Connection parse(String id, String text) {
    String value = Text.trim(text);
    if (value.isEmpty()) {
      throw new InvalidInputException("", "is empty; it must be a JSON object, or a URI");
    }
    return value.startsWith("{")
        ? fromJson(id, Json.parseLikePython("", value))
        : fromUri(id, value);
  }

  private static Connection fromJson(String id, JsonNode json) {
    Fields fields = Fields.of(json, FIELDS);
    Connection connection =
        new Connection(
            id,
            type(fields.text("conn_type")),
            scalar(json, "host"),
            jsonPort(json.path("port")),
            scalar(json, "schema"),
            scalar(json, "login"),
            scalar(json, "password"),
            extras(json.path("extra")));
    String uri = requireNonNullElse(fields.text("uri"), "");
    if (uri.isEmpty()) {
      return connection;
    }
    for (String part :
        List.of("conn_type", "host", "port", "schema", "login", "password", "extra")) {
      if (!isEmpty(json.path(part))) {
        throw new InvalidInputException("uri", "holds the whole connection, so remove " + part);
      }
    }
    return fromUri(id, uri);
  }

  private static Connection fromUri(String id, String text) {
    Matcher uri = URI.matcher(text.replaceAll("[\t\r\n]", ""));
    if (!uri.matches()) {
      throw new InvalidInputException(
          "",
          "must be a JSON object, or a URI such as type://login:password@host:port/schema?key=value with each part percent-encoded");
    }
    String host = host(uri.group("host"));
    String[] user = group(uri, "user").split(":", 2);
    return new Connection(
        id,
        type(group(uri, "type").toLowerCase(Locale.ROOT)),
        host.isEmpty() ? null : group(uri, "protocol").toLowerCase(Locale.ROOT) + host,
        port(group(uri, "port")),
        decodeOrNull(group(uri, "schema")),
        decodeOrNull(user[0]),
        decodeOrNull(user.length == 2 ? user[1] : ""),
        queryExtras(group(uri, "query")));
  }

  private static String group(Matcher uri, String name) {
    return requireNonNullElse(uri.group(name), "");
  }

  /** In lower case up to the first escape. A host that encodes a path keeps all of its case. */
  private static String host(String encoded) {
    String host = decode(encoded);
    if (host.contains("/")) {
      return host;
    }
    int end = (encoded + "%").indexOf('%');
    return decode(encoded.substring(0, end).toLowerCase(Locale.ROOT) + encoded.substring(end));
  }

  private static ObjectNode queryExtras(String query) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String pair : query.replace('+', ' ').split("&")) {
      String[] parts = pair.split("=", 2);
      if (!pair.isEmpty()) {
        values.put(decode(parts[0]), parts.length == 2 ? decode(parts[1]) : "");
      }
    }
    String whole = values.get("__extra__");
    if (whole != null) {
      return extras(TextNode.valueOf(whole));
    }
    ObjectNode extras = Json.object();
    values.forEach((name, value) -> extras.set(name, jsonOrText(value)));
    return extras;
  }

  private static JsonNode jsonOrText(String text) {
    try {
      return Json.parseLikePython("", text);
    } catch (InvalidInputException notJson) {
      return TextNode.valueOf(text);
    }
  }

  private static ObjectNode extras(JsonNode extra) {
    if (isEmpty(extra)) {
      return Json.object();
    }
    JsonNode parsed = extra.isTextual() ? Json.parseLikePython("extra", extra.textValue()) : extra;
    if (parsed instanceof ObjectNode object) {
      return object;
    }
    throw new InvalidInputException("extra", "must be a JSON object, or text that holds one");
  }

  /** Absent, blank, or one of the values that Python takes for false. */
  private static boolean isEmpty(JsonNode value) {
    return value.isTextual() ? value.asText().isBlank() : value.isEmpty() && value.asDouble() == 0;
  }

  /** A number counts as text, since a login such as an account's number is often left unquoted. */
  private static @Nullable String scalar(JsonNode json, String field) {
    if (json.path(field).isContainerNode()) {
      throw new InvalidInputException(field, "must be text; put it in quotes");
    }
    return json.hasNonNull(field) ? json.path(field).asText() : null;
  }

  private static @Nullable String type(@Nullable String written) {
    String type = requireNonNullElse(written, "").strip();
    if (type.isEmpty()) {
      return null;
    }
    return type.equals("postgresql") ? "postgres" : type.replace('-', '_');
  }

  private static @Nullable Integer jsonPort(JsonNode port) {
    if (port.canConvertToInt()) {
      return port(Integer.toString(port.intValue()));
    }
    return isEmpty(port) ? null : port(port.isTextual() ? port.asText().strip() : port.toString());
  }

  private static @Nullable Integer port(String port) {
    if (port.isEmpty()) {
      return null;
    }
    if (!port.matches("0*\\d{1,5}") || Integer.parseInt(port) > 65_535) {
      throw new InvalidInputException(
          "port",
          "must be a number up to 65535; in a URI, percent-encode any / ? or # in the password");
    }
    return Integer.valueOf(port);
  }

  private static @Nullable String decodeOrNull(String part) {
    return part.isEmpty() ? null : decode(part);
  }

  /** A + stands for itself, and so does a % that starts no escape. */
  private static String decode(String part) {
    return URLDecoder.decode(
        LITERAL_PERCENT.matcher(part).replaceAll("%25").replace("+", "%2B"), UTF_8);
  }
}
