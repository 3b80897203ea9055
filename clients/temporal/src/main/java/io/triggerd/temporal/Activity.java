package io.triggerd.temporal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.api.workflowservice.v1.PollActivityTaskQueueResponse;
import io.triggerd.serialization.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One activity, through all its attempts. It is stored as the context of its triggers, so the
 * components' names are a format.
 *
 * @param scheduledAt tells it from another that has the same id later in the run
 * @param heartbeatTimeout zero if it has none
 */
record Activity(Run run, String id, Instant scheduledAt, Duration heartbeatTimeout) {
  /** One run of a workflow. */
  record Run(String workflowId, String runId) {}

  static Activity of(PollActivityTaskQueueResponse task) {
    return new Activity(
        new Run(
            task.getWorkflowExecution().getWorkflowId(), task.getWorkflowExecution().getRunId()),
        task.getActivityId(),
        Protos.instant(task.getScheduledTime()),
        Protos.duration(task.getHeartbeatTimeout()));
  }

  /** Empty for a trigger that someone else has put on the worker's queue. */
  static Optional<Activity> inContext(@Nullable JsonNode context) {
    if (context == null
        || !context.at("/run/workflow_id").isTextual()
        || !context.at("/run/run_id").isTextual()
        || !context.path("id").isTextual()
        || !context.path("scheduled_at").isTextual()
        || !context.path("heartbeat_timeout").isNumber()) {
      return Optional.empty();
    }
    try {
      return Optional.of(Json.convert(context, Activity.class));
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  /** The prefix of its triggers' keys. The activity's id is hashed, because it may be long. */
  String name() {
    UUID hash = UUID.nameUUIDFromBytes((scheduledAt + " " + id).getBytes(UTF_8));
    return "temporal/" + run.runId() + "/" + Long.toHexString(hash.getLeastSignificantBits());
  }

  String key(int triggerNumber) {
    return name() + "/" + triggerNumber;
  }
}
