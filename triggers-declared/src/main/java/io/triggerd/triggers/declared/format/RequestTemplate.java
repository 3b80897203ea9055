package io.triggerd.triggers.declared.format;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.Http;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import io.triggerd.support.http.Headers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One request of a definition.
 *
 * @param action AWS's name for the call, or empty
 * @param role the Google role that allows the call, or empty
 */
public record RequestTemplate(
    String method,
    Template path,
    Template query,
    Template headers,
    Template body,
    Template action,
    String role) {

  private static final Set<String> KEYS =
      Set.of("request", "query", "headers", "body", "action", "role");
  private static final Pattern ACTION = Pattern.compile("\\w*");

  /**
   * A request with its values filled in.
   *
   * @param target the path and query, encoded
   */
  public record Request(
      String method,
      String target,
      Map<String, String> headers,
      @Nullable JsonNode body,
      String action,
      String role) {

    /** Leaves out the query, headers and body, which may hold secrets. */
    @Override
    public String toString() {
      return method + " " + target.split("\\?", 2)[0];
    }
  }

  /** The keys of a request, and {@code others} that stand beside them. */
  static Set<String> keysAnd(String... others) {
    return Stream.concat(KEYS.stream(), Stream.of(others)).collect(Collectors.toSet());
  }

  static RequestTemplate parse(Section section, Set<Variable> offered) {
    // In AWS's JSON protocol every call is this request, and its action tells them apart.
    String line =
        section.has("action") && !section.has("request")
            ? "POST /"
            : section.text(
                "request",
                "(?s)(GET|POST|PUT|PATCH|DELETE) +/.*",
                "a method and a path, such as GET /jobs/${id}");
    String[] words = line.split(" +", 2);
    for (String key : List.of("query", "headers")) {
      if (section.has(key) && !section.fields().required(key).isObject()) {
        throw new InvalidInputException(key, "must be a mapping of names to values");
      }
    }
    return new RequestTemplate(
        words[0],
        InvalidInputException.under("request", () -> section.parser(offered).parsePath(words[1])),
        section.optionalTemplate("query", offered, true),
        section.optionalTemplate("headers", offered, true),
        section.optionalTemplate("body", offered, true),
        section.optionalTemplate("action", offered, false),
        section.textOr("role", ""));
  }

  /** Throws {@link InvalidInputException} if a value is missing, or cannot go where it is put. */
  public Request render(Values values) {
    JsonNode json = body.render(values);
    return new Request(
        method,
        path.text(values) + query(values),
        headers(values),
        json.isNull() ? null : json,
        action(values),
        role);
  }

  private String action(Values values) {
    String name = action.text(values);
    if (!ACTION.matcher(name).matches()) {
      throw new InvalidInputException("", Text.quote(name) + " is not the name of an action");
    }
    return name;
  }

  /** A list gives the parameter once for each of its items. */
  private String query(Values values) {
    StringJoiner pairs = new StringJoiner("&", "?", "").setEmptyValue("");
    query
        .render(values)
        .forEachEntry(
            (name, value) -> {
              for (JsonNode item : value.isArray() ? value : List.of(value)) {
                pairs.add(Http.encode(name) + "=" + Http.encode(item.asText()));
              }
            });
    return pairs.toString();
  }

  private Map<String, String> headers(Values values) {
    Map<String, String> rendered = new HashMap<>();
    headers.render(values).forEachEntry((name, value) -> rendered.put(name, value.asText()));
    return InvalidInputException.under("headers", () -> Headers.of(rendered));
  }
}
