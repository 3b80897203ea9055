package io.triggerd.daemon;

import io.triggerd.runtime.loop.Threads;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs when an event loop stalls, with a thread dump, and when it recovers. */
final class Watchdog {
  private static final Logger log = LoggerFactory.getLogger(Watchdog.class);

  /**
   * Limits the thread dumps, because a plug-in that blocks at every poll would cause one each time.
   */
  private static final Duration BETWEEN_DUMPS = Duration.ofMinutes(10);

  private final String name;
  private final Executor loop;
  private final Duration stallAfter;
  private long nextDumpAt = System.nanoTime();

  private Watchdog(String name, Executor loop, Duration stallAfter) {
    this.name = name;
    this.loop = loop;
    this.stallAfter = stallAfter;
  }

  /** Watches, from a thread of its own, until the result is closed. */
  static AutoCloseable on(String name, Executor loop, Duration stallAfter) {
    ExecutorService thread = Threads.upTo(1, "triggerd-watchdog");
    thread.execute(new Watchdog(name, loop, stallAfter)::watch);
    return thread::shutdownNow;
  }

  private void watch() {
    try {
      while (true) {
        Thread.sleep(stallAfter.toMillis() / 5);
        probe();
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private void probe() throws InterruptedException {
    CountDownLatch responded = new CountDownLatch(1);
    long askedAt = System.nanoTime();
    loop.execute(responded::countDown);
    if (responded.await(stallAfter.toMillis(), TimeUnit.MILLISECONDS)) {
      return;
    }
    var entry = log.atError();
    if (askedAt - nextDumpAt >= 0) {
      nextDumpAt = askedAt + BETWEEN_DUMPS.toNanos();
      entry = entry.addKeyValue("threads", dump());
    }
    entry.log("The {} loop is stalled", name);
    responded.await();
    log.warn(
        "The {} loop runs again after {}s",
        name,
        Duration.ofNanos(System.nanoTime() - askedAt).toSeconds());
  }

  private static String dump() {
    StringBuilder dump = new StringBuilder();
    Thread.getAllStackTraces()
        .forEach(
            (thread, frames) -> {
              dump.append("\"%s\" %s\n".formatted(thread.getName(), thread.getState()));
              for (StackTraceElement frame : frames) {
                dump.append("  at ").append(frame).append('\n');
              }
            });
    return dump.toString();
  }
}
