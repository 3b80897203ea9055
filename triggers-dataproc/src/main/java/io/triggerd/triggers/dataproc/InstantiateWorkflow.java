package io.triggerd.triggers.dataproc;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Act;
import io.triggerd.api.Arg;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Memo;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.google.GoogleNames;
import io.triggerd.google.GooglePins;
import io.triggerd.google.GoogleRequest;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.support.LaunchMarker;
import io.triggerd.support.ServiceArgs;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Runs a workflow. Its request id only keeps two from running at the same time, so a repeat after
 * the first has ended would run it again: an unclear launch is searched for instead.
 */
public record InstantiateWorkflow(
    @Arg(value = "A stored template.", pattern = GoogleNames.ID, expects = GoogleNames.ID_EXPECTS)
        @Nullable String templateId,
    @Arg("Runs the stored template only if this is its current version.") @Nullable Integer version,
    @Arg("Values for the stored template's parameters.") @Nullable Map<String, String> parameters,
    @Arg("An inline WorkflowTemplate, in camelCase or snake_case, in place of template_id.")
        @Nullable ObjectNode template,
    CommonArgs common)
    implements ServiceArgs<Dataproc, GooglePins> {
  private static final String SENT_AT = "sent_at";
  private static final String PREVIOUS_START = "previous_start";

  @Override
  public void check() {
    if ((templateId == null) == (template == null)) {
      throw new InvalidInputException("template_id", "or template is required, but not both");
    }
    if (template != null) {
      if (version != null || (parameters != null && !parameters.isEmpty())) {
        throw new InvalidInputException(
            "template", "takes no version or parameters; those need template_id");
      }
      Schemas.WORKFLOW_TEMPLATE.check("template", template);
    }
  }

  @Override
  public Plan plan(Dataproc api) {
    Operations operations = new Operations(api);
    return Plan.of(
            Relaunch.steps(
                new Step("instantiate_workflow", run -> instantiate(api, run)),
                new Step(
                    "await_workflow",
                    run ->
                        Relaunch.onShortage(
                            api,
                            run,
                            operations.awaitEnd(
                                run.memo().text(Operations.MEMO), common.interval(), false),
                            Operations.Operation::startFailure))))
        .withErrorPayload(Operations::errorPayload)
        .withPreview(run -> GoogleRequest.preview(request(api, run)));
  }

  private Act instantiate(Dataproc api, Run run) {
    String described =
        api.describe("workflow", requireNonNullElse(templateId, LaunchMarker.of(run).name()));
    return Act.once(
        "start " + described,
        gate -> Relaunch.whenDue(api, run, gate, () -> send(api, run, described, gate)),
        gate -> find(api, run, gate));
  }

  private CompletableFuture<Decision> send(Dataproc api, Run run, String described, Gate gate) {
    return intent(api, gate)
        .thenCompose(memo -> api.change(gate, Dataproc.WORKFLOW_CHANGES, memo, request(api, run)))
        .thenApply(Operations::nameIn)
        .thenApply(operation -> Operations.begun(operation, described + " was accepted."));
  }

  /** What a search for this launch will need to know. */
  private CompletableFuture<Memo> intent(Dataproc api, Gate gate) {
    if (templateId == null) {
      return completedFuture(Memo.EMPTY);
    }
    return new WorkflowSearch(api)
        .lastStart(stored(templateId), gate)
        // The launch must not depend on this read. Without it, only later runs can match.
        .exceptionally(unreadable -> justBefore(api.client().now()))
        .thenApply(
            previous ->
                Memo.of(PREVIOUS_START, previous).plus(Memo.of(SENT_AT, api.client().now())));
  }

  private CompletableFuture<Decision> find(Dataproc api, Run run, Gate gate) {
    WorkflowSearch search = new WorkflowSearch(api);
    if (templateId == null) {
      return search.byLabel(run, gate);
    }
    Instant sentAt = run.memo().find(SENT_AT, Instant.class).orElse(run.createdAt());
    Instant previous = run.memo().find(PREVIOUS_START, Instant.class).orElse(justBefore(sentAt));
    return search.byTemplate(stored(templateId), previous, sentAt, gate);
  }

  private WorkflowSearch.Template stored(String id) {
    return new WorkflowSearch.Template(id, requireNonNullElse(parameters, Map.of()));
  }

  /** Dataproc's times stop at the millisecond. */
  private static Instant justBefore(Instant time) {
    return Instant.ofEpochMilli(time.toEpochMilli() - 1);
  }

  private GoogleRequest request(Dataproc api, Run run) {
    String requestId =
        LaunchMarker.of(run).requestId("instantiate_workflow" + Relaunch.suffix(run));
    if (templateId == null) {
      return api.request("POST", Dataproc.REGIONS, "workflowTemplates:instantiateInline")
          .query("requestId", requestId)
          .body(
              Launches.labelled(
                  Schemas.WORKFLOW_TEMPLATE.check("template", requireNonNull(template)), run));
    }
    ObjectNode body = Json.object().put("requestId", requestId);
    if (version != null) {
      body.put("version", version);
    }
    if (parameters != null) {
      body.set("parameters", Json.tree(parameters));
    }
    return api.request("POST", Dataproc.REGIONS, "workflowTemplates/{}:instantiate", templateId)
        .body(body);
  }
}
