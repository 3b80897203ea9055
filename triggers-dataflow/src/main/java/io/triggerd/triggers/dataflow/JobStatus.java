package io.triggerd.triggers.dataflow;

import static java.util.Objects.requireNonNull;

import io.triggerd.api.Arg;
import io.triggerd.api.Decision;
import io.triggerd.api.Plan;
import io.triggerd.api.Watch;
import io.triggerd.google.GoogleNames;
import io.triggerd.google.GooglePins;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.support.ServiceArgs;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Waits for a job, given by id or by name, to be in one of some states. */
public record JobStatus(
    @Arg(value = "The job's id.", pattern = GoogleNames.ID, expects = GoogleNames.ID_EXPECTS)
        @Nullable String jobId,
    @Arg(
            value = "Without job_id, follows the job of this name that was created last.",
            pattern = GoogleNames.ID,
            expects = "a job name made of letters, digits and -")
        @Nullable String jobName,
    @Arg("The states that count as success.") Set<JobState> expectedStatuses,
    WaitArgs common)
    implements ServiceArgs<Dataflow, GooglePins> {

  public JobStatus {
    if (jobId == null && jobName == null) {
      throw new InvalidInputException("job_id", "is required, unless job_name is given");
    }
    if (expectedStatuses.isEmpty()) {
      throw new InvalidInputException(
          "expected_statuses", "must name a state, such as JOB_STATE_DONE");
    }
  }

  @Override
  public Plan plan(Dataflow api) {
    Watch<Job> watch =
        jobId != null
            ? new Jobs(api).watch(jobId)
            : new NamedJobs(api).watch(requireNonNull(jobName));
    Goal goal = Goal.anyOf(expectedStatuses);
    return common.plan(
        api,
        watch,
        job -> {
          Decision decision = Decisions.judge(api, job, goal, Decisions.PLAIN);
          // The id is remembered so that a search for it finds this trigger.
          return jobId == null && job.exists()
              ? decision.remembering("found_job_id", job.id())
              : decision;
        });
  }
}
