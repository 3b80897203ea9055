package io.triggerd.temporal;

import io.triggerd.serialization.TriggerEvent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends activities with their triggers' events. An event is acknowledged only once Temporal has it,
 * or its activity no longer waits for it. Any other comes again when its lease ends.
 *
 * @param fired is told of each trigger whose event has been dealt with
 */
record Delivery(Temporal temporal, Triggerd triggerd, Consumer<UUID> fired, ProblemLog problems) {
  private static final Logger log = LoggerFactory.getLogger(Delivery.class);

  private record Addressed(TriggerEvent event, Activity activity) {}

  /** Waits for one batch of events, and delivers it. */
  void deliverNext() throws InterruptedException {
    List<TriggerEvent> done = new ArrayList<>();
    Map<Activity.Run, List<Addressed>> byRun = new LinkedHashMap<>();
    for (TriggerEvent event : triggerd.lease()) {
      Optional<Activity> activity = Activity.inContext(event.context());
      if (activity.isPresent()) {
        byRun
            .computeIfAbsent(activity.get().run(), run -> new ArrayList<>())
            .add(new Addressed(event, activity.get()));
      } else {
        log.warn("Trigger {} is on the worker's queue, but names no activity", event.triggerId());
        done.add(event);
      }
    }
    byRun.forEach((run, events) -> deliver(run, events, done));
    triggerd.acknowledge(done);
  }

  private void deliver(Activity.Run run, List<Addressed> events, List<TriggerEvent> done) {
    try {
      Map<String, Temporal.Pending> pending = temporal.pending(run);
      for (Addressed each : events) {
        if (deliver(each.event, pending.get(each.activity.id()))) {
          done.add(each.event);
          fired.accept(each.event.triggerId());
        }
      }
    } catch (RuntimeException e) {
      problems.report("Cannot deliver an event", e);
    }
  }

  private boolean deliver(TriggerEvent event, Temporal.@Nullable Pending activity) {
    if (activity == null || !activity.mayWaitFor(event.key())) {
      return true;
    }
    Progress progress = activity.progress();
    return progress != null
        && activity.running()
        && temporal.answer(progress, Answer.of(event, progress, activity.cancelRequested()));
  }
}
