package io.triggerd.runtime.poll;

import io.triggerd.api.CloudException;
import io.triggerd.runtime.loop.Backoff;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One watched thing in a scope, and when it is next due. */
final class Resource<T> {
  private static final long FIRST_RETRY_MILLIS = 1_000;
  private static final long SLOWEST_RETRY_MILLIS = 30_000;
  private static final int BEATS_PER_PERIOD = 4;

  enum Phase {
    RESTING,
    /** In its scope's list of what to read next. */
    READY,
    READING
  }

  final Scope<T> scope;
  final String id;
  Phase phase = Phase.RESTING;
  long dueAt;

  /** The shortest interval of its watchers. */
  long intervalMillis = Long.MAX_VALUE;

  /** Whether the latest sweep that looked for it did not find it. */
  boolean unlisted;

  int failures;
  private @Nullable Watcher<T> first;

  Resource(Scope<T> scope, String id) {
    this.scope = scope;
    this.id = id;
  }

  boolean watched() {
    return first != null;
  }

  int watchers() {
    int count = 0;
    for (Watcher<T> watcher = first; watcher != null; watcher = watcher.next) {
      count++;
    }
    return count;
  }

  void add(Watcher<T> watcher) {
    watcher.resource = this;
    watcher.next = first;
    if (first != null) {
      first.previous = watcher;
    }
    first = watcher;
    intervalMillis = Math.min(intervalMillis, watcher.intervalMillis);
  }

  void remove(Watcher<T> watcher) {
    if (watcher.previous == null) {
      first = watcher.next;
    } else {
      watcher.previous.next = watcher.next;
    }
    if (watcher.next != null) {
      watcher.next.previous = watcher.previous;
    }
    watcher.resource = null;
    watcher.previous = null;
    watcher.next = null;
    scope.left(this);
  }

  /** Hands a value to the watchers, and returns how many got it. */
  int deliver(Poller.Read read, T value) {
    List<Watcher<T>> audience = audience(read);
    failures = 0;
    dueAt = nextRead(read.at(), scope.speedUp());
    return tell(audience, read, watcher -> watcher.observed(value));
  }

  int fail(Poller.Read read, CloudException problem) {
    List<Watcher<T>> audience = audience(read);
    long now = scope.poller.loop.ticks();
    Backoff retry =
        new Backoff(
            Math.min(intervalMillis, FIRST_RETRY_MILLIS),
            Math.max(intervalMillis, SLOWEST_RETRY_MILLIS));
    failures++;
    dueAt =
        switch (problem.kind()) {
          case THROTTLED ->
              now
                  + intervalMillis
                  + slackMillis()
                  + scope.jitter().nextLong(intervalMillis / 8 + 1);
          case TRANSIENT -> now + retry.delayMillis(failures, scope.jitter());
          default -> read.at() + intervalMillis;
        };
    return tell(audience, read, watcher -> watcher.failed(problem));
  }

  /** How early it may be read, so as to join others that are due. */
  long slackMillis() {
    return intervalMillis / (failures > 0 ? 1 : scope.speedUp()) / 8;
  }

  /**
   * Scopes that look more often than asked gather on a few beats of their period. A request costs
   * far less right after another than from an idle processor.
   */
  private long nextRead(long last, int speedUp) {
    long period = intervalMillis / speedUp;
    long due = last + period;
    return speedUp == 1 ? due : due - Math.floorMod(due, period / BEATS_PER_PERIOD);
  }

  /** Those who subscribed before the read began. Also brings the interval up to date. */
  private List<Watcher<T>> audience(Poller.Read read) {
    List<Watcher<T>> audience = new ArrayList<>(1);
    long shortest = Long.MAX_VALUE;
    for (Watcher<T> watcher = first; watcher != null; watcher = watcher.next) {
      shortest = Math.min(shortest, watcher.intervalMillis);
      if (watcher.since < read.number()) {
        audience.add(watcher);
      }
    }
    intervalMillis = first == null ? intervalMillis : shortest;
    return audience;
  }

  private int tell(List<Watcher<T>> audience, Poller.Read read, Consumer<Watcher<T>> news) {
    for (int i = audience.size() - 1; i >= 0; i--) {
      Watcher<T> watcher = audience.get(i);
      if (watcher.resource == this && watcher.since < read.number()) {
        news.accept(watcher);
      }
    }
    phase = Phase.RESTING;
    if (first != null && first.since >= read.number()) {
      // The newest watcher came too late for this read, and is owed a first look.
      scope.lookSoon(this);
    } else if (first != null) {
      scope.dueAt(dueAt);
    }
    return audience.size();
  }
}
