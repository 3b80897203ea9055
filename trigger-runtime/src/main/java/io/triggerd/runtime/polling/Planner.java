package io.triggerd.runtime.polling;

import static java.util.Objects.requireNonNull;

import io.triggerd.api.ChangeListing;
import io.triggerd.api.CloudException;
import io.triggerd.api.Listing;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the cheapest way to read one scope's due resources: by gets, or through its listing. */
final class Planner<T> {
  /*
   * Design note.
   *
   * The problem. A get reads one resource for one request. A list page reads up to some hundreds
   * for one request, but we cannot know beforehand how many pages lie before ours: the project may
   * hold 5,000 jobs of which we watch 10. The planner learns the cost from its previous list read.
   *
   * The algorithm. A scope has one timer. When it fires, every resource that is due, or within an
   * eighth of its interval of being due, joins one round. For that round:
   *
   * 1. Resources whose own last get was denied are set aside. One of them, in rotation, is read by
   *    a get on behalf of all, since a lost permission nearly always covers the whole scope.
   * 2. The planner counts the gets that a list read would save. A due resource saves one. One that
   *    is not due yet is read too, at no cost, and saves the fraction of a get that this round's
   *    interval is of its own. Resources that the previous list read did not find save nothing.
   * 3. It chooses a list read if that saves at least 3 gets, and more gets than the previous list
   *    read's pages cost. A page costs one get unless its listing states a price. Everything else
   *    is read by a get.
   *
   * Reading the resources that are not due yet is what brings them into step: waits that were
   * registered one by one share a single round from then on.
   *
   * A ChangeListing only shows that a resource is as its latest get found it. There a resource
   * saves what that get was billed, which may be several requests or none. It saves nothing before
   * its first get, and counts as missing from the list when it has changed.
   *
   * What the planner has learnt goes stale as jobs come and go. So it forgets the page count and
   * which resources were missing, and tries the listing again, whenever the resources have been due
   * 16 times on average. Counting rounds would let one fast trigger set that pace for slow ones.
   *
   * Cost. A round is one pass over the scope's resources. A list read stops paging once it has
   * spent as much as gets would have cost, so a wrong guess at most doubles the cost of one poll
   * in 16.
   *
   * Invariants:
   *
   * - Absence from a list decides nothing. A missing resource is always read in another way.
   * - A listing that keeps failing hides no job: after a refusal, or 4 server errors in a row, the
   *   scope uses gets until it next forgets.
   * - A resource is in at most one read at a time, and a scope has at most one list read at a time.
   *
   * Example. 10 waits poll every 10 s in a project with 250 running jobs, 100 to a page. The first
   * round guesses 1 page, so it lists, and finds all ten within 3 pages. Later rounds list too,
   * because 10 gets saved are more than 3 pages. When 7 of the jobs have ended, 3 gets saved are no
   * more than 3 pages, and the scope changes to gets. If a page cost 12.5 gets, as in S3, it would
   * take 38 waits to pay for the 3 pages.
   */

  /** A page is much heavier than a get, so two gets are better than one page. */
  static final int MIN_GETS_SAVED = 3;

  private static final int POLLS_BEFORE_FORGETTING = 16;
  private static final int MAX_SERVER_ERRORS = 3;

  private final @Nullable Listing<T> listing;
  private final double pageCost;
  private final Collection<Resource<T>> resources;
  private int rounds;
  private long pollsSinceForgetting;
  private int expectedPages = 1;
  private int serverErrorsInARow;

  /** {@code resources} is a live view of all the scope's resources. */
  Planner(@Nullable Listing<T> listing, Collection<Resource<T>> resources) {
    this.listing = listing;
    this.pageCost = listing == null ? 1 : listing.pageCost();
    this.resources = resources;
  }

  int rounds() {
    return rounds;
  }

  /** The listing of a scope for which a list read has been chosen. */
  Listing<T> listing() {
    return requireNonNull(listing);
  }

