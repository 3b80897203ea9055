package io.triggerd.triggers.aws.s3;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.triggerd.api.Host;
import io.triggerd.aws.AwsPins;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** What replies have shown about buckets, kept so that most polls need only one request. */
final class KnownBuckets {
  private static final int MAX_BUCKETS = 10_000;

  /** How long a deleted bucket can be taken for one that merely lacks a key. */
  private static final Duration RECHECK_AFTER = Duration.ofMinutes(5);

  /** A bucket as one identity sees it. Two connections may have different endpoints. */
  record Id(AwsPins pins, String name) {}

  private final Cache<Id, String> regions =
      Caffeine.newBuilder().maximumSize(MAX_BUCKETS).executor(Runnable::run).build();

  /** The buckets that are known to exist, and when each was last checked. */
  private final Cache<Id, Instant> existing =
      Caffeine.newBuilder().maximumSize(MAX_BUCKETS).executor(Runnable::run).build();

  private final InstantSource clock;

  KnownBuckets(Host host) {
    clock = host.clock();
  }

  String region(Id bucket) {
    return requireNonNullElse(regions.getIfPresent(bucket), bucket.pins().region());
  }

  void setRegion(Id bucket, String region) {
    regions.put(bucket, region);
  }

  /**
   * Whether the caller should check that the bucket exists. A check costs as much as 12.5 HEADs, so
   * once the bucket has been seen, one caller repeats it for all.
   */
  boolean claimCheck(Id bucket) {
    Instant checked = existing.getIfPresent(bucket);
    Instant now = clock.instant();
    return checked == null
        || (!now.isBefore(checked.plus(RECHECK_AFTER))
            && existing.asMap().replace(bucket, checked, now));
  }

  void setExists(Id bucket) {
    existing.put(bucket, clock.instant());
  }

  void forgetExists(Id bucket) {
    existing.invalidate(bucket);
  }
}
