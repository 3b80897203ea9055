package io.triggerd.runtime.polling;

import io.triggerd.api.CloudException;
import io.triggerd.api.Source;
import io.triggerd.runtime.calls.Delay;
import io.triggerd.runtime.loop.Backoff;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One watched thing in a scope: who is subscribed to it, and when it is next due. */
final class Resource<T> {
  private static final long FIRST_RETRY_MILLIS = 1_000;
  private static final long SLOWEST_RETRY_MILLIS = 30_000;
  private static final long SHORTEST_BOOSTED_MILLIS = 1_000;
  private static final int SLOTS_PER_PERIOD = 4;

  private enum Status {
    IDLE,
    /** In its scope's list of what to read next. */
    DUE,
    READING
  }

  /** A get's value, and how many billed requests it takes to get the same again. */
  record Baseline<T>(T value, int getCost) {}

  private final Scope<T> scope;
  private final String id;
  private Status status = Status.IDLE;
  private long dueTicks;

  /** The shortest interval of its subscribers. */
  private long intervalMillis = Long.MAX_VALUE;

  private int failuresInARow;
  private boolean unlisted;
  private @Nullable CloudException denial;
  private @Nullable Baseline<T> baseline;

  /** The subscribers form a linked list, newest first, so that a resource needs no collection. */
  private @Nullable Subscriber<T> newest;

  Resource(Scope<T> scope, String id) {
    this.scope = scope;
    this.id = id;
  }

  String id() {
    return id;
  }

  long intervalMillis() {
    return intervalMillis;
  }

  long dueTicks() {
    return dueTicks;
  }

  boolean isWatched() {
    return newest != null;
  }

  boolean isIdle() {
    return status == Status.IDLE;
  }

  boolean isDue() {
    return status == Status.DUE;
  }

  /** Whether the latest list read that sought it did not find it. */
  boolean isUnlisted() {
    return unlisted;
  }

  void setUnlisted(boolean unlisted) {
    this.unlisted = unlisted;
  }

  /** The problem of its latest get, if that was denied and nobody has subscribed since. */
  @Nullable CloudException denial() {
    return denial;
  }

  void setDenial(@Nullable CloudException denial) {
    this.denial = denial;
  }

  /** What its latest get found. Only a scope whose listing detects changes keeps that. */
  @Nullable Baseline<T> baseline() {
    return baseline;
  }

  void setBaseline(@Nullable Baseline<T> baseline) {
    this.baseline = baseline;
  }

  /** How many polls its subscribers ask for in this much time. */
  double pollsAskedIn(long millis) {
    double polls = 0;
    for (Subscriber<T> each = newest; each != null; each = each.older) {
      polls += (double) millis / each.intervalMillis;
    }
    return polls;
  }

  /** How many times more often than asked it is polled, when its scope has this boost. */
  int speedUp(int boost) {
    return (int) Math.max(1, Math.min(boost, intervalMillis / SHORTEST_BOOSTED_MILLIS));
  }

  /** The subscriber hears of the reads that come after the one numbered {@code latestRead}. */
  Polling.Subscription subscribe(
      long intervalMillis, long latestRead, Polling.Observer<? super T> observer) {
    Subscriber<T> subscriber = new Subscriber<>(this, intervalMillis, latestRead, observer);
    subscriber.older = newest;
    if (newest != null) {
      newest.newer = subscriber;
    }
    newest = subscriber;
    this.intervalMillis = Math.min(this.intervalMillis, intervalMillis);
    denial = null;
    return subscriber;
  }

  /** Whether it is due, or so nearly due that it should join a round that begins now. */
  boolean isDueAbout(long ticks, int boost) {
    return dueTicks - slackMillis(boost) <= ticks;
  }

  void markDue() {
    status = Status.DUE;
  }

  void markDueAt(long ticks) {
    status = Status.DUE;
    dueTicks = ticks;
  }

  void markReading() {
    status = Status.READING;
  }

