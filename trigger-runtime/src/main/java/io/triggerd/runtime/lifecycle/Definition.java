package io.triggerd.runtime.lifecycle;

import io.triggerd.api.Pins;
import io.triggerd.api.Plan;
import io.triggerd.runtime.catalog.InstalledType;
import io.triggerd.serialization.Observed;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What was registered, and never changes. The runner makes one for each input, and the plan is
 * built only if that input needs it.
 */
public final class Definition {
  private final UUID id;
  private final String namespace;
  private final Instant createdAt;
  private final @Nullable Duration timeout;
  private final boolean isTry;
  private final Policy policy;
  private final InstalledType.Bound<?, ?> bound;
  private @Nullable Plan plan;
  private @Nullable ArgSecrets secrets;

  /** {@code plan} is null unless the caller has built it already. */
  public Definition(
      UUID id,
      String namespace,
      Instant createdAt,
      @Nullable Duration timeout,
      boolean isTry,
      Policy policy,
      InstalledType.Bound<?, ?> bound,
      @Nullable Plan plan) {
    this.id = id;
    this.namespace = namespace;
    this.createdAt = createdAt;
    this.timeout = timeout;
    this.isTry = isTry;
    this.policy = policy;
    this.bound = bound;
    this.plan = plan;
  }

  /** Whether a trigger that was stored at {@code step} can resume under this plan. */
  public static boolean hasStep(Plan plan, String step) {
    return Steps.indexOf(plan.steps(), step) >= 0 || Steps.indexOf(plan.cleanup(), step) >= 0;
  }

  UUID id() {
    return id;
  }

  String namespace() {
    return namespace;
  }

  Instant createdAt() {
    return createdAt;
  }

  @Nullable Duration timeout() {
    return timeout;
  }

  /** Whether it was registered as a try of a named task. */
  boolean isTry() {
    return isTry;
  }

  Policy policy() {
    return policy;
  }

  String type() {
    return bound.type().name();
  }

  boolean isOperator() {
    return bound.type().operator();
  }

  /** What this trigger's problems are grouped by. */
  Observed.Cause cause() {
    Pins pins = bound.pins();
    return new Observed.Cause(pins.connection(), pins.actsAs(), pins.location());
  }

  Plan plan() {
    if (plan == null) {
      plan = bound.plan();
    }
    return plan;
  }

  ArgSecrets secrets() {
    if (secrets == null) {
      secrets = new ArgSecrets(bound.args());
    }
    return secrets;
  }
}
