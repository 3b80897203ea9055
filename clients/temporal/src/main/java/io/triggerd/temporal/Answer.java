package io.triggerd.temporal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import org.jspecify.annotations.Nullable;

/** How an attempt ends. */
sealed interface Answer {
  /** Temporal refuses a payload of over 2 MiB. */
  int MAX_RESULT_BYTES = 2_000_000;

  record Completed(ObjectNode result) implements Answer {}

  record Cancelled(@Nullable ObjectNode details) implements Answer {}

  /** {@code progress} is what the next attempt starts from. */
  record Failed(
      String type,
      String message,
      boolean retryable,
      @Nullable ObjectNode details,
      Progress progress)
      implements Answer {}

  /** {@code cancelRequested} says whether the workflow has asked to cancel the activity. */
  static Answer of(TriggerEvent event, Progress progress, boolean cancelRequested) {
    Outcome outcome = event.outcome();
    if (outcome == Outcome.SUCCESS) {
      return new Completed(result(event));
    }
    if (outcome == Outcome.CANCELLED && cancelRequested) {
      return new Cancelled(result(event));
    }
    // A retry would start again what a person has just cancelled in triggerd.
    boolean retryable = outcome != Outcome.CANCELLED;
    return new Failed(
        "triggerd." + outcome.wireName(),
        event.message(),
        retryable,
        result(event),
        progress.next());
  }

  private static ObjectNode result(TriggerEvent event) {
    ObjectNode result = (ObjectNode) Json.tree(event);
    result.retain("trigger_id", "type", "fired_at", "outcome", "message", "payload");
    if (Json.bytes(result).length > MAX_RESULT_BYTES) {
      result.putNull("payload").put("payload_omitted", true);
    }
    return result;
  }
}
