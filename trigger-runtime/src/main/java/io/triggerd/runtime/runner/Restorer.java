package io.triggerd.runtime.runner;

import static java.util.Objects.requireNonNull;

import io.triggerd.api.Memo;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.runtime.catalog.Catalog;
import io.triggerd.runtime.catalog.InstalledType;
import io.triggerd.runtime.lifecycle.Definition;
import io.triggerd.runtime.lifecycle.Policy;
import io.triggerd.runtime.store.StoredTrigger;
import java.util.Map;

/** Binds a stored trigger to its plug-in, or else to a stand-in that keeps it as it is. */
final class Restorer {
  /** {@code bytes} is the heap that the trigger counts for. */
  record Restored(InstalledType.Bound<?, ?> bound, Plan plan, Policy policy, long bytes) {}

  private final Catalog catalog;
  private final Policy defaults;
  private final Footprints footprints = new Footprints();

  Restorer(Catalog catalog, Policy defaults) {
    this.catalog = catalog;
    this.defaults = defaults;
  }

  Restored restore(StoredTrigger stored) {
    try {
      InstalledType<?, ?> type = catalog.find(stored.type()).orElse(null);
      return type == null
          ? standIn(stored, "The type " + stored.type() + " is not installed")
          : bind(stored, type);
    } catch (Throwable failure) {
      return standIn(
          stored, "The plug-in of " + stored.type() + " cannot read this trigger: " + failure);
    }
  }

  private Restored bind(StoredTrigger stored, InstalledType<?, ?> type) {
    InstalledType.Restored args = type.restore(requireNonNull(stored.spec()));
    Plan plan = args.bound().plan();
    String step = stored.progress().step();
    if (step != null && !Definition.hasStep(plan, step)) {
      throw new IllegalStateException("It has no step " + step);
    }
    long bytes = stored.summary().memory();
    if (bytes == 0) { // 0.1.0 stored no estimate.
      Run run = new Run(stored.id(), stored.namespace(), stored.createdAt(), Memo.EMPTY, null);
      bytes =
          footprints.estimate(
              args.bound(),
              args.argsBytes(),
              plan.steps().get(0).task().apply(run),
              stored.summary().timeout() != null);
    }
    return new Restored(args.bound(), plan, defaults.with(stored.summary().properties()), bytes);
  }

  private Restored standIn(StoredTrigger stored, String reason) {
    InstalledType.Bound<?, ?> standIn = MissingPlugin.bind(stored, reason);
    return new Restored(
        standIn,
        standIn.plan(),
        defaults.with(Map.of("errors.mode", "ignore")),
        Math.max(stored.summary().memory(), Footprints.LEAST_BYTES));
  }
}
