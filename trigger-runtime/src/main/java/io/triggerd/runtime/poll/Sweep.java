package io.triggerd.runtime.poll;

import static java.util.Objects.requireNonNull;

import io.triggerd.api.CloudException;
import io.triggerd.api.Gate;
import io.triggerd.api.Listing;
import io.triggerd.runtime.quota.Errand;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Reads many resources through a source's listings, and gives up on one before it has spent more
 * pages on it than gets would have cost. Absence proves nothing: what the listing lacks is sought
 * among the ended while that promises to pay, and the rest is read by gets.
 */
final class Sweep<T> {
  /**
   * Jobs that ended after the listing was read come first, so the wanted ones may be pages away.
   */
  private static final int GETS_SAVED_PER_BARREN_PAGE = 8;

  private final Scope<T> scope;
  private final Listing<T> listing;
  private final @Nullable Listing<T> endedListing;
  private final Map<String, Resource<T>> missing = new LinkedHashMap<>();
  private final Poller.Read read;
  private List<String> ids = List.of();
  private int pages;
  private int barrenPages;

  Sweep(
      Scope<T> scope,
      List<Resource<T>> wanted,
      Listing<T> listing,
      @Nullable Listing<T> endedListing) {
    this.scope = scope;
    this.listing = listing;
    this.endedListing = endedListing;
    this.read = scope.poller.beginRead();
    wanted.forEach(resource -> missing.put(resource.id, resource));
  }

  void start() {
    ids = List.copyOf(missing.keySet());
    list(null);
  }

  private void list(@Nullable String token) {
    Errand<Found<T>> errand = scope.poller.calls.reading(scope.tally, scope);
    errand.run(
        gate -> page(listing, token, gate),
        found -> {
          pages++;
          scope.savings.spent(errand);
          take(found, true);
          if (found.next != null && missing.size() > 1 && pages < ids.size()) {
            list(found.next);
          } else {
            scope.swept(pages);
            ids = List.copyOf(missing.keySet());
            listEnded(null);
          }
        },
        this::failed);
  }

  private void listEnded(@Nullable String token) {
    Listing<T> ended = endedListing;
    if (ended == null || missing.size() < Scope.FEWEST_WORTH_A_PAGE) {
      getTheRest();
      return;
    }
    scope
        .poller
        .calls
        .<Found<T>>reading(scope.tally, scope)
        .run(
            gate -> page(ended, token, gate),
            found -> {
              barrenPages += take(found, false) > 1 ? 0 : 1;
              if (found.next != null && barrenPages * GETS_SAVED_PER_BARREN_PAGE < missing.size()) {
                listEnded(found.next);
              } else {
                getTheRest();
              }
            },
            problem -> getTheRest());
  }

  /**
   * A page as plain data, copied while any exception of the plug-in's still fails only the read.
   */
  private record Found<T>(Map<String, T> items, @Nullable String next) {}

  private CompletableFuture<Found<T>> page(Listing<T> from, @Nullable String token, Gate gate) {
    return from.page(ids, token, gate)
        .thenApply(
            page ->
                new Found<>(
                    Map.copyOf(page.items()),
                    page.next() == null || page.next().isEmpty() ? null : page.next()));
  }

  /** Delivers what the page has of what is missing, and returns how many that is. */
  private int take(Found<T> page, boolean listed) {
    List<Resource<T>> found = new ArrayList<>();
    for (String id : page.items.keySet()) {
      Resource<T> resource = missing.remove(id);
      if (resource != null) {
        found.add(resource);
      }
    }
    // Counted first, so that every resource of the page gets the same pace and they stay in step.
    scope.savings.observed(listed ? found.stream().mapToInt(Resource::watchers).sum() : 0);
    for (Resource<T> resource : found) {
      resource.unlisted = !listed;
      scope.observed(resource.deliver(read, requireNonNull(page.items.get(resource.id))), false);
    }
    return found.size();
  }

  private void failed(CloudException problem) {
    if (scope.sweepFailed(problem)) {
      missing.values().forEach(resource -> scope.get(resource, false));
    } else {
      missing.values().forEach(resource -> resource.fail(read, problem));
    }
    scope.sweepEnded();
  }

  private void getTheRest() {
    for (Resource<T> resource : missing.values()) {
      resource.unlisted = true;
      scope.get(resource, false);
    }
    scope.sweepEnded();
  }
}
