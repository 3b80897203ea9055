package io.triggerd.triggers.gcs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.triggerd.api.Gate;
import io.triggerd.google.Paged;
import io.triggerd.support.FolderListing;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Finds the update times of the objects in an {@link ObjectSource}'s folder. */
final class UpdateListing extends FolderListing<Instant, Optional<Instant>> {
  record Item(String name, Instant updated) {
    Item {
      requireNonNull(name);
      requireNonNull(updated);
    }
  }

  record Items(@Nullable List<Item> items, @Nullable String nextPageToken) implements Paged {}

  private final Bucket bucket;

  UpdateListing(Bucket bucket, Executor computing) {
    super(computing);
    this.bucket = bucket;
  }

  /**
   * In Standard storage a list costs 12.5 to 26 gets, depending on the bucket's location and kind
   * of namespace. We know neither, so we assume the highest.
   */
  @Override
  public double pageCost() {
    return 26;
  }

  /** Google does not bill a get that it answers with 404. */
  @Override
  public int getCost(String url, Optional<Instant> updated) {
    return updated.isPresent() ? 1 : 0;
  }

  @Override
  protected List<String> names(String url) {
    return List.of(bucket.objectOf(url));
  }

  @Override
  protected Optional<Instant> value(List<String> names, Map<String, Instant> existing) {
    return Optional.ofNullable(existing.get(names.get(0)));
  }

  @Override
  protected CompletableFuture<Objects<Instant>> list(
      Range range, @Nullable String token, Gate gate) {
    return bucket
        .list(
            gate,
            request ->
                request
                    .query("prefix", folderOf(range.first()))
                    .query("delimiter", "/")
                    .query("startOffset", range.first())
                    .query("endOffset", range.last() + "!") // The list ends before this name.
                    .fields("items(name,updated),nextPageToken"),
            Items.class)
        .read(token)
        .thenApply(
            page ->
                new Objects<>(
                    requireNonNullElse(page.items(), List.<Item>of()).stream()
                        .map(item -> Map.entry(item.name(), item.updated()))
                        .toList(),
                    page.next()));
  }
}