  void roundBegan(int resourcesDue) {
    rounds++;
    pollsSinceForgetting += resourcesDue;
    if (pollsSinceForgetting >= (long) POLLS_BEFORE_FORGETTING * resources.size()) {
      forget();
    }
  }

  void forget() {
    pollsSinceForgetting = 0;
    expectedPages = 1;
    resources.forEach(resource -> resource.setUnlisted(false));
  }

  /**
   * The denied resources that one get should stand for, with the one to read first. It is empty if
   * there are too few, or if the source cannot list: its resources may then be unrelated.
   */
  List<Resource<T>> chooseDenied(List<Resource<T>> due) {
    if (listing == null || due.stream().allMatch(resource -> resource.denial() == null)) {
      return List.of();
    }
    List<Resource<T>> denied = new ArrayList<>(resources);
    denied.removeIf(each -> each.denial() == null || !(each.isDue() || each.isIdle()));
    if (denied.size() < MIN_GETS_SAVED) {
      return List.of();
    }
    Collections.rotate(denied, -rounds);
    return denied;
  }

  /**
   * The resources that a list read should seek, or none if gets are cheaper.
   *
   * @param scheduled false if {@code due} holds only first reads, which pull no others along
   */
  List<Resource<T>> chooseListed(List<Resource<T>> due, boolean scheduled) {
    if (listing == null) {
      return List.of();
    }
    List<Resource<T>> sought = new ArrayList<>(due);
    sought.removeIf(resource -> getsSavedBy(resource) == 0 || !resource.isDue());
    double getsSaved = sought.stream().mapToLong(this::getsSavedBy).sum();
    if (scheduled && !sought.isEmpty()) {
      long shortest = shortestInterval(sought);
      for (Resource<T> resource : resources) {
        if (resource.isIdle() && getsSavedBy(resource) > 0) {
          sought.add(resource);
          getsSaved +=
              getsSavedBy(resource) * Math.min(1, (double) shortest / resource.intervalMillis());
        }
      }
    }
    return getsSaved >= MIN_GETS_SAVED && getsSaved > costOfPages(expectedPages)
        ? sought
        : List.of();
  }

  /** How many gets are saved if a list read seeks the resource in place of a get. */
  int getsSavedBy(Resource<T> resource) {
    if (resource.isUnlisted()) {
      return 0;
    }
    if (listing instanceof ChangeListing) {
      Resource.Baseline<T> baseline = resource.baseline();
      return baseline == null ? 0 : baseline.getCost();
    }
    return 1;
  }

  /** In gets. */
  double costOfPages(int pages) {
    return pages * pageCost;
  }

  /** Whether a listed value may stand for a get of the resource. */
  boolean trusts(Resource<T> resource, T listed) {
    Resource.Baseline<T> baseline = resource.baseline();
    return !(listing instanceof ChangeListing)
        || (baseline != null && baseline.value().equals(listed));
  }

  void getSucceeded(Resource<T> resource, T value) {
    if (listing instanceof ChangeListing<T> changes && !trusts(resource, value)) {
      resource.setBaseline(new Resource.Baseline<>(value, changes.getCost(resource.id(), value)));
    }
  }

  static long shortestInterval(List<? extends Resource<?>> resources) {
    return resources.stream().mapToLong(Resource::intervalMillis).min().orElseThrow();
  }

  void listSucceeded(int pages) {
    serverErrorsInARow = 0;
    expectedPages = pages;
  }

  /** Returns whether the resources that the list read sought should be read by gets instead. */
  boolean listFailed(CloudException problem) {
    boolean useGets =
        problem.kind() == CloudException.Kind.TRANSIENT
            ? ++serverErrorsInARow > MAX_SERVER_ERRORS
            : !problem.kind().isRetryable();
    if (useGets) {
      expectedPages = Integer.MAX_VALUE;
    }
    return useGets;
  }
}
