package io.triggerd.runtime.quota;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.triggerd.api.CloudException;
import io.triggerd.api.Memo;
import io.triggerd.api.Quota;
import io.triggerd.runtime.loop.Loop;
import io.triggerd.runtime.support.Largest;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs plug-ins' cloud work as {@link Errand}s, over one {@link Budget} for each bucket. */
public final class Calls {
  private static final long PATROL_MILLIS = 10_000;

  final Loop loop;
  private final Map<String, Quota> configured;
  private final BooleanSupplier congested;
  private final MeterRegistry meters;
  private final Map<Quota.Bucket, Budget> budgets = new HashMap<>();
  private final Set<Errand<?>> open = new LinkedHashSet<>();
  private final Map<List<String>, Counter> counters = new HashMap<>();
  private final Map<String, AtomicLong> loads = new HashMap<>();
  private int nodes = 1;
  private boolean draining;

  /** Stores the intent to change the cloud. */
  public interface Intent {
    /** Runs {@code send} once the intent is on disk, and never if it is refused. */
    void store(Memo memo, Runnable send);
  }

  /**
   * {@code configured} replaces the plug-ins' quotas, by name. While {@code congested}, no request
   * is sent, because its results could only pile up in memory.
   */
  public Calls(
      Loop loop, Map<String, Quota> configured, BooleanSupplier congested, MeterRegistry meters) {
    this.congested = congested;
    this.loop = loop;
    this.configured = configured;
    this.meters = meters;
    loop.execute(this::patrol);
  }

  /**
   * Prepares work that only reads.
   *
   * @param owner takes turns with other owners when quota is short
   * @param subject what the work is about
   */
  public <T> Errand<T> reading(Tally owner, Object subject) {
    return new Errand<>(this, owner, subject, null, false);
  }

  /** Prepares work that may change the cloud; if {@code once}, by one request at most. */
  public <T> Errand<T> changing(Object subject, Intent intent, boolean once) {
    return new Errand<>(this, new Tally(), subject, intent, once);
  }

  /** Splits every bucket between this many nodes. */
  public void shareWith(int nodes) {
    this.nodes = Math.max(1, nodes);
  }

  /** Lets no further change begin, for a shutdown. */
  public void drain() {
    draining = true;
  }

  /** Whether a change has begun whose result is not known yet. */
  public boolean changing() {
    return open.stream().anyMatch(Errand::changeUnderWay);
  }

  /** The subjects of the errands that have begun a change and not yet reported its result. */
  public <S> Stream<S> changers(Class<S> type) {
    return open.stream().filter(Errand::changeBegun).map(Errand::subject).map(type::cast);
  }

  /** How many errands wait for a plug-in or a cloud, and not for quota or a commit. */
  public long atWork() {
    return open.stream().filter(Errand::atWork).count();
  }

  /** The buckets that are nearest their limits. */
  public List<BucketUse> fullest(int limit) {
    return Largest.of(budgets.entrySet(), limit, entry -> entry.getValue().load()).stream()
        .map(entry -> entry.getValue().use(entry.getKey().holder()))
        .toList();
  }

  boolean draining() {
    return draining;
  }

  Budget budget(Quota.Bucket bucket) {
    return budgets.computeIfAbsent(
        bucket,
        unused -> {
          load(bucket.quota()); // Its gauge appears with its first call, not at the next patrol.
          return new Budget(
              loop,
              configured.getOrDefault(bucket.quota().name(), bucket.quota()),
              () -> nodes,
              congested);
        });
  }

  void opened(Errand<?> errand) {
    open.add(errand);
  }

  void closed(Errand<?> errand) {
    open.remove(errand);
  }

  void count(Quota quota, @Nullable CloudException problem) {
    String result = problem == null ? "ok" : problem.kind().wireName();
    counters
        .computeIfAbsent(
            List.of(quota.name(), result),
            unused ->
                Counter.builder("triggerd.cloud.calls")
                    .description("Requests to the clouds")
                    .tags("quota", quota.name(), "result", result)
                    .register(meters))
        .increment();
  }

  private void patrol() {
    loop.after(PATROL_MILLIS, this::patrol);
    List.copyOf(open).forEach(Errand::failIfStalled);
    budgets.values().removeIf(Budget::atRest);
    loads.values().forEach(load -> load.set(0));
    budgets.forEach(
        (bucket, budget) ->
            load(bucket.quota()).accumulateAndGet(Math.round(budget.load() * 1000), Math::max));
  }

  /** In thousandths. A gauge is read from another thread, so it reads this and not the budgets. */
  private AtomicLong load(Quota quota) {
    return loads.computeIfAbsent(
        quota.name(),
        name -> {
          AtomicLong load = new AtomicLong();
          Gauge.builder("triggerd.quota.use", () -> load.get() / 1000.0)
              .description("The share of its limit that a quota's fullest bucket uses")
              .tag("quota", name)
              .register(meters);
          return load;
        });
  }
}
