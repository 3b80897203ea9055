package io.triggerd.triggers.aws.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collection;
import java.util.UUID;

/**
 * The count and hash of a set of keys, which tell whether two sets are the same.
 *
 * @param digest the sum of a 64-bit hash of each key, which does not depend on their order. It is
 *     stored, so the hash must stay the same between releases.
 */
record KeySet(long count, long digest) {
  static final KeySet EMPTY = new KeySet(0, 0);

  /** This set with keys that it does not have yet. */
  KeySet plus(Collection<String> keys) {
    long sum = digest;
    for (String key : keys) {
      UUID hash = UUID.nameUUIDFromBytes(key.getBytes(UTF_8));
      sum += hash.getMostSignificantBits() ^ hash.getLeastSignificantBits();
    }
    return new KeySet(count + keys.size(), sum);
  }
}
