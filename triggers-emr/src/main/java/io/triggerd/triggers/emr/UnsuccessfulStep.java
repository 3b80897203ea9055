package io.triggerd.triggers.emr;

import io.triggerd.api.Gate;
import io.triggerd.api.Source;
import io.triggerd.aws.AwsReplies;
import io.triggerd.support.Paging;
import io.triggerd.support.Paging.Part;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.services.emr.model.ListStepsRequest;
import software.amazon.awssdk.services.emr.model.StepStatus;
import software.amazon.awssdk.services.emr.model.StepSummary;

/**
 * A description of a step that ended without completing, if a cluster has one. The id is the
 * cluster's.
 */
record UnsuccessfulStep(Clusters clusters) implements Source<Optional<String>> {

  @Override
  public CompletableFuture<Optional<String>> get(String cluster, Gate gate) {
    var request = ListStepsRequest.builder().stepStates(StepsWait.UNSUCCESSFUL);
    Steps steps = new Steps(clusters.client(), cluster);
    return Paging.<StepSummary>collect(
            token ->
                steps
                    .list(request.marker(token), gate)
                    .thenApply(
                        page -> {
                          List<StepSummary> found =
                              page.steps().stream().filter(step -> rank(step) >= 0).toList();
                          return new Part<>(found, found.isEmpty() ? page.marker() : null);
                        }))
        .thenApply(
            found ->
                found.stream()
                    .min(Comparator.comparingInt(UnsuccessfulStep::rank))
                    .map(UnsuccessfulStep::summarize));
  }

  @Override
  public String describe(String cluster) {
    return "the steps of " + clusters.describe(cluster);
  }

  private static int rank(StepSummary step) {
    return StepsWait.UNSUCCESSFUL.indexOf(
        AwsReplies.present(step.status(), StepStatus::state).state());
  }

  private static String summarize(StepSummary step) {
    String reason = StepsWait.reason(step.status());
    return "step "
        + step.id()
        + " is "
        + step.status().state()
        + (reason.isEmpty() ? "" : ": " + reason);
  }
}
