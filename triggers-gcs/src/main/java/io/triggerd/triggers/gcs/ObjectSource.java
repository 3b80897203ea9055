package io.triggerd.triggers.gcs;

import static java.util.Objects.requireNonNull;

import io.triggerd.api.CloudException;
import io.triggerd.api.Gate;
import io.triggerd.api.Listing;
import io.triggerd.api.Source;
import io.triggerd.google.Absence;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * When an object was last updated, if it exists.
 *
 * @param folder the folder of all its objects, if they may share a list of it
 */
record ObjectSource(Bucket bucket, @Nullable Folder folder) implements Source<Optional<Instant>> {
  /** A folder's name, and the threads on which its listing sorts the wanted names. */
  record Folder(String name, Executor computing) {}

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
  public @Nullable Listing<Optional<Instant>> listing() {
    return folder == null ? null : new UpdateListing(bucket, folder.computing());
  }

  @Override
  public String describe(String url) {
    return "object " + (folder != null && url.equals("*") ? bucket.url(folder.name() + url) : url);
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
