package io.triggerd.api;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Sends every request at once and stores no intent. It is for requests that belong to no trigger,
 * and for testing a client without the engine.
 */
public final class OpenGate implements Gate {
  @Override
  public <T> CompletableFuture<T> read(
      Quota.Bucket bucket, Supplier<CompletableFuture<T>> request) {
    return request.get();
  }

  @Override
  public <T> CompletableFuture<T> change(
      Quota.Bucket bucket, Memo memo, Supplier<CompletableFuture<T>> request) {
    return request.get();
  }
}
