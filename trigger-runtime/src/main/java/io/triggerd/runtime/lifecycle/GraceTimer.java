package io.triggerd.runtime.lifecycle;

import io.triggerd.api.CloudException;
import java.time.Duration;
import java.time.Instant;

/**
 * Measures for how long the cloud has refused requests as denied, not found or invalid. A success
 * stops the timer. A throttle or a 5xx neither starts nor stops it.
 */
record GraceTimer(long sinceTicks) {
  static final GraceTimer STOPPED = new GraceTimer(Long.MIN_VALUE);

  GraceTimer after(CloudException problem, Now now) {
    return equals(STOPPED) && !problem.kind().isRetryable() ? new GraceTimer(now.ticks()) : this;
  }

  /** Whether {@code problem}, which this timer has taken in, is a refusal that outlasts grace. */
  boolean hasExpired(CloudException problem, Duration grace, Now now) {
    return !problem.kind().isRetryable() && now.ticks() - sinceTicks >= grace.toMillis();
  }

  /** When {@link #hasExpired} will hold if the problem lasts; {@link Instant#MAX} if never. */
  Instant expiresAt(CloudException problem, Duration grace, Now now) {
    return problem.kind().isRetryable()
        ? Instant.MAX
        : now.instant().plusMillis(sinceTicks - now.ticks()).plus(grace);
  }
}
