package io.triggerd.runtime.calls;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.triggerd.api.CloudException;
import io.triggerd.api.Quota;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The metrics of cloud calls, by quota. */
final class CallMetrics {
  private final MeterRegistry meters;
  private final Map<List<String>, Counter> counters = new HashMap<>();

  /** In thousandths. A gauge is read from another thread, so it cannot read the rate limiters. */
  private final Map<String, AtomicLong> loads = new HashMap<>();

  CallMetrics(MeterRegistry meters) {
    this.meters = meters;
  }

  void countRequest(String namespace, Quota quota, @Nullable CloudException problem) {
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
    if (problem != null && problem.kind() == CloudException.Kind.THROTTLED) {
      Counter.builder("triggerd.throttles")
          .description("Requests that a cloud refused for their rate")
          .tag("namespace", namespace)
          .register(meters)
          .increment();
    }
  }

  /** Makes the quota's gauge appear now, and not only at the next {@link #publishLoads}. */
  void declare(Quota quota) {
    load(quota);
  }

  void publishLoads(Map<Quota.Bucket, RateLimiter> limiters) {
    loads.values().forEach(load -> load.set(0));
    limiters.forEach(
        (bucket, limiter) ->
            load(bucket.quota()).accumulateAndGet(Math.round(limiter.load() * 1000), Math::max));
  }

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
