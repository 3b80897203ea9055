package io.triggerd.runtime.polling;

import io.triggerd.api.CloudException;
import io.triggerd.api.Source;
import io.triggerd.runtime.calls.CallerStats;
import io.triggerd.runtime.calls.Delay;
import io.triggerd.runtime.loop.Loop;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * The resources that one namespace watches in one source, and their schedule. It gathers the due
 * ones into rounds, has its {@link ScopeReader} read them, and hands the results to subscribers.
 */
final class Scope<T> {
  private static final long LATE_MILLIS = 500;
  private static final long SUSPENDED_CHECK_MILLIS = 250;
  private static final long NEVER = Long.MAX_VALUE;

  private final PollContext context;
  private final Source<T> source;
  private final Executor tasks;
  private final Runnable onEmpty;
  private final Map<String, Resource<T>> resources = new LinkedHashMap<>(2);
  private final CallerStats stats;
  private final PollBoost boost;
  private final Planner<T> planner;
  private final ScopeReader<T> reader;
  private final long jitterSeed;

  private List<Resource<T>> due = new ArrayList<>(0);

  /** Whether {@link #due} holds a round, and not only the first reads of new subscribers. */
  private boolean roundDue;

  private boolean readQueued;
  private long nextRoundTicks = NEVER;
  private Loop.Timer timer = Loop.Timer.NONE;
  private long reads;
  private long observations;

  /** {@code onEmpty} runs when the last subscriber has left. The scope is not used after that. */
  Scope(PollContext context, String namespace, Source<T> source, Runnable onEmpty) {
    this.context = context;
    this.source = source;
    this.tasks = task -> context.scheduler().submit(namespace, task);
    this.onEmpty = onEmpty;
    this.stats = new CallerStats(namespace);
    this.boost = new PollBoost(context.boostLimit(), source.allowsExtraPolls());
    this.planner = new Planner<>(source.listing(), resources.values());
    this.reader = new ScopeReader<>(this, source, context.calls(), stats, planner, boost);
    this.jitterSeed = context.loop().random().nextLong();
  }

  Polling.Subscription subscribe(
      String id, long intervalMillis, Polling.Observer<? super T> observer) {
    Resource<T> resource = resources.computeIfAbsent(id, unused -> new Resource<>(this, id));
    Polling.Subscription subscription = resource.subscribe(intervalMillis, reads, observer);
    boost.subscribed(intervalMillis);
    if (resource.isIdle()) {
      readSoon(resource);
    }
    return subscription;
  }

  void unsubscribed(Resource<T> resource, long intervalMillis) {
    boost.unsubscribed(intervalMillis);
    if (!resource.isWatched()) {
      resources.remove(resource.id());
    }
    if (subscribers() == 0) {
      timer.cancel();
      onEmpty.run();
    }
  }

  int subscribers() {
    return boost.subscribers();
  }

  Source<T> source() {
    return source;
  }

  Optional<Delay> delay() {
    return stats.delay();
  }

  ScopeUse use() {
    return new ScopeUse(
        source.describe("*"),
        subscribers(),
        resources.size(),
        stats.requests(),
        observations,
        stats.throttles(),
        resources.values().stream().mapToInt(each -> each.speedUp(boost.factor())).max().orElse(1));
  }

  Read beginRead() {
    return new Read(++reads, context.loop().ticks());
  }

  /** Hands a value to the resource's subscribers. */
  void succeeded(Resource<T> resource, Read read, T value) {
    resource.readSucceeded(read, boost.factor());
    tell(resource, read, observer -> observer.observed(value));
  }

  void failed(Resource<T> resource, Read read, CloudException problem, boolean inferred) {
    // The same jitter for a whole round: failing scopes drift apart, but one scope stays in step.
    RandomGenerator jitter = new SplittableRandom(jitterSeed + planner.rounds());
    resource.readFailed(read, problem, context.loop().ticks(), jitter);
    tell(resource, read, observer -> observer.failed(problem, inferred));
  }

  /** Has the resource read without waiting for its next round. */
  void readSoon(Resource<T> resource) {
    resource.markDueAt(context.loop().ticks());
    due.add(resource);
    queueRead();
  }

  /** Queues the read behind the work at hand, so that those who subscribe together share it. */
  void queueRead() {
    if (!readQueued && !due.isEmpty()) {
      readQueued = true;
      context.loop().execute(() -> tasks.execute(this::readDue));
    }
  }

  private void tell(Resource<T> resource, Read read, Consumer<Polling.Observer<? super T>> news) {
    int told = resource.tell(read, tasks, news);
    observations += told;
    context.observations().increment(told);
    if (resource.hasSubscriberSince(read)) {
      readSoon(resource);
    } else if (resource.isWatched()) {
      scheduleRoundBy(resource.dueTicks());
    }
  }

  private void scheduleRoundBy(long ticks) {
    if (ticks < nextRoundTicks) {
      nextRoundTicks = ticks;
      timer.cancel();
      timer = context.loop().after(ticks - context.loop().ticks(), this::beginRound);
    }
  }

  private void beginRound() {
    long now = context.loop().ticks();
    long lateness = Math.max(0, now - nextRoundTicks);
    nextRoundTicks = NEVER;
    int dueBefore = due.size();
    int factor = boost.factor();
    long soonest = NEVER;
    for (Resource<T> resource : resources.values()) {
      if (resource.isIdle() && resource.isDueAbout(now, factor)) {
        resource.markDue();
        due.add(resource);
        roundDue = true;
      } else if (resource.isIdle()) {
        soonest = Math.min(soonest, resource.dueTicks());
      }
    }
    planner.roundBegan(due.size() - dueBefore);
    scheduleRoundBy(soonest);
    if (roundDue) {
      context.lateness().record(lateness, TimeUnit.MILLISECONDS);
      boost.roundBegan(lateness > LATE_MILLIS);
      queueRead();
    }
  }

  private void readDue() {
    if (context.suspended().getAsBoolean()) {
      context.loop().after(SUSPENDED_CHECK_MILLIS, () -> tasks.execute(this::readDue));
      return;
    }
    readQueued = false;
    due.removeIf(resource -> !resource.isWatched() || !resource.isDue());
    if (reader.read(due, roundDue)) {
      due = new ArrayList<>(0);
      roundDue = false;
    }
  }
}
