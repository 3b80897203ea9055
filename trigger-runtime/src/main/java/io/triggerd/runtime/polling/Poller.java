package io.triggerd.runtime.polling;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.triggerd.api.Source;
import io.triggerd.api.Watch;
import io.triggerd.runtime.calls.CloudCalls;
import io.triggerd.runtime.loop.FairScheduler;
import io.triggerd.runtime.loop.Loop;
import io.triggerd.runtime.support.Largest;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Keeps one {@link Scope} for each source that a namespace watches. */
public final class Poller implements Polling {
  private static final long MIN_INTERVAL_MILLIS = 50;

  private final PollContext context;
  private final Map<ScopeKey, Scope<?>> scopes = new HashMap<>();

  /** Namespaces share no reads, so that one's slow or failing requests never hold up another's. */
  private record ScopeKey(String namespace, Source<?> source) {}

  /**
   * @param extraPollShare the fraction of each quota within which scopes may poll more often than
   *     asked
   * @param suspended while it says so, no read begins
   */
  public Poller(
      Loop loop,
      FairScheduler scheduler,
      CloudCalls calls,
      double extraPollShare,
      BooleanSupplier suspended,
      MeterRegistry meters) {
    this.context =
        new PollContext(
            loop,
            scheduler,
            calls,
            suspended,
            new BoostLimit(bucket -> extraPollShare * calls.perSecond(bucket)),
            Timer.builder("triggerd.poll.lateness")
                .description("How long after it was due a poll began")
                .register(meters),
            Counter.builder("triggerd.observations")
                .description("Reads handed to triggers; unshared, each would be a cloud call")
                .register(meters));
    Gauge.builder("triggerd.scopes", scopes, Map::size)
        .description("Sources with something watched")
        .register(meters);
  }

  @Override
  public <T> Subscription subscribe(
      String namespace, Watch<T> watch, Duration interval, Observer<? super T> observer) {
    long intervalMillis = Math.max(MIN_INTERVAL_MILLIS, interval.toMillis());
    @SuppressWarnings("unchecked") // Each scope is filed under its own source.
    Scope<T> scope =
        (Scope<T>) scopes.computeIfAbsent(new ScopeKey(namespace, watch.source()), this::newScope);
    return scope.subscribe(watch.id(), intervalMillis, observer);
  }

  /** The scopes with the most triggers. */
  public List<ScopeUse> largest(int limit) {
    return Largest.of(scopes.values(), limit, Scope::subscribers).stream().map(Scope::use).toList();
  }

  private Scope<?> newScope(ScopeKey key) {
    return new Scope<>(context, key.namespace, key.source, () -> scopes.remove(key));
  }
}
