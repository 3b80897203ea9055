package io.triggerd.daemon.http;

import static io.triggerd.daemon.http.Authentication.caller;
import static io.triggerd.daemon.http.Authentication.namespace;

import io.triggerd.daemon.audit.Audit;
import io.triggerd.runtime.BulkChanges;
import io.triggerd.runtime.store.Filter;
import io.triggerd.serialization.BulkResult;
import io.triggerd.serialization.InvalidInputException;
import io.vertx.ext.web.RoutingContext;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Cancels and retries the triggers that match a filter, or counts them first. */
record BulkHandlers(BulkChanges changes, Audit audit) {
  private static final int PER_CALL = 1_000;

  CompletableFuture<ApiResponse> cancel(RoutingContext context) {
    Filter filter = filter(context);
    CancelOptions options = CancelOptions.parse(context);
    if (isCount(context)) {
      return changes
          .countCancels(namespace(context), filter, options.stopJob(), options.force())
          .thenApply(ApiResponse::ok);
    }
    return changes
        .cancel(caller(context), filter, options.stopJob(), options.force())
        .thenApply(
            result -> {
              options.audit(context, result.done());
              return answer(context, result);
            });
  }

  CompletableFuture<ApiResponse> retry(RoutingContext context) {
    Filter filter = filter(context);
    JsonBody.fields(context);
    if (isCount(context)) {
      return changes.countRetries(namespace(context), filter).thenApply(ApiResponse::ok);
    }
    return changes
        .retry(caller(context), filter)
        .thenApply(
            result -> {
              Audit.changedTriggers(
                  Authentication.who(context),
                  "trigger.retry",
                  "Registered as retries",
                  result.done());
              return answer(context, result);
            });
  }

  private static boolean isCount(RoutingContext context) {
    return QueryParameters.flag(context, "dry_run");
  }

  private static Filter filter(RoutingContext context) {
    Filter filter = Filters.parse(context, PER_CALL);
    if (filter.matchesEverything()) {
      throw new Problem(400, "Give at least one filter, such as state=waiting or outcome=error");
    }
    if (filter.before() == null && !isCount(context)) {
      throw new InvalidInputException(
          "cursor", "is required; first count the triggers with dry_run=true, whose answer has it");
    }
    return filter;
  }

  private ApiResponse answer(RoutingContext context, BulkChanges.Result result) {
    List<BulkResult.Refused> refused = new ArrayList<>();
    result
        .refused()
        .forEach(
            (id, refusal) -> {
              Problem problem = Problem.of(refusal);
              problem.auditIfRefusal(audit, context);
              refused.add(
                  new BulkResult.Refused(
                      id, problem.status(), String.valueOf(problem.getMessage())));
            });
    return ApiResponse.ok(new BulkResult(result.done().size(), refused, result.nextCursor()));
  }
}
