package io.triggerd.triggers.dataproc;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Arg;
import io.triggerd.google.GoogleRequest;
import io.triggerd.support.cluster.ClusterOptions;
import org.jspecify.annotations.Nullable;

/** The args that describe a cluster to create. */
public record NewCluster(
    @Arg(
            value =
                "The cluster's name. If absent: the one in the other args, or one made for this trigger.",
            pattern = Names.CLUSTER,
            expects = Names.CLUSTER_EXPECTS)
        @Nullable String clusterName,
    @Arg(
            value = "The API's Cluster, or just its config, in camelCase or snake_case.",
            aliases = "cluster_config")
        @Nullable ObjectNode cluster,
    @Arg("What Dataproc does with primary workers that fail to start: DELETE goes on without them.")
        @Nullable FailureAction actionOnFailedPrimaryWorkers,
    ClusterOptions options) {
  public enum FailureAction {
    NO_ACTION,
    DELETE
  }

  boolean isConfigured() {
    return cluster != null || !options.isEmpty();
  }

  ObjectNode body() {
    return ClusterShape.configure(cluster, options);
  }

  /** The request that creates the cluster. It completes {@code body}. */
  GoogleRequest request(Dataproc api, String name, ObjectNode body) {
    return api.request("POST", Dataproc.REGIONS, "clusters")
        .query("actionOnFailedPrimaryWorkers", actionOnFailedPrimaryWorkers)
        .body(body.put("projectId", api.pins().project()).put("clusterName", name));
  }

  /** The name that the args give, if they give one. */
  @Nullable String name(ObjectNode body) {
    String field = "cluster.cluster_name";
    return Names.agreed(
        "cluster_name",
        clusterName,
        field,
        Names.in(field, body.path("clusterName"), Names.CLUSTER, Names.CLUSTER_EXPECTS));
  }
}
