package io.triggerd.daemon.http;

import static io.triggerd.daemon.http.Authentication.namespace;

import io.triggerd.api.CloudException;
import io.triggerd.daemon.archive.Archive;
import io.triggerd.daemon.archive.ArchivedTrigger;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** Answers for a trigger that the store does not have. */
record ArchiveHandlers(Optional<Archive> archive) {
  CompletableFuture<ApiResponse> read(RoutingContext context) {
    return find(context, Long.MAX_VALUE).thenApply(found -> ApiResponse.ok(found.trigger()));
  }

  CompletableFuture<ApiResponse> history(RoutingContext context) {
    return find(context, QueryParameters.number(context, "after", 0))
        .thenApply(found -> ApiResponse.ok(TriggerHandlers.History.of(found.history())));
  }

  CompletableFuture<ApiResponse> retry(RoutingContext context) {
    UUID id = TriggerHandlers.id(context);
    return find(context, Long.MAX_VALUE)
        .thenApply(
            found -> {
              throw new Problem(
                  409, "Trigger " + id + " is archived, and cannot be retried; register it again");
            });
  }

  /** An archived trigger has ended, so there is no need to look for it. */
  void refuseCancel(RoutingContext context) {
    context.fail(notFound(TriggerHandlers.id(context)));
  }

  private Problem notFound(UUID id) {
    return new Problem(
        404,
        "There is no trigger %s in this namespace; it may have been %s"
            .formatted(id, archive.isPresent() ? "archived" : "pruned"));
  }

  private CompletableFuture<ArchivedTrigger> find(RoutingContext context, long after) {
    UUID id = TriggerHandlers.id(context);
    return archive
        .orElseThrow(() -> notFound(id))
        .find(namespace(context), id, after)
        .handle(
            (found, failure) -> {
              if (failure != null) {
                String summary = "Trigger " + id + " is not stored, and the archive cannot be read";
                throw Problem.unavailable(
                    summary, summary + ": " + CloudException.of(failure).getMessage());
              }
              return found.orElseThrow(
                  () ->
                      new Problem(
                          404, "There is no trigger " + id + " in this namespace or its archive"));
            });
  }
}
