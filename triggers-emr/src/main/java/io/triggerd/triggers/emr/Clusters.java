package io.triggerd.triggers.emr;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.api.Gate;
import io.triggerd.api.Listing;
import io.triggerd.api.Source;
import io.triggerd.aws.AwsClient;
import io.triggerd.aws.AwsPins;
import io.triggerd.aws.AwsReplies;
import io.triggerd.serialization.Text;
import io.triggerd.support.Paging;
import io.triggerd.support.Paging.Part;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.emr.EmrAsyncClient;
import software.amazon.awssdk.services.emr.model.Cluster;
import software.amazon.awssdk.services.emr.model.ClusterState;
import software.amazon.awssdk.services.emr.model.ClusterStateChangeReasonCode;
import software.amazon.awssdk.services.emr.model.ClusterStatus;
import software.amazon.awssdk.services.emr.model.ClusterSummary;
import software.amazon.awssdk.services.emr.model.DescribeClusterRequest;
import software.amazon.awssdk.services.emr.model.ErrorDetail;
import software.amazon.awssdk.services.emr.model.ListClustersRequest;
import software.amazon.awssdk.services.emr.model.ListClustersResponse;
import software.amazon.awssdk.services.emr.model.RunJobFlowRequest;
import software.amazon.awssdk.services.emr.model.Tag;
import software.amazon.awssdk.services.emr.model.TerminateJobFlowsRequest;
import software.amazon.awssdk.services.emr.model.TerminateJobFlowsResponse;

/** The clusters of one account and region. */
record Clusters(AwsClient<EmrAsyncClient> client) implements Source<ClusterStatus> {
  private static final List<ClusterState> ACTIVE =
      List.of(
          ClusterState.STARTING,
          ClusterState.BOOTSTRAPPING,
          ClusterState.RUNNING,
          ClusterState.WAITING,
          ClusterState.TERMINATING);

  @Override
  public CompletableFuture<ClusterStatus> get(String id, Gate gate) {
    return read(id, gate)
        .thenApply(cluster -> AwsReplies.present(cluster.status(), ClusterStatus::state));
  }

  /** Lists active clusters only: EMR keeps two months of ended ones, and lists them in no order. */
  @Override
  public Listing<ClusterStatus> listing() {
    return (ids, token, gate) ->
        list(ListClustersRequest.builder().clusterStates(ACTIVE).marker(token).build(), gate)
            .thenApply(page -> new Listing.Page<>(statuses(page), Paging.token(page.marker())));
  }

  @Override
  public String describe(String id) {
    return client.describe("EMR cluster " + id);
  }

  @Override
  public String link(String id) {
    AwsPins pins = client.pins();
    return pins.console() + "/emr/home?region=" + pins.region() + "#/clusterDetails/" + id;
  }

  /**
   * The listed clusters with this name and tag. A list shows no tags, so each cluster with that
   * name is read.
   */
  CompletableFuture<List<Cluster>> findAll(
      ListClustersRequest.Builder among, String name, Tag tag, Gate gate) {
    return Paging.<String>collect(
            token ->
                list(among.marker(token).build(), gate)
                    .thenApply(
                        page ->
                            new Part<>(
                                page.clusters().stream()
                                    .filter(c -> name.equals(c.name()))
                                    .map(ClusterSummary::id)
                                    .toList(),
                                page.marker())))
        .thenCompose(named -> tagged(named, tag, gate));
  }

  /** Answers with the new cluster's id. */
  CompletableFuture<String> create(RunJobFlowRequest request, Gate gate) {
    return client
        .change(gate, EmrPlugin.RUN_JOB_FLOW, request, EmrAsyncClient::runJobFlow)
        .thenApply(reply -> AwsReplies.present(reply.jobFlowId()));
  }

  CompletableFuture<TerminateJobFlowsResponse> terminate(String id, Gate gate) {
    return client.change(
        gate, EmrPlugin.TERMINATE, termination(id), EmrAsyncClient::terminateJobFlows);
  }

  /** The cluster's state and EMR's reason for it, as a sentence. */
  String summarize(String id, ClusterStatus status) {
    String reason = reason(status);
    return describe(id)
        + " is "
        + status.stateAsString()
        + (reason.isEmpty() ? "" : ": " + Text.reason(reason));
  }

  static @Nullable ClusterStateChangeReasonCode reasonCode(ClusterStatus status) {
    return status.stateChangeReason() == null ? null : status.stateChangeReason().code();
  }

  /** EMR's reason for the state, with its error details. Empty if it gives none. */
  static String reason(ClusterStatus status) {
    Optional<String> reason =
        Optional.ofNullable(status.stateChangeReason())
            .map(why -> why.message() != null ? why.message() : why.codeAsString());
    return Stream.concat(
            reason.stream(), status.errorDetails().stream().map(ErrorDetail::errorMessage))
        .filter(Objects::nonNull)
        .distinct()
        .collect(Collectors.joining(" "));
  }

  static TerminateJobFlowsRequest termination(String id) {
    return TerminateJobFlowsRequest.builder().jobFlowIds(id).build();
  }

  private static Map<String, ClusterStatus> statuses(ListClustersResponse page) {
    return AwsReplies.withState(
            page.clusters(), listed -> listed.status() == null ? null : listed.status().state())
        .stream()
        .collect(
            Collectors.toMap(ClusterSummary::id, ClusterSummary::status, (first, again) -> first));
  }

  /** Reads each cluster once. One that changes state during a list read may be on two pages. */
  private CompletableFuture<List<Cluster>> tagged(List<String> ids, Tag tag, Gate gate) {
    List<Cluster> found = new ArrayList<>();
    CompletableFuture<?> reads = completedFuture(found);
    for (String id : new LinkedHashSet<>(ids)) {
      reads = reads.thenCompose(earlier -> read(id, gate)).thenAccept(found::add);
    }
    return reads.thenApply(
        done -> found.stream().filter(cluster -> cluster.tags().contains(tag)).toList());
  }

  private CompletableFuture<Cluster> read(String id, Gate gate) {
    var request = DescribeClusterRequest.builder().clusterId(id).build();
    return client
        .read(gate, EmrPlugin.DESCRIBE_CLUSTER, request, EmrAsyncClient::describeCluster)
        .thenApply(reply -> AwsReplies.present(reply.cluster()));
  }

  private CompletableFuture<ListClustersResponse> list(ListClustersRequest request, Gate gate) {
    return client.read(gate, EmrPlugin.LIST_CLUSTERS, request, EmrAsyncClient::listClusters);
  }
}
