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

  /** Keeps the longest rest after late rounds to seven rounds. */
  private static final double MAX_LATE_ROUNDS = 2;

  private final BoostLimit limit;
  private final boolean allowed;
  private int subscribers;
  private long pollsAsked;
  private double requests;
  private double requestsReplaced;
  private boolean shortOfQuota;

  /**
   * The recent rounds that began late. There is no boost while this is 1 or more, so one late round
   * suspends it for that round, and a second soon after for several. Otherwise a boost that makes
   * the loop late would come and go at every round. Each time that it went, the triggers would make
   * their follow-up reads early, since the next poll would come too late for them.
   */
  private double lateRounds;

  private BoostLimit.@Nullable Claim claim;
  private int factor = 1;

  /** {@code allowed} is false for a source that must not be polled more often than asked. */
  PollBoost(BoostLimit limit, boolean allowed) {
    this.limit = limit;
    this.allowed = allowed;
  }

  int subscribers() {
    return subscribers;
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
    lateRounds = Math.min(MAX_LATE_ROUNDS, lateRounds * DECAY_PER_ROUND + (late ? 1 : 0));
    shortOfQuota = false;
  }

  /** Counts a recurring call, which has done the work of {@code replaced} separate requests. */
  void answered(CloudCall<?> call, double replaced) {
    requests += call.requestsSent();
    requestsReplaced += replaced;
    shortOfQuota |= call.wasShortOfQuota();
    Quota.Bucket bucket = call.latestBucket();
    withdrawClaim();
    // The past rounds may have served triggers that have ended since.
    double saving = requests == 0 ? 1 : Math.min(subscribers, requestsReplaced / requests);
    factor = (int) Math.max(1, saving / LEAST_SAVING + 1e-9); // 1.999… is a rounded 2.
    if (allowed && factor > 1 && bucket != null) {
      claim = limit.claim(bucket, (long) (pollsAsked / saving));
      factor = Math.min(factor, limit.maxFactor(bucket));
    }
  }

  /**
   * Up to how many times more often than asked the scope polls. It is a whole number, so that a
   * trigger's own interval always falls on a poll.
   */
  int factor() {
    return lateRounds >= 1 || shortOfQuota || claim == null ? 1 : factor;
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
