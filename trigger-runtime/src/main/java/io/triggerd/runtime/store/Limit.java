package io.triggerd.runtime.store;

import io.triggerd.serialization.WireName;

/**
 * How much of one resource the store's triggers may hold, in all and in one namespace.
 *
 * @param keepsReserve whether the last sixteenth of the total is kept for namespaces that hold
 *     little. Each must leave free four times what it holds itself, up to that sixteenth. So the
 *     first can take 94% of the total, and each later one a fifth of what is left.
 */
public record Limit(Resource resource, long total, long perNamespace, boolean keepsReserve) {
  public static final int RESERVE_DIVISOR = 16;

  private static final int LEFT_FREE_PER_HELD = 4;

  public enum Resource implements WireName {
    /** The number of unfired triggers plus unacknowledged events. */
    CAPACITY,
    /** The bytes of heap that unfired triggers take. */
    MEMORY,
    /** The bytes that triggers and their events take in the store, until they are pruned. */
    STORAGE
  }

  /** The most that a namespace can come to hold when it is the only one. */
  public long largestShare() {
    return keepsReserve ? total - total / RESERVE_DIVISOR : total;
  }

  /** Whether a namespace may hold {@code own}, when all of them together hold {@code used}. */
  public boolean allows(long own, long used) {
    long reserve = keepsReserve ? Math.min(LEFT_FREE_PER_HELD * own, total / RESERVE_DIVISOR) : 0;
    return own <= perNamespace && used + reserve <= total;
  }
}
