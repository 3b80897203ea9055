package io.triggerd.api;

/**
 * A vendor's limit on requests, as published. The setting {@code quota.<name>} replaces the rate.
 *
 * @param burst how many requests may go at once after a quiet time
 */
public record Quota(String name, double perSecond, int burst) {
  public Quota {
    if (!(perSecond > 0) || burst < 1) {
      throw new IllegalArgumentException("Quota " + name + " must allow at least one request");
    }
  }

  /** A limit per minute, paced so that no minute exceeds it even when it opens with a burst. */
  public static Quota perMinute(String name, long limit) {
    int burst = (int) Math.max(1, Math.min(limit / 20, 100_000));
    return new Quota(name, Math.max((double) (limit - burst), 0.5) / 60, burst);
  }

  /** The bucket of one holder: whatever the vendor counts by, such as "project/region". */
  public Bucket of(String holder) {
    return new Bucket(this, holder);
  }

  public record Bucket(Quota quota, String holder) {}
}
