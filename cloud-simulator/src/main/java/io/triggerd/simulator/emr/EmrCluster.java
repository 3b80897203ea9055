package io.triggerd.simulator.emr;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.ApiError;
import io.triggerd.simulator.Timeline;
import io.triggerd.simulator.aws.AwsCloud;
import java.time.Duration;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A cluster and its steps. */
public final class EmrCluster {
  private static final Set<String> ACTIVE_STEP = Set.of("PENDING", "RUNNING", "CANCEL_PENDING");
  private static final Set<String> STARTED_STEP = Set.of("RUNNING", "COMPLETED", "FAILED");
  private static final int MAX_ACTIVE_STEPS = 256;

  private record Step(JsonNode config, Timeline<String> timeline) {}

  private final String id;
  private final ObjectNode request;
  private final InstantSource clock;
  private final Timeline<String> timeline;
  private final Map<String, Step> steps = new LinkedHashMap<>();
  private ObjectNode reason = Json.object();

  EmrCluster(String id, ObjectNode request, InstantSource clock) {
    this.id = id;
    this.request = request;
    this.clock = clock;
    this.timeline = new Timeline<>(clock, "STARTING");
  }

  public String id() {
    return id;
  }

  public String state() {
    return timeline.state();
  }

  public EmrCluster set(String state) {
    timeline.set(state);
    return this;
  }

  public EmrCluster then(Duration delay, String state) {
    timeline.then(delay, state);
    return this;
  }

  /** The reason that it gives for its state. */
  public synchronized EmrCluster because(String code, String message) {
    reason = Json.object().put("Code", code).put("Message", message);
    return this;
  }

  /** The step with that id; if there is none, a RUNNING one that someone else added. */
  public synchronized Timeline<String> step(String stepId) {
    return steps
        .computeIfAbsent(
            stepId,
            unused -> new Step(Json.object().put("Name", stepId), new Timeline<>(clock, "RUNNING")))
        .timeline();
  }

  /** Whether the step has ever begun to run. */
  public boolean hasStarted(String stepId) {
    return stepJson(stepId).at("/Status/Timeline").has("StartDateTime");
  }

  /** Oldest first. */
  public synchronized List<String> stepIds() {
    return List.copyOf(steps.keySet());
  }

  public synchronized ObjectNode stepJson(String stepId) {
    Step step =
        Optional.ofNullable(steps.get(stepId)).orElseThrow(() -> Emr.unknown("Step", stepId));
    ObjectNode json =
        Json.object().put("Id", stepId).put("Name", step.config().path("Name").asText());
    json.put("ActionOnFailure", step.config().path("ActionOnFailure").asText("TERMINATE_CLUSTER"));
    ObjectNode status = status(step.timeline());
    step.timeline().history().stream()
        .filter(entry -> STARTED_STEP.contains(entry.state()))
        .findFirst()
        .ifPresent(
            start ->
                status
                    .withObjectProperty("Timeline")
                    .put("StartDateTime", AwsCloud.seconds(start.since())));
    if (status.path("State").asText().equals("FAILED")) {
      status
          .putObject("FailureDetails")
          .put("Reason", "The step exited with 1.")
          .put("LogFile", "s3://logs/" + stepId);
    }
    return json.set("Status", status);
  }

  synchronized ObjectNode toJson() {
    ObjectNode json = request.deepCopy().retain("Name", "Tags").put("Id", id);
    return json.set("Status", status(timeline).set("StateChangeReason", reason));
  }

  synchronized ObjectNode add(JsonNode configs, Consumer<Timeline<String>> script) {
    if (state().startsWith("TERMINAT")) {
      throw new ApiError(
          400,
          "ValidationException",
          "A job flow that is shutting down, terminated, or finished may not be modified.");
    }
    if (active().count() + configs.size() > MAX_ACTIVE_STEPS) {
      throw new ApiError(
          400, "ValidationException", "Maximum number of active steps for cluster exceeded.");
    }
    ObjectNode reply = Json.object();
    for (JsonNode config : configs) {
      String stepId = "s-%013d".formatted(steps.size() + 1);
      Step step = new Step(config, new Timeline<>(clock, "PENDING"));
      steps.put(stepId, step);
      script.accept(step.timeline());
      reply.withArrayProperty("StepIds").add(stepId);
    }
    return reply;
  }

  synchronized ObjectNode cancel(JsonNode stepIds) {
    ObjectNode reply = Json.object();
    for (JsonNode stepId : stepIds) {
      boolean active = ACTIVE_STEP.contains(stepJson(stepId.asText()).at("/Status/State").asText());
      if (active) {
        step(stepId.asText()).set("CANCEL_PENDING").then(Duration.ofSeconds(5), "CANCELLED");
      }
      reply
          .withArrayProperty("CancelStepsInfoList")
          .addObject()
          .put("StepId", stepId.asText())
          .put("Status", active ? "SUBMITTED" : "FAILED");
    }
    return reply;
  }

  /** Ends it as TerminateJobFlows does, which cancels its active steps. */
  public synchronized void terminate() {
    if (request.at("/Instances/TerminationProtected").asBoolean()) {
      throw new ApiError(400, "ValidationException", "The cluster is termination protected.");
    }
    if (!state().startsWith("TERMINAT")) {
      active().forEach(step -> step.set("CANCELLED"));
      because("USER_REQUEST", "Terminated by user request")
          .set("TERMINATING")
          .then(Duration.ofSeconds(20), "TERMINATED");
    }
  }

  private Stream<Timeline<String>> active() {
    return steps.values().stream()
        .map(Step::timeline)
        .filter(step -> ACTIVE_STEP.contains(step.state()));
  }

  private static ObjectNode status(Timeline<String> timeline) {
    ObjectNode status = Json.object().put("State", timeline.state());
    status.putObject("Timeline").put("CreationDateTime", AwsCloud.seconds(timeline.created()));
    return status;
  }
}
