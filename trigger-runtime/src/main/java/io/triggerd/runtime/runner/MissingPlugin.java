package io.triggerd.runtime.runner;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.triggerd.api.CloudException;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Pins;
import io.triggerd.api.Plan;
import io.triggerd.api.Source;
import io.triggerd.api.Step;
import io.triggerd.api.TriggerType;
import io.triggerd.api.Wait;
import io.triggerd.runtime.catalog.InstalledType;
import io.triggerd.runtime.lifecycle.State;
import io.triggerd.runtime.store.StoredTrigger;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Stands in for a stored trigger whose plug-in is missing or no longer reads it. The trigger keeps
 * its place and its memo and shows the reason, so it carries on once the plug-in is back. A cancel
 * or its timeout still ends it.
 */
final class MissingPlugin {
  private static final Duration INTERVAL = Duration.ofDays(1);

  private MissingPlugin() {}

  record NoArgs() {}

  static InstalledType.Bound<?, ?> bind(StoredTrigger stored, String reason) {
    Wait<Boolean> never =
        Wait.on(
            new Absent(stored.type(), reason)
                .watch(requireNonNullElse(stored.job(), stored.type())),
            INTERVAL,
            unused -> Decision.pending("UNAVAILABLE"));
    Plan plan =
        Plan.of(
            List.of(
                new Step(
                    requireNonNullElse(stored.progress().step(), State.NO_STEP), run -> never)));
    return new InstalledType.Bound<>(
        TriggerType.trigger(stored.type(), "").build(NoArgs.class, args -> plan),
        new NoArgs(),
        new Pins.None());
  }

  private record Absent(String type, String reason) implements Source<Boolean> {
    @Override
    public CompletableFuture<Boolean> get(String id, Gate gate) {
      return failedFuture(
          new CloudException(CloudException.Kind.INVALID, reason)
              .withFix("Install the plug-in that provides " + type + ", and restart triggerd"));
    }

    @Override
    public String describe(String id) {
      return "the work of " + id + ", whose plug-in is unavailable,";
    }
  }
}
