package io.triggerd.daemon.http;

import static io.triggerd.daemon.http.Authentication.namespace;
import static io.triggerd.daemon.http.Authentication.principal;

import io.triggerd.daemon.teams.Permission;
import io.triggerd.daemon.teams.Token;
import io.triggerd.daemon.webhook.Webhooks;
import io.triggerd.runtime.Caller;
import io.triggerd.runtime.store.QueueId;
import io.triggerd.serialization.NamespaceSummary;
import io.triggerd.store.sql.Reports;
import io.vertx.ext.web.RoutingContext;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reports the problems, the last hour and the namespaces. */
record ReportHandlers(
    AsyncReports reports, Authentication authentication, Webhooks webhooks, InstantSource clock) {
  private static final int MAX_GROUPS = 1_000;

  CompletableFuture<ApiResponse> problems(RoutingContext context) {
    String namespace = namespaceUnlessAll(context);
    int limit = QueryParameters.limit(context, MAX_GROUPS);
    return reports.read(store -> ApiResponse.ok(store.problems(namespace, limit)));
  }

  CompletableFuture<ApiResponse> series(RoutingContext context) {
    String namespace = namespaceUnlessAll(context);
    return reports.read(store -> ApiResponse.ok(store.series(namespace, clock.instant())));
  }

  CompletableFuture<ApiResponse> namespaces() {
    return reports
        .read(Reports::namespaces)
        .thenCombine(authentication.tokens().list(), this::withUnused)
        .thenApply(all -> ApiResponse.ok(Map.of("namespaces", all)));
  }

  /** Adds the namespaces that have no triggers but are named somewhere, and counts the tokens. */
  private List<NamespaceSummary> withUnused(List<NamespaceSummary> used, List<Token> tokens) {
    Map<String, Long> tokenCounts =
        tokens.stream().collect(Collectors.groupingBy(Token::namespace, Collectors.counting()));
    Map<String, NamespaceSummary> byName = new TreeMap<>();
    used.forEach(summary -> byName.put(summary.name(), summary));
    Stream.of(
            Set.of(Caller.DEFAULT_NAMESPACE),
            tokenCounts.keySet(),
            authentication.namespaces().get().names(),
            webhooks.queues().stream().map(QueueId::namespace).toList())
        .flatMap(Collection::stream)
        .forEach(name -> byName.putIfAbsent(name, NamespaceSummary.empty(name)));
    return byName.values().stream()
        .map(summary -> summary.withTokens(tokenCounts.getOrDefault(summary.name(), 0L)))
        .toList();
  }

  private static @Nullable String namespaceUnlessAll(RoutingContext context) {
    if (QueryParameters.flag(context, "all")) {
      principal(context).require(Permission.ADMIN);
      return null;
    }
    return namespace(context);
  }
}
