package io.triggerd.support;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.triggerd.api.CloudException;
import io.triggerd.api.Host;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One vendor's short-lived credentials, by identity. Callers choose roles and accounts, so both the
 * memory and the rate of requests for credentials are bounded. Safe to use from any thread.
 *
 * @param <K> an identity. It must not equal the one from before its connection changed.
 * @param <C> a credential, such as an access token
 */
public final class CredentialCache<K, C> {
  /** What an entry takes besides its credential's text: its identity, times and last failure. */
  private static final int ENTRY_BYTES = 1024;

  /** The vendor's side of the cache. */
  public interface Issuer<K, C> {
    /** Obtains a new credential, without blocking. */
    CompletableFuture<Issued<C>> issue(K identity);

    /** Whether a request failed because the vendor no longer accepts its credential. */
    boolean isRejection(CloudException problem);

    /** The id of the identity's connection. Each connection has its own rate limit. */
    String connection(K identity);
  }

  /**
   * @param life how long the credential is valid
   * @param bytes the length of its text
   */
  public record Issued<C>(C credential, Duration life, int bytes) {}

  private final Host host;
  private final String vendor;
  private final Issuer<K, C> issuer;
  private final Cache<K, CachedCredential<C>> entries;
  private final Map<String, IssueLimiter> limiters = new ConcurrentHashMap<>();

  /**
   * @param vendor as {@link Host#countTokenRefresh} takes it
   */
  public CredentialCache(Host host, String vendor, Issuer<K, C> issuer) {
    this(host, vendor, issuer, Runtime.getRuntime().maxMemory() / 16);
  }

  CredentialCache(Host host, String vendor, Issuer<K, C> issuer, long maxBytes) {
    this.host = host;
    this.vendor = vendor;
    this.issuer = issuer;
    this.entries =
        Caffeine.newBuilder()
            .maximumWeight(maxBytes)
            .weigher((K identity, CachedCredential<C> entry) -> ENTRY_BYTES + entry.bytes())
            .expireAfterAccess(Duration.ofHours(2))
            .executor(Runnable::run)
            .build();
  }

  /** Look it up for each request, because an entry may be evicted. */
  public CachedCredential<C> get(K identity) {
    return entries.get(identity, this::create);
  }

  private CachedCredential<C> create(K identity) {
    return new CachedCredential<>(
        host.clock(),
        limiters.computeIfAbsent(issuer.connection(identity), id -> new IssueLimiter()),
        () -> issuer.issue(identity),
        issuer::isRejection,
        succeeded -> {
          host.countTokenRefresh(vendor, succeeded);
          // Caffeine weighs an entry only when it is written.
          entries.asMap().computeIfPresent(identity, (same, entry) -> entry);
        });
  }
}
