package io.triggerd.triggers.emr;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.triggerd.aws.NewerSdkFields;
import io.triggerd.aws.SdkJson;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import io.triggerd.support.cluster.ClusterOptions;
import io.triggerd.support.cluster.ClusterSchema;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.emr.model.JobFlowInstancesConfig;
import software.amazon.awssdk.services.emr.model.RunJobFlowRequest;

/** RunJobFlow's request as a cluster configuration, and where the short options go in it. */
final class ClusterConfig implements ClusterSchema {
  /** EMR's default service role, whose policy reaches only resources that carry a certain tag. */
  static final String SERVICE_ROLE = "EMR_DefaultRole_V2";

  /** The default for a stored trigger whose pins name no service role. */
  static final String FORMER_SERVICE_ROLE = "EMR_DefaultRole";

  private static final String MANAGED_POLICY_TAG = "for-use-with-amazon-emr-managed-policies";
  private static final String GROUPS = "InstanceGroups";
  private static final long MIN_IDLE_SECONDS = 60;
  private static final long MAX_IDLE_SECONDS = 604_800;

  /** Idle termination came with releases 5.30 and 6.1, and earlier ones refuse it. */
  private static final Pattern WITHOUT_IDLE_TERMINATION =
      Pattern.compile("emr-(4|5\\.[12]?\\d|6\\.0)\\..*");

  private final String defaultServiceRole;

  private ClusterConfig(String defaultServiceRole) {
    this.defaultServiceRole = defaultServiceRole;
  }

  /** Combines the args into a request, and refuses one that EMR could not start. */
  static RunJobFlowRequest request(
      @Nullable JsonNode cluster, ClusterOptions options, String defaultServiceRole) {
    ObjectNode config = options.configure(cluster, new ClusterConfig(defaultServiceRole));
    tagForManagedPolicy(config);
    RunJobFlowRequest request = read("cluster", config);
    if (request.releaseLabel() == null && request.amiVersion() == null) {
      throw new InvalidInputException(
          "image_version", "or cluster.ReleaseLabel is required, such as emr-7.5.0");
    }
    if (!hasInstances(request.instances())) {
      throw new InvalidInputException(
          "instance_type",
          "is required, unless cluster.Instances gives a type for the master and for every other group");
    }
    Long idle =
        request.autoTerminationPolicy() == null
            ? null
            : request.autoTerminationPolicy().idleTimeout();
    if (idle != null && (idle < MIN_IDLE_SECONDS || idle > MAX_IDLE_SECONDS)) {
      throw new InvalidInputException(
          "max_idle", "must be from 1m to 7d; for no limit, add AutoTerminationPolicy=null to set");
    }
    return request;
  }

  @Override
  public ObjectNode check(String arg, JsonNode config) {
    return SdkJson.normalize(arg, config, RunJobFlowRequest.builder());
  }

  @Override
  public Set<String> maps() {
    return Set.of("Properties");
  }

  @Override
  public void apply(ClusterOptions options, ObjectNode config) {
    ObjectNode instances = config.withObjectProperty("Instances");
    put(
        config,
        "ReleaseLabel",
        options.imageVersion() == null
            ? null
            : options.imageVersion().replaceFirst("^(?=\\d)", "emr-"));
    put(config, "CustomAmiId", options.imageId());
    if (options.zone() != null) {
      instances.putObject("Placement").put("AvailabilityZone", options.zone());
    }
    if (options.subnet() != null) {
      instances.put("Ec2SubnetId", options.subnet()).remove("Ec2SubnetIds");
    }
    for (String script : requireNonNullElse(options.bootstrapScripts(), List.<String>of())) {
      ObjectNode action = config.withArrayProperty("BootstrapActions").addObject();
      action
          .put("Name", script.substring(script.lastIndexOf('/') + 1))
          .putObject("ScriptBootstrapAction")
          .put("Path", script);
    }
    applyNodes(options, instances);
    applyDefaults(options, config, instances);
  }

  private void applyDefaults(ClusterOptions options, ObjectNode config, ObjectNode instances) {
    boolean unsupported =
        config.has("AmiVersion")
            || WITHOUT_IDLE_TERMINATION.matcher(config.path("ReleaseLabel").asText()).matches();
    options
        .idleLimit(unsupported || config.has("AutoTerminationPolicy"))
        .ifPresent(
            idle -> config.putObject("AutoTerminationPolicy").put("IdleTimeout", idle.toSeconds()));
    config.putIfAbsent("ServiceRole", TextNode.valueOf(defaultServiceRole));
    config.putIfAbsent("JobFlowRole", TextNode.valueOf("EMR_EC2_DefaultRole"));
    // By default EMR ends a cluster that has no steps as soon as it has started.
    instances.putIfAbsent(
        "KeepJobFlowAliveWhenNoSteps", BooleanNode.valueOf(config.path("Steps").isEmpty()));
  }

