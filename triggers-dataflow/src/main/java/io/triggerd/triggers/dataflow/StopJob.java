package io.triggerd.triggers.dataflow;

import static io.triggerd.triggers.dataflow.JobState.JOB_STATE_CANCELLED;
import static io.triggerd.triggers.dataflow.JobState.JOB_STATE_DRAINED;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.node.NullNode;
import io.triggerd.api.Act;
import io.triggerd.api.Arg;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Memo;
import io.triggerd.api.Payloads;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.api.Wait;
import io.triggerd.api.Watch;
import io.triggerd.google.GooglePins;
import io.triggerd.google.GoogleRequest;
import io.triggerd.support.ServiceArgs;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/** Cancels or drains a job, and waits for its end. */
public record StopJob(
    JobId id,
    @Arg(value = "Whether a streaming job is drained instead of cancelled.", orElse = "true")
        boolean drainPipeline,
    JobArgs common)
    implements ServiceArgs<Dataflow, GooglePins> {

  private static final String REQUESTED = "requested_state";
  private static final Pattern RETRYABLE_REFUSAL = Pattern.compile("not yet ready|has terminated");

  @Override
  public Plan plan(Dataflow api) {
    Watch<Job> watch = id.in(api);
    Act stop =
        Act.repeatable(
            "stop " + watch.describe(),
            gate -> watch.read(gate).thenCompose(read -> stop(api, read, gate)));
    JobState previewed = drainPipeline ? JOB_STATE_DRAINED : JOB_STATE_CANCELLED;
    return Plan.of(List.of(new Step("stop", run -> stop), new Step("wait", run -> await(api, run))))
        .withErrorPayload(Payloads::error)
        .withPreview(run -> GoogleRequest.preview(api.requestState(watch.id(), previewed)));
  }

  /** Asks for the stop. Only a streaming job can drain, and none once it is being cancelled. */
  static CompletableFuture<?> request(Dataflow api, Job job, boolean drain, Gate gate) {
    JobState state =
        drain && job.streaming() && !job.is(JobState.JOB_STATE_CANCELLING)
            ? JOB_STATE_DRAINED
            : JOB_STATE_CANCELLED;
    return api.change(
            gate,
            Dataflow.UPDATES,
            Memo.of(REQUESTED, state.name()),
            api.requestState(job.id(), state))
        .exceptionally(
            CloudException.on(
                Kind.INVALID,
                refusal -> {
                  // A job refuses while starting up and once ended; the next read tells which.
                  boolean retryable =
                      job.state().isStartingUp()
                          || RETRYABLE_REFUSAL.matcher(refusal.getMessage()).find();
                  throw retryable
                      ? new CloudException(Kind.TRANSIENT, refusal.getMessage())
                      : refusal;
                }));
  }

  private CompletableFuture<Decision> stop(Dataflow api, Job read, Gate gate) {
    Decision done = Decision.success(read.stateName(), api.report(read), NullNode.instance);
    return read.ended()
        ? completedFuture(done)
        : request(api, read, drainPipeline, gate).thenApply(accepted -> done);
  }

  private Wait<Job> await(Dataflow api, Run run) {
    return Wait.on(
        id.in(api),
        common.pollSleep(),
        read -> Decisions.judge(api, read, goal(run.memo()), Decisions.WITH_ID));
  }

  /**
   * A drain that ends in FAILED or CANCELLED may have lost data, and an UPDATED job keeps running
   * as its successor, so those ends fail the stop.
   */
  private static Goal goal(Memo memo) {
    boolean drained =
        memo.find(REQUESTED, String.class).filter(JOB_STATE_DRAINED.name()::equals).isPresent();
    return drained
        ? Goal.anyOf(Set.of(JOB_STATE_DRAINED, JobState.JOB_STATE_DONE))
        : read -> read.ended() && !read.is(JobState.JOB_STATE_UPDATED);
  }
}
