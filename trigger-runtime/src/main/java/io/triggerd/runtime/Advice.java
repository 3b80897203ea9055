package io.triggerd.runtime;

import static java.util.Objects.requireNonNullElseGet;

import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.serialization.Observed;
import io.triggerd.serialization.TriggerState;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Says of a problem what triggerd is doing about it, when it gives up, and what a person can do.
 */
public final class Advice {
  private Advice() {}

  /** Fills in what the problem leaves open. A fix that its plug-in gave comes first. */
  public static Observed.Problem complete(Observed.Problem problem, StoredTrigger trigger) {
    String fix = requireNonNullElseGet(problem.fix(), () -> fix(problem.kind(), trigger));
    Instant givesUpAt = trigger.event() == null ? givesUpAt(problem, trigger) : null;
    return new Observed.Problem(
        problem.kind(),
        problem.message(),
        fix,
        problem.since(),
        action(problem.kind(), trigger, givesUpAt != null),
        givesUpAt,
        problem.cause());
  }

  private static @Nullable Instant givesUpAt(Observed.Problem problem, StoredTrigger trigger) {
    Duration timeout = trigger.summary().timeout();
    return problem.givesUpAt() == null && timeout != null && trigger.state() == TriggerState.WAITING
        ? trigger.createdAt().plus(timeout)
        : problem.givesUpAt();
  }

  private static String action(String kind, StoredTrigger trigger, boolean givesUp) {
    if (trigger.event() != null) {
      return "The trigger has ended, so triggerd has stopped trying.";
    }
    String limit;
    if (trigger.state() == TriggerState.STOPPING) {
      limit = " It gives up on a stop or a clean-up after stopping.timeout at the latest.";
    } else if (givesUp) {
      limit = " It gives up if this lasts.";
    } else {
      limit = " It does not give up unless the trigger is cancelled.";
    }
    return switch (kind) {
      case "damaged" -> "triggerd ends the trigger with error, and leaves its job as it is.";
      case "not_loaded" -> "triggerd starts the trigger as soon as it has room." + limit;
      case "throttled" -> "triggerd is sending fewer requests, and keeps trying." + limit;
      case "transient" -> "triggerd keeps trying, with longer pauses." + limit;
      default -> "triggerd keeps trying." + limit;
    };
  }

  private static String fix(String kind, StoredTrigger trigger) {
    String connection = trigger.summary().access().connection();
    String doctor =
        connection == null
            ? ""
            : "; `triggerd doctor " + connection + "` can check a cloud's connection";
    return switch (kind) {
      case "damaged" -> "Check on its job, and register it again under a new key";
      case "throttled" ->
          "If it lasts, poll less often, find what else uses the quota, or ask the vendor for more";
      case "transient" ->
          "If it lasts, check the vendor's status page and the daemon's network and proxy" + doctor;
      case "denied" ->
          "Grant the permission that the message names, or renew the credentials" + doctor;
      case "not_found" ->
          "Check the id, project and region in the args; if one is wrong, cancel the trigger and register a new one";
      case "conflict" -> "Find out what else is changing or using the same resource";
      default ->
          "Check the args and the connection against the message; if an arg is wrong, cancel the trigger and register a new one";
    };
  }
}