  /** The default service role may launch instances only for a cluster that has this tag. */
  private static void tagForManagedPolicy(ObjectNode config) {
    if (config.path("ServiceRole").asText().endsWith(SERVICE_ROLE)
        && !config.path("Tags").findValuesAsText("Key").contains(MANAGED_POLICY_TAG)) {
      config
          .withArrayProperty("Tags")
          .addObject()
          .put("Key", MANAGED_POLICY_TAG)
          .put("Value", "true");
    }
  }

  private static void applyNodes(ClusterOptions options, ObjectNode instances) {
    if (Stream.of(
            options.masterType(),
            options.coreType(),
            options.taskType(),
            options.coreCount(),
            options.taskCount())
        .allMatch(Objects::isNull)) {
      return;
    }
    if (instances.has("InstanceFleets")) {
      throw new InvalidInputException(
          "cluster.Instances.InstanceFleets",
          "cannot be combined with the options for instance types and counts");
    }
    // EMR takes either groups or these three fields, and only groups can express task nodes.
    JsonNode simple = instances.deepCopy();
    instances.remove(List.of("MasterInstanceType", "SlaveInstanceType", "InstanceCount"));
    if (!instances.has(GROUPS)) {
      group(instances, "MASTER", simple.path("MasterInstanceType").textValue(), 1);
      int cores =
          options.coreCount() != null
              ? options.coreCount()
              : simple.path("InstanceCount").asInt(1) - 1;
      group(instances, "CORE", simple.path("SlaveInstanceType").textValue(), cores);
    }
    group(instances, "MASTER", options.masterType(), null);
    group(instances, "CORE", options.coreType(), options.coreCount());
    group(instances, "TASK", options.taskType(), options.taskCount());
    requireGroup(instances, "CORE", options.coreInstanceType(), options.coreCount(), "core_count");
    requireGroup(instances, "TASK", options.taskInstanceType(), options.taskCount(), "task_count");
  }

  /** Changes a role's groups. A count adds one if there is none, and a count of 0 removes them. */
  private static void group(
      ObjectNode instances, String role, @Nullable String type, @Nullable Integer count) {
    ArrayNode all = instances.withArrayProperty(GROUPS);
    if (count != null && count == 0) {
      all.removeIf(group -> hasRole(group, role));
      return;
    }
    if (count != null && groups(all, role).isEmpty()) {
      all.addObject().put("Name", role.toLowerCase(Locale.ROOT)).put("InstanceRole", role);
    }
    List<ObjectNode> groups = groups(all, role);
    if (count != null && groups.size() > 1) {
      throw new InvalidInputException(
          "cluster.Instances." + GROUPS,
          "has several " + role + " groups, so give each its own InstanceCount");
    }
    for (ObjectNode group : groups) {
      put(group, "InstanceType", type);
      put(group, "InstanceCount", count);
    }
  }

  private static void requireGroup(
      ObjectNode instances,
      String role,
      @Nullable String type,
      @Nullable Integer count,
      String arg) {
    if (type != null && count == null && groups(instances.path(GROUPS), role).isEmpty()) {
      throw new InvalidInputException(
          arg, "is required to say how many nodes of type " + Text.quote(type) + " to start");
    }
  }

  private static List<ObjectNode> groups(JsonNode all, String role) {
    return all.valueStream()
        .filter(group -> hasRole(group, role))
        .map(ObjectNode.class::cast)
        .toList();
  }

  private static boolean hasRole(JsonNode group, String role) {
    return group.path("InstanceRole").asText().equals(role);
  }

  private static boolean hasInstances(@Nullable JobFlowInstancesConfig instances) {
    if (instances == null) {
      return false;
    }
    return instances.instanceGroups().isEmpty()
        ? instances.masterInstanceType() != null || !instances.instanceFleets().isEmpty()
        : instances.instanceGroups().stream().allMatch(group -> group.instanceType() != null);
  }

  private static void put(ObjectNode target, String field, @Nullable Object value) {
    if (value != null) {
      target.set(field, Json.tree(value));
    }
  }

  private static RunJobFlowRequest read(String arg, JsonNode config) {
    return NewerSdkFields.attach(
        SdkJson.read(arg, config, RunJobFlowRequest.builder()).build(), config);
  }
}