  /** Sets the next read after a good one. */
  void readSucceeded(Read read, int boost) {
    status = Status.IDLE;
    failuresInARow = 0;
    denial = null;
    refreshInterval();
    long period = intervalMillis / speedUp(boost);
    long due = read.beganTicks() + period;
    // Boosted scopes gather on a few moments of their period, because a request costs far less
    // processor time right after another than it does on an idle processor.
    dueTicks = speedUp(boost) == 1 ? due : due - Math.floorMod(due, period / SLOTS_PER_PERIOD);
  }

  /** Sets the next read after a failed one. */
  void readFailed(Read read, CloudException problem, long ticks, RandomGenerator jitter) {
    status = Status.IDLE;
    failuresInARow++;
    refreshInterval();
    Backoff retry =
        new Backoff(
            Math.min(intervalMillis, FIRST_RETRY_MILLIS),
            Math.max(intervalMillis, SLOWEST_RETRY_MILLIS));
    dueTicks =
        switch (problem.kind()) {
          case THROTTLED ->
              ticks + intervalMillis + slackMillis(1) + jitter.nextLong(intervalMillis / 8 + 1);
          case TRANSIENT -> ticks + retry.delayMillis(failuresInARow, jitter);
          default -> read.beganTicks() + intervalMillis;
        };
  }

  /** Whether someone subscribed after {@code read} began, and so is still owed a first read. */
  boolean hasSubscriberSince(Read read) {
    return newest != null && !newest.hears(read);
  }

  /**
   * Queues {@code news} for each subscriber that hears of {@code read}, oldest first. Returns how
   * many that is.
   */
  int tell(Read read, Executor queue, Consumer<Polling.Observer<? super T>> news) {
    Subscriber<T> oldest = newest;
    while (oldest != null && oldest.older != null) {
      oldest = oldest.older;
    }
    int told = 0;
    for (Subscriber<T> each = oldest; each != null && each.hears(read); each = each.newer) {
      Subscriber<T> subscriber = each;
      queue.execute(() -> subscriber.receive(news));
      told++;
    }
    return told;
  }

  private long slackMillis(int boost) {
    return intervalMillis / (failuresInARow > 0 ? 1 : speedUp(boost)) / 8;
  }

  /** Done at each read, because doing it whenever a subscriber leaves would take quadratic time. */
  private void refreshInterval() {
    if (newest != null) {
      intervalMillis = Long.MAX_VALUE;
      for (Subscriber<T> each = newest; each != null; each = each.older) {
        intervalMillis = Math.min(intervalMillis, each.intervalMillis);
      }
    }
  }

  private void remove(Subscriber<T> subscriber) {
    if (subscriber.newer == null) {
      newest = subscriber.older;
    } else {
      subscriber.newer.older = subscriber.older;
    }
    if (subscriber.older != null) {
      subscriber.older.newer = subscriber.newer;
    }
    subscriber.newer = null;
    subscriber.older = null;
    scope.unsubscribed(this, subscriber.intervalMillis);
  }

  private static final class Subscriber<T> implements Polling.Subscription {
    final Resource<T> resource;
    final long intervalMillis;
    final long latestReadBefore;

    /** Null once cancelled. */
    Polling.@Nullable Observer<? super T> observer;

    @Nullable Subscriber<T> newer;
    @Nullable Subscriber<T> older;

    Subscriber(
        Resource<T> resource,
        long intervalMillis,
        long latestReadBefore,
        Polling.Observer<? super T> observer) {
      this.resource = resource;
      this.intervalMillis = intervalMillis;
      this.latestReadBefore = latestReadBefore;
      this.observer = observer;
    }

    boolean hears(Read read) {
      return read.number() > latestReadBefore;
    }

    void receive(Consumer<Polling.Observer<? super T>> news) {
      if (observer != null) {
        news.accept(observer);
      }
    }

    @Override
    public void cancel() {
      if (observer != null) {
        observer = null;
        resource.remove(this);
      }
    }

    @Override
    public Source<?> source() {
      return resource.scope.source();
    }

    @Override
    public long nextPollTicks() {
      return resource.dueTicks;
    }

    @Override
    public Optional<Delay> delay() {
      return resource.isIdle() ? Optional.empty() : resource.scope.delay();
    }
  }
}
