package io.triggerd.triggers.emr;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Gate;
import io.triggerd.api.Listing;
import io.triggerd.api.Source;
import io.triggerd.aws.AwsClient;
import io.triggerd.aws.AwsReplies;
import io.triggerd.serialization.Text;
import io.triggerd.support.Paging;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.emr.EmrAsyncClient;
import software.amazon.awssdk.services.emr.model.CancelStepsInfo;
import software.amazon.awssdk.services.emr.model.CancelStepsRequest;
import software.amazon.awssdk.services.emr.model.CancelStepsRequestStatus;
import software.amazon.awssdk.services.emr.model.DescribeStepRequest;
import software.amazon.awssdk.services.emr.model.ListStepsRequest;
import software.amazon.awssdk.services.emr.model.ListStepsResponse;
import software.amazon.awssdk.services.emr.model.StepStatus;
import software.amazon.awssdk.services.emr.model.StepSummary;
import software.amazon.awssdk.services.emr.model.StepTimeline;

/**
 * Sets of one cluster's steps. An id is the steps' ids joined by commas, and what is read is their
 * statuses in that order.
 */
record Steps(AwsClient<EmrAsyncClient> client, String cluster) implements Source<List<StepStatus>> {
  private static final int IDS_PER_REQUEST = 10;

  static String id(List<String> steps) {
    return String.join(",", steps);
  }

  static List<String> members(String id) {
    return List.of(id.split(","));
  }

  @Override
  public CompletableFuture<List<StepStatus>> get(String id, Gate gate) {
    List<String> steps = members(id);
    if (steps.size() == 1) {
      var request = DescribeStepRequest.builder().clusterId(cluster).stepId(id).build();
      return client
          .read(gate, EmrPlugin.DESCRIBE_STEP, request, EmrAsyncClient::describeStep)
          .thenApply(
              reply ->
                  List.of(
                      AwsReplies.present(
                          AwsReplies.present(reply.step()).status(), StepStatus::state)));
    }
    CompletableFuture<Map<String, StepStatus>> read = completedFuture(new HashMap<>());
    for (int from = 0; from < steps.size(); from += IDS_PER_REQUEST) {
      var request =
          ListStepsRequest.builder()
              .stepIds(steps.subList(from, Math.min(steps.size(), from + IDS_PER_REQUEST)));
      read =
          read.thenCompose(found -> list(request, gate).thenApply(page -> add(page, steps, found)));
    }
    return read.thenApply(found -> statuses(steps, found));
  }

  @Override
  public Listing<List<StepStatus>> listing() {
    return this::listSets;
  }

  @Override
  public String describe(String id) {
    int count = members(id).size();
    String steps = count == 1 ? "step " + id : count + " steps (" + Text.shorten(id, 100) + ")";
    return client.describe("EMR " + steps + " of cluster " + cluster);
  }

  @Override
  public String link(String id) {
    return new Clusters(client).link(cluster);
  }

  /**
   * The ids, by name, of the steps that have one of {@code names} and are no older than {@code
   * earliest}.
   */
  CompletableFuture<Map<String, String>> findByName(
      Set<String> names, Instant earliest, Gate gate) {
    Map<String, String> found = new HashMap<>();
    return Paging.forEach(
            token -> list(ListStepsRequest.builder().marker(token), gate),
            page -> {
              if (!page.hasSteps()) {
                // Taking this for an empty list would let a cluster be terminated under its steps.
                throw new CloudException(Kind.INVALID, "EMR's reply had no list of steps");
              }
              for (StepSummary step : page.steps()) {
                if (step.name() != null && names.contains(step.name())) {
                  found.put(step.name(), AwsReplies.present(step.id()));
                }
              }
              // EMR lists the newest steps first, so later pages hold only older ones.
              boolean done =
                  found.size() == names.size()
                      || page.steps().stream().anyMatch(step -> before(step, earliest));
              return done ? null : page.marker();
            })
        .thenApply(done -> found);
  }

  CompletableFuture<?> cancel(List<String> steps, Gate gate) {
    var request = CancelStepsRequest.builder().clusterId(cluster).stepIds(steps).build();
    return client
        .change(gate, EmrPlugin.CANCEL_STEPS, request, EmrAsyncClient::cancelSteps)
        .thenAccept(
            reply -> {
              for (CancelStepsInfo info : reply.cancelStepsInfoList()) {
                if (info.status() == CancelStepsRequestStatus.FAILED) {
                  throw new CloudException(
                      Kind.DENIED,
                      "EMR will not cancel step " + info.stepId() + ": " + info.reason());
                }
              }
            });
  }

  /**
   * Reads one page of steps, and further pages while one of the sets is only partly read. Keeps
   * only the steps that belong to those sets.
   */
  private CompletableFuture<Listing.Page<List<StepStatus>>> listSets(
      List<String> ids, @Nullable String firstToken, Gate gate) {
    List<List<String>> sets = ids.stream().map(Steps::members).toList();
    Set<String> wanted = sets.stream().flatMap(List::stream).collect(Collectors.toSet());
    Map<String, StepStatus> found = new HashMap<>();
    AtomicReference<@Nullable String> next = new AtomicReference<>();
    return Paging.forEach(
            token ->
                list(ListStepsRequest.builder().marker(token == null ? firstToken : token), gate),
            page -> {
              add(page, wanted, found);
              next.set(Paging.token(page.marker()));
              boolean partlyRead =
                  sets.stream()
                      .anyMatch(
                          set ->
                              set.stream().anyMatch(found::containsKey)
                                  && !found.keySet().containsAll(set));
              return partlyRead ? page.marker() : null;
            })
        .thenApply(
            done -> {
              Map<String, List<StepStatus>> complete = new HashMap<>();
              for (List<String> set : sets) {
                if (found.keySet().containsAll(set)) {
                  complete.put(id(set), statuses(set, found));
                }
              }
              return new Listing.Page<>(complete, next.get());
            });
  }

  CompletableFuture<ListStepsResponse> list(ListStepsRequest.Builder request, Gate gate) {
    return client.read(
        gate, EmrPlugin.LIST_STEPS, request.clusterId(cluster).build(), EmrAsyncClient::listSteps);
  }

  private static Map<String, StepStatus> add(
      ListStepsResponse page, Collection<String> wanted, Map<String, StepStatus> found) {
    page.steps().stream()
        .filter(step -> wanted.contains(AwsReplies.present(step.id())))
        .forEach(
            step -> found.put(step.id(), AwsReplies.present(step.status(), StepStatus::state)));
    return found;
  }

  private List<StepStatus> statuses(List<String> steps, Map<String, StepStatus> found) {
    return steps.stream()
        .map(
            step ->
                Optional.ofNullable(found.get(step))
                    .orElseThrow(
                        () ->
                            new CloudException(
                                Kind.NOT_FOUND, "Cluster " + cluster + " has no step " + step)))
        .toList();
  }

  private static boolean before(StepSummary step, Instant earliest) {
    return Optional.ofNullable(step.status())
        .map(StepStatus::timeline)
        .map(StepTimeline::creationDateTime)
        .filter(earliest::isAfter)
        .isPresent();
  }
}
