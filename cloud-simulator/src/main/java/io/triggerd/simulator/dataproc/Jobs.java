package io.triggerd.simulator.dataproc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.simulator.Request;
import io.triggerd.simulator.dataproc.Dataproc.Launch;
import io.triggerd.simulator.google.GoogleErrors;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The jobs API. */
record Jobs(ResourceTable table, ResourceTable clusters, Launches launches) {
  JsonNode get(Request request) {
    return render(table.get(request));
  }

  JsonNode list(Request request, int cap) {
    // Google's own clients send an enum's number. A filter overrides the matcher.
    Predicate<Resource> matcher =
        switch (request.query("filter").isEmpty() ? request.query("jobStateMatcher") : "") {
          case "", "ALL", "0" -> job -> true;
          case "ACTIVE", "1" -> Jobs::isActive;
          case "NON_ACTIVE", "2" -> Jobs::hasEnded;
          default -> throw GoogleErrors.invalid("Invalid jobStateMatcher.");
        };
    String cluster = request.query("clusterName");
    List<Resource> jobs =
        table.matching(request, Jobs::term).stream()
            .filter(matcher)
            .filter(
                job ->
                    cluster.isEmpty()
                        || job.fields().at("/placement/clusterName").asText().equals(cluster))
            .toList();
    return ResourceTable.page(request, jobs, "jobs", cap, cap, Jobs::render);
  }

  JsonNode submit(Request request) {
    ObjectNode body = request.json();
    return render(
        launches.once(
            request,
            Launch.JOB,
            body.path("requestId").asText(),
            () -> {
              ObjectNode job = body.withObjectProperty("job");
              Resource cluster =
                  clusters.get(Place.of(request), job.at("/placement/clusterName").asText());
              if (!cluster.is("RUNNING", "UPDATING", "ERROR_DUE_TO_UPDATE")) {
                throw GoogleErrors.failedPrecondition(
                    "Cluster " + cluster.id() + " takes no jobs in state " + cluster.state() + ".");
              }
              job.withObjectProperty("placement").put("clusterUuid", cluster.uuid());
              String id = job.at("/reference/jobId").asText(UUID.randomUUID().toString());
              return launches.begin(Launch.JOB, table.add(Place.of(request), id, job, "PENDING"));
            }));
  }

  JsonNode cancel(Request request) {
    Resource job = table.get(request);
    if (hasEnded(job)) {
      throw GoogleErrors.failedPrecondition("Job " + job.id() + " has already ended.");
    }
    if (!job.is("CANCEL_PENDING", "CANCEL_STARTED")) {
      job.set("CANCEL_PENDING").then(Dataproc.A_WHILE, "CANCELLED");
    }
    return render(job);
  }

  private static @Nullable Predicate<Resource> term(String field, String value) {
    return switch (field + "=" + value) {
      case "status.state=ACTIVE" -> Jobs::isActive;
      case "status.state=NON_ACTIVE" -> Jobs::hasEnded;
      default -> null;
    };
  }

  /** Exactly as documented, which leaves three states in neither list. */
  private static boolean isActive(Resource job) {
    return job.is("PENDING", "RUNNING", "CANCEL_PENDING");
  }

  private static boolean hasEnded(Resource job) {
    return job.is("CANCELLED", "DONE", "ERROR");
  }

  private static ObjectNode render(Resource job) {
    ObjectNode json = job.fields().put("jobUuid", job.uuid()).set("status", job.status("details"));
    json.set("statusHistory", job.statusHistory());
    json.withObjectProperty("reference")
        .put("projectId", job.place().project())
        .put("jobId", job.id());
    return hasEnded(job) ? json.put("done", true) : json;
  }
}
