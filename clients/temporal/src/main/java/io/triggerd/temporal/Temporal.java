package io.triggerd.temporal;

import io.temporal.api.workflowservice.v1.PollActivityTaskQueueResponse;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the worker asks of Temporal. Each method blocks, makes one try, and throws if the server
 * cannot be reached.
 */
interface Temporal {
  /** Waits about a minute for an attempt to serve. */
  Optional<PollActivityTaskQueueResponse> poll();

  /** Records {@code progress} for the attempt whose token it holds. A billed action. */
  Heartbeat heartbeat(Progress progress);

  /** Ends the attempt whose token {@code progress} holds. False if it was over already. */
  boolean answer(Progress progress, Answer answer);

  /** The run's open activities by id. There are none if it has closed or is unknown. */
  Map<String, Pending> pending(Activity.Run run);

  /** Those of the run's {@code activities} that its history shows a request to cancel. */
  Set<Activity> cancelled(Activity.Run run, Collection<Activity> activities);

  enum Heartbeat {
    RECORDED,
    CANCEL_REQUESTED,
    /** Temporal's NOT_FOUND. It does not say whether the activity is over too, or why. */
    ATTEMPT_OVER
  }

  /**
   * An open activity.
   *
   * @param running false between two attempts
   * @param progress null until an attempt has recorded some
   */
  record Pending(
      boolean running,
      boolean cancelRequested,
      Instant lastHeartbeat,
      @Nullable Progress progress) {
    /** Whether this has not moved on from the trigger with that key. */
    boolean mayWaitFor(@Nullable String key) {
      return progress == null || (key != null && key.equals(progress.key()));
    }
  }
}
