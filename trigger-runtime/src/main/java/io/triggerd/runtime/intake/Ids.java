package io.triggerd.runtime.intake;

import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;

/** Version 7 UUIDs that rise even within one millisecond, so that ids sort by registration. */
public final class Ids {
  /**
   * The order in which the store sorts ids. {@link UUID#compareTo} treats their halves as signed.
   */
  public static final Comparator<UUID> ORDER =
      Comparator.comparing(UUID::getMostSignificantBits, Long::compareUnsigned)
          .thenComparing(UUID::getLeastSignificantBits, Long::compareUnsigned);

  private static final Pattern TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private static final int COUNTER_BITS = 12;

  private final RandomGenerator random;
  private long last;

  Ids(long seed) {
    this.random = new SplittableRandom(seed);
  }

  /** Empty unless the text is a whole id. */
  public static Optional<UUID> parse(String text) {
    return TEXT.matcher(text).matches() ? Optional.of(UUID.fromString(text)) : Optional.empty();
  }

  /** The cursor of a listing that starts with this trigger. */
  public static UUID after(UUID id) {
    long low = id.getLeastSignificantBits() + 1;
    return new UUID(id.getMostSignificantBits() + (low == 0 ? 1 : 0), low);
  }

  synchronized UUID next(Instant now) {
    last = Math.max(last + 1, now.toEpochMilli() << COUNTER_BITS);
    long high = ((last >>> COUNTER_BITS) << 16) | 0x7000 | (last & 0xFFF);
    return new UUID(high, (random.nextLong() >>> 2) | Long.MIN_VALUE);
  }
}
