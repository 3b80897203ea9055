package io.triggerd.runtime.queues;

import io.triggerd.runtime.loop.Loop;
import io.triggerd.runtime.store.Committer;
import io.triggerd.runtime.store.QueueId;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.TriggerEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads and acknowledges events, for any thread, and prunes what has been acknowledged. */
public final class Queues {
  private static final long PRUNE_EVERY_MILLIS = 60_000;
  private static final int PRUNED_PER_COMMIT = 1_000;

  private final Loop loop;
  private final Store store;
  private final Executor readers;
  private final Committer committer;
  private final LongPolls longPolls;
  private final Map<QueueId, Reminder> reminders = new HashMap<>();

  public Queues(
      Loop loop, Store store, Executor readers, Committer committer, LongPolls longPolls) {
    this.loop = loop;
    this.store = store;
    this.readers = readers;
    this.committer = committer;
    this.longPolls = longPolls;
  }

  /** Holds an empty answer for up to {@code wait}. Cancel the future to stop waiting. */
  public CompletableFuture<List<TriggerEvent>> read(
      QueueId queue, long after, int limit, Duration wait) {
    return poll(queue, wait, () -> peek(queue, after, limit));
  }

  /**
   * Like {@link #read}, but hides what it returns from other readers, until that is acknowledged or
   * {@code lease} has passed.
   */
  public CompletableFuture<List<TriggerEvent>> lease(
      QueueId queue, int limit, Duration lease, Duration wait) {
    // Looking first keeps the readers of an idle queue from writing.
    return poll(
        queue,
        wait,
        () ->
            peek(queue, 0, 1)
                .thenCompose(
                    page ->
                        page.events().isEmpty()
                            ? CompletableFuture.completedFuture(page)
                            : take(queue, limit, lease)));
  }

  /** Postpones these events. Answers with those that have become dead letters. */
  public CompletableFuture<List<Long>> pushesFailed(
      QueueId queue, Duration retryFor, List<Write.PushFailure> failures) {
    return committer.submit(new Write.PushesFailed(queue, loop.instant(), retryFor, failures));
  }

  /** Makes these dead and failing events, or all given null, due now. Answers with how many. */
  public CompletableFuture<Integer> redeliver(QueueId queue, @Nullable List<Long> seqs) {
    return committer
        .submit(new Write.Redeliver(queue, seqs))
        .whenComplete((count, failure) -> loop.execute(() -> longPolls.announce(queue)));
  }

  /** Ends the leases of these events now, for a reader that never got them. */
  public void release(QueueId queue, List<Long> seqs) {
    Map<Long, Instant> until = new TreeMap<>();
    seqs.forEach(seq -> until.put(seq, Instant.EPOCH));
    loop.execute(
        () ->
            committer.submitWithRetry(
                new Write.Postpone(queue, until), released -> longPolls.announce(queue)));
  }

  /** Answers with how many were not acknowledged before. */
  public CompletableFuture<Integer> acknowledge(QueueId queue, List<Long> seqs) {
    return committer.submit(new Write.Acknowledge(queue, seqs, loop.instant()));
  }

  /** Of all namespaces. */
  public CompletableFuture<List<Store.Backlog>> backlogs() {
    return CompletableFuture.supplyAsync(store::backlogs, readers);
  }

  private CompletableFuture<Store.Page> peek(QueueId queue, long after, int limit) {
    return CompletableFuture.supplyAsync(
        () -> store.events(queue, after, limit, loop.instant()), readers);
  }

  private CompletableFuture<Store.Page> take(QueueId queue, int limit, Duration lease) {
    Instant now = loop.instant();
    return committer.submit(new Write.Lease(queue, limit, now, now.plus(lease)));
  }

  private CompletableFuture<List<TriggerEvent>> poll(
      QueueId queue, Duration wait, Supplier<CompletableFuture<Store.Page>> read) {
    return longPolls.poll(
        queue,
        wait,
        () ->
            read.get()
                .thenApply(
                    page -> {
                      Instant hiddenUntil = page.hiddenUntil();
                      if (hiddenUntil != null) {
                        loop.execute(() -> remind(queue, hiddenUntil));
                      }
                      return page.events();
                    }),
        events -> !events.isEmpty());
  }

  /** The end of a lease is no commit, so nothing else would wake those who wait. */
  private void remind(QueueId queue, Instant at) {
    Reminder earlier = reminders.get(queue);
    if (earlier != null) {
      if (!earlier.at.isAfter(at)) {
        return;
      }
      earlier.timer.cancel();
    }
    Runnable wake =
        () -> {
          reminders.remove(queue);
          longPolls.announce(queue);
        };
    reminders.put(queue, new Reminder(at, loop.after(at.toEpochMilli() - loop.millis(), wake)));
  }

  private record Reminder(Instant at, Loop.Timer timer) {}

  /** Prunes in small commits, so that other writes get their turn. */
  public void keepPruning(Duration retention) {
    committer.submitWithRetry(
        new Write.Prune(loop.instant().minus(retention), PRUNED_PER_COMMIT),
        pruned ->
            loop.after(
                pruned == PRUNED_PER_COMMIT ? 0 : PRUNE_EVERY_MILLIS,
                () -> keepPruning(retention)));
  }
}
