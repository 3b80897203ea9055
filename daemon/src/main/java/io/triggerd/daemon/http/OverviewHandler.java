package io.triggerd.daemon.http;

import static io.triggerd.daemon.http.Authentication.namespace;
import static io.triggerd.daemon.http.Authentication.principal;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.micrometer.core.instrument.MeterRegistry;
import io.triggerd.daemon.archive.Archive;
import io.triggerd.daemon.teams.Level;
import io.triggerd.daemon.teams.Token;
import io.triggerd.runtime.Node;
import io.triggerd.runtime.calls.BucketUse;
import io.triggerd.runtime.cluster.Membership;
import io.triggerd.runtime.polling.ScopeUse;
import io.triggerd.runtime.store.Store;
import io.triggerd.serialization.Fault;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.ProblemGroup;
import io.triggerd.serialization.TriggerState;
import io.triggerd.serialization.WireName;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Summarises a namespace and the node from counters, at a cost that no number of triggers raises.
 */
record OverviewHandler(
    Node node,
    QueueHandlers queues,
    AsyncReports reports,
    Faults faults,
    Optional<Archive> archive,
    MeterRegistry meters,
    InstantSource clock) {
  private static final int MAX_LISTED = 20;

  private static final Comparator<QueueHandlers.Summary> MOST_URGENT =
      Comparator.comparing((QueueHandlers.Summary queue) -> queue.failing() + queue.dead() == 0)
          .thenComparing(queue -> requireNonNullElse(queue.oldestFiredAt(), Instant.MAX));

  /**
   * {@code nodes}, {@code scopes} and {@code buckets} span namespaces, so they are null for all but
   * the admin.
   */
  record Overview(
      Instant at,
      Identity caller,
      List<Fault> faults,
      ProblemGroup.Listing problems,
      Map<String, Long> triggers,
      Map<String, Long> outcomes,
      long backlog,
      List<QueueHandlers.Summary> queues,
      int queueCount,
      Lag lag,
      Archive.@Nullable Status archive,
      @Nullable List<Membership.Member> nodes,
      @Nullable List<ScopeUse> scopes,
      @Nullable List<BucketUse> buckets) {}

  record Identity(
      String name, String namespace, Level level, boolean admin, @Nullable Instant expiresAt) {}

  /** The worst of the last few minutes on this node. */
  record Lag(Duration poll, Duration loop) {}

  private record NodeStats(List<Membership.Member> nodes, Node.Use use) {}

  CompletableFuture<ApiResponse> overview(RoutingContext context) {
    Identity identity =
        principal(context) instanceof Token token
            ? new Identity(
                token.name(), namespace(context), token.level(), false, token.expiresAt())
            : new Identity(principal(context).name(), namespace(context), Level.CHANGE, true, null);
    CompletableFuture<Store.Census> census = node.census(identity.namespace);
    CompletableFuture<Collection<QueueHandlers.Summary>> backlogs = queues.in(identity.namespace);
    CompletableFuture<Optional<NodeStats>> nodeStats =
        identity.admin
            ? node.members()
                .thenCombine(node.use(MAX_LISTED), NodeStats::new)
                .thenApply(Optional::of)
            : completedFuture(Optional.empty());
    CompletableFuture<ProblemGroup.Listing> problems =
        reports.read(store -> store.problems(identity.namespace, MAX_LISTED));
    return CompletableFuture.allOf(problems, census, backlogs, nodeStats)
        .thenApply(
            unused ->
                ApiResponse.ok(
                    describe(
                        identity,
                        problems.join(),
                        census.join(),
                        backlogs.join(),
                        nodeStats.join())));
  }

  private Overview describe(
      Identity identity,
      ProblemGroup.Listing problems,
      Store.Census census,
      Collection<QueueHandlers.Summary> backlogs,
      Optional<NodeStats> nodeStats) {
    Map<String, Long> states = counts(TriggerState.values(), census.unfired());
    states.put(
        TriggerState.FIRED.wireName(),
        census.fired().values().stream().mapToLong(Long::longValue).sum());
    return new Overview(
        clock.instant(),
        identity,
        nodeStats.map(found -> faults.forAdmin(found.use.buckets())).orElseGet(faults::forTeam),
        problems,
        states,
        counts(Outcome.values(), census.fired()),
        backlogs.stream().mapToLong(QueueHandlers.Summary::backlog).sum(),
        backlogs.stream().sorted(MOST_URGENT).limit(MAX_LISTED).toList(),
        backlogs.size(),
        new Lag(worst("triggerd.poll.lateness"), worst("triggerd.loop.lag")),
        archive.map(each -> each.status(identity.admin)).orElse(null),
        nodeStats.map(NodeStats::nodes).orElse(null),
        nodeStats.map(found -> found.use.scopes()).orElse(null),
        nodeStats.map(found -> found.use.buckets()).orElse(null));
  }

  private static <K extends WireName> Map<String, Long> counts(K[] keys, Map<K, Long> counted) {
    Map<String, Long> counts = new LinkedHashMap<>();
    for (K key : keys) {
      counts.put(key.wireName(), counted.getOrDefault(key, 0L));
    }
    return counts;
  }

  private Duration worst(String timer) {
    return Duration.ofMillis((long) meters.get(timer).timer().max(TimeUnit.MILLISECONDS));
  }
}
