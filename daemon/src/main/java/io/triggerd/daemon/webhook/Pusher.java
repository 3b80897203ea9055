package io.triggerd.daemon.webhook;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.triggerd.api.CloudException;
import io.triggerd.api.Http;
import io.triggerd.runtime.loop.Backoff;
import io.triggerd.runtime.queues.Queues;
import io.triggerd.runtime.store.QueueId;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.TriggerEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Pushes one queue in rounds, on a thread of its own: it leases the oldest events, posts them
 * together, acknowledges those that were accepted and postpones the others.
 *
 * <p>There are two backoffs. A refused event stays leased for half of its age, so later events go
 * first. And the queue pauses after a round in which nothing was accepted, so that a receiver that
 * is down gets few requests. An event that stays refused becomes a dead letter, which the store
 * hides until it is redelivered.
 */
final class Pusher {
  private static final Logger log = LoggerFactory.getLogger(Pusher.class);

  private static final int ROUND = 32;
  private static final Duration TIMEOUT = Duration.ofSeconds(15);
  private static final Duration LEASE = TIMEOUT.multipliedBy(2);
  private static final Duration IDLE = Duration.ofMinutes(1);
  private static final Duration SOONEST_RETRY = Duration.ofSeconds(1);
  private static final Duration LATEST_RETRY = Duration.ofMinutes(10);
  private static final Backoff PAUSE = new Backoff(500, 10_000);

  /** These statuses say that the receiver, or a proxy before it, cannot take any event now. */
  private static final Set<Integer> DOWN_OR_BUSY = Set.of(408, 429, 502, 503, 504);

  private final Receiver receiver;
  private final QueueId queue;
  private final Queues queues;
  private final Http http;
  private final Counter delivered;
  private final Counter failed;
  private final Counter skipped;
  private final RandomGenerator random = new SplittableRandom();
  private final CompletableFuture<Boolean> stopping = new CompletableFuture<>();
  private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();

  private volatile CompletableFuture<List<TriggerEvent>> waiting = new CompletableFuture<>();
  private @Nullable Instant lastErrorAt;
  private int failedRounds;

  /**
   * @param error null if the event was accepted
   * @param reached false if no connection was made, which says nothing about the event
   * @param refused whether the receiver was up, and turned this event down
   * @param retryAfter the pause that the receiver asked for
   */
  private record Attempt(
      TriggerEvent event,
      @Nullable String error,
      boolean reached,
      boolean refused,
      Duration retryAfter) {}

  Pusher(Receiver receiver, Queues queues, Http http, MeterRegistry meters) {
    this.receiver = receiver;
    this.queue = receiver.queue();
    this.queues = queues;
    this.http = http;
    this.delivered = counter(meters, "delivered");
    this.failed = counter(meters, "failed");
    this.skipped = counter(meters, "skipped");
  }

  Receiver receiver() {
    return receiver;
  }

  void start() {
    Thread thread = new Thread(this::run, "triggerd-webhook-" + queue.name());
    thread.setDaemon(true);
    thread.start();
  }

  /** Completes when the round under way has ended. */
  CompletableFuture<Boolean> stop() {
    stopping.complete(true);
    waiting.cancel(false);
    return stopped;
  }

  private void run() {
    while (!stopping.isDone()) {
      Duration pause;
      try {
        pause = push(nextEvents());
      } catch (RuntimeException e) {
        if (!stopping.isDone()) {
          report(describe(e));
        }
        pause = backOff();
      }
      if (!pause.isZero()) {
        stopping.copy().completeOnTimeout(false, pause.toMillis(), TimeUnit.MILLISECONDS).join();
      }
    }
    stopped.complete(true);
  }

  private List<TriggerEvent> nextEvents() {
    waiting = queues.lease(queue, ROUND, LEASE, IDLE);
    if (stopping.isDone()) {
      waiting.cancel(false);
    }
    return waiting.join();
  }

