package io.triggerd.runtime.intake;

import static java.util.Objects.requireNonNull;

import io.triggerd.runtime.Refusal;
import io.triggerd.runtime.store.Limit;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write.Admission;
import io.triggerd.runtime.support.ByteSizes;
import io.triggerd.serialization.Text;
import java.util.UUID;

/** Tells a caller why the store did not admit a trigger, and what to do about it. */
public final class AdmissionRefusals {
  private AdmissionRefusals() {}

  public static Refusal of(Admission admission) {
    StoredTrigger trigger = admission.trigger();
    return switch (admission.status()) {
      case CONFLICT ->
          new Refusal(
              Refusal.Reason.CONFLICT,
              "key",
              Text.quote(requireNonNull(trigger.key()))
                  + " belongs to trigger "
                  + trigger.id()
                  + ", which has another type, args or queue; use a new key");
      case NOT_READ ->
          new Refusal(
              Refusal.Reason.FULL,
              "",
              "The triggers that already have these keys are too large to return together; repeat fewer keys at a time");
      case PRUNED -> pruned(requireNonNull(trigger.summary().retryOf()));
      case STORE_FULL, NAMESPACE_FULL, SHARE_USED ->
          new Refusal(Refusal.Reason.FULL, "", noRoom(admission));
      case CREATED, EXISTING -> throw new IllegalArgumentException("Not a refusal");
    };
  }

  /** For the retry of a trigger that has been pruned, or whose first retry has. */
  public static Refusal pruned(UUID retried) {
    return new Refusal(
        Refusal.Reason.CONFLICT,
        "",
        "Trigger "
            + retried
            + ", or the retry that it already had, has been pruned; register it again");
  }

  private static String noRoom(Admission admission) {
    Limit limit = requireNonNull(admission.limit());
    String namespace = admission.trigger().namespace();
    String setting = limit.resource().wireName();
    String problem;
    if (admission.status() == Admission.Status.STORE_FULL) {
      problem = "triggerd may hold " + amount(limit, limit.total()) + ", and has no room for more";
    } else if (admission.status() == Admission.Status.SHARE_USED) {
      problem =
          "The namespace "
              + namespace
              + " has used its share of the "
              + amount(limit, limit.total())
              + " that triggerd may hold, and the rest is kept for other namespaces";
    } else if (limit.resource() == Limit.Resource.MEMORY) {
      problem =
          "The namespace " + namespace + " has triggers already that there is no memory to run";
    } else {
      problem =
          "The namespace "
              + namespace
              + " may hold "
              + amount(limit, limit.perNamespace())
              + ", and has no room for more";
      setting = "namespace." + namespace + ".capacity";
    }
    return switch (limit.resource()) {
      case CAPACITY ->
          problem + "; acknowledge events, cancel triggers, or raise the setting " + setting;
      case MEMORY ->
          problem
              + "; cancel triggers, or give triggerd a larger heap or raise the setting "
              + setting;
      case STORAGE ->
          problem
              + "; acknowledge events, lower the setting retention, or raise the setting "
              + setting;
    };
  }

  private static String amount(Limit limit, long amount) {
    return switch (limit.resource()) {
      case CAPACITY -> amount + " waiting triggers and unacknowledged events";
      case MEMORY -> ByteSizes.format(amount) + " of waiting triggers in memory";
      case STORAGE -> ByteSizes.format(amount) + " of stored triggers and events";
    };
  }
}
