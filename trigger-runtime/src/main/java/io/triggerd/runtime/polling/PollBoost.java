package io.triggerd.runtime.polling;

import io.triggerd.api.Quota;
import io.triggerd.runtime.calls.CloudCall;
import org.jspecify.annotations.Nullable;

/**
 * Spends up to half of what a scope saves by sharing on polling more often than asked.
 *
 * <p>The saving is the number of separate requests that one of the scope's requests replaces. For
 * example, 25 triggers on one list page ask for a poll every 10 s. The saving is 25, so the scope
 * may poll 12 times as often. No resource is polled more than once a second on that account, so it
 * makes 1 request a second where separate polling would make 2.5. {@link BoostLimit} lowers the
 * factor further when many scopes share a quota or a processor.
 */
final class PollBoost {
  /** The scope makes at most one request for this many that separate polling would make. */
  private static final int LEAST_SAVING = 2;

  /** About the last ten rounds count, so that one odd round does not change the pace. */
  private static final double DECAY_PER_ROUND = 0.9;

  private final BoostLimit limit;
  private int subscribers;
  private long pollsAsked;
  private double requests;
  private double requestsReplaced;
  private boolean underStrain;
  private BoostLimit.@Nullable Claim claim;
  private int factor = 1;

  PollBoost(BoostLimit limit) {
    this.limit = limit;
  }

  void subscribed(long intervalMillis) {
    subscribers++;
    askFor(BoostLimit.rate(intervalMillis));
  }

  void unsubscribed(long intervalMillis) {
    askFor(-BoostLimit.rate(intervalMillis));
    if (--subscribers == 0) {
      withdrawClaim();
    }
  }

  /** {@code late} if the loop could not begin the round on time. */
  void roundBegan(boolean late) {
    requests *= DECAY_PER_ROUND;
    requestsReplaced *= DECAY_PER_ROUND;
    underStrain = late;
  }

  /** Counts a recurring call, which has done the work of {@code replaced} separate requests. */
  void answered(CloudCall<?> call, double replaced) {
    requests += call.requestsSent();
    requestsReplaced += replaced;
    underStrain |= call.wasShortOfQuota();
    Quota.Bucket bucket = call.latestBucket();
    withdrawClaim();
    // The past rounds may have served triggers that have ended since.
    double saving = requests == 0 ? 1 : Math.min(subscribers, requestsReplaced / requests);
    factor = (int) Math.max(1, saving / LEAST_SAVING + 1e-9); // 1.999… is a rounded 2.
    if (factor > 1 && bucket != null) {
      claim = limit.claim(bucket, (long) (pollsAsked / saving));
      factor = Math.min(factor, limit.maxFactor(bucket));
    }
  }

  /** A whole number, so that a trigger's own interval always falls on a poll. */
  int factor() {
    return underStrain || claim == null ? 1 : factor;
  }

  private void askFor(long rate) {
    pollsAsked += rate;
    limit.askFor(rate);
  }

  private void withdrawClaim() {
    if (claim != null) {
      limit.withdraw(claim);
      claim = null;
    }
  }
}
