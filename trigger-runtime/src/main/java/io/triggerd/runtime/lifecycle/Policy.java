package io.triggerd.runtime.lifecycle;

import io.triggerd.api.CloudException;
import io.triggerd.serialization.Booleans;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.WireName;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * The settings that a trigger may override for itself.
 *
 * @param stoppingTimeout how long a stop may take to be accepted, and how long a clean-up may take
 */
public record Policy(
    Mode mode, Duration grace, Duration graceAfterRead, Duration stoppingTimeout, boolean debug) {
  public static final Policy DEFAULT =
      new Policy(
          Mode.TOLERATE,
          Duration.ofSeconds(60),
          Duration.ofMinutes(30),
          Duration.ofMinutes(30),
          false);

  public static final Set<String> KEYS =
      Set.of("errors.mode", "errors.grace", "errors.grace_after_read", "stopping.timeout", "debug");

  /** Which failed polls end a trigger: lasting refusals, the first of any kind, or none. */
  public enum Mode implements WireName {
    TOLERATE,
    ABORT,
    IGNORE
  }

  /** This policy under {@code properties}, whose keys must all be among {@link #KEYS}. */
  public Policy with(Map<String, String> properties) {
    if (properties.isEmpty()) {
      return this;
    }
    for (String key : properties.keySet()) {
      if (!KEYS.contains(key)) {
        throw new InvalidInputException(
            Text.printable(key), "is not a property of a trigger; " + Text.suggest(key, KEYS));
      }
    }
    return new Policy(
        read(properties, "errors.mode", (key, text) -> WireName.parse(Mode.class, key, text), mode),
        read(properties, "errors.grace", Durations::parse, grace),
        read(properties, "errors.grace_after_read", Durations::parse, graceAfterRead),
        read(properties, "stopping.timeout", Durations::parse, stoppingTimeout),
        read(properties, "debug", Booleans::parse, debug));
  }

  /** Whether a failed poll ends the trigger. */
  boolean givesUp(CloudException problem, GraceTimer timer, Now now, boolean readBefore) {
    return switch (mode) {
      case ABORT -> true;
      case IGNORE -> false;
      case TOLERATE -> timer.hasExpired(problem, readBefore ? graceAfterRead : grace, now);
    };
  }

  /** When {@link #givesUp} will hold if the problem lasts; {@link Instant#MAX} if never. */
  Instant givesUpAt(CloudException problem, GraceTimer timer, Now now, boolean readBefore) {
    return switch (mode) {
      case ABORT -> now.instant();
      case IGNORE -> Instant.MAX;
      case TOLERATE -> timer.expiresAt(problem, readBefore ? graceAfterRead : grace, now);
    };
  }

  private static <T> T read(
      Map<String, String> properties, String key, BiFunction<String, String, T> parse, T orElse) {
    String text = properties.get(key);
    return text == null ? orElse : parse.apply(key, text.strip());
  }
}
