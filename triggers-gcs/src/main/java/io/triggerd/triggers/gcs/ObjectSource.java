package io.triggerd.triggers.gcs;

import static java.util.Objects.requireNonNull;

import io.triggerd.api.CloudException;
import io.triggerd.api.Gate;
import io.triggerd.api.Source;
import io.triggerd.google.Absence;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * When an object was last updated, if it exists. It offers no listing: a list is billed at the
 * higher rate, while a get that finds nothing isn't billed at all.
 */
record ObjectSource(Bucket bucket) implements Source<Optional<Instant>> {
  record Metadata(Instant updated) {
    Metadata {
      requireNonNull(updated);
    }
  }

  @Override
  public CompletableFuture<Optional<Instant>> get(String url, Gate gate) {
    return bucket
        .get(gate, url, "updated", Metadata.class)
        .thenApply(object -> Optional.of(object.updated()))
        .exceptionally(CloudException.on(CloudException.Kind.NOT_FOUND, this::absent));
  }

  @Override
  public String describe(String url) {
    return "Object " + url;
  }

  @Override
  public boolean allowsExtraPolls() {
    return false;
  }

  /** A missing object is what the wait is for. A missing bucket is most likely a typo. */
  private Optional<Instant> absent(CloudException missing) {
    if (!new Absence("No such object:", bucket.name() + "/").isReportedBy(missing)) {
      throw missing;
    }
    return Optional.empty();
  }
}
