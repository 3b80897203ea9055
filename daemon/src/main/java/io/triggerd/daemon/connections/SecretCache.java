package io.triggerd.daemon.connections;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.triggerd.api.CloudException;
import io.triggerd.api.SecretsBackend;
import io.triggerd.serialization.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The connections of a secrets backend, each read when it is first used.
 *
 * <p>A use of an answer that is older than the refresh interval starts another read. A poll goes on
 * with the old answer meanwhile, and a registration waits for the new one. When reads fail, a known
 * connection stays in use for {@link #GRACE}. "No such secret" gets no grace, because it decides
 * whether default credentials are used.
 */
final class SecretCache {
  static final Duration GRACE = Duration.ofMinutes(5);

  /** How soon a failed read is repeated, and at the latest one that found no secret. */
  static final Duration RETRY = Duration.ofSeconds(5);

  private static final Duration READ_TIMEOUT = Duration.ofSeconds(30);

  /** Callers choose the ids, so both their number and their length are bounded. */
  private static final int MAX_ENTRIES = 10_000;

  private static final int MAX_ID_LENGTH = 250;

  private final SecretsBackend.Reader reader;
  private final Duration refresh;
  private final Duration registrationWait;
  private final InstantSource clock;
  private final Executor executor;
  private final Cache<String, Entry> entries =
      Caffeine.newBuilder().maximumSize(MAX_ENTRIES).executor(Runnable::run).build();

  /**
   * The last read that a registration gave up on. Until it ends, no other registration starts or
   * waits for a read, so a backend that hangs cannot occupy the threads that all teams share.
   */
  private volatile CompletableFuture<?> overdue = completedFuture(true);

  SecretCache(
      SecretsBackend.Reader reader,
      Duration refresh,
      Duration registrationWait,
      InstantSource clock,
      Executor executor) {
    this.reader = reader;
    this.refresh = refresh;
    this.registrationWait = registrationWait;
    this.clock = clock;
    this.executor = executor;
  }

  /** Answers from memory, and never blocks. Empty if there is no such secret. */
  Optional<ConnectionDefinition> peek(String id) {
    if (id.length() > MAX_ID_LENGTH) {
      return Optional.empty();
    }
    Entry entry = entries.get(id, Entry::new);
    entry.readIfDue();
    return entry.answer(false);
  }

  /** Like {@link #peek}, but first waits briefly for a read that is due. */
  Optional<ConnectionDefinition> await(String id) {
    if (id.length() > MAX_ID_LENGTH) {
      return Optional.empty();
    }
    Entry entry = entries.get(id, Entry::new);
    if (overdue.isDone()) {
      entry.readIfDue();
      CompletableFuture<Boolean> read = entry.read;
      long millis = registrationWait.toMillis();
      if (!read.copy().completeOnTimeout(false, millis, TimeUnit.MILLISECONDS).join()) {
        overdue = read;
        return entry.answer(true);
      }
      return entry.answer(false);
    }
    return entry.answer(entry.isDue());
  }

  /** The read to wait for, if there is no answer yet or only a very old one. */
  Optional<CompletableFuture<?>> loading(String id) {
    Entry entry = entries.get(id, Entry::new);
    entry.readIfDue();
    return entry.needsWait() ? Optional.of(entry.read) : Optional.empty();
  }

  /** Makes the next use of each connection read it again. */
  void expireAll() {
    entries.asMap().values().forEach(Entry::expire);
  }

  /** Secrets' names have letter case and other connections' ids have none, so both are tried. */
  private CompletableFuture<Optional<ConnectionDefinition>> fetch(String id) {
    String lowerCase = id.toLowerCase(Locale.ROOT);
    return reader
        .read(id)
        .thenCompose(
            secret ->
                secret.isEmpty() && !id.equals(lowerCase)
                    ? fetch(lowerCase)
                    : completedFuture(
                        secret.map(
                            text ->
                                ConnectionDefinition.parse(
                                    id, "The secret of " + Text.quote(id), text))));
  }

  private final class Entry {
    private final String id;

    /** The latest read. It completes with true when its result, good or bad, has been recorded. */
    private volatile CompletableFuture<Boolean> read = completedFuture(true);

    private Instant dueAt = Instant.MIN;

    /** When the backend last answered, and what with: null for "no such secret". */
    private @Nullable Instant answeredAt;

    private @Nullable ConnectionDefinition definition;

    /** Why the latest read failed, if it did. */
    private @Nullable ConnectionDefinition failure;

    Entry(String id) {
      this.id = id;
    }

    synchronized boolean isDue() {
      return !clock.instant().isBefore(dueAt);
    }

    synchronized void readIfDue() {
      if (read.isDone() && isDue()) {
        // A reader's first call loads its vendor's classes, which is too slow for the event loop.
        read =
            completedFuture(id)
                .thenComposeAsync(SecretCache.this::fetch, executor)
                .orTimeout(READ_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                .thenApply(this::answered)
                .exceptionally(this::failed);
      }
    }

    synchronized void expire() {
      dueAt = Instant.MIN;
    }

    synchronized boolean needsWait() {
      return failure == null && isPastGrace();
    }

    /**
     * @param unconfirmed whether the caller needed a new read and did not get one
     */
    synchronized Optional<ConnectionDefinition> answer(boolean unconfirmed) {
      boolean inDoubt = unconfirmed || failure != null || answeredAt == null;
      if (!inDoubt || (definition != null && !isPastGrace())) {
        return Optional.ofNullable(definition);
      }
      return Optional.of(
          failure != null
              ? failure
              : new ConnectionDefinition.Unavailable(
                  id, "the secrets backend has not answered yet", null));
    }

    private boolean isPastGrace() {
      return answeredAt == null || clock.instant().isAfter(answeredAt.plus(refresh).plus(GRACE));
    }

    private synchronized boolean answered(Optional<ConnectionDefinition> answer) {
      definition = answer.map(found -> found.replacing(definition)).orElse(null);
      failure = null;
      answeredAt = clock.instant();
      dueAt = answeredAt.plus(answer.isEmpty() && RETRY.compareTo(refresh) < 0 ? RETRY : refresh);
      return true;
    }

    private synchronized boolean failed(Throwable cause) {
      CloudException problem = CloudException.of(cause);
      String why = "the secrets backend failed: " + Text.line(problem.getMessage(), 500);
      failure = new ConnectionDefinition.Unavailable(id, why, problem.fix()).replacing(failure);
      dueAt = clock.instant().plus(RETRY);
      return true;
    }
  }
}
