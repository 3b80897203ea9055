package io.triggerd.triggers.aws.s3;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.api.Gate;
import io.triggerd.api.Source;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The keys under a prefix. A watch's id is the prefix's URL. */
record PrefixSource(S3 s3) implements Source<PrefixSource.Snapshot> {
  /** A long list takes time, and a key may have come at any moment of it. */
  record Snapshot(KeySet keys, Instant began, Instant ended) {}

  @Override
  public CompletableFuture<Snapshot> get(String url, Gate gate) {
    Instant began = s3.client().now();
    AtomicReference<KeySet> keys = new AtomicReference<>(KeySet.EMPTY);
    return s3.list(
            gate,
            Location.parse(url),
            request -> {},
            page -> {
              keys.updateAndGet(earlier -> earlier.plus(page.stream().map(S3Object::key).toList()));
              return completedFuture(true);
            })
        .thenApply(done -> new Snapshot(requireNonNull(keys.get()), began, s3.client().now()));
  }

  @Override
  public String describe(String url) {
    return "prefix " + url;
  }

  /** S3 bills every request. */
  @Override
  public boolean allowsExtraPolls() {
    return false;
  }
}
