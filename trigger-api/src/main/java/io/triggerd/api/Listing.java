package io.triggerd.api;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads many resources in one request. The engine decides when that is cheaper than gets, stops
 * paging when it has what it needs, and confirms whatever is absent with a get. It makes one list
 * read at a time with each listing that a {@link Source} has given it.
 */
@FunctionalInterface
public interface Listing<T> {
  /**
   * Reads one page.
   *
   * @param ids what the engine is looking for, the same for every page of one list read
   * @param token the previous page's {@code next}, or null for the first
   */
  CompletableFuture<Page<T>> page(List<String> ids, @Nullable String token, Gate gate);

  /** What one page costs, in gets: 12.5 if the vendor bills 12.5 times as much for it. */
  default double pageCost() {
    return 1;
  }

  /** Resources by id, and the token of the next page if there is one. */
  record Page<T>(Map<String, T> items, @Nullable String next) {}

  /** A listing over a call that takes up to {@code size} ids. */
  static <T> Listing<T> batched(
      int size, BiFunction<List<String>, Gate, CompletableFuture<Map<String, T>>> read) {
    return (ids, token, gate) -> {
      int from = token == null ? 0 : Integer.parseInt(token);
      int to = Math.min(ids.size(), from + size);
      String next = to < ids.size() ? Integer.toString(to) : null;
      return read.apply(ids.subList(from, to), gate).thenApply(items -> new Page<>(items, next));
    };
  }
}
