package io.triggerd.simulator.dataflow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.Request;
import io.triggerd.simulator.google.GoogleErrors;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Classic and flex template launches. Neither has a request id, so a repeat can make a second job.
 */
final class Launches {
  private static final Pattern NAME = Pattern.compile("[a-z]([-a-z0-9]{0,1022}[a-z0-9])?");
  private static final DateTimeFormatter ID_TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd_HH_mm_ss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final Jobs jobs;
  private final List<DataflowJob> launched = new ArrayList<>();
  private Consumer<DataflowJob> script =
      job -> job.then(Duration.ofSeconds(5), "JOB_STATE_RUNNING");
  private boolean returnExisting;
  private int limit = 25;

  Launches(Jobs jobs) {
    this.jobs = jobs;
  }

  List<DataflowJob> launched() {
    return List.copyOf(launched);
  }

  void script(Consumer<DataflowJob> script) {
    this.script = script;
  }

  void returnExisting() {
    returnExisting = true;
  }

  void limit(int limit) {
    this.limit = limit;
  }

  JsonNode classic(Request request) {
    if (!request.query("gcsPath").startsWith("gs://")
        && !request.query("dynamicTemplate.gcsPath").startsWith("gs://")) {
      throw GoogleErrors.invalid("gcsPath must begin with gs://.");
    }
    return launch(request, request.json(), request.query("validateOnly").equals("true"));
  }

  JsonNode flex(Request request) {
    ObjectNode body = request.json();
    JsonNode parameter = body.path("launchParameter");
    if (!parameter.has("containerSpec")
        && !parameter.path("containerSpecGcsPath").asText().startsWith("gs://")) {
      throw GoogleErrors.invalid("containerSpecGcsPath must begin with gs://.");
    }
    return launch(request, parameter, body.path("validateOnly").asBoolean());
  }

  private JsonNode launch(Request request, JsonNode parameter, boolean validateOnly) {
    String name = parameter.path("jobName").asText();
    if (!NAME.matcher(name).matches()) {
      throw GoogleErrors.invalid("jobName must match " + NAME + ".");
    }
    if (parameter.path("parameters").has("labels")
        && parameter.path("environment").has("additionalUserLabels")) {
      throw GoogleErrors.invalid(
          "Runtime parameter labels should not be specified in both parameters field and environment field.");
    }
    if (validateOnly) {
      return Json.object();
    }
    Optional<DataflowJob> holder =
        jobs.list(request, "ACTIVE").filter(job -> job.name().equals(name)).findFirst();
    if (parameter.path("update").asBoolean()) {
      DataflowJob old =
          holder.orElseThrow(
              () -> GoogleErrors.failedPrecondition("No active job is named " + name + "."));
      DataflowJob successor = create(request, parameter).streaming();
      old.replacedBy(successor.id());
      return reply(successor);
    }
    if (holder.isPresent()) {
      if (returnExisting) {
        return reply(holder.get());
      }
      throw GoogleErrors.alreadyExists("There is already an active job named " + name + ".");
    }
    String project = request.path("project");
    if (jobs.activeIn(project) >= limit) {
      throw GoogleErrors.failedPrecondition(
          "Dataflow quota error for jobs-per-project quota. Project %s is running %d jobs."
              .formatted(project, jobs.activeIn(project)));
    }
    return reply(create(request, parameter));
  }

  private DataflowJob create(Request request, JsonNode parameter) {
    String id = ID_TIME.format(jobs.now()) + "-" + (1_000_001 + launched.size());
    DataflowJob job =
        jobs.add(request.path("project"), request.path("location"), id, "JOB_STATE_QUEUED")
            .named(parameter.path("jobName").asText());
    parameter
        .at("/environment/additionalUserLabels")
        .forEachEntry((key, value) -> job.label(key, value.asText()));
    job.launchedBy(request.json());
    launched.add(job);
    script.accept(job);
    return job;
  }

  private static JsonNode reply(DataflowJob job) {
    // The reply leaves out the state, so a client must read the job to learn it.
    return Json.object().set("job", job.summary().remove(List.of("currentState", "jobMetadata")));
  }
}
