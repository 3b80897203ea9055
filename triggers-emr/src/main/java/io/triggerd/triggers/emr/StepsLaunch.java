package io.triggerd.triggers.emr;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.api.Act;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Run;
import io.triggerd.aws.AwsErrors;
import io.triggerd.aws.AwsReplies;
import io.triggerd.aws.WaiterPayload;
import io.triggerd.serialization.Text;
import io.triggerd.support.LaunchMarker;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.emr.EmrAsyncClient;
import software.amazon.awssdk.services.emr.model.AddJobFlowStepsRequest;
import software.amazon.awssdk.services.emr.model.StepConfig;

/**
 * AddJobFlowSteps has no request id and a step has no tags, so each step's name ends with the
 * trigger's id and the step's index. The name is not passed to the step's program.
 *
 * @param firstIndex the position of the request's first step among all the trigger's steps
 */
record StepsLaunch(Steps steps, AddJobFlowStepsRequest unmarked, int firstIndex, Run run) {
  static final String ADDED = "step_ids";

  /** EMR allows 256 characters. The marker takes up to 52, and the dots after a cut name 3. */
  private static final int NAME_LIMIT = 200;

  AddJobFlowStepsRequest request() {
    List<StepConfig> marked =
        IntStream.range(0, unmarked.steps().size())
            .mapToObj(i -> unmarked.steps().get(i).toBuilder().name(name(i)).build())
            .toList();
    return unmarked.toBuilder().jobFlowId(steps.cluster()).steps(marked).build();
  }

  String what() {
    return "add steps to " + new Clusters(steps.client()).describe(steps.cluster());
  }

  Act act() {
    return Act.once(what(), this::send, this::find);
  }

  CompletableFuture<Decision> send(Gate gate) {
    return steps
        .client()
        .change(gate, EmrPlugin.ADD_STEPS, request(), EmrAsyncClient::addJobFlowSteps)
        .thenApply(reply -> added(oneForEachStep(reply.stepIds())))
        .exceptionally(
            AwsErrors.on(
                Set.of("ValidationException"),
                refusal -> {
                  if (!refusal.getMessage().contains("Maximum number of active steps")) {
                    throw refusal;
                  }
                  return AwsErrors.quotaFull(refusal);
                }));
  }

  CompletableFuture<Decision> find(Gate gate) {
    List<String> names = IntStream.range(0, unmarked.steps().size()).mapToObj(this::name).toList();
    return steps
        .findByName(Set.copyOf(names), LaunchMarker.of(run).earliest(), gate)
        .thenApply(
            found -> {
              if (found.isEmpty()) {
                return Decision.pending("NOT_FOUND", "no step carries our marker yet");
              }
              if (found.size() < names.size()) {
                // Pending would say that nothing was launched, and let the cluster be terminated.
                throw new CloudException(
                    Kind.INVALID,
                    "EMR lists only " + found.size() + " of the " + names.size() + " steps");
              }
              return added(names.stream().map(found::get).toList());
            });
  }

  /** A reply with any other number of ids was garbled, so the steps are searched for. */
  private List<String> oneForEachStep(List<String> ids) {
    return AwsReplies.present(ids.size() == unmarked.steps().size() ? ids : null);
  }

  private Decision added(List<String> ids) {
    String id = Steps.id(ids);
    return WaiterPayload.of("value", ids)
        .success("PENDING", "Added " + steps.describe(id))
        .remembering(ADDED, id);
  }

  private String name(int index) {
    return Text.shorten(requireNonNullElse(unmarked.steps().get(index).name(), "step"), NAME_LIMIT)
        + " [triggerd "
        + LaunchMarker.of(run).value()
        + "/"
        + (firstIndex + index)
        + "]";
  }
}
