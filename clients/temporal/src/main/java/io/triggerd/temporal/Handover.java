package io.triggerd.temporal;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.api.workflowservice.v1.PollActivityTaskQueueResponse;
import io.triggerd.client.RefusedException;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Hands one attempt of an activity over to a trigger.
 *
 * <p>It records the trigger's key in a heartbeat, and only then registers. So either {@link
 * Delivery} finds this attempt when the event comes, or the registration's answer has the event
 * already.
 *
 * @param watch is told of each trigger that has not fired
 */
record Handover(Temporal temporal, Triggerd triggerd, Consumer<Wait> watch) {
  static final String ACTIVITY_TYPE = "triggerd.wait";

  /** Keeps a label within its 512 bytes. */
  private static final int MAX_LABEL_CHARS = 160;

  /** Throws while Temporal or the daemon is away. It is then safe to call again. */
  void serve(PollActivityTaskQueueResponse task) throws InterruptedException {
    Activity activity = Activity.of(task);
    int number = Progress.of(task.getHeartbeatDetails()).orElse(Progress.FIRST).trigger();
    String token = Base64.getEncoder().encodeToString(task.getTaskToken().toByteArray());
    Progress progress = new Progress(number, activity.key(number), token);
    try {
      TriggerSpec spec = spec(task, activity).withKey(progress.key());
      switch (temporal.heartbeat(progress)) {
        case RECORDED -> register(spec, activity, progress);
        // If an earlier attempt registered the trigger, its next check cancels it.
        case CANCEL_REQUESTED -> temporal.answer(progress, new Answer.Cancelled(null));
        case ATTEMPT_OVER -> {}
      }
    } catch (InvalidInputException e) {
      refuse(progress, e.getMessage(), false);
    } catch (RefusedException e) {
      // These faults are the worker's or the daemon's, and can be put right before a retry.
      boolean retryable =
          e.status() == 401
              || e.reason() == RefusedException.Reason.FULL
              || e.reason() == RefusedException.Reason.NOT_FOUND
              || e.reason() == RefusedException.Reason.UNEXPECTED;
      refuse(progress, String.valueOf(e.getMessage()), retryable);
    }
  }

  private void register(TriggerSpec spec, Activity activity, Progress progress)
      throws InterruptedException {
    // As tries of one task, an activity's operators never run beside each other.
    boolean needsTask =
        !spec.labels().containsKey(TriggerSpec.TRY_OF_LABEL) && triggerd.isOperator(spec.type());
    Trigger trigger = triggerd.register(needsTask ? spec.withTryOf(activity.name()) : spec);
    TriggerEvent event = trigger.event();
    if (event == null) {
      watch.accept(new Wait(trigger.id(), trigger.key(), activity));
    } else {
      temporal.answer(progress, Answer.of(event, progress, false));
    }
  }

  private void refuse(Progress progress, String message, boolean retryable) {
    String type = retryable ? "triggerd.unavailable" : "triggerd.invalid";
    temporal.answer(progress, new Answer.Failed(type, message, retryable, null, progress));
  }

  private static TriggerSpec spec(PollActivityTaskQueueResponse task, Activity activity) {
    String type = task.getActivityType().getName();
    if (!type.equals(ACTIVITY_TYPE)) {
      throw new InvalidInputException(
          "", "This task queue serves only " + ACTIVITY_TYPE + ", not " + Text.quote(type));
    }
    if (activity.run().workflowId().isEmpty()) {
      throw new InvalidInputException("", ACTIVITY_TYPE + " must be called from a workflow");
    }
    JsonNode json = Protos.json("spec", task.getInput());
    TriggerSpec spec = InvalidInputException.under("spec", () -> TriggerSpec.parse(json));
    requireUnset("key", spec.key() == null);
    requireUnset("queue", spec.queue() == null || spec.queue().equals(TriggerSpec.DEFAULT_QUEUE));
    requireUnset("context", spec.context().isNull());
    Map<String, String> labels = new HashMap<>(spec.labels());
    labels.put("temporal/workflow_id", Text.line(activity.run().workflowId(), MAX_LABEL_CHARS));
    labels.put("temporal/activity_id", Text.line(activity.id(), MAX_LABEL_CHARS));
    return spec.withLabels(labels).withContext(Json.tree(activity));
  }

  private static void requireUnset(String field, boolean unset) {
    if (!unset) {
      throw new InvalidInputException("spec." + field, "is set by the worker; leave it out");
    }
  }
}
