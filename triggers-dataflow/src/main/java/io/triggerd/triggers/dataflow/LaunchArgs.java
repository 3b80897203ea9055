package io.triggerd.triggers.dataflow;

import io.triggerd.api.Arg;
import io.triggerd.api.Decision;
import io.triggerd.api.Host;
import io.triggerd.api.Payloads;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.api.Wait;
import io.triggerd.api.Watch;
import io.triggerd.google.GooglePins;
import io.triggerd.google.GoogleRequest;
import io.triggerd.support.Pinnable;
import java.util.List;
import java.util.function.Function;

/** The args that both launches take. */
public record LaunchArgs(
    JobArgs job,
    @Arg(
            value = "Whether to wait for a streaming job's end, and not just for it to run.",
            orElse = "false")
        boolean waitUntilFinished,
    StopArgs stop)
    implements Pinnable<GooglePins> {
  @Override
  public GooglePins pin(Host host) {
    return job.pin(host);
  }

  Plan plan(Dataflow api, Function<Run, Launch> launch) {
    return Plan.of(
            List.of(
                new Step("launch", run -> launch.apply(run).act()),
                new Step("wait", run -> await(api, run))))
        .withErrorPayload(Payloads::error)
        .withPreview(run -> GoogleRequest.preview(launch.apply(run).request()));
  }

  private Wait<Job> await(Dataflow api, Run run) {
    Goal goal = read -> Goal.DONE.isReached(read) || (!waitUntilFinished && read.isStreamingNow());
    Function<Job, Decision> judge = read -> Decisions.judge(api, read, goal, Decisions.WITH_ID);
    Watch<Job> watch = new Jobs(api).watch(run.memo().text(Launch.JOB_ID));
    return Wait.on(watch, job.pollSleep(), read -> Launch.ifOurs(api, run, read, judge))
        .stoppedBy(stop.of(api, watch));
  }
}
