package io.triggerd.runtime.polling;

import io.triggerd.api.CloudException;
import io.triggerd.api.Gate;
import io.triggerd.api.Listing;
import io.triggerd.runtime.calls.CloudCall;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Seeks many resources in a source's listings, a page at a time.
 *
 * <p>It first reads the main listing, and stops before its pages have cost more than gets would
 * have. It then seeks the rest in the listing of ended resources, while that promises to pay.
 */
final class ListRead<T> {
  /**
   * Ended jobs come latest first, so ours may lie some pages in. A page that holds at most one of
   * them is worth reading past as long as this many are still missing for each such page.
   */
  private static final int MISSING_PER_FRUITLESS_PAGE = 8;

  /** Hears of any number of pages, and then of the end or of a failure. */
  interface Listener<T> {
    /** {@code found} is what the page has of what is sought; {@code items} has their values. */
    void mainPageRead(CloudCall<?> call, List<Resource<T>> found, Map<String, T> items);

    void endedPageRead(List<Resource<T>> found, Map<String, T> items);

    /** {@code unlisted} is false if the one that is missing may well be on the next page. */
    void finished(int mainPages, Collection<Resource<T>> missing, boolean unlisted);

    /** The main listing failed. */
    void failed(CloudException problem, Collection<Resource<T>> missing);
  }

  private final Supplier<CloudCall<Listing.Page<T>>> newCall;
  private final Planner<T> planner;
  private final @Nullable Listing<T> endedListing;
  private final Listener<T> listener;

  /**
   * Filled only when the first page has been answered. Thousands of list reads may be waiting for
   * their turn, and a map for each would fill the heap.
   */
  private final Map<String, Resource<T>> missing = new LinkedHashMap<>();

  private List<Resource<T>> sought = List.of();

  /** What the current listing is asked for, which stays the same for all its pages. */
  private List<String> ids = List.of();

  /** What it would cost to read all that is sought by gets, and what is still missing. */
  private long soughtCost;

  private long missingCost;
  private int mainPages;
  private int fruitlessPages;

  ListRead(
      Supplier<CloudCall<Listing.Page<T>>> newCall,
      Planner<T> planner,
      @Nullable Listing<T> endedListing,
      Listener<T> listener) {
    this.newCall = newCall;
    this.planner = planner;
    this.endedListing = endedListing;
    this.listener = listener;
  }

  void start(List<Resource<T>> sought) {
    this.sought = sought;
    ids = sought.stream().map(Resource::id).toList();
    soughtCost = sought.stream().mapToLong(planner::getsSavedBy).sum();
    missingCost = soughtCost;
    readMainPage(null);
  }

  private void readMainPage(@Nullable String token) {
    CloudCall<Listing.Page<T>> call = newCall.get();
    call.run(
        gate -> page(planner.listing(), token, gate),
        page -> {
          if (mainPages++ == 0) {
            sought.forEach(resource -> missing.put(resource.id(), resource));
          }
          listener.mainPageRead(call, takeFound(page), page.items());
          if (page.next() != null && isWorthAnotherPage()) {
            readMainPage(page.next());
          } else if (page.next() != null && missing.size() == 1) {
            listener.finished(mainPages, missing.values(), false);
          } else {
            ids = List.copyOf(missing.keySet());
            readEndedPage(null);
          }
        },
        problem -> listener.failed(problem, mainPages == 0 ? sought : missing.values()));
  }

  private boolean isWorthAnotherPage() {
    return missingCost > planner.costOfPages(1) && planner.costOfPages(mainPages + 1) <= soughtCost;
  }

  private void readEndedPage(@Nullable String token) {
    Listing<T> listing = endedListing;
    if (listing == null || missing.size() < Planner.MIN_GETS_SAVED) {
      finish();
      return;
    }
    newCall
        .get()
        .run(
            gate -> page(listing, token, gate),
            page -> {
              List<Resource<T>> found = takeFound(page);
              listener.endedPageRead(found, page.items());
              fruitlessPages += found.size() > 1 ? 0 : 1;
              if (page.next() != null
                  && fruitlessPages * MISSING_PER_FRUITLESS_PAGE < missing.size()) {
                readEndedPage(page.next());
              } else {
                finish();
              }
            },
            problem -> finish());
  }

  /** Copies the page within the call, where an exception from the plug-in fails only the read. */
  private CompletableFuture<Listing.Page<T>> page(
      Listing<T> listing, @Nullable String token, Gate gate) {
    return listing
        .page(ids, token, gate)
        .thenApply(
            page ->
                new Listing.Page<>(
                    Map.copyOf(page.items()),
                    page.next() == null || page.next().isEmpty() ? null : page.next()));
  }

  private List<Resource<T>> takeFound(Listing.Page<T> page) {
    List<Resource<T>> found = new ArrayList<>();
    for (Map.Entry<String, T> item : page.items().entrySet()) {
      Resource<T> resource = missing.get(item.getKey());
      if (resource != null && planner.trusts(resource, item.getValue())) {
        missing.remove(item.getKey());
        missingCost -= planner.getsSavedBy(resource);
        found.add(resource);
      }
    }
    return found;
  }

  private void finish() {
    listener.finished(mainPages, missing.values(), true);
  }
}
