package io.triggerd.triggers.declared;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Act;
import io.triggerd.api.CloudException;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Run;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.support.LaunchMarker;
import io.triggerd.support.Paging;
import io.triggerd.triggers.declared.format.JobApi;
import io.triggerd.triggers.declared.format.RequestTemplate;
import io.triggerd.triggers.declared.format.Template;
import io.triggerd.triggers.declared.format.Values;
import io.triggerd.triggers.declared.format.Variable;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Launches a job once, by its definition's {@code launch}. */
record JobLaunch(Jobs jobs, JobApi.Launch launch, Values values) {
  /** The memo's key for the id of the job that was launched. */
  static final String JOB_ID = "job_id";

  static JobLaunch of(Jobs jobs, Values values, Run run) {
    LaunchMarker marker = LaunchMarker.of(run);
    return new JobLaunch(
        jobs,
        requireNonNull(jobs.api().launch()),
        values
            .with(Variable.MARKER, marker.name())
            .with(Variable.REQUEST_ID, marker.requestId("launch"))
            .with(Variable.EARLIEST, marker.earliest().toString()));
  }

  /** Throws {@link InvalidInputException} if the args cannot make one. */
  RequestTemplate.Request request() {
    return launch.request().render(values);
  }

  Act act() {
    request();
    String what = "launch the " + jobs.api().noun() + " (" + jobs.transport().place() + ")";
    return launch.repeatable()
        ? Act.repeatable(what, this::send)
        : Act.once(what, this::send, this::find);
  }

  JsonNode preview() {
    RequestTemplate.Request request = request();
    ObjectNode shown = Json.object().put("method", request.method()).put("path", request.target());
    if (!request.action().isEmpty()) {
      shown.put("action", request.action());
    }
    return Json.array().add(request.body() == null ? shown : shown.set("body", request.body()));
  }

  private CompletableFuture<Decision> send(Gate gate) {
    return jobs.transport()
        .change(gate, jobs.quotas().change(), request())
        .thenApply(reply -> launched(launch.id(), values.with(Variable.REPLY, reply)))
        .exceptionally(this::waitIfBusy);
  }

  private Decision waitIfBusy(Throwable failure) {
    CloudException refusal = CloudException.of(failure);
    if (refusal.kind() == CloudException.Kind.TRANSIENT
        || launch.busy().stream().noneMatch(refusal.getMessage()::contains)) {
      throw refusal;
    }
    return Decision.pending("WAITING_FOR_QUOTA", refusal.getMessage());
  }

  private CompletableFuture<Decision> find(Gate gate) {
    JobApi.Find find = launch.find();
    if (find == null) {
      // A refusal, so that the engine does not take the job to be absent.
      throw new CloudException(
          CloudException.Kind.INVALID, "its definition has no way to search for the job");
    }
    return Paging.<JsonNode>collect(
            token ->
                jobs.page(find.list(), values, token, gate)
                    .thenApply(
                        page -> {
                          List<JsonNode> ours =
                              page.items().stream().filter(item -> isOurs(find, item)).toList();
                          return new Paging.Part<>(ours, ours.isEmpty() ? page.next() : null);
                        }))
        .thenApply(
            ours ->
                ours.isEmpty()
                    ? Decision.pending("UNSEEN")
                    : launched(find.list().id(), values.with(Variable.ITEM, ours.get(0))));
  }

  /** Other people's jobs lack the field that holds our marker, so a missing field means no. */
  private boolean isOurs(JobApi.Find find, JsonNode item) {
    try {
      return find.where().render(values.with(Variable.ITEM, item)).booleanValue();
    } catch (InvalidInputException unmarked) {
      return false;
    }
  }

  private Decision launched(Template idTemplate, Values given) {
    String id = Jobs.fromReply(idTemplate, given).asText("");
    if (id.isEmpty()) {
      throw new CloudException(CloudException.Kind.TRANSIENT, "The reply names no job");
    }
    String message = jobs.subject(id) + " was accepted.";
    return Decision.success("ACCEPTED", message, NullNode.instance)
        .remembering(JOB_ID, id)
        .logging(List.of(message));
  }
}
