package io.triggerd.runtime.engine;

import io.triggerd.api.CloudException;
import io.triggerd.serialization.Booleans;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.WireName;
import java.time.Duration;
import java.util.Map;
import java.util.Set;

/** How a trigger treats failed polls. These are the settings that it may override for itself. */
public record Policy(Mode mode, Duration grace, Duration graceAfterRead, boolean debug) {
  public static final Policy DEFAULT =
      new Policy(Mode.TOLERATE, Duration.ofSeconds(60), Duration.ofMinutes(30), false);
  public static final Set<String> KEYS =
      Set.of("errors.mode", "errors.grace", "errors.grace_after_read", "debug");

  public enum Mode implements WireName {
    TOLERATE,
    ABORT,
    IGNORE
  }

  /** This policy under {@code properties}, whose keys must all be among {@link #KEYS}. */
  public Policy with(Map<String, String> properties) {
    Policy policy = this;
    for (Map.Entry<String, String> property : properties.entrySet()) {
      policy = policy.with(property.getKey(), property.getValue().strip());
    }
    return policy;
  }

  private Policy with(String key, String value) {
    return switch (key) {
      case "errors.mode" ->
          new Policy(WireName.parse(Mode.class, key, value), grace, graceAfterRead, debug);
      case "errors.grace" -> new Policy(mode, Durations.parse(key, value), graceAfterRead, debug);
      case "errors.grace_after_read" -> new Policy(mode, grace, Durations.parse(key, value), debug);
      case "debug" -> new Policy(mode, grace, graceAfterRead, Booleans.parse(key, value));
      default ->
          throw new InvalidInputException(
              Text.printable(key), "is not a property of a trigger; " + Text.suggest(key, KEYS));
    };
  }

  /** Whether a failed poll ends the trigger, given how long polls have been refused. */
  boolean givesUp(CloudException problem, long refusedMillis, boolean everRead) {
    return switch (mode) {
      case ABORT -> true;
      case IGNORE -> false;
      case TOLERATE ->
          !problem.kind().passes()
              && refusedMillis >= (everRead ? graceAfterRead : grace).toMillis();
    };
  }
}
