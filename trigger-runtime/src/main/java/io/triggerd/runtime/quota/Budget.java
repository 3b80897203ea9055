package io.triggerd.runtime.quota;

import static java.util.Objects.requireNonNull;

import io.triggerd.api.CloudException;
import io.triggerd.api.Quota;
import io.triggerd.runtime.loop.Backoff;
import io.triggerd.runtime.loop.Loop;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Paces the requests of one vendor bucket.
 *
 * <p>It is a token bucket whose rate halves at each throttle and then climbs back. A throttle, or a
 * run of server errors, also pauses it for a jittered time, so that everyone backs off together.
 * Requests that were already out when a pause began say nothing new, and do not lengthen it. Those
 * who wait are served one owner at a time, so a large scope cannot starve a small one.
 */
final class Budget {
  private static final int MOST_IN_FLIGHT = 256;
  private static final double SLOWEST_PACE = 1.0 / 64;
  private static final double PACE_REGAINED_PER_SECOND = 0.05;
  private static final Backoff AFTER_THROTTLE = new Backoff(1_000, 60_000);
  private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);

  /** Short, because healthy regions and projects may share the bucket with broken ones. */
  private static final Backoff AFTER_FAULTS = new Backoff(500, 8_000);

  private static final int FAULTS_BEFORE_PAUSE = 5;
  private static final long CONGESTION_CHECK_MILLIS = 50;

  /** A request that waits for its turn. */
  interface Claim {
    boolean wanted();

    void granted();
  }

  private final Loop loop;
  private final Quota quota;
  private final IntSupplier nodes;
  private final BooleanSupplier congested;
  private final Map<Object, Deque<Claim>> waiting = new LinkedHashMap<>();
  private double tokens;
  private double pace = 1;
  private long refilledAt;
  private long pausedUntil;
  private long pauses;
  private int throttles;
  private int faults;
  private @Nullable Object lastFaulty;
  private int inFlight;
  private double lastMinute;
  private long throttlesEver;
  private boolean serving;
  private Loop.Timer timer = Loop.Timer.NONE;

  Budget(Loop loop, Quota quota, IntSupplier nodes, BooleanSupplier congested) {
    this.loop = loop;
    this.quota = quota;
    this.nodes = nodes;
    this.congested = congested;
    this.tokens = burst();
    this.refilledAt = loop.ticks();
    this.pausedUntil = refilledAt;
  }

  void claim(Object owner, Claim claim) {
    boolean first = waiting.isEmpty();
    waiting.computeIfAbsent(owner, unused -> new ArrayDeque<>(2)).add(claim);
    if (first) {
      serve();
    }
  }

  /** Goes back to {@link #finished}, to tell a request from before a pause from one after it. */
  long era() {
    return pauses;
  }

  /** Reports on a granted request about {@code subject}. */
  void finished(long era, Object subject, @Nullable CloudException problem) {
    inFlight--;
    refill();
    if (problem != null && problem.kind().passes()) {
      throttlesEver += problem.kind() == CloudException.Kind.THROTTLED ? 1 : 0;
      if (era == pauses) {
        backOff(subject, problem);
      }
      Duration asked = problem.retryAfter();
      if (asked != null) {
        pause(Collections.min(List.of(asked, LONGEST_RETRY_AFTER)).toMillis());
      }
    } else if (era == pauses) {
      throttles = 0;
      faults = 0;
      lastFaulty = null;
    }
    serve();
  }

  /** Whether there is no quota to spare for looking more often than asked. */
  boolean strained() {
    return pace < 1 || faults >= FAULTS_BEFORE_PAUSE || tokens + 1 < burst() / 2;
  }

  /** Whether it has been quiet for minutes and a new budget would behave the same, so it can go. */
  boolean atRest() {
    refill();
    return inFlight == 0
        && waiting.isEmpty()
        && lastMinute < 0.1
        && tokens >= burst()
        && loop.ticks() - pausedUntil > AFTER_THROTTLE.mostMillis();
  }

  /** The share of the limit that about the last minute used. */
  double load() {
    refill();
    return lastMinute / limitPerMinute();
  }

  BucketUse use(String holder) {
    refill();
    long queued = waiting.values().stream().mapToLong(Deque::size).sum();
    return new BucketUse(
        quota.name(),
        holder,
        Math.round(limitPerMinute()),
        Math.round(lastMinute),
        queued,
        throttlesEver,
        pausedUntil > refilledAt);
  }

  private double limitPerMinute() {
    return (quota.perSecond() * 60 + quota.burst()) / nodes.getAsInt();
  }

  private void backOff(Object subject, CloudException problem) {
    if (problem.kind() == CloudException.Kind.THROTTLED) {
      pace = Math.max(SLOWEST_PACE, pace / 2);
      tokens = Math.min(tokens, 1);
      pause(AFTER_THROTTLE.delayMillis(++throttles, loop.random()));
    } else if (!subject.equals(lastFaulty)) {
      // One resource that always fails is its own trouble, not the service's.
      lastFaulty = subject;
      if (++faults >= FAULTS_BEFORE_PAUSE) {
        pause(AFTER_FAULTS.delayMillis(faults - FAULTS_BEFORE_PAUSE + 1, loop.random()));
      }
    }
  }

  private void pause(long millis) {
    pauses++;
    pausedUntil = Math.max(pausedUntil, loop.ticks() + millis);
  }

  private void serve() {
    if (serving) {
      return;
    }
    serving = true;
    timer.cancel();
    timer = Loop.Timer.NONE;
    refill();
    // After a throttle, one request finds out whether it is over.
    while (!waiting.isEmpty() && inFlight < (throttles > 0 ? 1 : MOST_IN_FLIGHT)) {
      long wait = Math.max(pausedUntil - refilledAt, (long) Math.ceil((1 - tokens) / perMilli()));
      if (wait > 0 || congested.getAsBoolean()) {
        timer = loop.after(wait > 0 ? wait : CONGESTION_CHECK_MILLIS, this::serve);
        break;
      }
      Claim next = nextInTurn();
      if (next.wanted()) {
        tokens--;
        lastMinute++;
        inFlight++;
        next.granted();
      }
    }
    serving = false;
  }

  private Claim nextInTurn() {
    Object owner = waiting.keySet().iterator().next();
    Deque<Claim> claims = requireNonNull(waiting.remove(owner));
    Claim next = claims.remove();
    if (!claims.isEmpty()) {
      waiting.put(owner, claims);
    }
    return next;
  }

  private void refill() {
    long now = loop.ticks();
    long open = Math.max(0, now - Math.max(refilledAt, pausedUntil));
    tokens = Math.min(burst(), tokens + open * perMilli());
    if (throttles == 0) {
      pace = Math.min(1, pace + open * PACE_REGAINED_PER_SECOND / 1000);
    }
    lastMinute *= Math.exp((refilledAt - now) / 60_000.0);
    refilledAt = now;
  }

  private double perMilli() {
    return quota.perSecond() * pace / nodes.getAsInt() / 1000;
  }

  private double burst() {
    return Math.max(1, (double) quota.burst() / nodes.getAsInt());
  }
}
