package io.triggerd.support;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Listing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Follows a list's page tokens. Each page is handed to the caller as it arrives and is then
 * dropped, so a read holds only what the caller keeps.
 *
 * <p>A read that passes a limit fails. It never returns part of a list as if it were the whole,
 * because a caller may conclude that something is absent.
 */
public final class Paging {
  public static final int MAX_PAGES = 10_000;

  /** The most items that {@link #collect} keeps. */
  public static final int MAX_KEPT = 20_000;

  private Paging() {}

  /** Reads one page: the first if the token is null. */
  @FunctionalInterface
  public interface Reader<P> {
    CompletableFuture<P> read(@Nullable String token);

    default <Q> Reader<Q> map(Function<P, Q> convert) {
      return token -> read(token).thenApply(convert);
    }
  }

  /**
   * What a search keeps of one page.
   *
   * @param next the next page's token, or null after the last page or when enough has been seen
   */
  public record Part<T>(List<T> items, @Nullable String next) {
    public Part<T> keeping(Predicate<T> wanted) {
      return new Part<>(items.stream().filter(wanted).toList(), next);
    }
  }

  /**
   * Reads pages one after another.
   *
   * @param process takes what it needs from a page, and returns the next page's token. Null or
   *     empty text ends the read.
   */
  public static <P> CompletableFuture<Void> forEach(
      Reader<P> reader, Function<P, @Nullable String> process) {
    Traversal<P> traversal = new Traversal<>(reader, process);
    traversal.readOn();
    return traversal.done;
  }

  /** The items that {@code reader} keeps of each page, in order. */
  public static <T> CompletableFuture<List<T>> collect(Reader<Part<T>> reader) {
    List<T> kept = new ArrayList<>();
    return forEach(
            reader,
            part -> {
              kept.addAll(part.items());
              if (kept.size() > MAX_KEPT) {
                throw tooLong(MAX_KEPT + " matching items");
              }
              return part.next();
            })
        .thenApply(done -> kept);
  }

  /** A page of a {@link Listing}. */
  public static <T> Listing.Page<T> page(
      List<T> items, Function<T, String> id, @Nullable String next) {
    return new Listing.Page<>(byId(items, id), token(next));
  }

  /** Items by their ids. Of two with the same id, the first is kept. */
  public static <T> Map<String, T> byId(List<T> items, Function<T, String> id) {
    return items.stream().collect(Collectors.toMap(id, item -> item, (first, again) -> first));
  }

  /** The next page's token, or null. Some APIs end a list with an empty token. */
  public static @Nullable String token(@Nullable String next) {
    return next == null || next.isEmpty() ? null : next;
  }

  private static CloudException tooLong(String limit) {
    return new CloudException(
        Kind.INVALID, "The list has more than " + limit + ", which is the limit for one read");
  }

  private static final class Traversal<P> {
    private final Reader<P> reader;
    private final Function<P, @Nullable String> process;
    private final CompletableFuture<Void> done = new CompletableFuture<>();
    private @Nullable String token;
    private int pages;

    Traversal(Reader<P> reader, Function<P, @Nullable String> process) {
      this.reader = reader;
      this.process = process;
    }

    /** Loops over pages that are ready at once, so that a long list cannot overflow the stack. */
    void readOn() {
      try {
        while (!done.isDone()) {
          CompletableFuture<Void> read = reader.read(token).thenAccept(this::accept);
          if (!read.isDone()) {
            var unused = read.thenRun(this::readOn).exceptionally(this::fail);
            return;
          }
          read.join();
        }
      } catch (RuntimeException e) {
        done.completeExceptionally(e);
      }
    }

    private void accept(P page) {
      String next = token(process.apply(page));
      if (next == null) {
        done.complete(null);
      } else if (next.equals(token)) {
        throw new CloudException(Kind.TRANSIENT, "The list sent the same page token twice");
      } else if (++pages == MAX_PAGES) {
        throw tooLong(MAX_PAGES + " pages");
      }
      token = next;
    }

    private @Nullable Void fail(Throwable failure) {
      done.completeExceptionally(failure);
      return null;
    }
  }
}
