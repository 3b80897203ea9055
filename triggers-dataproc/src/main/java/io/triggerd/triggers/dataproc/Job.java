package io.triggerd.triggers.dataproc;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;

/** A job as it was read. Only a get's {@code json} is whole. */
record Job(String id, String state, JsonNode json) {
  private static final Set<String> ENDED = Set.of("DONE", "ERROR", "CANCELLED");
  private static final Set<String> QUEUED = Set.of("PENDING", "SETUP_DONE");
  private static final Set<String> IN_PROGRESS =
      Set.of(
          "PENDING",
          "SETUP_DONE",
          "RUNNING",
          "CANCEL_PENDING",
          "CANCEL_STARTED",
          "ATTEMPT_FAILURE");

  static Job of(JsonNode json) {
    return new Job(
        Dataproc.required(json.path("reference").path("jobId")),
        json.path("status").path("state").asText("STATE_UNSPECIFIED"),
        json);
  }

  boolean ended() {
    return ENDED.contains(state);
  }

  boolean inProgress() {
    return IN_PROGRESS.contains(state);
  }

  /**
   * Whether it has started or been cancelled. If an ended job's history is missing, it may have.
   */
  boolean mayHaveLeftTheQueue() {
    return ended() ? !Dataproc.wasOnlyIn(QUEUED, json) : !QUEUED.contains(state);
  }

  String details() {
    return json.path("status").path("details").asText("");
  }
}
