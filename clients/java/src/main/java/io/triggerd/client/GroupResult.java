package io.triggerd.client;

import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * How a wait for several triggers ended.
 *
 * @param decidedBy the event that ended the wait
 * @param events those of the triggers that have fired, in the order of the ids that were given
 * @param unfinished the triggers that had not fired. They go on waiting in the daemon.
 */
public record GroupResult(
    TriggerEvent decidedBy, Map<UUID, TriggerEvent> events, List<UUID> unfinished) {

  /** {@code SUCCESS} if the wait got what it asked for. */
  public Outcome outcome() {
    return decidedBy.outcome();
  }
}
