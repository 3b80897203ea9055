package io.triggerd.triggers.glue;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.api.Gate;
import io.triggerd.api.Source;
import io.triggerd.aws.AwsReplies;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.services.glue.GlueAsyncClient;
import software.amazon.awssdk.services.glue.model.GetJobRequest;
import software.amazon.awssdk.services.glue.model.JobRun;
import software.amazon.awssdk.services.glue.model.JobRunState;

/** Follows a run through the retries that Glue itself makes, each of which is a run of its own. */
record Attempts(JobRuns runs) implements Source<Attempts.Latest> {
  /** How long after a failure the retry may take to appear. */
  private static final Duration RETRY_WINDOW = Duration.ofMinutes(5);

  /** The last attempt so far, and whether Glue is still going to retry it. */
  record Latest(JobRun run, boolean retryDue) {}

  /** Glue never retries a run that timed out. */
  static boolean mayBeRetried(JobRun run) {
    return run.jobRunState() == JobRunState.FAILED;
  }

  static int number(JobRun run) {
    return requireNonNullElse(run.attempt(), 0);
  }

  @Override
  public CompletableFuture<Latest> get(String id, Gate gate) {
    Instant now = runs.glue().client().now();
    return runs.get(id, gate)
        .thenCompose(run -> lastAttempt(run, gate))
        .thenCompose(last -> retryDue(last, now, gate).thenApply(due -> new Latest(last, due)));
  }

  @Override
  public String describe(String id) {
    return runs.describe(id);
  }

  /** Searches for one retry at a time, so that the retries of other runs are never kept. */
  private CompletableFuture<JobRun> lastAttempt(JobRun run, Gate gate) {
    if (!mayBeRetried(run)) {
      return completedFuture(run);
    }
    return runs.search(
            other -> run.id().equals(other.previousRunId()) && number(other) > number(run),
            other -> run.id().equals(other.id()),
            gate)
        .thenCompose(
            retries ->
                retries.isEmpty() ? completedFuture(run) : lastAttempt(retries.get(0), gate));
  }

  private CompletableFuture<Boolean> retryDue(JobRun run, Instant now, Gate gate) {
    if (!mayBeRetried(run)) {
      return completedFuture(false);
    }
    Instant ended = run.completedOn() != null ? run.completedOn() : run.lastModifiedOn();
    if (ended == null || now.isAfter(ended.plus(RETRY_WINDOW))) {
      return completedFuture(false);
    }
    var request = GetJobRequest.builder().jobName(runs.job()).build();
    return runs.glue()
        .read(gate, request, GlueAsyncClient::getJob)
        .thenApply(reply -> requireNonNullElse(AwsReplies.present(reply.job()).maxRetries(), 0))
        .thenApply(allowed -> number(run) < allowed);
  }
}
