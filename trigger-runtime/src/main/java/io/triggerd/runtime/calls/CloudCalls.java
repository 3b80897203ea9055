package io.triggerd.runtime.calls;

import io.micrometer.core.instrument.MeterRegistry;
import io.triggerd.api.CloudException;
import io.triggerd.api.Memo;
import io.triggerd.api.Quota;
import io.triggerd.runtime.cluster.QuotaShares;
import io.triggerd.runtime.loop.Loop;
import io.triggerd.runtime.support.Largest;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes {@link CloudCall}s, and keeps one {@link RateLimiter} for each bucket that they use. */
public final class CloudCalls {
  private static final Logger log = LoggerFactory.getLogger(CloudCalls.class);
  private static final long UPKEEP_MILLIS = 10_000;
  private static final long BUG_LOG_INTERVAL_MILLIS = 600_000;

  private final Loop loop;
  private final Map<String, Quota> configured;
  private final Predicate<String> congested;
  private final CallMetrics metrics;
  private final Map<Quota.Bucket, RateLimiter> limiters = new HashMap<>();
  private final Set<CloudCall<?>> open = new LinkedHashSet<>();
  private final Map<List<Object>, Long> bugsLoggedAt = new HashMap<>();
  private QuotaShares shares = QuotaShares.ALONE;
  private boolean draining;

  /** Stores the intent to change the cloud. */
  public interface Intent {
    /** Runs {@code send} once the intent is on disk, and never if the store refuses it. */
    void store(Memo memo, Runnable send);
  }

  /**
   * @param configured replaces the plug-ins' quotas, by name
   * @param congested says of a namespace that its requests must wait, because their results could
   *     only pile up in memory
   */
  public CloudCalls(
      Loop loop, Map<String, Quota> configured, Predicate<String> congested, MeterRegistry meters) {
    this.loop = loop;
    this.configured = configured;
    this.congested = congested;
    this.metrics = new CallMetrics(meters);
    loop.execute(this::upkeep);
  }

  /** Prepares a call that only reads. {@code subject} is the thing that it is about. */
  public <T> CloudCall<T> reading(CallerStats caller, Object subject) {
    return changing(caller, subject, Changes.NONE, (memo, send) -> {});
  }

  /** Prepares a call whose changes each leave after {@code intent} has stored them. */
  public <T> CloudCall<T> changing(
      CallerStats caller, Object subject, Changes changes, Intent intent) {
    return new CloudCall<>(this, loop, caller, subject, changes, intent);
  }

  /** Keeps this node within its shares of the buckets, which other nodes use too. */
  public void limitTo(QuotaShares latest) {
    shares = latest;
    // A limiter that gets more serves its waiters, which may make further limiters.
    List.copyOf(limiters.entrySet())
        .forEach(each -> each.getValue().setNodeShare(latest.of(name(each.getKey()))));
  }

  /** The fraction of each bucket that this node needs, for those of which it needs 1% or more. */
  public Map<String, Double> demand() {
    Map<String, Double> demand = new HashMap<>();
    limiters.forEach(
        (bucket, limiter) -> {
          // Whole percents change seldom, and each change is a write to the database.
          long percent = Math.round(limiter.demand() * 100);
          if (percent > 0) {
            demand.put(name(bucket), percent / 100.0);
          }
        });
    return demand;
  }

  /** Lets no further change begin, for a shutdown. */
  public void drain() {
    draining = true;
  }

  /** Whether a change has begun whose result is not known yet. */
  public boolean hasChangeInFlight() {
    return open.stream().anyMatch(CloudCall::hasChangeInFlight);
  }

  /** The subjects of the calls that have begun a change and have not reported their result. */
  public <S> Stream<S> subjectsOfChanges(Class<S> type) {
    return open.stream().filter(CloudCall::hasBegunChange).map(CloudCall::subject).map(type::cast);
  }

  /** How many calls wait for a plug-in or a cloud, and not for quota or a commit. */
  public long awaitingAnswer() {
    return open.stream().filter(CloudCall::isAwaitingAnswer).count();
  }

  /** The buckets that are nearest their limits. */
  public List<BucketUse> fullest(int limit) {
    return Largest.of(limiters.values(), limit, RateLimiter::load).stream()
        .map(RateLimiter::use)
        .toList();
  }

  /** The steady rate of requests that this node may send to the bucket. */
  public double perSecond(Quota.Bucket bucket) {
    return limiter(bucket).perSecond();
  }

  boolean isDraining() {
    return draining;
  }

  RateLimiter limiter(Quota.Bucket bucket) {
    return limiters.computeIfAbsent(bucket, this::newLimiter);
  }

  void opened(CloudCall<?> call) {
    open.add(call);
  }

  void closed(CloudCall<?> call) {
    open.remove(call);
  }

  void countRequest(String namespace, Quota quota, @Nullable CloudException problem) {
    metrics.countRequest(namespace, quota, problem);
  }

  /**
   * Logs a plug-in's bug with its stack trace. It recurs at every poll, so repeats are left out.
   */
  void logBug(Throwable bug) {
    List<Object> kind = List.of(bug.getClass(), Stream.of(bug.getStackTrace()).limit(3).toList());
    if (bugsLoggedAt.putIfAbsent(kind, loop.ticks()) == null) {
      log.error("A plug-in threw an unexpected exception in a call to its cloud", bug);
    }
  }

  private RateLimiter newLimiter(Quota.Bucket bucket) {
    metrics.declare(bucket.quota());
    Quota quota = configured.getOrDefault(bucket.quota().name(), bucket.quota());
    return new RateLimiter(loop, quota.of(bucket.holder()), shares.of(name(bucket)), congested);
  }

  /** What every node calls the bucket. */
  private static String name(Quota.Bucket bucket) {
    return bucket.quota().name() + " " + bucket.holder();
  }

  private void upkeep() {
    loop.after(UPKEEP_MILLIS, this::upkeep);
    List.copyOf(open).forEach(CloudCall::failIfStalled);
    limiters.values().removeIf(RateLimiter::dropIdle);
    bugsLoggedAt.values().removeIf(at -> loop.ticks() - at >= BUG_LOG_INTERVAL_MILLIS);
    metrics.publishLoads(limiters);
  }
}
