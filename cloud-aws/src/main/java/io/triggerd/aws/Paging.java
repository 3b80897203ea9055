package io.triggerd.aws;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.api.Listing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Follows AWS's page tokens. */
public final class Paging {
  private Paging() {}

  /** What a search keeps of one page, and where it goes on: null when it has seen enough. */
  public record Part<T>(List<T> items, @Nullable String next) {}

  /** Reads one page: the first if the token is null. */
  @FunctionalInterface
  public interface Reader<T> {
    CompletableFuture<Part<T>> read(@Nullable String token);
  }

  public static <T> CompletableFuture<List<T>> collect(Reader<T> reader) {
    return collect(reader, null, new ArrayList<>());
  }

  private static <T> CompletableFuture<List<T>> collect(
      Reader<T> reader, @Nullable String token, List<T> found) {
    return reader
        .read(token)
        .thenCompose(
            part -> {
              found.addAll(part.items());
              String next = next(part.next(), token);
              return next == null ? completedFuture(found) : collect(reader, next, found);
            });
  }

  /** A page of a {@link Listing}. */
  public static <T> Listing.Page<T> page(
      List<T> items, Function<T, String> id, @Nullable String next) {
    return new Listing.Page<>(byId(items, id), next(next, null));
  }

  /** The items that came with their state. The engine reads any other with a get. */
  public static <T> List<T> withState(
      List<T> items, Function<T, ? extends @Nullable Object> state) {
    return items.stream().filter(item -> state.apply(item) != null).toList();
  }

  public static <T> Map<String, T> byId(List<T> items, Function<T, String> id) {
    return items.stream().collect(Collectors.toMap(id, item -> item, (first, again) -> first));
  }

  /** Some APIs end with no token, some with an empty one, and some with the one they were sent. */
  private static @Nullable String next(@Nullable String next, @Nullable String sent) {
    return next == null || next.isEmpty() || next.equals(sent) ? null : next;
  }
}
