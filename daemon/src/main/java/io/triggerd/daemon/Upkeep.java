package io.triggerd.daemon;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.triggerd.daemon.audit.Audit;
import io.triggerd.runtime.loop.Threads;
import io.triggerd.runtime.store.StoreException;
import io.triggerd.store.sql.SqlStore;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A node's periodic work outside the engine. It writes to the store only when something changed.
 */
final class Upkeep implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(Upkeep.class);

  private static final Duration INTERVAL = Duration.ofSeconds(5);

  /** About 250,000 triggers, so that a long backlog delays the other tasks by seconds only. */
  private static final int PACKS_PER_RUN = 300;

  private final SqlStore store;
  private final MeterRegistry meters;
  private final InstantSource clock;
  private final List<Runnable> tasks;
  private final ScheduledExecutorService thread = Threads.timer("triggerd-upkeep");
  private final Map<String, Long> throttlesStored = new HashMap<>();

  Upkeep(SqlStore store, Audit audit, MeterRegistry meters, InstantSource clock) {
    this.store = store;
    this.meters = meters;
    this.clock = clock;
    this.tasks =
        List.of(
            audit::closeWindowIfDue,
            () -> store.reports().removeStaleProblems(clock.instant()),
            new ProblemLog(store.reports())::check,
            this::storeThrottles,
            this::packSearchBacklog);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It repeats until the thread is shut down.
  Upkeep start() {
    thread.scheduleWithFixedDelay(
        this::run, INTERVAL.toMillis(), INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    return this;
  }

  synchronized void run() {
    for (Runnable task : tasks) {
      try {
        task.run();
      } catch (StoreException e) {
        // The engine reports an unavailable store, and the next run makes up for this one.
        log.debug("Upkeep could not use the store", e);
      } catch (RuntimeException e) {
        log.error("Upkeep failed", e);
      }
    }
  }

  /** The engine only counts throttles, so that a failed poll need not write. */
  private void storeThrottles() {
    Map<String, Long> fresh = new HashMap<>();
    for (Counter counter : meters.find("triggerd.throttles").counters()) {
      String namespace = requireNonNull(counter.getId().getTag("namespace"));
      long more = (long) counter.count() - throttlesStored.getOrDefault(namespace, 0L);
      if (more > 0) {
        fresh.put(namespace, more);
      }
    }
    if (!fresh.isEmpty()) {
      store.reports().addThrottles(fresh, clock.instant());
      fresh.forEach((namespace, more) -> throttlesStored.merge(namespace, more, Long::sum));
    }
  }

  private void packSearchBacklog() {
    int packs = 0;
    while (packs < PACKS_PER_RUN && !thread.isShutdown() && store.packSearchBacklog()) {
      packs++;
    }
  }

  /** Lets a transaction under way finish before the store closes. */
  @Override
  public void close() throws InterruptedException {
    thread.shutdown();
    thread.awaitTermination(2, TimeUnit.SECONDS);
  }
}
