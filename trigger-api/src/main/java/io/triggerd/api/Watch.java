package io.triggerd.api;

import java.util.concurrent.CompletableFuture;

/**
 * One resource in a source. Equal watches share their reads.
 *
 * @param id is shown and stored in the clear as the trigger's {@code job}, so it holds no secret
 */
public record Watch<T>(Source<T> source, String id) {
  public String describe() {
    return source.describe(id);
  }

  /** Reads the resource now, for an {@link Act}. The read is not shared. */
  public CompletableFuture<T> read(Gate gate) {
    return source.get(id, gate);
  }
}
