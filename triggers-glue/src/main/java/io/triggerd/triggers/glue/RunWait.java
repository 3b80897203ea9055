package io.triggerd.triggers.glue;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.triggerd.api.CloudException;
import io.triggerd.api.Decision;
import io.triggerd.api.Memo;
import io.triggerd.api.Stop;
import io.triggerd.api.Wait;
import io.triggerd.aws.AwsReplies;
import io.triggerd.aws.WaiterPayload;
import java.time.Duration;
import java.util.List;
import software.amazon.awssdk.services.glue.model.JobRun;
import software.amazon.awssdk.services.glue.model.JobRunState;

/** The wait for a job run's end, which the trigger and the operator share. */
record RunWait(JobRuns runs, String runId, RunOptions options, Memo memo) {
  static final Duration INTERVAL = Duration.ofSeconds(60);

  private static final Duration STOP_TIMEOUT = Duration.ofMinutes(10);
  private static final String ATTEMPT = "attempt_run_id";

  /** Older providers read the run's id from {@code value}, and newer ones from {@code run_id}. */
  static WaiterPayload payload(String runId) {
    return WaiterPayload.of("run_id", runId).and("value", runId);
  }

  Wait<JobRun> task(Duration interval) {
    String attempt = memo.find(ATTEMPT, String.class).orElse(runId);
    return Wait.on(runs.watch(attempt), interval, this::decide).stoppedBy(stop(attempt));
  }

  private Decision decide(JobRun run) {
    if (options.followRetries() && Attempts.mayBeRetried(run)) {
      return withLogs(
          run, Decision.look(new Attempts(runs).watch(run.id()), latest -> follow(run, latest)));
    }
    return withLogs(run, decideByState(run));
  }

  private Decision follow(JobRun failed, Attempts.Latest latest) {
    JobRun run = latest.run();
    Decision decision =
        latest.retryDue()
            ? Decision.pending(state(run), "Glue is about to retry it")
            : decideByState(run);
    if (run.id().equals(failed.id())) {
      return decision;
    }
    String line =
        "Run " + failed.id() + " is " + state(failed) + "; following its retry " + run.id();
    return withLogs(run, decision).remembering(ATTEMPT, run.id()).logging(List.of(line));
  }

  private Decision withLogs(JobRun run, Decision decision) {
    return options.verbose()
        ? JobLogs.copy(runs.glue(), run, ended(run), memo, decision)
        : decision;
  }

  private Decision decideByState(JobRun run) {
    if (!ended(run)) {
      return Decision.pending(state(run), run.stateDetail());
    }
    String subject = runs.describe(run.id());
    return run.jobRunState() == JobRunState.SUCCEEDED
        ? payload(run.id()).success(state(run), subject + " is SUCCEEDED")
        : payload(run.id()).failure(subject, state(run), run.errorMessage());
  }

  private Stop<?> stop(String attempt) {
    if (!options.followRetries()) {
      return new Stop<>(
          runs.watch(attempt), RunWait::state, RunWait::ended, runs::stop, STOP_TIMEOUT);
    }
    return new Stop<>(
        new Attempts(runs).watch(attempt),
        latest -> state(latest.run()),
        latest -> ended(latest.run()) && !latest.retryDue(),
        (latest, gate) ->
            latest.retryDue()
                ? failedFuture(
                    new CloudException(
                        CloudException.Kind.TRANSIENT, "Glue's retry has not appeared yet"))
                : runs.stop(latest.run(), gate),
        STOP_TIMEOUT);
  }

  private static String state(JobRun run) {
    return AwsReplies.present(run.jobRunStateAsString());
  }

  private static boolean ended(JobRun run) {
    return switch (JobRunState.fromValue(state(run))) {
      case SUCCEEDED, FAILED, STOPPED, TIMEOUT, ERROR, EXPIRED -> true;
      case STARTING, WAITING, RUNNING, STOPPING, UNKNOWN_TO_SDK_VERSION -> false;
    };
  }
}
