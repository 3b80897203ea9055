package io.triggerd.runtime.polling;

import static java.util.Objects.requireNonNull;

import io.triggerd.api.CloudException;
import io.triggerd.api.Listing;
import io.triggerd.api.Source;
import io.triggerd.runtime.calls.CallerStats;
import io.triggerd.runtime.calls.CloudCall;
import io.triggerd.runtime.calls.CloudCalls;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sends the gets and list reads that a scope's {@link Planner} chooses, and reports the results.
 */
final class ScopeReader<T> {
  private static final int MAX_GETS_IN_FLIGHT = 64;

  private final Scope<T> scope;
  private final Source<T> source;
  private final @Nullable Listing<T> endedListing;
  private final CloudCalls calls;
  private final CallerStats stats;
  private final Planner<T> planner;
  private final PollBoost boost;
  private final Deque<Get<T>> queuedGets = new ArrayDeque<>(1);
  private int getsInFlight;
  private boolean listInFlight;

  /**
   * @param scheduled whether it belongs to a round. Only those count towards the boost, since a
   *     first read or the check of a missing resource does not recur.
   * @param alsoDenied the denied resources on whose behalf this one is read
   */
  private record Get<T>(Resource<T> resource, boolean scheduled, List<Resource<T>> alsoDenied) {}

  ScopeReader(
      Scope<T> scope,
      Source<T> source,
      CloudCalls calls,
      CallerStats stats,
      Planner<T> planner,
      PollBoost boost) {
    this.scope = scope;
    this.source = source;
    this.endedListing = source.endedListing();
    this.calls = calls;
    this.stats = stats;
    this.planner = planner;
    this.boost = boost;
  }

  /** Returns false if the due resources must wait for the list read that is under way. */
  boolean read(List<Resource<T>> due, boolean scheduled) {
    List<Resource<T>> denied = planner.chooseDenied(due);
    if (!denied.isEmpty()) {
      denied.forEach(Resource::markReading);
      queue(new Get<>(denied.get(0), false, denied.subList(1, denied.size())));
    }
    List<Resource<T>> listed = planner.chooseListed(due, scheduled);
    if (!listed.isEmpty()) {
      if (listInFlight) {
        return false;
      }
      list(listed);
    }
    for (Resource<T> resource : due) {
      if (resource.isDue()) {
        get(resource, scheduled);
      }
    }
    return true;
  }

  private void list(List<Resource<T>> sought) {
    listInFlight = true;
    sought.forEach(Resource::markReading);
    new ListRead<>(
            () -> calls.reading(stats, scope),
            planner,
            endedListing,
            new ListResults(scope.beginRead(), Planner.shortestInterval(sought)))
        .start(sought);
  }

  private void get(Resource<T> resource, boolean scheduled) {
    resource.markReading();
    queue(new Get<>(resource, scheduled, List.of()));
  }

  private void queue(Get<T> get) {
    queuedGets.add(get);
    sendQueuedGets();
  }

  private void sendQueuedGets() {
    while (getsInFlight < MAX_GETS_IN_FLIGHT && !queuedGets.isEmpty()) {
      Get<T> get = queuedGets.remove();
      if (get.resource.isWatched() || !get.alsoDenied.isEmpty()) {
        send(get);
      }
    }
  }

  private void send(Get<T> get) {
    getsInFlight++;
    Resource<T> resource = get.resource;
    Read read = scope.beginRead();
    CloudCall<T> call = calls.reading(stats, resource);
    call.run(
        gate -> source.get(resource.id(), gate),
        value -> {
          planner.getSucceeded(resource, value);
          readAgain(get.alsoDenied);
          finish(get, call, () -> scope.succeeded(resource, read, value));
        },
        problem -> {
          passOn(problem, read, get.alsoDenied);
          if (!problem.kind().isRetryable()) {
            resource.setDenial(problem.kind() == CloudException.Kind.DENIED ? problem : null);
            resource.setBaseline(null);
          }
          finish(get, call, () -> scope.failed(resource, read, problem, false));
        });
  }

  /** Counts the call's cost first, because the boost decides when the resource is next due. */
  private void finish(Get<T> get, CloudCall<T> call, Runnable delivery) {
    if (get.scheduled) {
      boost.answered(call, get.resource.pollsAskedIn(get.resource.intervalMillis()));
    }
    delivery.run();
    getsInFlight--;
    sendQueuedGets();
  }

  /** Tells the other denied resources what the get on their behalf has shown. */
  private void passOn(CloudException problem, Read read, List<Resource<T>> alsoDenied) {
    if (problem.kind() != CloudException.Kind.DENIED && !problem.kind().isRetryable()) {
      readAgain(alsoDenied); // "Not found", say, shows that the permission is back.
      return;
    }
    for (Resource<T> resource : alsoDenied) {
      // Each keeps its own denial, whose message names that resource.
      CloudException own = resource.denial();
      scope.failed(
          resource, read, own == null || problem.kind().isRetryable() ? problem : own, true);
    }
  }

  private void readAgain(List<Resource<T>> noLongerDenied) {
    if (!noLongerDenied.isEmpty()) {
      planner.forget();
      for (Resource<T> resource : noLongerDenied) {
        resource.setDenial(null);
        scope.readSoon(resource);
      }
    }
  }

  private final class ListResults implements ListRead.Listener<T> {
    private final Read read;

    /** How often this list read recurs without a boost. */
    private final long intervalMillis;

    ListResults(Read read, long intervalMillis) {
      this.read = read;
      this.intervalMillis = intervalMillis;
    }

    @Override
    public void mainPageRead(CloudCall<?> call, List<Resource<T>> found, Map<String, T> items) {
      // Counted first, so that all the page's resources get the same boost and stay in step.
      boost.answered(
          call, found.stream().mapToDouble(each -> each.pollsAskedIn(intervalMillis)).sum());
      deliver(found, items, false);
    }

    @Override
    public void endedPageRead(List<Resource<T>> found, Map<String, T> items) {
      deliver(found, items, true);
    }

    @Override
    public void finished(int mainPages, Collection<Resource<T>> missing, boolean unlisted) {
      planner.listSucceeded(mainPages);
      for (Resource<T> resource : missing) {
        resource.setUnlisted(unlisted);
        get(resource, false);
      }
      end();
    }

    @Override
    public void failed(CloudException problem, Collection<Resource<T>> missing) {
      if (planner.listFailed(problem)) {
        missing.forEach(resource -> get(resource, false));
      } else {
        missing.forEach(resource -> scope.failed(resource, read, problem, false));
      }
      end();
    }

    private void deliver(List<Resource<T>> found, Map<String, T> items, boolean unlisted) {
      for (Resource<T> resource : found) {
        resource.setUnlisted(unlisted);
        scope.succeeded(resource, read, requireNonNull(items.get(resource.id())));
      }
    }

    private void end() {
      listInFlight = false;
      scope.queueRead();
    }
  }
}
