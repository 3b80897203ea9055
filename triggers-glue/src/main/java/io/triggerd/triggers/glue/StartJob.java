package io.triggerd.triggers.glue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Act;
import io.triggerd.api.Arg;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Payloads;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.aws.AwsArgs;
import io.triggerd.aws.AwsErrors;
import io.triggerd.aws.AwsPins;
import io.triggerd.aws.AwsReplies;
import io.triggerd.aws.NewerSdkFields;
import io.triggerd.aws.SdkJson;
import io.triggerd.aws.WaiterArgs;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.support.LaunchMarker;
import io.triggerd.support.ServiceArgs;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.services.glue.GlueAsyncClient;
import software.amazon.awssdk.services.glue.model.StartJobRunRequest;

/** StartJobRun has no request id, so the run carries the trigger's id as one more argument. */
record StartJob(
    @Arg(value = "The job's name.", pattern = Glue.NAME, expects = Glue.A_NAME) String jobName,
    @Arg(
            value = "The run's arguments, such as {\"--day\": \"2027-01-01\"}.",
            orElse = "{}",
            aliases = "script_args")
        Map<String, String> arguments,
    @Arg(value = "StartJobRun's other fields, such as NumberOfWorkers or Timeout.", orElse = "{}")
        ObjectNode runJobKwargs,
    RunOptions options,
    WaiterArgs waiter,
    AwsArgs common)
    implements ServiceArgs<Glue, AwsPins> {
  private static final String MARKER_ARGUMENT = "--triggerd_id";
  private static final String RUN_ID = "run_id";

  @Override
  public void check() {
    StartJobRunRequest otherFields = otherFields().build();
    if (otherFields.jobName() != null || otherFields.hasArguments()) {
      throw new InvalidInputException(
          "run_job_kwargs", "must leave JobName and Arguments to the args job_name and arguments");
    }
  }

  @Override
  public Plan plan(Glue glue) {
    JobRuns runs = new JobRuns(glue, jobName);
    Duration interval = waiter.interval(RunWait.INTERVAL);
    return Plan.of(
            List.of(
                new Step(
                    "start",
                    run ->
                        Act.once(
                            "start " + glue.describe("job", jobName),
                            gate -> start(runs, run, gate),
                            gate -> find(runs, run, gate))),
                new Step(
                    "wait",
                    run ->
                        new RunWait(runs, run.memo().text(RUN_ID), options, run.memo())
                            .task(interval))))
        .withDeadline(waiter.deadline(interval))
        .withErrorPayload(Payloads::error)
        .withPreview(run -> glue.preview(request(run)));
  }

  private StartJobRunRequest.Builder otherFields() {
    return SdkJson.read("run_job_kwargs", runJobKwargs, StartJobRunRequest.builder());
  }

  private StartJobRunRequest request(Run run) {
    Map<String, String> marked = new TreeMap<>(arguments);
    marked.put(MARKER_ARGUMENT, LaunchMarker.of(run).value());
    return NewerSdkFields.attach(
        otherFields().jobName(jobName).arguments(marked).build(), runJobKwargs);
  }

  private CompletableFuture<Decision> start(JobRuns runs, Run run, Gate gate) {
    return runs.glue()
        .change(gate, request(run), GlueAsyncClient::startJobRun)
        .thenApply(reply -> started(runs, AwsReplies.present(reply.jobRunId())))
        .exceptionally(AwsErrors.on(Glue.QUOTA_FULL, AwsErrors::quotaFull));
  }

  private static CompletableFuture<Decision> find(JobRuns runs, Run run, Gate gate) {
    LaunchMarker marker = LaunchMarker.of(run);
    return runs.search(
            found -> marker.matches(found.arguments().get(MARKER_ARGUMENT)),
            found -> found.startedOn() != null && found.startedOn().isBefore(marker.earliest()),
            gate)
        .thenApply(
            marked ->
                // Glue's retries inherit the marker, so take the earliest attempt.
                marked.stream()
                    .min(Comparator.comparingInt(Attempts::number))
                    .map(ours -> started(runs, ours.id()))
                    .orElseGet(
                        () -> Decision.pending("NOT_FOUND", "no run carries our marker yet")));
  }

  private static Decision started(JobRuns runs, String id) {
    return RunWait.payload(id)
        .success("STARTED", "Started " + runs.describe(id))
        .remembering(RUN_ID, id);
  }
}
