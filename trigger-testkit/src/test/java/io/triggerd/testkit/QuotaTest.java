package io.triggerd.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.runtime.Node;
import io.triggerd.runtime.calls.CallerStats;
import io.triggerd.runtime.calls.CloudCalls;
import io.triggerd.runtime.polling.ScopeUse;
import io.triggerd.serialization.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QuotaTest extends OnToyCloud {
  @Test
  void noMinuteExceedsTheQuota() {
    configure("quota.toy", "120/min");
    running(200, "j", "logs=true");
    pass(300);
    List<Instant> times = cloud.calls.stream().map(ToyCloud.Call::at).toList();
    assertThat(times).hasSizeGreaterThan(550);
    for (int i = 120; i < times.size(); i++) {
      assertThat(Duration.between(times.get(i - 120), times.get(i)))
          .isGreaterThanOrEqualTo(Duration.ofMinutes(1));
    }
  }

  @Test
  void aSmallScopeIsNotStarvedByALargeOne() {
    configure("quota.toy", "60/min");
    running(500, "big", "who=big", "logs=true");
    UUID small = running("j");
    pass(20);
    cloud.jobs.put("j", "DONE");
    pass(15);
    assertThat(outcome(small)).isEqualTo(Outcome.SUCCESS);
  }

  @Test
  void aThrottleSlowsEveryoneAndFailsNoOne() {
    List<UUID> ids = IntStream.range(0, 500).mapToObj(i -> running("j" + i, "who=j" + i)).toList();
    pass(5);
    cloud.weather = ToyCloud.failing(Kind.THROTTLED);
    pass(10);
    assertThat(callsDuring(50)).isLessThan(8);

    cloud.weather = ToyCloud.FINE;
    cloud.jobs.replaceAll((job, state) -> "DONE");
    pass(120);
    assertThat(ids).allMatch(id -> outcome(id) == Outcome.SUCCESS);
  }

  @Test
  void retryAfterIsHonoured() {
    cloud.weather =
        ToyCloud.failing(
            call -> true,
            new CloudException(Kind.THROTTLED, "later").withRetryAfter(Duration.ofSeconds(90)));
    running("j", "every=1");
    cloud.weather = ToyCloud.FINE;
    assertThat(callsDuring(89)).isZero();
    assertThat(callsDuring(2)).isPositive();
  }

  @Test
  void aThrottledTriggerWaitsAtLeastItsInterval() {
    cloud.weather = ToyCloud.failing(Kind.THROTTLED);
    running("j", "every=60");
    assertThat(callsDuring(59)).isZero();
  }

  @Test
  void theSpeedUpIsDroppedAfterAThrottleAndComesBack() {
    running(100, "j");
    cloud.weather = ToyCloud.failing(Kind.THROTTLED);
    pass(3);
    cloud.weather = ToyCloud.FINE;
    assertThat(callsDuring(19)).isEqualTo(1);
    pass(100);
    assertThat(callsDuring(100)).isEqualTo(100);
  }

  @Test
  void useIsReportedForEachScopeAndBucket() {
    configure("quota.toy", "600/min");
    running(100, "big", "who=big");
    running("j");
    pass(600);
    Node.Use use = engine.result(engine.node().use(1));
    assertThat(use.scopes()).containsExactly(new ScopeUse("job *", 100, 100, 601, 60_100, 0, 10));
    assertThat(use.buckets())
        .singleElement()
        .satisfies(
            bucket -> {
              assertThat(bucket.limitPerMinute()).isEqualTo(600);
              assertThat(bucket.usedPerMinute()).isBetween(64L, 68L);
            });
    assertThat(engine.meters().get("triggerd.quota.use").gauge().value()).isBetween(0.10, 0.12);
  }

  @Test
  void oneJobThatAlwaysFailsSlowsNoOther() {
    cloud.weather =
        ToyCloud.failing(
            call -> call.id().equals("bad"), new CloudException(Kind.TRANSIENT, "500"));
    running("bad", "every=1");
    running("good", "every=600");
    pass(600);
    assertThat(cloud.calls.stream().filter(call -> call.id().equals("good"))).hasSize(2);
  }

  @Test
  void noRequestLeavesWhileTheStoreIsBehind() {
    AtomicBoolean congested = new AtomicBoolean(true);
    AtomicInteger sent = new AtomicInteger();
    new CloudCalls(engine.loop(), Map.of(), namespace -> congested.get(), engine.meters())
        .<Integer>reading(new CallerStats("default"), "job")
        .run(
            gate ->
                gate.read(
                    ToyCloud.QUOTA.of("me"),
                    () -> CompletableFuture.completedFuture(sent.incrementAndGet())),
            value -> {},
            problem -> {});
    pass(5);
    assertThat(sent).hasValue(0);

    congested.set(false);
    pass(1);
    assertThat(sent).hasValue(1);
  }
}