  /** Returns how long to pause before the next round. */
  private Duration push(List<TriggerEvent> events) {
    List<Long> done = new ArrayList<>();
    List<CompletableFuture<Attempt>> attempts = new ArrayList<>();
    for (TriggerEvent event : events) {
      if (receiver.wants(event)) {
        attempts.add(attempt(event));
      } else {
        done.add(event.seq());
      }
    }
    int unwanted = done.size();
    List<Write.PushFailure> failures = new ArrayList<>();
    Duration retryAfter = Duration.ZERO;
    for (CompletableFuture<Attempt> pending : attempts) {
      Attempt attempt = pending.join();
      TriggerEvent event = attempt.event();
      if (attempt.error() == null) {
        done.add(event.seq());
      } else {
        report(attempt.error());
        Duration age = Duration.between(event.firedAt(), Instant.now());
        failures.add(
            new Write.PushFailure(
                event.seq(),
                attempt.error(),
                attempt.refused(),
                attempt.reached() ? retryDelay(age) : Duration.ZERO));
        retryAfter = max(retryAfter, attempt.retryAfter());
      }
    }
    boolean anyAccepted = done.size() > unwanted;
    skipped.increment(unwanted);
    delivered.increment(done.size() - unwanted);
    failed.increment(failures.size());
    if (anyAccepted) {
      failedRounds = 0;
    }
    if (!done.isEmpty()) {
      queues.acknowledge(queue, done).join();
    }
    if (failures.isEmpty()) {
      return Duration.ZERO;
    }
    List<Long> dead = queues.pushesFailed(queue, receiver.retryFor(), failures).join();
    if (!dead.isEmpty()) {
      log.error(
          "The webhook of queue {} keeps refusing the events {}. They are kept as dead letters until they are redelivered or acknowledged.",
          queue.name(),
          dead);
    }
    return anyAccepted ? retryAfter : max(retryAfter, backOff());
  }

  private CompletableFuture<Attempt> attempt(TriggerEvent event) {
    return http.send(receiver.request(event, Instant.now()))
        .orTimeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
        .handle(
            (reply, failure) ->
                failure == null
                    ? judge(event, reply)
                    : new Attempt(
                        event,
                        describe(failure),
                        !(failure instanceof CloudException refused && refused.unsent()),
                        false,
                        Duration.ZERO));
  }

  /** The reply's body and headers are not shown, because they may repeat the URL. */
  private static Attempt judge(TriggerEvent event, Http.Reply reply) {
    int status = reply.status();
    if (status / 100 == 2) {
      return new Attempt(event, null, true, false, Duration.ZERO);
    }
    Duration asked = status == 429 || status == 503 ? reply.retryAfter(Instant.now()) : null;
    return new Attempt(
        event,
        "The receiver answered "
            + status
            + (status / 100 == 3 ? ", and redirects are not followed" : ""),
        true,
        !DOWN_OR_BUSY.contains(status),
        asked == null ? Duration.ZERO : min(asked, LATEST_RETRY));
  }

  static Duration retryDelay(Duration age) {
    return min(max(age.dividedBy(2), SOONEST_RETRY), LATEST_RETRY);
  }

  private Duration backOff() {
    return Duration.ofMillis(PAUSE.delayMillis(++failedRounds, random));
  }

  /** A lasting fault is logged once, and again only after it has been gone for a while. */
  private void report(String error) {
    Instant now = Instant.now();
    Instant last = lastErrorAt;
    lastErrorAt = now;
    if (last == null || last.plus(LATEST_RETRY.multipliedBy(2)).isBefore(now)) {
      log.warn("The webhook of queue {} failed, and will be retried: {}", queue.name(), error);
    }
  }

  private static String describe(Throwable failure) {
    Throwable cause =
        failure instanceof CompletionException
            ? requireNonNullElse(failure.getCause(), failure)
            : failure;
    return cause instanceof TimeoutException
        ? "The receiver did not answer within " + Durations.format(TIMEOUT)
        : Text.shorten(
            Text.printable(requireNonNullElse(cause.getMessage(), cause.toString())), 300);
  }

  private Counter counter(MeterRegistry meters, String result) {
    return Counter.builder("triggerd.webhook.pushes")
        .description("Attempts to push an event")
        .tags("queue", queue.name(), "result", result)
        .register(meters);
  }

  private static Duration min(Duration a, Duration b) {
    return a.compareTo(b) < 0 ? a : b;
  }

  private static Duration max(Duration a, Duration b) {
    return a.compareTo(b) > 0 ? a : b;
  }
}
