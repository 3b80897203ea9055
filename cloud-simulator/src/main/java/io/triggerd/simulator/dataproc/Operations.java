package io.triggerd.simulator.dataproc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.Request;
import io.triggerd.simulator.Timeline;
import io.triggerd.simulator.google.GoogleErrors;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** Long-running operations. One has states of its own, or follows its cluster's or batch's. */
final class Operations {
  static final String TYPES = "type.googleapis.com/google.cloud.dataproc.v1.";

  private static final int CANCELLED = 1;
  private static final int UNKNOWN = 2;

  /**
   * @param from how many states the subject had been in before the operation
   * @param goal the first state after {@code busy} that counts as success
   */
  private record Link(
      Resource subject, int from, List<String> busy, String goal, Supplier<ObjectNode> response) {}

  private final ResourceTable table;
  private final Map<Resource, Link> links = new HashMap<>();

  Operations(InstantSource clock) {
    table = new ResourceTable("Operation", clock);
  }

  /** An operation with states of its own: PENDING, RUNNING, then DONE, FAILED or CANCELLED. */
  Resource add(Place place, String id, ObjectNode metadata) {
    return table.add(place, id, Json.object().set("metadata", metadata), "RUNNING");
  }

  /** An operation that ends when its subject leaves the {@code busy} states. */
  Resource following(
      Resource subject,
      int from,
      List<String> busy,
      String goal,
      ObjectNode metadata,
      Supplier<ObjectNode> response) {
    Resource operation = add(subject.place(), UUID.randomUUID().toString(), metadata);
    links.put(operation, new Link(subject, from, busy, goal, response));
    return operation;
  }

  static boolean isDone(Resource operation) {
    return operation.is("DONE", "FAILED", "CANCELLED");
  }

  static String name(Resource operation) {
    return operation.place().name("regions", "operations", operation.id());
  }

  static ObjectNode empty() {
    return Json.object().put("@type", "type.googleapis.com/google.protobuf.Empty");
  }

  JsonNode get(Request request) {
    return render(table.get(request));
  }

  JsonNode list(Request request, int cap) {
    Filter.Term term =
        (field, value) ->
            (field + "=" + value).equals("operationType=WORKFLOW") ? Operations::isWorkflow : null;
    return ResourceTable.page(
        request, table.matching(request, term), "operations", cap, cap, this::render);
  }

  JsonNode cancel(Request request) {
    Resource operation = updated(table.get(request));
    Link link = links.get(operation);
    if (isDone(operation) || (link != null && !link.busy().contains("CANCELLING"))) {
      throw GoogleErrors.failedPrecondition("The operation cannot be cancelled.");
    }
    if (link == null) {
      operation
          .set("RUNNING")
          .then(Dataproc.A_WHILE, "CANCELLED")
          .because("The operation was cancelled.");
    } else if (!link.subject().is("CANCELLING")) {
      link.subject().set("CANCELLING").then(Dataproc.A_WHILE, "CANCELLED");
    }
    return Json.object();
  }

  ObjectNode render(Resource operation) {
    ObjectNode json = updated(operation).fields().put("name", name(operation));
    if (isWorkflow(operation)) {
      json.withObjectProperty("metadata")
          .put("state", isDone(operation) ? "DONE" : operation.state())
          .put("startTime", operation.states().created().toString());
    }
    if (!operation.is("DONE")) {
      json.remove("response");
    } else if (!json.has("response")) {
      Link link = links.get(operation);
      json.set("response", link == null ? empty() : link.response().get());
    }
    if (operation.is("FAILED", "CANCELLED")) {
      ObjectNode error =
          json.putObject("error").put("code", operation.is("CANCELLED") ? CANCELLED : UNKNOWN);
      if (!operation.reason().isEmpty()) {
        error.put("message", operation.reason());
      }
    }
    return isDone(operation) ? json.put("done", true) : json;
  }

  private static boolean isWorkflow(Resource operation) {
    return operation.fields().at("/metadata/@type").asText().endsWith("WorkflowMetadata");
  }

  private Resource updated(Resource operation) {
    Link link = links.get(operation);
    if (link != null && !isDone(operation)) {
      link.subject().states().history().stream()
          .skip(link.from())
          .map(Timeline.Entry::state)
          .dropWhile(link.busy()::contains)
          .findFirst()
          .ifPresent(
              end ->
                  operation
                      .set(
                          end.equals(link.goal())
                              ? "DONE"
                              : end.equals("CANCELLED") ? end : "FAILED")
                      .because(link.subject().reason()));
    }
    return operation;
  }
}
