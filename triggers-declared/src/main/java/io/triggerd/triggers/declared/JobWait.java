package io.triggerd.triggers.declared;

import com.fasterxml.jackson.databind.node.NullNode;
import io.triggerd.api.Decision;
import io.triggerd.api.Stop;
import io.triggerd.api.Verdict;
import io.triggerd.api.Wait;
import io.triggerd.api.Watch;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Text;
import io.triggerd.triggers.declared.Jobs.Job;
import io.triggerd.triggers.declared.format.JobApi;
import io.triggerd.triggers.declared.format.JobApi.Meaning;
import io.triggerd.triggers.declared.format.RequestTemplate;
import io.triggerd.triggers.declared.format.Template;
import io.triggerd.triggers.declared.format.Values;
import io.triggerd.triggers.declared.format.Variable;
import java.time.Duration;

/**
 * Waits for one job by its definition's table of states.
 *
 * @param values the place, all the args, and the job's id
 */
record JobWait(Jobs jobs, String id, Values values) {
  private static final Duration STOP_PATIENCE = Duration.ofMinutes(10);

  Wait<Job> task(Duration interval) {
    Watch<Job> watch = jobs.watch(id);
    RequestTemplate stop = jobs.api().stop();
    return Wait.on(watch, interval, this::decide)
        .stoppedBy(
            stop == null
                ? null
                : new Stop<>(
                    watch,
                    Job::state,
                    jobs::hasEnded,
                    (job, gate) ->
                        jobs.transport()
                            .change(
                                gate,
                                jobs.quotas().change(),
                                Jobs.render(stop, values.with(Variable.ITEM, job.item()))),
                    STOP_PATIENCE));
  }

  private Decision decide(Job job) {
    JobApi api = jobs.api();
    Meaning meaning = api.states().get(job.state());
    if (meaning == null) {
      return Decision.pending(job.state(), "The definition does not know this state");
    } else if (meaning == Meaning.WAIT) {
      return Decision.pending(job.state());
    }
    Values ofJob = values.with(Variable.ITEM, job.item()).with(Variable.STATE, job.state());
    return new JobDetails(jobs)
        .readThen(
            ofJob,
            details ->
                Decision.done(
                    job.state(), verdict(job, meaning, ofJob.with(Variable.DETAILS, details))));
  }

  /**
   * A success whose payload cannot be made is an error, because its consumer expects that value.
   */
  private Verdict verdict(Job job, Meaning meaning, Values ofJob) {
    JobApi.Payloads payloads = jobs.api().payloads();
    String reason = reason(ofJob);
    String message =
        jobs.subject(id) + " is " + job.state() + (reason.isEmpty() ? "." : ": " + reason);
    boolean succeeded = meaning == Meaning.SUCCESS;
    try {
      Template payload = succeeded ? payloads.success() : payloads.failure();
      return new Verdict(
          succeeded ? Outcome.SUCCESS : Outcome.FAILURE,
          message,
          payload.render(ofJob.with(Variable.MESSAGE, message)));
    } catch (InvalidInputException noValue) {
      return new Verdict(
          succeeded ? Outcome.ERROR : Outcome.FAILURE,
          message.replaceFirst("\\.?$", ". The payload cannot be made: ") + noValue.getMessage(),
          NullNode.instance);
    }
  }

  /** Most APIs leave the reason out when there is none, so a missing field is no mistake here. */
  private String reason(Values ofJob) {
    try {
      return Text.reason(jobs.api().message().text(ofJob).strip());
    } catch (InvalidInputException noReason) {
      return "";
    }
  }
}
