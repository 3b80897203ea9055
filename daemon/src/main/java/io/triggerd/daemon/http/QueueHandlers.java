package io.triggerd.daemon.http;

import static io.triggerd.daemon.http.Authentication.namespace;
import static io.triggerd.daemon.http.Authentication.principal;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.daemon.audit.Audit;
import io.triggerd.daemon.teams.Permission;
import io.triggerd.daemon.webhook.Webhooks;
import io.triggerd.runtime.queues.Queues;
import io.triggerd.runtime.store.QueueId;
import io.triggerd.runtime.store.Store;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.QueuedEvent;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.store.sql.Reports;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists queues, and reads, acknowledges and redelivers their events. */
record QueueHandlers(Queues queues, AsyncReports reports, Webhooks webhooks, InstantSource clock) {
  private static final int MAX_EVENTS = 10_000;
  private static final Duration LONGEST_LEASE = Duration.ofDays(1);
  private static final int MAX_LISTED_EVENTS = 1_000;

  /** The {@code backlog} includes the {@code failing} and the {@code dead} events. */
  record Summary(
      String name,
      long backlog,
      @Nullable Instant oldestFiredAt,
      long failing,
      long dead,
      @Nullable WebhookStatus webhook) {}

  record Backlog(List<QueuedEvent> events, boolean more) {}

  CompletableFuture<ApiResponse> list(RoutingContext context) {
    return in(namespace(context)).thenApply(found -> ApiResponse.ok(Map.of("queues", found)));
  }

  CompletableFuture<Collection<Summary>> in(String namespace) {
    return queues
        .backlogs()
        .thenCombine(
            reports.read(Reports::failedPushes),
            (backlogs, failed) -> summarise(namespace, backlogs, failed));
  }

  private Collection<Summary> summarise(
      String namespace, List<Store.Backlog> backlogs, Map<QueueId, Reports.FailedPushes> failed) {
    Map<QueueId, Store.Backlog> byQueue =
        backlogs.stream().collect(Collectors.toMap(Store.Backlog::queue, backlog -> backlog));
    Set<QueueId> pushed = webhooks.queues();
    return Stream.of(byQueue.keySet(), pushed, failed.keySet())
        .flatMap(Set::stream)
        .filter(queue -> queue.namespace().equals(namespace))
        .distinct()
        .sorted(Comparator.comparing(QueueId::name))
        .map(
            queue -> {
              Store.Backlog backlog = byQueue.get(queue);
              Reports.FailedPushes failures = failed.get(queue);
              return new Summary(
                  queue.name(),
                  backlog == null ? 0 : backlog.events(),
                  backlog == null ? null : backlog.oldestFiredAt(),
                  failures == null ? 0 : failures.failing(),
                  failures == null ? 0 : failures.dead(),
                  pushed.contains(queue) ? WebhookStatus.of(failures) : null);
            })
        .toList();
  }

  CompletableFuture<ApiResponse> backlog(RoutingContext context) {
    QueueId queue = queue(context);
    QueuedEvent.State state = QueryParameters.choice(context, "state", QueuedEvent.State.class);
    long after = QueryParameters.number(context, "after", 0);
    int limit = QueryParameters.limit(context, MAX_LISTED_EVENTS);
    // The extra one tells whether there are more.
    return reports
        .read(store -> store.backlog(queue, state, after, limit + 1, clock.instant()))
        .thenApply(
            found ->
                ApiResponse.ok(
                    new Backlog(
                        found.subList(0, Math.min(limit, found.size())), found.size() > limit)));
  }

  CompletableFuture<ApiResponse> read(RoutingContext context) {
    QueueId queue = queue(context);
    int limit = QueryParameters.limit(context, MAX_EVENTS);
    long after = QueryParameters.number(context, "after", 0);
    Optional<Duration> lease = lease(context);
    return lease
        .map(duration -> leaseUnlessUndelivered(context, queue, limit, duration))
        .orElseGet(() -> queues.read(queue, after, limit, Duration.ZERO))
        .thenApply(events -> ApiResponse.ok(Map.of("events", events)).pendingIf(events.isEmpty()));
  }

  /** Leases events, and shows them to the other readers again if this one never gets them. */
  private CompletableFuture<List<TriggerEvent>> leaseUnlessUndelivered(
      RoutingContext context, QueueId queue, int limit, Duration lease) {
    Instant leaseEnd = clock.instant().plus(lease);
    return queues
        .lease(queue, limit, lease, Duration.ZERO)
        .thenApply(
            events -> {
              List<Long> seqs = events.stream().map(TriggerEvent::seq).toList();
              if (!seqs.isEmpty()) {
                Reservation.of(context)
                    .whenEnded(
                        delivered -> {
                          // After the lease has ended, another reader may have leased them.
                          if (!delivered && clock.instant().isBefore(leaseEnd)) {
                            queues.release(queue, seqs);
                          }
                        });
              }
              return events;
            });
  }

  private static Optional<Duration> lease(RoutingContext context) {
    Optional<Duration> lease = QueryParameters.duration(context, "lease", LONGEST_LEASE);
    if (lease.isPresent()) {
      // A lease hides events from the queue's other readers, which a read-only token may not do.
      principal(context).require(Permission.WAIT);
      if (lease.get().isZero()) {
        throw new InvalidInputException(
            "lease", "must be more than 0; leave it out to hide nothing");
      }
      if (QueryParameters.text(context, "after").isPresent()) {
        throw new InvalidInputException(
            "lease",
            "cannot be combined with after, which would skip events whose leases have ended");
      }
    }
    return lease;
  }

  CompletableFuture<ApiResponse> acknowledge(RoutingContext context) {
    return queues
        .acknowledge(queue(context), seqs(JsonBody.fields(context, "seqs").required("seqs")))
        .thenApply(count -> ApiResponse.ok(Map.of("acknowledged", count)));
  }

  CompletableFuture<ApiResponse> redeliver(RoutingContext context) {
    QueueId queue = queue(context);
    JsonNode seqs = JsonBody.fields(context, "seqs").value("seqs");
    return queues
        .redeliver(queue, seqs == null ? null : seqs(seqs))
        .thenApply(
            count -> {
              Audit.changed(
                  Authentication.who(context),
                  "queue.redeliver",
                  "Redelivered " + count + " events of the queue " + queue.name());
              return ApiResponse.ok(Map.of("redelivered", count));
            });
  }

  private static List<Long> seqs(JsonNode seqs) {
    if (!seqs.isArray()
        || seqs.size() > MAX_EVENTS
        || !seqs.valueStream().allMatch(seq -> seq.isIntegralNumber() && seq.canConvertToLong())) {
      throw new InvalidInputException(
          "seqs", "must be a list of up to " + MAX_EVENTS + " whole numbers");
    }
    return seqs.valueStream().map(JsonNode::longValue).toList();
  }

  static QueueId queue(RoutingContext context) {
    return new QueueId(namespace(context), TriggerSpec.requireQueue(context.pathParam("queue")));
  }
}
