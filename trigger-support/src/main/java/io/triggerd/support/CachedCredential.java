package io.triggerd.support;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.triggerd.api.CloudException;
import io.triggerd.support.CredentialCache.Issued;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One identity's credential, requested once however many ask for it.
 *
 * <p>Shortly before it expires, the next caller starts a refresh and goes on with the old one. A
 * failure is remembered for a few seconds, so that many waits on a broken identity cost one request
 * between them. The time of the next attempt is set when an attempt starts, so nothing that an
 * attempt does, or fails to do, can prevent the next.
 */
@SuppressWarnings("ReferenceEquality") // A new credential may have the text of the old one.
public final class CachedCredential<C> {
  private static final Duration PAUSE = Duration.ofSeconds(5);
  private static final Duration REFRESH_AHEAD = Duration.ofMinutes(5);

  /** An attempt that has not ended by then no longer holds back the next. */
  private static final Duration LONGEST_ATTEMPT = Duration.ofMinutes(10);

  /** A clock that runs ahead of the vendor's must not make every credential look expired. */
  private static final Duration SHORTEST_LIFE = Duration.ofSeconds(30);

  private final InstantSource clock;
  private final IssueLimiter limiter;
  private final Supplier<CompletableFuture<Issued<C>>> issue;
  private final Predicate<CloudException> isRejection;
  private final Consumer<Boolean> onAttemptEnded;

  private @Nullable C current;
  private volatile int bytes;
  private Instant expiresAt = Instant.MIN;
  private Instant nextAttemptAt = Instant.MIN;
  private Instant rejectedAt = Instant.MIN;
  private boolean lastAttemptFailed;

  /** Whether the rate limiter has already counted the attempt at {@link #nextAttemptAt}. */
  private boolean reserved;

  /** What a caller gets while there is no usable credential. Null after a success. */
  private @Nullable CompletableFuture<C> attempt;

  CachedCredential(
      InstantSource clock,
      IssueLimiter limiter,
      Supplier<CompletableFuture<Issued<C>>> issue,
      Predicate<CloudException> isRejection,
      Consumer<Boolean> onAttemptEnded) {
    this.clock = clock;
    this.limiter = limiter;
    this.issue = issue;
    this.isRejection = isRejection;
    this.onAttemptEnded = onAttemptEnded;
  }

  /**
   * Makes a request with the credential, and once more with a new one if the vendor rejects it. A
   * failure to get a credential is {@linkplain CloudException#unsent() unsent}.
   */
  public <T> CompletableFuture<T> use(Function<C, CompletableFuture<T>> request) {
    return get()
        .thenCompose(
            first ->
                request
                    .apply(first)
                    .exceptionallyCompose(failure -> retry(request, first, failure)));
  }

  private <T> CompletableFuture<T> retry(
      Function<C, CompletableFuture<T>> request, C first, Throwable failure) {
    if (!isRejection.test(CloudException.of(failure))) {
      return failedFuture(failure);
    }
    reject(first);
    return get()
        .thenCompose(second -> second == first ? failedFuture(failure) : request.apply(second));
  }

  int bytes() {
    return bytes;
  }

  CompletableFuture<C> get() {
    CompletableFuture<C> started = null;
    CompletableFuture<C> answer;
    synchronized (this) {
      Instant now = clock.instant();
      if (!now.isBefore(nextAttemptAt) && passesLimiter(now)) {
        nextAttemptAt = now.plus(LONGEST_ATTEMPT);
        started = new CompletableFuture<>();
        attempt = started;
      }
      answer =
          current != null && now.isBefore(expiresAt)
              ? completedFuture(current)
              : requireNonNull(attempt).copy();
    }
    if (started != null) {
      start(started);
    }
    return answer;
  }

  /** If the attempt must wait, its time is reserved, and callers fail until then. */
  private boolean passesLimiter(Instant now) {
    Duration wait = reserved ? Duration.ZERO : limiter.reserve(lastAttemptFailed, now);
    reserved = !wait.isZero();
    if (reserved) {
      nextAttemptAt = now.plus(wait);
      // After a failure, that failure says more than the wait does.
      if (!lastAttemptFailed) {
        attempt =
            failedFuture(
                new CloudException(
                        CloudException.Kind.THROTTLED,
                        "Held back by the daemon's limit on requests for credentials")
                    .withRetryAfter(wait)
                    .asUnsent());
      }
    }
    return !reserved;
  }

  /** Drops a rejected credential, unless its predecessor was rejected a moment ago too. */
  private synchronized void reject(C rejected) {
    Instant now = clock.instant();
    if (rejected == current && !now.isBefore(rejectedAt.plus(PAUSE))) {
      rejectedAt = now;
      current = null;
      if (attempt == null) {
        nextAttemptAt = Instant.MIN;
      }
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Either result reaches the callers of get().
  private void start(CompletableFuture<C> result) {
    Instant askedAt = clock.instant();
    completedFuture(issue)
        .thenCompose(Supplier::get)
        .thenApply(issued -> keep(issued, askedAt))
        .whenComplete(
            (credential, failure) -> {
              if (failure != null) {
                pause(result);
              }
              onAttemptEnded.accept(failure == null);
            })
        .whenComplete(
            (credential, failure) -> {
              if (failure == null) {
                result.complete(credential);
              } else {
                result.completeExceptionally(CloudException.of(failure).asUnsent());
              }
            });
  }

  /**
   * A credential's life counts from the request, because the reply may have been slow to arrive.
   */
  private synchronized C keep(Issued<C> issued, Instant askedAt) {
    Instant now = clock.instant();
    Duration left = Duration.between(now, askedAt.plus(issued.life()));
    Duration life = Collections.max(List.of(left, SHORTEST_LIFE));
    expiresAt = now.plus(life);
    nextAttemptAt = expiresAt.minus(Collections.min(List.of(REFRESH_AHEAD, life.dividedBy(2))));
    current = issued.credential();
    bytes = issued.bytes();
    attempt = null;
    lastAttemptFailed = false;
    return issued.credential();
  }

  private synchronized void pause(CompletableFuture<C> failed) {
    if (attempt == failed) {
      nextAttemptAt = clock.instant().plus(PAUSE);
      lastAttemptFailed = true;
    }
  }
}
