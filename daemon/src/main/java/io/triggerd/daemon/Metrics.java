package io.triggerd.daemon;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.distribution.DistributionStatisticConfig;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.triggerd.daemon.http.AsyncReports;
import io.triggerd.runtime.Node;
import io.triggerd.runtime.Tuning;
import io.triggerd.runtime.catalog.Catalog;
import io.triggerd.runtime.loop.Threads;
import io.triggerd.runtime.queues.Queues;
import io.triggerd.runtime.store.QueueId;
import io.triggerd.runtime.store.Store;
import io.triggerd.store.sql.Reports;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Renders the meters for Prometheus, with the backlogs and problems as the store has them at that
 * moment.
 */
final class Metrics implements AutoCloseable {
  /** Callers can name any number of queues. Only this many, with the oldest events, get labels. */
  private static final int LABELLED_QUEUES = 100;

  private static final long STORE_TIMEOUT_SECONDS = 3;

  private static final Set<String> HISTOGRAMS =
      Set.of("triggerd.poll.lateness", "triggerd.commit", "triggerd.loop.lag");

  private final PrometheusMeterRegistry meters;
  private final Queues queues;
  private final AsyncReports reports;
  private final ExecutorService renderer = Threads.upTo(1, "triggerd-metrics");
  private final MultiGauge total;
  private final MultiGauge backlog;
  private final MultiGauge oldest;
  private final MultiGauge dead;
  private final MultiGauge problems;
  private boolean jvmBound;

  Metrics(
      PrometheusMeterRegistry meters,
      Node node,
      AsyncReports reports,
      Catalog catalog,
      Tuning tuning) {
    this.meters = meters;
    this.queues = node.queues();
    this.reports = reports;
    total = gauge("triggerd.backlog", "Unacknowledged events in all queues");
    backlog = gauge("triggerd.queue.backlog", "Unacknowledged events");
    oldest = gauge("triggerd.queue.oldest.seconds", "The age of the oldest unacknowledged event");
    dead =
        gauge(
            "triggerd.queue.dead",
            "Events that a webhook kept refusing, and that await redelivery");
    problems = gauge("triggerd.problems", "Unfired triggers whose requests are failing now");
    int failures = catalog.failures().size();
    Gauge.builder("triggerd.plugins.failed", () -> failures)
        .description("Plug-ins that did not load")
        .register(meters);
    Gauge.builder("triggerd.ready", () -> node.whyNotReady().isEmpty() ? 1 : 0)
        .description("Whether this node passes its readiness check")
        .register(meters);
    Gauge.builder("triggerd.capacity", tuning::capacity)
        .description("The most waiting triggers plus unacknowledged events")
        .register(meters);
  }

  /** A registry in which the timers that alerts need percentiles of are histograms. */
  static PrometheusMeterRegistry registry() {
    DistributionStatisticConfig buckets =
        DistributionStatisticConfig.builder()
            .serviceLevelObjectives(
                LongStream.of(1, 5, 25, 100, 250, 1_000, 5_000, 30_000, 120_000, 600_000)
                    .mapToDouble(TimeUnit.MILLISECONDS::toNanos)
                    .toArray())
            .build();
    PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    meters
        .config()
        .meterFilter(
            new MeterFilter() {
              @Override
              public DistributionStatisticConfig configure(
                  Meter.Id id, DistributionStatisticConfig config) {
                return HISTOGRAMS.contains(id.getName()) ? buckets.merge(config) : config;
              }
            });
    return meters;
  }

  /** What the store says at the time of a scrape. */
  private record Stored(
      List<Store.Backlog> backlogs,
      List<Reports.GroupSize> problems,
      Map<QueueId, Reports.FailedPushes> failed) {}

  /** While the store is unavailable its gauges are left out, and the rest is still served. */
  CompletableFuture<String> scrape() {
    return queues
        .backlogs()
        .thenCompose(
            backlogs ->
                reports.read(
                    store -> new Stored(backlogs, store.groupSizes(null), store.failedPushes())))
        .orTimeout(STORE_TIMEOUT_SECONDS, TimeUnit.SECONDS)
        .handleAsync((stored, failure) -> render(failure == null ? stored : null), renderer);
  }

  private String render(@Nullable Stored stored) {
    bindJvm();
    fillBacklogs(stored == null ? null : stored.backlogs);
    Map<Tags, Long> byKind = new HashMap<>();
    Map<Tags, Long> deadByQueue = new HashMap<>();
    if (stored != null) {
      stored.problems.forEach(
          group ->
              byKind.merge(
                  Tags.of("namespace", group.namespace(), "kind", group.kind()),
                  group.count(),
                  Long::sum));
      stored.failed.forEach((queue, failed) -> deadByQueue.put(tags(queue), failed.dead()));
    }
    fill(problems, byKind);
    fill(dead, deadByQueue);
    return meters.scrape();
  }

  private void fillBacklogs(@Nullable List<Store.Backlog> backlogs) {
    fill(
        total,
        backlogs == null
            ? Map.of()
            : Map.of(Tags.empty(), backlogs.stream().mapToLong(Store.Backlog::events).sum()));
    List<Store.Backlog> labelled =
        Stream.ofNullable(backlogs)
            .flatMap(List::stream)
            .sorted(Comparator.comparing(Store.Backlog::oldestFiredAt))
            .limit(LABELLED_QUEUES)
            .toList();
    Instant now = Instant.now();
    fill(backlog, labelled, Store.Backlog::events);
    fill(oldest, labelled, queue -> Duration.between(queue.oldestFiredAt(), now).toSeconds());
  }

  /**
   * Runs at the first scrape and not at start-up, because the management beans are slow to load.
   */
  private void bindJvm() {
    if (!jvmBound) {
      jvmBound = true;
      List.of(
              new JvmMemoryMetrics(),
              new JvmThreadMetrics(),
              new FileDescriptorMetrics(),
              new ProcessorMetrics(),
              new UptimeMetrics())
          .forEach(binder -> binder.bindTo(meters));
    }
  }

  private static void fill(
      MultiGauge gauge, List<Store.Backlog> backlogs, ToLongFunction<Store.Backlog> value) {
    fill(
        gauge,
        backlogs.stream().collect(Collectors.toMap(row -> tags(row.queue()), value::applyAsLong)));
  }

  private static void fill(MultiGauge gauge, Map<Tags, Long> values) {
    List<MultiGauge.Row<?>> rows = new ArrayList<>();
    values.forEach((tags, value) -> rows.add(MultiGauge.Row.of(tags, value)));
    gauge.register(rows, true);
  }

  private static Tags tags(QueueId queue) {
    return Tags.of("namespace", queue.namespace(), "queue", queue.name());
  }

  private MultiGauge gauge(String name, String description) {
    return MultiGauge.builder(name).description(description).register(meters);
  }

  @Override
  public void close() {
    renderer.shutdown();
  }
}
