package io.triggerd.runtime.poll;

import io.triggerd.runtime.quota.Errand;

/**
 * Spends part of what sharing saves on looking more often. A scope that is S times cheaper than
 * separate polling looks S/20 times as often, at least 1 and at most 4.
 */
final class Savings {
  private static final int SAVING_KEPT = 20;
  static final int MOST_SPEED_UP = 4;

  /** About the last forty rounds count, so the pace holds while a project's jobs end one by one. */
  private static final double MEMORY = 0.975;

  private double observations;
  private double requests;
  private boolean strained;

  /** Begins a round; {@code late} if the loop could not begin it on time. */
  void round(boolean late) {
    observations *= MEMORY;
    requests *= MEMORY;
    strained = late;
  }

  void spent(Errand<?> errand) {
    requests += errand.requestsSent();
    strained |= errand.strained();
  }

  void observed(int watchers) {
    observations += watchers;
  }

  /** A whole number, so that a trigger's own interval always falls on a poll. */
  int speedUp() {
    if (strained || requests == 0) {
      return 1;
    }
    return (int) Math.max(1, Math.min(MOST_SPEED_UP, observations / requests / SAVING_KEPT + 1e-9));
  }
}
