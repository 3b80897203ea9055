package io.triggerd.triggers.dataproc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.support.cluster.ClusterOptions;
import io.triggerd.support.cluster.ClusterSchema;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the short options go in Dataproc's Cluster. */
final class ClusterShape implements ClusterSchema {
  private static final Duration MIN_IDLE = Duration.ofMinutes(5);
  private static final Duration MAX_IDLE = Duration.ofDays(14);
  private static final String SECONDARY = "secondaryWorkerConfig";

  private final boolean addsIdleLimit;

  private ClusterShape(boolean addsIdleLimit) {
    this.addsIdleLimit = addsIdleLimit;
  }

  /** The cluster to create, but for its name and project. {@code given} may be just its config. */
  static ObjectNode configure(@Nullable ObjectNode given, ClusterOptions options) {
    boolean bareConfig =
        given != null
            && given.propertyStream().noneMatch(field -> Schemas.CLUSTER.has(field.getKey()))
            && given.propertyStream().anyMatch(field -> Schemas.CLUSTER_CONFIG.has(field.getKey()));
    JsonNode cluster =
        given != null && bareConfig
            ? Json.object().set("config", Schemas.CLUSTER_CONFIG.normalize("cluster", given))
            : given;
    ObjectNode configured = build(cluster, options, false);
    // The default idle limit would delete a cluster that is meant to be stopped and kept.
    if (configured.at("/config/lifecycleConfig/idleStopTtl").isMissingNode()) {
      configured = build(cluster, options, true);
    }
    if (configured.has("config") && configured.has("virtualClusterConfig")) {
      throw new InvalidInputException(
          "cluster.virtual_cluster_config",
          "cannot be given together with config or the short options");
    }
    return configured;
  }

  /** Whether a configured cluster has an idle limit that Dataproc accepts. */
  static boolean hasIdleLimit(ObjectNode cluster) {
    String limit = cluster.at("/config/lifecycleConfig/idleDeleteTtl").asText("0s");
    return isIdleLimit(Duration.parse("PT" + limit));
  }

  private static boolean isIdleLimit(Duration idle) {
    return idle.compareTo(MIN_IDLE) >= 0 && idle.compareTo(MAX_IDLE) <= 0;
  }

  private static ObjectNode build(
      @Nullable JsonNode cluster, ClusterOptions options, boolean addsIdleLimit) {
    return Schemas.CLUSTER.check(
        "cluster", options.configure(cluster, new ClusterShape(addsIdleLimit)));
  }

  @Override
  public ObjectNode check(String arg, JsonNode config) {
    return Schemas.CLUSTER.normalize(arg, config);
  }

  @Override
  public Set<String> maps() {
    return Set.of(
        "labels",
        "metadata",
        "properties",
        "resourceManagerTags",
        "userServiceAccountMapping",
        "componentVersion");
  }

  @Override
  public void apply(ClusterOptions options, ObjectNode cluster) {
    put(cluster, "gceClusterConfig", "zoneUri", options.zone());
    if (options.subnet() != null) {
      // The API takes a network or a subnet, and a subnet implies its network.
      part(cluster, "gceClusterConfig").put("subnetworkUri", options.subnet()).remove("networkUri");
    }
    put(cluster, "softwareConfig", "imageVersion", options.imageVersion());
    nodes(options, cluster);
    if (options.bootstrapScripts() != null) {
      scripts(options.bootstrapScripts(), cluster);
    }
    // A cluster on Kubernetes has no idle limit.
    boolean needsNoDefault =
        !addsIdleLimit
            || cluster.has("virtualClusterConfig")
            || !cluster.at("/config/lifecycleConfig/idleDeleteTtl").isMissingNode();
    options
        .idleLimit(needsNoDefault)
        .ifPresent(idle -> put(cluster, "lifecycleConfig", "idleDeleteTtl", seconds(idle)));
  }

  private static void nodes(ClusterOptions options, ObjectNode cluster) {
    put(cluster, "masterConfig", "machineTypeUri", options.masterType());
    put(cluster, "workerConfig", "machineTypeUri", options.coreType());
    put(cluster, "workerConfig", "numInstances", options.coreCount());
    put(cluster, SECONDARY, "numInstances", options.taskCount());
    if (Objects.equals(options.coreCount(), 0)) {
      // Without this property, Dataproc reads 0 as "the default of 2".
      part(cluster, "softwareConfig")
          .withObjectProperty("properties")
          .put("dataproc:dataproc.allow.zero.workers", "true");
    }
    String taskType = options.taskType();
    if (taskType != null
        && (options.taskInstanceType() != null || cluster.path("config").has(SECONDARY))) {
      // Secondary workers are like the primary ones, unless a flexibility policy says otherwise.
      ObjectNode secondary = part(cluster, SECONDARY).without("machineTypeUri");
      if (secondary.has("instanceFlexibilityPolicy")
          || !taskType.equals(cluster.at("/config/workerConfig/machineTypeUri").asText())) {
        secondary
            .withObjectProperty("instanceFlexibilityPolicy")
            .putArray("instanceSelectionList")
            .addObject()
            .putArray("machineTypes")
            .add(taskType);
      }
    }
    put(cluster, "masterConfig", "imageUri", options.imageId());
    put(cluster, "workerConfig", "imageUri", options.imageId());
    if (cluster.path("config").has(SECONDARY)) {
      put(cluster, SECONDARY, "imageUri", options.imageId());
    }
  }

  private static void scripts(List<String> uris, ObjectNode cluster) {
    ArrayNode actions = cluster.withObjectProperty("config").putArray("initializationActions");
    for (String uri : uris) {
      if (!uri.matches("gs://[^/]+/.+")) {
        throw new InvalidInputException(
            "bootstrap_scripts[" + actions.size() + "]",
            "must be a URI such as gs://bucket/script.sh");
      }
      actions.addObject().put("executableFile", uri);
    }
  }

  private static String seconds(Duration idle) {
    if (!isIdleLimit(idle)) {
      throw new InvalidInputException(
          "max_idle", "must be between 5m and 14d on Dataproc; a bare number is seconds");
    }
    return idle.toSeconds() + "s";
  }

  private static void put(ObjectNode cluster, String part, String field, @Nullable Object value) {
    if (value != null) {
      part(cluster, part).set(field, Json.tree(value));
    }
  }

  private static ObjectNode part(ObjectNode cluster, String part) {
    return cluster.withObjectProperty("config").withObjectProperty(part);
  }
}
