package io.triggerd.triggers.dataproc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Payloads;
import io.triggerd.api.Source;
import io.triggerd.api.Stop;
import io.triggerd.api.Wait;
import io.triggerd.google.GoogleJson;
import io.triggerd.google.GoogleRequest;
import io.triggerd.serialization.Text;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A region's long-running operations, by their full names, and the wait for one. */
record Operations(Dataproc api) implements Source<Operations.Operation> {
  static final String NAME =
      "projects/([^/]+)/(regions|locations)/([^/]+)/operations/([\\w-]{1,200})";

  /** The memo's key for the operation that a step began. */
  static final String MEMO = "operation";

  private static final Pattern NAME_FORM = Pattern.compile(NAME);
  private static final int CANCELLED = 1;

  /** An operation's full name, in which {@code root} is "regions" or "locations". */
  record Name(String project, String root, String region, String id) {
    static Name parse(String name) {
      Matcher parts = NAME_FORM.matcher(name);
      if (!parts.matches()) {
        throw GoogleJson.garbled();
      }
      return new Name(parts.group(1), parts.group(2), parts.group(3), parts.group(4));
    }

    @Override
    public String toString() {
      return String.join("/", "projects", project, root, region, "operations", id);
    }
  }

  record Operation(String name, boolean done, JsonNode json) {
    static Operation of(JsonNode json) {
      return new Operation(
          Dataproc.required(json.path("name")), json.path("done").asBoolean(), json);
    }

    /**
     * An error counts even when it has no text, and a workflow's failed step even with no error.
     */
    boolean failed() {
      return json.hasNonNull("error")
          || !failedCreate().isEmpty()
          || (done && steps().anyMatch(step -> step.path("state").asText().equals("FAILED")));
    }

    String state() {
      if (!done) {
        JsonNode metadata = json.path("metadata");
        return metadata
            .path("state")
            .asText(metadata.path("status").path("state").asText("RUNNING"));
      }
      return !failed()
          ? "DONE"
          : json.at("/error/code").asInt() == CANCELLED ? "CANCELLED" : "FAILED";
    }

    String error() {
      String message = json.at("/error/message").asText("");
      if (!json.hasNonNull("error")) {
        return failedCreate().isEmpty() ? "a step failed" : failedCreate();
      }
      return message.isEmpty() ? "error code " + json.at("/error/code").asInt() : message;
    }

    /** Why a workflow failed before any of its steps had a job, or empty text. */
    String startFailure() {
      return state().equals("FAILED")
              && steps().allMatch(step -> step.path("jobId").asText("").isEmpty())
          ? error() + (error().contains(failedCreate()) ? "" : " " + failedCreate())
          : "";
    }

    /** A sentence on a workflow's own cluster that could not be deleted, or empty text. */
    String failedDelete() {
      String error = json.at("/metadata/deleteCluster/error").asText("");
      return error.isEmpty() ? "" : " Its cluster could not be deleted: " + Text.reason(error);
    }

    private String failedCreate() {
      return json.at("/metadata/createCluster/error").asText("");
    }

    private Stream<JsonNode> steps() {
      return json.at("/metadata/graph/nodes").valueStream();
    }

    /** Which steps of a workflow failed and why, since its error says only that it did. */
    String failedSteps() {
      return steps()
          .filter(node -> !node.path("error").asText("").isEmpty())
          .map(
              node -> "; step " + node.path("stepId").asText() + ": " + node.path("error").asText())
          .collect(Collectors.joining());
    }
  }

  @Override
  public CompletableFuture<Operation> get(String name, Gate gate) {
    return api.read(gate, Dataproc.READS, request("GET", name, "")).thenApply(Operation::of);
  }

  @Override
  public String describe(String name) {
    return api.describe("operation", Names.last(name));
  }

  /** The full name of the operation that a change was answered with. */
  static String nameIn(JsonNode reply) {
    return Name.parse(reply.path("name").asText()).toString();
  }

  /** The decision of an act that has begun the operation of this name. */
  static Decision begun(String name, String message) {
    return Launches.accepted(message).remembering(MEMO, name);
  }

  /** A wait that a stop can cut short by cancelling the operation. */
  Wait<Operation> awaitEnd(String name, Duration interval, boolean diagnosis) {
    return Wait.on(watch(name), interval, operation -> decide(operation, diagnosis))
        .stoppedBy(
            new Stop<>(
                watch(name),
                Operation::state,
                Operation::done,
                (operation, gate) -> cancel(name, gate),
                Dataproc.STOP_PATIENCE));
  }

  Decision decide(Operation operation, boolean diagnosis) {
    String state = operation.state();
    if (!operation.done()) {
      return Decision.pending(state);
    }
    String message = report(operation);
    ObjectNode payload =
        operation.failed()
            ? Payloads.error(operation.error())
            : Payloads.status("success", message);
    if (diagnosis) {
      payload.put("output_uri", operation.json().at("/response/outputUri").asText(""));
    } else {
      payload.put("operation_name", operation.name()).put("operation_done", true);
    }
    return operation.failed()
        ? Decision.failure(state, message, payload)
        : Decision.success(state, message, payload);
  }

  private String report(Operation operation) {
    String reason = operation.failed() ? operation.error() + operation.failedSteps() : "";
    return api.report("operation", Names.last(operation.name()), operation.state(), reason)
        + operation.failedDelete();
  }

  /** What Airflow's trigger yields when it cannot read the operation. */
  static JsonNode errorPayload(String message) {
    return Payloads.status("failed", message);
  }

  CompletableFuture<?> cancel(String name, Gate gate) {
    return api.cancel(gate, Dataproc.CLUSTER_CHANGES, request("POST", name, ":cancel"));
  }

  /** The project and region are the pinned ones, whatever a reply's name says. */
  private GoogleRequest request(String method, String name, String verb) {
    Name parts = Name.parse(name);
    return api.request(method, parts.root(), "operations/{}" + verb, parts.id());
  }
}
