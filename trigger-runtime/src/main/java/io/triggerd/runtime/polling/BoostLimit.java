package io.triggerd.runtime.polling;

import io.triggerd.api.Quota;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * Bounds what a node spends on polls that nobody asked for. Scopes may poll more often than asked
 * only as far as that keeps the node under {@link #MAX_POLLS_PER_SECOND}, and keeps all their
 * requests together within a share of their quota.
 */
final class BoostLimit {
  private static final long MAX_POLLS_PER_SECOND = 25_000;

  /** Rates are whole numbers per this period, so that sums of them do not drift. */
  private static final long PERIOD_SECONDS = 1_000_000;

  /** The requests that one scope would make of a bucket if it polled only as often as asked. */
  record Claim(Quota.Bucket bucket, long rate) {}

  private final ToDoubleFunction<Quota.Bucket> allowedPerSecond;
  private final Map<Quota.Bucket, Long> claimed = new HashMap<>();
  private long pollsAsked;

  /** {@code allowedPerSecond} is the part of a bucket's quota that boosted scopes may use. */
  BoostLimit(ToDoubleFunction<Quota.Bucket> allowedPerSecond) {
    this.allowedPerSecond = allowedPerSecond;
  }

  static long rate(long intervalMillis) {
    return PERIOD_SECONDS * 1000 / intervalMillis;
  }

  /** Adds to the rate of polls that the node's triggers ask for, or takes from it. */
  void askFor(long rate) {
    pollsAsked += rate;
  }

  Claim claim(Quota.Bucket bucket, long rate) {
    add(bucket, rate);
    return new Claim(bucket, rate);
  }

  void withdraw(Claim claim) {
    add(claim.bucket, -claim.rate);
  }

  int maxFactor(Quota.Bucket bucket) {
    double byProcessor = (double) MAX_POLLS_PER_SECOND / pollsAsked;
    double byQuota = allowedPerSecond.applyAsDouble(bucket) / claimed.getOrDefault(bucket, 1L);
    return (int) Math.max(1, PERIOD_SECONDS * Math.min(byProcessor, byQuota));
  }

  private void add(Quota.Bucket bucket, long rate) {
    long sum = claimed.getOrDefault(bucket, 0L) + rate;
    claimed.compute(bucket, (unused, before) -> sum == 0 ? null : sum);
  }
}
