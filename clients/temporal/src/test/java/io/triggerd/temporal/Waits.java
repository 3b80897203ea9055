package io.triggerd.temporal;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.activity.ActivityCancellationType;
import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.workflow.ActivityStub;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A workflow that calls the worker {@code count} times at once, and returns the first result. */
@WorkflowInterface
public interface Waits {
  @WorkflowMethod
  JsonNode run(
      JsonNode spec,
      int count,
      int attempts,
      long heartbeatSeconds,
      ActivityCancellationType cancel);

  class Impl implements Waits {
    @Override
    public JsonNode run(
        JsonNode spec,
        int count,
        int attempts,
        long heartbeatSeconds,
        ActivityCancellationType cancel) {
      ActivityStub worker =
          Workflow.newUntypedActivityStub(
              ActivityOptions.newBuilder()
                  .setTaskQueue("triggerd")
                  .setStartToCloseTimeout(Duration.ofDays(1))
                  .setHeartbeatTimeout(Duration.ofSeconds(heartbeatSeconds))
                  .setRetryOptions(RetryOptions.newBuilder().setMaximumAttempts(attempts).build())
                  .setCancellationType(cancel)
                  .build());
      List<Promise<JsonNode>> results =
          Stream.generate(() -> worker.executeAsync("triggerd.wait", JsonNode.class, spec))
              .limit(count)
              .toList();
      Promise.allOf(results).get();
      return results.get(0).get();
    }
  }
}
