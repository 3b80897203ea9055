package io.triggerd.api;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Reads one kind of resource as one identity, in one project or account and region. Implement it
 * with a record: equal sources share reads, so everything that affects a read must be a component.
 *
 * <p>A read fails with a {@link CloudException}. Any other exception is classified by {@link
 * CloudException#of}.
 */
public interface Source<T> {
  /** Reads one resource, with one request through {@code gate} for each page that it takes. */
  CompletableFuture<T> get(String id, Gate gate);

  /**
   * Names the resource in the middle of a sentence, as in "Could not read ...". So only a name has
   * a capital: "export 7", or "Dataflow job 123 (project acme, region us-east1)". The id {@code *}
   * stands for all the source's resources.
   */
  String describe(String id);

  /** A way to read many resources at once, preferably those still in progress. */
  default @Nullable Listing<T> listing() {
    return null;
  }

  /** Where resources go when they leave {@link #listing}, preferably the latest first. */
  default @Nullable Listing<T> endedListing() {
    return null;
  }

  /** Whether a scope that shares its reads well may poll more often than its triggers ask. */
  default boolean allowsExtraPolls() {
    return true;
  }

  /** What a trigger shows as its {@code job}, where a watch's id holds more than the cloud's id. */
  default String job(String id) {
    return id;
  }

  /** The resource's page in the vendor's console. */
  default @Nullable String link(String id) {
    return null;
  }

  default Watch<T> watch(String id) {
    return new Watch<>(this, id);
  }
}
