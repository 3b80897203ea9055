package io.triggerd.daemon.http;

import static io.triggerd.daemon.http.Authentication.caller;
import static io.triggerd.daemon.http.Authentication.namespace;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.runtime.Triggers;
import io.triggerd.runtime.store.Filter;
import io.triggerd.runtime.store.PageSize;
import io.triggerd.serialization.Fields;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.serialization.TriggerState;
import io.triggerd.serialization.WireName;
import io.vertx.ext.web.RoutingContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Registers, reads and cancels triggers. */
record TriggerHandlers(Triggers triggers) {
  private static final int MAX_BATCH_SIZE = 10_000;
  private static final int MAX_PAGE_SIZE = 1_000;
  private static final Pattern ID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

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
        .thenApply(accepted -> ApiResponse.of(accepted.created() ? 201 : 200, accepted.trigger()));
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
        .thenApply(results -> ApiResponse.ok(batch(results)));
  }

  private static Batch batch(List<Triggers.Registered> results) {
    Batch batch = new Batch(new ArrayList<>(), new ArrayList<>());
    for (Triggers.Registered result : results) {
      if (result instanceof Triggers.Registered.Refused refused) {
        int index = batch.triggers.size();
        batch.errors.add(
            Problem.of(refused.refusal()).describeIn(Json.object().put("index", index)));
      }
      batch.triggers.add(
          result instanceof Triggers.Registered.Accepted accepted ? accepted.trigger() : null);
    }
    return batch;
  }

  CompletableFuture<ApiResponse> list(RoutingContext context) {
    int limit = QueryParameters.limit(context, MAX_PAGE_SIZE);
    Filter filter =
        new Filter(
            QueryParameters.choice(context, "state", TriggerState.class),
            QueryParameters.choice(context, "outcome", Outcome.class),
            QueryParameters.text(context, "type").orElse(null),
            QueryParameters.text(context, "queue").orElse(null),
            QueryParameters.text(context, "key").orElse(null),
            QueryParameters.text(context, "job").orElse(null),
            labels(context),
            QueryParameters.text(context, "cursor").map(TriggerHandlers::cursor).orElse(null),
            limit);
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
    Fields fields = JsonBody.fields(context, "stop_job", "force");
    boolean force = Boolean.TRUE.equals(fields.flag("force"));
    return triggers
        .cancel(caller(context), id, fields.flag("stop_job"), force)
        .thenApply(found -> okOrNotFound(id, found));
  }

  private static ApiResponse okOrNotFound(UUID id, Optional<?> found) {
    return ApiResponse.ok(found.orElseThrow(() -> notFound(id)));
  }

  static Problem notFound(UUID id) {
    return new Problem(
        404, "There is no trigger " + id + " in this namespace; it may have been pruned");
  }

  static UUID id(RoutingContext context) {
    String id = context.pathParam("id");
    if (!ID.matcher(id).matches()) {
      throw new Problem(
          404,
          Text.quote(id) + " is not a trigger's id; to find one by its key, use /v1/triggers?key=");
    }
    return UUID.fromString(id);
  }

  private static UUID cursor(String text) {
    if (!ID.matcher(text).matches()) {
      throw new InvalidInputException("cursor", "must be the next_cursor of an earlier page");
    }
    return UUID.fromString(text);
  }

  private static Map<String, String> labels(RoutingContext context) {
    Map<String, String> labels = new TreeMap<>();
    for (String label : context.queryParam("label")) {
      String[] parts = label.split("=", 2);
      if (parts.length < 2
          || labels.put(parts[0], parts[1]) != null
          || labels.size() > TriggerSpec.MAX_LABELS) {
        throw new InvalidInputException(
            "label",
            "must be name=value, with each name once and at most "
                + TriggerSpec.MAX_LABELS
                + " names");
      }
    }
    return labels;
  }
}
