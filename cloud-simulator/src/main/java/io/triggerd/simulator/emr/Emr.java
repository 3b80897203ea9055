package io.triggerd.simulator.emr;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.ApiError;
import io.triggerd.simulator.ApiMethod;
import io.triggerd.simulator.Limit;
import io.triggerd.simulator.Page;
import io.triggerd.simulator.Service;
import io.triggerd.simulator.Timeline;
import io.triggerd.simulator.Vendor;
import io.triggerd.simulator.aws.AwsCloud;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** EMR's clusters and steps, with its published request limits. */
public final class Emr implements Service {
  private static final int PAGE_SIZE = 50;

  private final AwsCloud aws;
  private final Map<String, EmrCluster> clusters = new LinkedHashMap<>();
  private final List<EmrCluster> created = new ArrayList<>();
  private Consumer<EmrCluster> onCreate =
      cluster -> cluster.then(Duration.ofSeconds(45), "WAITING");
  private Consumer<Timeline<String>> onStep =
      step -> step.then(Duration.ofSeconds(5), "RUNNING").then(Duration.ofSeconds(40), "COMPLETED");

  public Emr(AwsCloud aws) {
    this.aws = aws;
  }

  /** Adds a WAITING cluster that someone else created. */
  public synchronized EmrCluster addCluster(String id) {
    return add(id, Json.object().put("Name", id)).set("WAITING");
  }

  /** Scripts each STARTING cluster that RunJobFlow makes. By default it is ready in 45 seconds. */
  public synchronized void onCreate(Consumer<EmrCluster> script) {
    onCreate = script;
  }

  /** Scripts each PENDING step that a request adds. By default it completes in 45 seconds. */
  public synchronized void onStep(Consumer<Timeline<String>> script) {
    onStep = script;
  }

  /** The clusters that RunJobFlow made. */
  public synchronized List<EmrCluster> created() {
    return List.copyOf(created);
  }

  /** Forgets every cluster. */
  public synchronized void clear() {
    clusters.clear();
    created.clear();
  }

  @Override
  public Vendor vendor() {
    return aws;
  }

  @Override
  public List<ApiMethod> methods() {
    return List.of(
        method(
            "DescribeCluster",
            "ClusterId",
            10,
            1,
            body -> Json.object().set("Cluster", cluster(body).toJson())),
        method("ListClusters", "", 20, 0.5, this::listClusters),
        method("RunJobFlow", "Name", 10, 0.5, this::create),
        method("TerminateJobFlows", "", 10, 0.5, this::terminate),
        method(
            "DescribeStep",
            "StepId",
            10,
            0.5,
            body ->
                Json.object().set("Step", cluster(body).stepJson(body.path("StepId").asText()))),
        method("ListSteps", "ClusterId", 10, 0.5, this::listSteps),
        method(
            "AddJobFlowSteps",
            "JobFlowId",
            10,
            0.5,
            body -> find(body.path("JobFlowId")).add(body.path("Steps"), onStep)),
        method(
            "CancelSteps",
            "ClusterId",
            10,
            0.5,
            body -> cluster(body).cancel(body.path("StepIds"))));
  }

  static ApiError unknown(String kind, String id) {
    return new ApiError(400, "InvalidRequestException", kind + " id '" + id + "' is not valid.");
  }

  private ApiMethod method(
      String operation,
      String field,
      int burst,
      double perSecond,
      UnaryOperator<ObjectNode> handler) {
    return aws.api("emr", "ElasticMapReduce", unknown("Cluster", "j-ELSEWHERE"))
        .method(operation, field, handler)
        .limitedBy(new Limit("emr." + operation, burst, perSecond, request -> AwsCloud.ACCOUNT));
  }

  private EmrCluster cluster(JsonNode body) {
    return find(body.path("ClusterId"));
  }

  private EmrCluster find(JsonNode id) {
    return Optional.ofNullable(clusters.get(id.asText()))
        .orElseThrow(() -> unknown("Cluster", id.asText()));
  }

  private EmrCluster add(String id, ObjectNode request) {
    EmrCluster cluster = new EmrCluster(id, request, aws.clock());
    clusters.put(id, cluster);
    return cluster;
  }

  private ObjectNode create(ObjectNode body) {
    if (!body.has("Name") || !body.has("Instances")) {
      throw new ApiError(400, "ValidationException", "Name and Instances are required.");
    }
    EmrCluster cluster = add("j-%013d".formatted(clusters.size() + 1), body);
    cluster.add(body.path("Steps"), onStep);
    created.add(cluster);
    onCreate.accept(cluster);
    return Json.object().put("JobFlowId", cluster.id());
  }

  private ObjectNode terminate(ObjectNode body) {
    body.path("JobFlowIds").forEach(id -> find(id).terminate());
    return Json.object();
  }

  private ObjectNode listClusters(ObjectNode body) {
    List<String> states = body.path("ClusterStates").valueStream().map(JsonNode::asText).toList();
    List<ObjectNode> all =
        clusters.values().stream()
            .filter(cluster -> states.isEmpty() || states.contains(cluster.state()))
            .map(cluster -> cluster.toJson().retain("Id", "Name", "Status"))
            .filter(
                json ->
                    json.at("/Status/Timeline/CreationDateTime").asDouble()
                        >= body.path("CreatedAfter").asDouble())
            .toList();
    return page(all, body, "Clusters");
  }

  private ObjectNode listSteps(ObjectNode body) {
    List<String> ids = body.path("StepIds").valueStream().map(JsonNode::asText).toList();
    if (ids.size() > 10) {
      throw new ApiError(400, "InvalidRequestException", "At most 10 step ids may be given.");
    }
    List<String> states = body.path("StepStates").valueStream().map(JsonNode::asText).toList();
    EmrCluster cluster = cluster(body);
    List<String> newestFirst = new ArrayList<>(cluster.stepIds());
    Collections.reverse(newestFirst);
    return page(
        newestFirst.stream()
            .filter(id -> ids.isEmpty() || ids.contains(id))
            .map(cluster::stepJson)
            .filter(step -> states.isEmpty() || states.contains(step.at("/Status/State").asText()))
            .toList(),
        body,
        "Steps");
  }

  private static ObjectNode page(List<ObjectNode> all, JsonNode body, String field) {
    ObjectNode page =
        Page.of(all, body.path("Marker").asText(), PAGE_SIZE).toJson(field, "Marker", json -> json);
    // EMR sends an empty list rather than none.
    page.withArrayProperty(field);
    return page;
  }
}
