package io.triggerd.support;

import static java.util.Objects.requireNonNull;

import io.triggerd.api.ChangeListing;
import io.triggerd.api.CloudException;
import io.triggerd.api.Gate;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Seeks named objects in one folder of a store that lists names in the order of their UTF-8 bytes.
 *
 * @param <V> what a list shows of an object
 * @param <T> the value of a watch, which may be about several objects
 */
public abstract class FolderListing<V, T> implements ChangeListing<T> {
  /*
   * Design note.
   *
   * Each page starts at the first wanted name that no page has covered yet, which skips the other
   * objects in between. A page covers the names up to its last object, and the list's last page
   * covers all the rest. Only a covered name can be called absent. A watch is answered once all its
   * names are covered.
   *
   * Where the wanted names lie far apart, a page covers too few of them to pay for itself. The read
   * ends after 8 such pages, and the engine reads the unanswered watches by gets.
   *
   * Example. A folder holds 000000 to 999999, and a page holds 1,000 objects. The wanted names are
   * 200000.done to 200499.done, and 900000.done to 900499.done. The first page starts at
   * 200000.done and the second at 900000.done, so two pages answer all 1,000 watches.
   */

  private static final int MAX_WASTED_PAGES = 8;

  /** The wanted names from {@code first} to {@code last}, both included. */
  public record Range(String first, String last) {
    /** The longest text that every name in the range starts with. */
    public String prefix() {
      int length = sharedLength(first, last);
      boolean splitsPair = length > 0 && Character.isHighSurrogate(first.charAt(length - 1));
      return first.substring(0, splitsPair ? length - 1 : length);
    }
  }

  /** One page of objects by name, in the store's order, and the store's token for the next. */
  public record Objects<V>(List<Map.Entry<String, V>> items, @Nullable String next) {}

  private record Wanted(String id, List<String> names, String last) {}

  private final Executor computing;

  /** The list read under way. The engine makes one at a time. */
  private @Nullable CompletableFuture<Scan> scan;

  /** {@code computing} sorts the names, which may be too many for the event loop. */
  protected FolderListing(Executor computing) {
    this.computing = computing;
  }

  /** The part of a name up to and including its last slash. */
  public static String folderOf(String name) {
    return name.substring(0, name.lastIndexOf('/') + 1);
  }

  /** The names of the objects that a watch is about. */
  protected abstract List<String> names(String id);

  /** A watch's value. {@code existing} has each of its objects that exists, and maybe others. */
  protected abstract T value(List<String> names, Map<String, V> existing);

  /**
   * Reads one page of a list that includes every object of the folder in {@code range}.
   *
   * @param token the {@code next} of the previous page of the same range, or null for the first
   */
  protected abstract CompletableFuture<Objects<V>> list(
      Range range, @Nullable String token, Gate gate);

  @Override
  public final CompletableFuture<Page<T>> page(
      List<String> ids, @Nullable String token, Gate gate) {
    if (token == null) {
      scan = CompletableFuture.supplyAsync(() -> new Scan(ids), computing);
    }
    return requireNonNull(scan).thenCompose(begun -> begun.nextPage(gate));
  }

  /** UTF-8 sorts as code points do. {@link String#compareTo} puts emoji before U+E000 to U+FFFF. */
  private static int compare(String a, String b) {
    int at = sharedLength(a, b);
    return at == a.length() || at == b.length()
        ? a.length() - b.length()
        : a.codePointAt(at) - b.codePointAt(at);
  }

  private static int sharedLength(String a, String b) {
    int length = 0;
    while (length < a.length() && length < b.length() && a.charAt(length) == b.charAt(length)) {
      length++;
    }
    return length;
  }

  private final class Scan {
    private final NavigableSet<String> uncovered = new TreeSet<>(FolderListing::compare);
    private final Map<String, V> existing = new HashMap<>();

    /** In the order of their last names, which is the order in which they can be answered. */
    private final Deque<Wanted> unanswered = new ArrayDeque<>();

    private @Nullable String storeToken;
    private int wastedPages;

    Scan(List<String> ids) {
      ids.stream()
          .map(this::wanted)
          .sorted(Comparator.comparing(Wanted::last, FolderListing::compare))
          .forEach(unanswered::add);
      unanswered.forEach(wanted -> uncovered.addAll(wanted.names()));
    }

    CompletableFuture<Page<T>> nextPage(Gate gate) {
      return list(new Range(uncovered.first(), uncovered.last()), storeToken, gate)
          .thenApply(this::answer);
    }

    private Wanted wanted(String id) {
      List<String> names = names(id);
      return new Wanted(id, names, Collections.max(names, FolderListing::compare));
    }

    private Page<T> answer(Objects<V> page) {
      int covered = cover(page);
      // A page may be empty, or hold only subfolders. Starting there again would repeat it.
      storeToken = covered == 0 ? page.next() : null;
      wastedPages += covered > pageCost() ? 0 : 1;
      Map<String, T> values = new HashMap<>();
      while (!unanswered.isEmpty() && !uncovered.contains(unanswered.element().last())) {
        Wanted wanted = unanswered.remove();
        values.put(wanted.id(), value(wanted.names(), existing));
      }
      boolean ends = uncovered.isEmpty() || wastedPages == MAX_WASTED_PAGES;
      return new Page<>(values, ends ? null : "more");
    }

    /** Notes which wanted objects the page has, and returns how many wanted names it covers. */
    private int cover(Objects<V> page) {
      String reached = "";
      for (Map.Entry<String, V> item : page.items()) {
        if (compare(item.getKey(), reached) < 0) {
          throw new CloudException(
              CloudException.Kind.INVALID, "The store does not list names in order");
        }
        reached = item.getKey();
        if (uncovered.contains(reached)) {
          existing.put(reached, item.getValue());
        }
      }
      Set<String> covered = page.next() == null ? uncovered : uncovered.headSet(reached, true);
      int count = covered.size();
      covered.clear();
      return count;
    }
  }
}
