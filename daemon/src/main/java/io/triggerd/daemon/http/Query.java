package io.triggerd.daemon.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.QueryStringDecoder;
import io.triggerd.serialization.Booleans;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.WireName;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request's query parameters, read with refusals that name the parameter. */
final class Query {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

  private final Map<String, List<String>> values;

  private Query(Map<String, List<String>> values) {
    this.values = values;
  }

  static Query parse(@Nullable String text, Set<String> known) {
    Map<String, List<String>> values = text == null ? Map.of() : decode(text);
    values.forEach(
        (name, given) -> {
          if (!known.contains(name)) {
            throw new InvalidInputException(
                Text.field(name), "is not a parameter of this call; " + Text.suggest(name, known));
          }
          if (given.stream().flatMapToInt(String::chars).anyMatch(Character::isISOControl)) {
            throw new InvalidInputException(name, "must not hold control characters");
          }
        });
    return new Query(values);
  }

  private static Map<String, List<String>> decode(String text) {
    try {
      return new QueryStringDecoder(
              text,
              UTF_8,
              /* hasPath= */ false,
              /* maxParams= */ Integer.MAX_VALUE,
              /* semicolonIsNormalChar= */ true)
          .parameters();
    } catch (IllegalArgumentException e) {
      throw new Problem(400, "The query has a % that starts no escape; write it as %25");
    }
  }

  List<String> all(String name) {
    return values.getOrDefault(name, List.of());
  }

  Optional<String> text(String name) {
    if (all(name).size() > 1) {
      throw new InvalidInputException(name, "may be given only once");
    }
    return all(name).stream().findFirst();
  }

  boolean flag(String name) {
    return Booleans.parse(name, text(name).orElse("false"));
  }

  <E extends Enum<E> & WireName> @Nullable E choice(String name, Class<E> type) {
    return text(name).map(text -> WireName.parse(type, name, text)).orElse(null);
  }

  Optional<Duration> duration(String name, Duration most) {
    Optional<Duration> duration = text(name).map(text -> Durations.parse(name, text));
    if (duration.isPresent() && duration.get().compareTo(most) > 0) {
      throw new InvalidInputException(name, "must be " + Durations.format(most) + " at most");
    }
    return duration;
  }

  /** How long the caller will wait for an answer that has news. */
  Duration patience() {
    return duration("wait", LONGEST_WAIT).orElse(Duration.ZERO);
  }

  int limit(int most) {
    long limit = number("limit", 100);
    if (limit < 1 || limit > most) {
      throw new InvalidInputException("limit", "must be from 1 to " + most);
    }
    return (int) limit;
  }

  long after() {
    return number("after", 0);
  }

  private long number(String name, long absent) {
    Optional<String> text = text(name);
    if (text.isPresent() && !text.get().matches("\\d{1,18}")) {
      throw new InvalidInputException(
          name, "must be a whole number, not " + Text.quote(text.get()));
    }
    return text.map(Long::parseLong).orElse(absent);
  }
}
