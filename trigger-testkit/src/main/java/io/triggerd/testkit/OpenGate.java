package io.triggerd.testkit;

import io.triggerd.api.Gate;
import io.triggerd.api.Memo;
import io.triggerd.api.Quota;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Sends every request at once and stores no intent, to test a client without the engine. */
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
