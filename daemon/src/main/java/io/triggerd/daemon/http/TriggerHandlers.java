package io.triggerd.daemon.http;

import static io.triggerd.daemon.http.Authentication.caller;
import static io.triggerd.daemon.http.Authentication.namespace;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.daemon.audit.Audit;
import io.triggerd.runtime.Triggers;
import io.triggerd.runtime.intake.Ids;
import io.triggerd.runtime.store.Filter;
import io.triggerd.runtime.store.PageSize;
import io.triggerd.serialization.Fields;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.WireName;
import io.vertx.ext.web.RoutingContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Registers, reads, cancels and retries triggers. */
record TriggerHandlers(Triggers triggers, Audit audit) {
  private static final int MAX_BATCH_SIZE = 10_000;
  private static final int MAX_PAGE_SIZE = 1_000;

  enum OnError implements WireName {
    ABORT,
    DROP
  }

  record History(List<HistoryEntry> history, boolean more) {
    static History of(List<HistoryEntry> entries) {
      return new History(entries, PageSize.isFull(entries, PageSize::of));
    }
  }

  record Batch(List<@Nullable Trigger> triggers, List<ObjectNode> errors) {}

  CompletableFuture<ApiResponse> register(RoutingContext context) {
    if (QueryParameters.flag(context, "dry_run")) {
      return triggers.dryRun(caller(context), JsonBody.parse(context)).thenApply(ApiResponse::ok);
    }
    return triggers
        .register(caller(context), JsonBody.parse(context))
        .thenApply(
            accepted -> {
              auditRegistered(context, List.of(accepted));
              return answer(accepted);
            });
  }

  CompletableFuture<ApiResponse> registerAll(RoutingContext context) {
    Fields fields = JsonBody.fields(context, "triggers", "on_error");
    JsonNode specs = fields.required("triggers");
    if (!specs.isArray() || specs.size() > MAX_BATCH_SIZE) {
      throw new InvalidInputException(
          "triggers", "must be a list of up to " + MAX_BATCH_SIZE + " triggers");
    }
    OnError onError =
        WireName.parse(
            OnError.class, "on_error", requireNonNullElse(fields.text("on_error"), "abort"));
    return triggers
        .registerAll(caller(context), specs.valueStream().toList(), onError == OnError.ABORT)
        .thenApply(
            results -> {
              auditRegistered(context, results);
              return ApiResponse.ok(batch(context, results));
            });
  }

  private Batch batch(RoutingContext context, List<Triggers.Registered> results) {
    Batch batch = new Batch(new ArrayList<>(), new ArrayList<>());
    for (Triggers.Registered result : results) {
      if (result instanceof Triggers.Registered.Refused refused) {
        int index = batch.triggers.size();
        Problem problem = Problem.of(refused.refusal());
        problem.auditIfRefusal(audit, context);
        batch.errors.add(problem.describeIn(Json.object().put("index", index)));
      }
      batch.triggers.add(
          result instanceof Triggers.Registered.Accepted accepted ? accepted.trigger() : null);
    }
    return batch;
  }

  CompletableFuture<ApiResponse> list(RoutingContext context) {
    Filter filter = Filters.parse(context, QueryParameters.limit(context, MAX_PAGE_SIZE));
    return triggers.page(namespace(context), filter).thenApply(ApiResponse::ok);
  }

  CompletableFuture<ApiResponse> read(RoutingContext context) {
    return triggers
        .find(namespace(context), id(context))
        .thenApply(found -> found.orElseThrow(Dispatcher.NotStored::new))
        .thenApply(trigger -> ApiResponse.ok(trigger).pendingIf(trigger.event() == null));
  }

  CompletableFuture<ApiResponse> history(RoutingContext context) {
    UUID id = id(context);
    return triggers
        .history(namespace(context), id, QueryParameters.number(context, "after", 0))
        .thenApply(
            found -> ApiResponse.ok(History.of(found.orElseThrow(Dispatcher.NotStored::new))));
  }

  CompletableFuture<ApiResponse> cancel(RoutingContext context) {
    UUID id = id(context);
    CancelOptions options = CancelOptions.parse(context);
    return triggers
        .cancel(caller(context), id, options.stopJob(), options.force())
        .thenApply(
            found -> {
              Trigger trigger = found.orElseThrow(Dispatcher.NotStored::new);
              options.audit(context, List.of(id));
              return ApiResponse.ok(trigger);
            });
  }

  CompletableFuture<ApiResponse> retry(RoutingContext context) {
    UUID id = id(context);
    JsonBody.fields(context);
    return triggers
        .retry(caller(context), id)
        .thenApply(
            found -> {
              Triggers.Registered.Accepted retry = found.orElseThrow(Dispatcher.NotStored::new);
              if (retry.created()) {
                Audit.changedTriggers(
                    Authentication.who(context),
                    "trigger.retry",
                    "Registered as a retry of " + id,
                    List.of(retry.trigger().id()));
              }
              return answer(retry);
            });
  }

  private static ApiResponse answer(Triggers.Registered.Accepted accepted) {
    return ApiResponse.of(accepted.created() ? 201 : 200, accepted.trigger());
  }

  /** Plain waits are left out, because they change nothing and can number millions. */
  private static void auditRegistered(
      RoutingContext context, List<? extends Triggers.Registered> results) {
    Map<String, List<UUID>> byWhat = new TreeMap<>();
    for (Triggers.Registered result : results) {
      if (result instanceof Triggers.Registered.Accepted accepted && accepted.changesCloud()) {
        Trigger trigger = accepted.trigger();
        String connection =
            trigger.connection() == null ? "" : " with the connection " + trigger.connection();
        byWhat
            .computeIfAbsent(trigger.type() + connection, what -> new ArrayList<>())
            .add(trigger.id());
      }
    }
    byWhat.forEach(
        (what, ids) ->
            Audit.changedTriggers(
                Authentication.who(context), "trigger.register", "Registered " + what, ids));
  }

  static UUID id(RoutingContext context) {
    String id = context.pathParam("id");
    return Ids.parse(id)
        .orElseThrow(
            () ->
                new Problem(
                    404,
                    Text.quote(id)
                        + " is not a trigger's id; to find one by its key, use /v1/triggers?key="));
  }
}
