package io.triggerd.runtime.calls;

import io.triggerd.api.CloudException;
import io.triggerd.api.Quota;
import io.triggerd.runtime.loop.Loop;
import io.triggerd.runtime.support.RoundRobin;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the requests of one vendor bucket under its quota.
 *
 * <p>A request needs a token from the bucket, and the consent of its namespace's {@link
 * NamespacePace}. When tokens are short, the waiting namespaces take turns, and within a namespace
 * its callers take turns. So a thousand busy scopes of one team leave another team half the quota.
 */
final class RateLimiter {
  private static final long CONGESTION_CHECK_MILLIS = 10;
  private static final long NEVER = Long.MAX_VALUE;

  /** A node asks for this much more than it uses, so that uneven use does not make it wait. */
  private static final double HEADROOM = 1.25;

  /** A request that waits for its turn. */
  interface Waiter {
    boolean isWanted();

    void granted(Permit permit);
  }

  private final Loop loop;
  private final Quota.Bucket bucket;
  private final Predicate<String> congested;
  private final TokenBucket tokens;
  private final Map<String, Namespace> namespaces = new LinkedHashMap<>(2);

  /** The fraction of the quota that this node may use. */
  private double nodeShare;

  private long refilledAt;

  /** Requests, each of which fades with time, so that the sum is about the last minute's. */
  private double recentRequests;

  private long grants;
  private long throttles;
  private boolean serving;
  private Loop.Timer timer = Loop.Timer.NONE;

  /** No request leaves for a namespace while {@code congested} says so of it. */
  RateLimiter(Loop loop, Quota.Bucket bucket, double nodeShare, Predicate<String> congested) {
    this.loop = loop;
    this.bucket = bucket;
    this.nodeShare = nodeShare;
    this.congested = congested;
    this.tokens = new TokenBucket(bucket.quota(), () -> this.nodeShare);
    this.refilledAt = loop.ticks();
  }

  void acquire(CallerStats caller, Waiter waiter) {
    Namespace namespace = namespaces.computeIfAbsent(caller.namespace(), Namespace::new);
    namespace.waiting.add(caller, waiter);
    if (namespace.waiting.size() == 1) {
      serve();
    }
  }

  /** Why a namespace's requests wait. Nothing, if they only wait for earlier ones to finish. */
  Optional<Delay> delay(String name, long sinceTicks) {
    refill();
    Namespace namespace = namespaces.get(name);
    if (namespace == null) {
      return Optional.empty();
    }
    OptionalLong pausedUntil = namespace.pace.pausedUntil();
    return pausedUntil.isPresent() || namespace.pace.isSlowed() || tokens.millisUntilToken(1) > 0
        ? Optional.of(new Delay(bucket, sinceTicks, pausedUntil))
        : Optional.empty();
  }

  /** Drops what has been quiet for minutes. Returns whether the whole limiter can be dropped. */
  boolean dropIdle() {
    refill();
    namespaces.values().removeIf(each -> each.waiting.size() == 0 && each.pace.isAtRest());
    return namespaces.isEmpty() && recentRequests < 0.1 && tokens.isFull();
  }

  /** The fraction of its limit that about the last minute used. */
  double load() {
    refill();
    return recentRequests / tokens.limitPerMinute();
  }

  /** The fraction of the whole quota that this node needs: all, while requests wait for tokens. */
  double demand() {
    double used = load() * nodeShare;
    boolean waiting = namespaces.values().stream().anyMatch(each -> each.waiting.size() > 0);
    return waiting && tokens.millisUntilToken(1) > 0 ? 1 : Math.min(1, used * HEADROOM);
  }

  double perSecond() {
    return bucket.quota().perSecond() * nodeShare;
  }

  void setNodeShare(double share) {
    if (share != nodeShare) {
      refill();
      nodeShare = share;
      serve();
    }
  }

  BucketUse use() {
    refill();
    return new BucketUse(
        bucket.quota().name(),
        bucket.holder(),
        Math.round(tokens.limitPerMinute()),
        Math.round(recentRequests),
        namespaces.values().stream().mapToLong(each -> each.waiting.size()).sum(),
        throttles,
        namespaces.values().stream().anyMatch(each -> each.pace.pausedUntil().isPresent()));
  }

  private void serve() {
    if (serving) {
      return; // A grant has led back here, and the loop below will see what it changed.
    }
    serving = true;
    timer.cancel();
    refill();
    long waitMillis;
    do {
      waitMillis = grantNext();
    } while (waitMillis == 0);
    timer = waitMillis == NEVER ? Loop.Timer.NONE : loop.after(waitMillis, this::serve);
    serving = false;
  }

  /** Serves one waiter and returns 0, or else returns how long until one could be served. */
  private long grantNext() {
    Namespace next = null;
    long soonest = NEVER;
    for (Namespace namespace : namespaces.values()) {
      long waitMillis = namespace.millisUntilReady();
      soonest = Math.min(soonest, waitMillis);
      if (waitMillis == 0 && (next == null || namespace.lastGrant < next.lastGrant)) {
        next = namespace;
      }
    }
    long waitMillis = Math.max(soonest, tokens.millisUntilToken(1));
    if (next == null || waitMillis > 0) {
      return waitMillis;
    }
    Waiter waiter = next.waiting.remove();
    if (waiter.isWanted()) {
      boolean shortOfQuota = next.pace.isSlowed();
      tokens.take();
      recentRequests++;
      next.lastGrant = ++grants;
      waiter.granted(new Permit(next.pace, next.pace.started(), shortOfQuota || tokens.isLow()));
    }
    return 0;
  }

  private void refill() {
    long now = loop.ticks();
    if (now != refilledAt) {
      tokens.refill(now - refilledAt, 1);
      recentRequests *= Math.exp((refilledAt - now) / 60_000.0);
      refilledAt = now;
    }
  }

  /** The right to send one request. It must be ended once, by either method. */
  final class Permit {
    private final NamespacePace pace;
    private final long pauseCount;
    private final boolean shortOfQuota;

    private Permit(NamespacePace pace, long pauseCount, boolean shortOfQuota) {
      this.pace = pace;
      this.pauseCount = pauseCount;
      this.shortOfQuota = shortOfQuota;
    }

    /** Whether there was no quota to spare for polling more often than asked. */
    boolean wasShortOfQuota() {
      return shortOfQuota;
    }

    void answered(Object subject, @Nullable CloudException problem) {
      throttles += problem != null && problem.kind() == CloudException.Kind.THROTTLED ? 1 : 0;
      pace.answered(pauseCount, subject, problem);
      serve();
    }

    void withdrawn() {
      pace.withdrawn();
      serve();
    }
  }

  private final class Namespace {
    final String name;
    final NamespacePace pace =
        new NamespacePace(loop, new TokenBucket(bucket.quota(), () -> nodeShare));
    final RoundRobin<Waiter> waiting = new RoundRobin<>();
    long lastGrant;

    Namespace(String name) {
      this.name = name;
    }

    long millisUntilReady() {
      if (waiting.size() == 0) {
        return NEVER;
      }
      long waitMillis = pace.millisUntilReady();
      return waitMillis == 0 && congested.test(name) ? CONGESTION_CHECK_MILLIS : waitMillis;
    }
  }
}
