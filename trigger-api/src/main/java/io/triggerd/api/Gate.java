package io.triggerd.api;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Sends a plug-in's requests. Each request passes through once, waits there for its quota, and is
 * counted. Its future should fail with a classified {@link CloudException}, so that a throttle
 * slows the other requests on the bucket. Fetch credentials before the gate, not inside it.
 */
public interface Gate {
  <T> CompletableFuture<T> read(Quota.Bucket bucket, Supplier<CompletableFuture<T>> request);

  /**
   * Sends a request that changes the cloud, after the intent is on disk. Only an {@link Act} or a
   * {@link Stop} may call it.
   *
   * @param memo is stored with the intent, for the search that follows an unclear result
   */
  <T> CompletableFuture<T> change(
      Quota.Bucket bucket, Memo memo, Supplier<CompletableFuture<T>> request);

  default <T> CompletableFuture<T> change(
      Quota.Bucket bucket, Supplier<CompletableFuture<T>> request) {
    return change(bucket, Memo.EMPTY, request);
  }
}
