package io.triggerd.daemon.http;

import static io.triggerd.daemon.http.QueryParameters.text;

import io.triggerd.api.CloudException;
import io.triggerd.runtime.intake.Ids;
import io.triggerd.runtime.store.Filter;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.serialization.TriggerState;
import io.triggerd.serialization.WireName;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** Reads the query parameters that choose triggers, for a listing or a change in bulk. */
final class Filters {
  private static final List<String> PARAMETERS =
      List.of(
          "state",
          "outcome",
          "type",
          "queue",
          "key",
          "job",
          "label",
          "problem",
          "cause",
          "connection",
          "registered_by",
          "q",
          "cursor");

  private static final String ANY_PROBLEM = "any";

  private Filters() {}

  /** The names of these parameters and some more, for a route. */
  static String[] parametersAnd(String... others) {
    return Stream.concat(PARAMETERS.stream(), Stream.of(others)).toArray(String[]::new);
  }

  static Filter parse(RoutingContext context, int limit) {
    return new Filter(
        QueryParameters.choice(context, "state", TriggerState.class),
        QueryParameters.choice(context, "outcome", Outcome.class),
        text(context, "type").orElse(null),
        text(context, "queue").orElse(null),
        text(context, "key").orElse(null),
        text(context, "job").orElse(null),
        labels(context),
        text(context, "problem").map(Filters::problems).orElse(null),
        text(context, "cause").orElse(null),
        new Filter.Search(
            text(context, "q").map(Filters::searchText).orElse(null),
            text(context, "connection").orElse(null),
            text(context, "registered_by").orElse(null)),
        null,
        text(context, "cursor").map(Filters::cursor).orElse(null),
        limit,
        QueryParameters.flag(context, "full"));
  }

  private static List<CloudException.Kind> problems(String name) {
    List<CloudException.Kind> kinds =
        Stream.of(CloudException.Kind.values())
            .filter(kind -> name.equals(ANY_PROBLEM) || name.equals(kind.wireName()))
            .toList();
    if (kinds.isEmpty()) {
      List<String> known =
          Stream.concat(
                  Stream.of(ANY_PROBLEM), problems(ANY_PROBLEM).stream().map(WireName::wireName))
              .toList();
      throw new InvalidInputException(
          "problem", Text.quote(name) + " is not known; " + Text.suggest(name, known));
    }
    return kinds;
  }

  /** Text that is pasted often brings a space along. Blank text would match every trigger. */
  private static String searchText(String typed) {
    String text = Text.trim(typed);
    if (text.isEmpty() || text.length() > TriggerSpec.MAX_KEY_BYTES) {
      throw new InvalidInputException(
          "q", "must be 1 to " + TriggerSpec.MAX_KEY_BYTES + " characters, and not blank");
    }
    return text;
  }

  private static UUID cursor(String text) {
    return Ids.parse(text)
        .orElseThrow(
            () ->
                new InvalidInputException("cursor", "must be the next_cursor of an earlier page"));
  }

  private static Map<String, String> labels(RoutingContext context) {
    Map<String, String> labels = new TreeMap<>();
    for (String label : context.queryParam("label")) {
      String[] parts = label.split("=", 2);
      if (parts.length < 2
          || labels.put(parts[0], parts[1]) != null
          || labels.size() > TriggerSpec.MAX_LABELS) {
        throw new InvalidInputException(
            "label",
            "must be name=value, with each name once and at most "
                + TriggerSpec.MAX_LABELS
                + " names");
      }
    }
    return labels;
  }
}
