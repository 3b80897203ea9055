package io.triggerd.simulator.dataproc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.Request;
import io.triggerd.simulator.dataproc.Dataproc.Launch;
import io.triggerd.simulator.google.GoogleErrors;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The clusters API. */
record Clusters(ResourceTable table, Operations operations, Launches launches) {
  JsonNode get(Request request) {
    return render(table.get(request));
  }

  JsonNode list(Request request, int cap) {
    List<Resource> sorted =
        table.matching(request, Clusters::term).stream()
            .sorted(Comparator.comparing(Resource::id))
            .toList();
    return ResourceTable.page(request, sorted, "clusters", 200, cap, Clusters::render);
  }

  JsonNode create(Request request) {
    ObjectNode body = request.json();
    String name = body.path("clusterName").asText();
    if (!name.matches("[a-z]([a-z0-9-]{0,49}[a-z0-9])?")) {
      throw GoogleErrors.invalid("Cluster name '" + name + "' is invalid.");
    }
    return operations.render(
        launches.once(
            request,
            Launch.CLUSTER,
            request.query("requestId"),
            () -> begin(Launch.CLUSTER, table.add(Place.of(request), name, body, "CREATING"), 0)));
  }

  JsonNode delete(Request request) {
    return change(
        request,
        Launch.DELETE,
        request.query("requestId"),
        request.query("clusterUuid"),
        state -> !state.equals("DELETING"));
  }

  JsonNode start(Request request) {
    return startOrStop(request, Launch.START, "STOPPED");
  }

  JsonNode stop(Request request) {
    return startOrStop(request, Launch.STOP, "RUNNING");
  }

  private JsonNode startOrStop(Request request, Launch kind, String from) {
    ObjectNode body = request.json();
    return change(
        request,
        kind,
        body.path("requestId").asText(),
        body.path("clusterUuid").asText(),
        from::equals);
  }

  private JsonNode change(
      Request request, Launch kind, String requestId, String uuid, Predicate<String> allowedIn) {
    return operations.render(
        launches.once(
            request,
            kind,
            requestId,
            () -> {
              Resource cluster = table.get(request);
              if (!uuid.isEmpty() && !uuid.equals(cluster.uuid())) {
                throw GoogleErrors.notFound("Not found: Cluster with UUID " + uuid);
              }
              if (!allowedIn.test(cluster.state())) {
                throw GoogleErrors.failedPrecondition(
                    "Cluster " + cluster.id() + " is in state " + cluster.state() + ".");
              }
              int before = cluster.states().history().size();
              return begin(kind, cluster.set(kind.busy), before);
            }));
  }

  private Resource begin(Launch kind, Resource cluster, int statesBefore) {
    launches.begin(kind, cluster);
    ObjectNode metadata =
        Json.object()
            .put("@type", Operations.TYPES + "ClusterOperationMetadata")
            .put("clusterName", cluster.id())
            .put("clusterUuid", cluster.uuid());
    return operations.following(
        cluster,
        statesBefore,
        List.of(kind.busy, "SCHEDULED"),
        kind.goal,
        metadata,
        () ->
            kind == Launch.DELETE
                ? Operations.empty()
                : render(cluster).put("@type", Operations.TYPES + "Cluster"));
  }

  private static @Nullable Predicate<Resource> term(String field, String value) {
    return switch (field + (value.endsWith("ACTIVE") ? "=" + value : "")) {
      case "clusterName" -> cluster -> cluster.id().equals(value);
      case "status.state" -> cluster -> cluster.is(value);
      case "status.state=ACTIVE" -> cluster -> cluster.is("CREATING", "UPDATING", "RUNNING");
      case "status.state=INACTIVE" ->
          cluster -> cluster.is("DELETING", "ERROR", "STOPPING", "STOPPED");
      default -> null;
    };
  }

  private static ObjectNode render(Resource cluster) {
    return cluster
        .fields()
        .put("projectId", cluster.place().project())
        .put("clusterName", cluster.id())
        .put("clusterUuid", cluster.uuid())
        .<ObjectNode>set("statusHistory", cluster.statusHistory())
        .set("status", cluster.status("detail"));
  }
}
