package io.triggerd.triggers.glue;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Listing;
import io.triggerd.api.Plan;
import io.triggerd.api.Source;
import io.triggerd.api.Stop;
import io.triggerd.api.Wait;
import io.triggerd.aws.AwsReplies;
import io.triggerd.aws.WaiterArgs;
import io.triggerd.aws.WaiterPayload;
import io.triggerd.support.Paging;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.GlueAsyncClient;
import software.amazon.awssdk.services.glue.model.BatchGetDataQualityRulesetEvaluationRunRequest;
import software.amazon.awssdk.services.glue.model.CancelDataQualityRuleRecommendationRunRequest;
import software.amazon.awssdk.services.glue.model.CancelDataQualityRulesetEvaluationRunRequest;
import software.amazon.awssdk.services.glue.model.GetDataQualityRuleRecommendationRunRequest;
import software.amazon.awssdk.services.glue.model.GetDataQualityRulesetEvaluationRunRequest;
import software.amazon.awssdk.services.glue.model.TaskStatusType;

/** Data quality runs. Both kinds have the same states, and so the same wait. */
sealed interface QualityRuns extends Source<QualityRuns.QualityRun> {
  Duration INTERVAL = Duration.ofSeconds(60);
  Duration STOP_TIMEOUT = Duration.ofMinutes(10);

  record QualityRun(String id, String state, @Nullable String error) {
    static QualityRun of(String id, @Nullable String state, @Nullable String error) {
      return new QualityRun(id, AwsReplies.present(state), error);
    }

    boolean ended() {
      return switch (TaskStatusType.fromValue(state)) {
        case SUCCEEDED, FAILED, STOPPED, TIMEOUT -> true;
        case STARTING, RUNNING, STOPPING, UNKNOWN_TO_SDK_VERSION -> false;
      };
    }

    boolean stopping() {
      return TaskStatusType.fromValue(state) == TaskStatusType.STOPPING;
    }
  }

  CompletableFuture<?> cancel(String id, Gate gate);

  /** The plan of a trigger whose payload has the run's id under {@code key}. */
  default Plan plan(String key, String id, WaiterArgs waiter) {
    Duration interval = waiter.interval(INTERVAL);
    Stop<QualityRun> stop =
        new Stop<>(
            watch(id),
            QualityRun::state,
            QualityRun::ended,
            (run, gate) -> run.stopping() ? completedFuture(run) : cancel(id, gate),
            STOP_TIMEOUT);
    return Plan.of(Wait.on(watch(id), interval, run -> decide(key, run)).stoppedBy(stop))
        .withDeadline(waiter.deadline(interval))
        .withErrorPayload(message -> WaiterPayload.of(key, id).error(message));
  }

  private Decision decide(String key, QualityRun run) {
    if (!run.ended() && !run.stopping()) {
      return Decision.pending(run.state());
    }
    WaiterPayload payload = WaiterPayload.of(key, run.id());
    return TaskStatusType.fromValue(run.state()) == TaskStatusType.SUCCEEDED
        ? payload.successUnless(run.error(), describe(run.id()), run.state())
        : payload.failure(describe(run.id()), run.state(), run.error());
  }

  record Evaluations(Glue glue) implements QualityRuns {
    private static final int BATCH_SIZE = 100;

    @Override
    public CompletableFuture<QualityRun> get(String id, Gate gate) {
      var request = GetDataQualityRulesetEvaluationRunRequest.builder().runId(id).build();
      return glue.read(gate, request, GlueAsyncClient::getDataQualityRulesetEvaluationRun)
          .thenApply(run -> QualityRun.of(id, run.statusAsString(), run.errorString()));
    }

    @Override
    public Listing<QualityRun> listing() {
      return Listing.batched(BATCH_SIZE, this::getAll);
    }

    private CompletableFuture<Map<String, QualityRun>> getAll(List<String> ids, Gate gate) {
      var request = BatchGetDataQualityRulesetEvaluationRunRequest.builder().runIds(ids).build();
      return glue.read(gate, request, GlueAsyncClient::batchGetDataQualityRulesetEvaluationRun)
          .thenApply(
              reply ->
                  AwsReplies.withState(reply.runs(), run -> run.statusAsString()).stream()
                      .map(
                          run ->
                              QualityRun.of(run.runId(), run.statusAsString(), run.errorString()))
                      .toList())
          .thenApply(runs -> Paging.byId(runs, QualityRun::id));
    }

    @Override
    public CompletableFuture<?> cancel(String id, Gate gate) {
      var request = CancelDataQualityRulesetEvaluationRunRequest.builder().runId(id).build();
      return glue.change(gate, request, GlueAsyncClient::cancelDataQualityRulesetEvaluationRun);
    }

    @Override
    public String describe(String id) {
      return glue.describe("ruleset evaluation run", id);
    }
  }

  record Recommendations(Glue glue) implements QualityRuns {
    @Override
    public CompletableFuture<QualityRun> get(String id, Gate gate) {
      var request = GetDataQualityRuleRecommendationRunRequest.builder().runId(id).build();
      return glue.read(gate, request, GlueAsyncClient::getDataQualityRuleRecommendationRun)
          .thenApply(run -> QualityRun.of(id, run.statusAsString(), run.errorString()));
    }

    @Override
    public CompletableFuture<?> cancel(String id, Gate gate) {
      var request = CancelDataQualityRuleRecommendationRunRequest.builder().runId(id).build();
      return glue.change(gate, request, GlueAsyncClient::cancelDataQualityRuleRecommendationRun);
    }

    @Override
    public String describe(String id) {
      return glue.describe("rule recommendation run", id);
    }
  }
}
