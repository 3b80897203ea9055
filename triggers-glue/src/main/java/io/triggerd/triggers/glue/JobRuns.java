package io.triggerd.triggers.glue;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.api.Gate;
import io.triggerd.api.Http;
import io.triggerd.api.Listing;
import io.triggerd.api.Source;
import io.triggerd.aws.AwsErrors;
import io.triggerd.aws.AwsPins;
import io.triggerd.aws.AwsReplies;
import io.triggerd.support.Paging;
import io.triggerd.support.Paging.Part;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.GlueAsyncClient;
import software.amazon.awssdk.services.glue.model.BatchStopJobRunRequest;
import software.amazon.awssdk.services.glue.model.ErrorDetail;
import software.amazon.awssdk.services.glue.model.GetJobRunRequest;
import software.amazon.awssdk.services.glue.model.GetJobRunsRequest;
import software.amazon.awssdk.services.glue.model.GetJobRunsResponse;
import software.amazon.awssdk.services.glue.model.JobRun;
import software.amazon.awssdk.services.glue.model.JobRunState;

/** The runs of one job. No call reads runs across jobs. */
record JobRuns(Glue glue, String job) implements Source<JobRun> {
  private static final int PAGE_SIZE = 200;

  @Override
  public CompletableFuture<JobRun> get(String id, Gate gate) {
    var request = GetJobRunRequest.builder().jobName(job).runId(id).build();
    return glue.read(gate, request, GlueAsyncClient::getJobRun)
        .thenApply(reply -> AwsReplies.present(reply.jobRun(), JobRun::jobRunState));
  }

  @Override
  public Listing<JobRun> listing() {
    return (ids, token, gate) ->
        page(token, gate)
            .thenApply(
                page ->
                    Paging.page(
                        AwsReplies.withState(page.jobRuns(), JobRun::jobRunState),
                        JobRun::id,
                        page.nextToken()));
  }

  @Override
  public String describe(String id) {
    return glue.describe("job", job + " run " + id);
  }

  @Override
  public String link(String id) {
    AwsPins pins = glue.client().pins();
    return "%s/gluestudio/home?region=%s#/job/%s/run/%s"
        .formatted(pins.console(), pins.region(), Http.encode(job), Http.encode(id));
  }

  /**
   * The {@code wanted} runs. Reads from the newest run, and stops after the first page that has an
   * {@code old} one.
   */
  CompletableFuture<List<JobRun>> search(
      Predicate<JobRun> wanted, Predicate<JobRun> old, Gate gate) {
    return Paging.collect(
        token ->
            page(token, gate)
                .thenApply(
                    page ->
                        new Part<>(
                            page.jobRuns().stream().filter(wanted).toList(),
                            page.jobRuns().stream().anyMatch(old) ? null : page.nextToken())));
  }

  CompletableFuture<?> stop(JobRun run, Gate gate) {
    if (run.jobRunState() == JobRunState.STOPPING) {
      return completedFuture(run);
    }
    var request = BatchStopJobRunRequest.builder().jobName(job).jobRunIds(run.id()).build();
    return glue.change(gate, request, GlueAsyncClient::batchStopJobRun)
        .thenAccept(
            reply -> {
              if (!reply.errors().isEmpty()) {
                ErrorDetail error = AwsReplies.present(reply.errors().get(0).errorDetail());
                throw AwsErrors.ofItem(error.errorCode(), error.errorMessage());
              }
            });
  }

  private CompletableFuture<GetJobRunsResponse> page(@Nullable String token, Gate gate) {
    var request = GetJobRunsRequest.builder().jobName(job).maxResults(PAGE_SIZE).nextToken(token);
    return glue.read(gate, request.build(), GlueAsyncClient::getJobRuns);
  }
}
