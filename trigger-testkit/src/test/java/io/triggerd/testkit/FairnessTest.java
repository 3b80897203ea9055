package io.triggerd.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.runtime.Caller;
import io.triggerd.runtime.Triggers;
import io.triggerd.serialization.Actor;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Observed;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What one namespace does must not delay another's waits. */
class FairnessTest extends OnToyCloud {

  @Test
  void aThousandEagerWaitsLeaveAnotherNamespaceItsShareOfTheQuota() {
    configure("quota.toy", "600/min");
    inNamespace("noisy", 1_000, i -> spec("made-up", "who=project" + i, "every=0"));
    running("j", "every=1");
    assertThat(readsOfJobDuring("j", 20)).isGreaterThanOrEqualTo(19);
  }

  @Test
  void serverErrorsPauseOnlyTheNamespaceThatMeetsThem() {
    cloud.weather =
        ToyCloud.failing(call -> !call.id().equals("j"), new CloudException(Kind.TRANSIENT, "503"));
    inNamespace("noisy", 50, i -> spec("broken", "who=project" + i, "every=1"));
    running("j", "every=1");
    assertThat(readsOfJobDuring("j", 20)).isEqualTo(20);
  }

  @Test
  void aRetryAfterPausesOnlyTheNamespaceThatMeetsIt() {
    throttleForAnHour("limited");
    inNamespace("noisy", 1, i -> spec("limited"));
    running("j", "every=1");
    assertThat(readsOfJobDuring("j", 20)).isEqualTo(20);
  }

  @Test
  void aTriggerThatAPauseHoldsBackSaysSo() {
    throttleForAnHour("limited");
    Instant pauseEnds = engine.clock().instant().plus(Duration.ofHours(1));
    running("limited");
    UUID held = running("j");
    pass(5);
    Observed observed = engine.trigger(held).observed();
    assertThat(observed.problem()).isNotNull();
    assertThat(observed.problem().kind()).isEqualTo("throttled");
    assertThat(observed.problem().message()).contains("toy", "paused");
    assertThat(observed.nextPollAt()).isEqualTo(pauseEnds);

    pass(3_600);
    assertThat(engine.trigger(held).observed().state()).isEqualTo("RUNNING");
  }

  @Test
  void aLaunchThatWaitsForQuotaSaysSo() {
    configure("quota.toy", "1/min");
    UUID held = engine.register("toy.launch", "{}");
    pass(5);
    Observed.Problem problem = engine.trigger(held).observed().problem();
    assertThat(problem).isNotNull();
    assertThat(problem.message()).contains("toy", "used up");
    assertThat(problem.fix()).contains("quota.toy");
  }

  @Test
  void costlyDecisionsDelayNeitherAnotherNamespaceNorTheHealthCheck() {
    cloud.jobs.put("page", "RUNNING");
    List<UUID> costly =
        inNamespace("noisy", 1_000, i -> spec("page")).stream().map(Trigger::id).toList();
    UUID other = running("j", "every=1");
    cloud.beforeDecision =
        job -> engine.loop().spend(Duration.ofMillis(job.equals("page") ? 100 : 0));
    pass(30);
    assertThat(engine.node().whyNotLive()).isEmpty();

    Instant ended = engine.clock().instant();
    cloud.jobs.put("j", "DONE");
    assertThat(engine.awaitEvent(other).firedAt()).isBefore(ended.plusSeconds(2));

    cloud.jobs.put("page", "DONE");
    pass(300);
    UUID last = costly.get(999);
    assertThat(engine.result(engine.node().triggers().find("noisy", last)).orElseThrow().event())
        .isNotNull();
  }

  @Test
  void triggersThatAreCostlyToStartDoNotDelayTheStartOfAnothersTrigger() {
    cloud.beforeWait = job -> engine.loop().spend(Duration.ofMillis(job.equals("page") ? 20 : 0));
    inNamespace("noisy", 1_000, i -> spec("page"));
    cloud.jobs.put("j", "DONE");

    Trigger other = inNamespace("calm", 1, i -> spec("j")).get(0);
    pass(60);

    assertThat(
            engine
                .result(engine.node().triggers().find("calm", other.id()))
                .orElseThrow()
                .event()
                .firedAt())
        .isBefore(other.createdAt().plusSeconds(2));
  }

  @Test
  void waitsThatLoseTheirPermissionKeepSharingAndRecoverTogether() {
    List<UUID> ids = running(100, "j");
    cloud.weather = ToyCloud.failing(Kind.DENIED);
    pass(20);
    assertThat(callsDuring(100)).isLessThanOrEqualTo(10);
    assertThat(ids).allMatch(id -> engine.trigger(id).observed().problem().kind().equals("denied"));

    cloud.weather = ToyCloud.FINE;
    assertThat(callsDuring(10, "get")).isEqualTo(1);
    assertThat(ids).allMatch(id -> engine.trigger(id).observed().problem() == null);
  }

  @Test
  void aWaitEndsOnlyOnADenialOfItsOwnJob() {
    cloud.weather = ToyCloud.failing(Kind.DENIED);
    List<UUID> ids = running(100, "j");
    pass(30);
    cloud.weather =
        ToyCloud.failing(call -> !call.id().equals("j50"), new CloudException(Kind.DENIED, "no"));
    pass(60);
    assertThat(outcome(ids.get(49))).isEqualTo(Outcome.ERROR);
    assertThat(engine.trigger(ids.get(50)).observed().state()).isEqualTo("RUNNING");
  }

  private void throttleForAnHour(String job) {
    cloud.weather =
        ToyCloud.failing(
            call -> call.id().equals(job),
            new CloudException(Kind.THROTTLED, "429").withRetryAfter(Duration.ofHours(1)));
  }

  private long readsOfJobDuring(String job, long seconds) {
    callsDuring(seconds);
    return cloud.calls.stream().filter(call -> call.id().equals(job)).count();
  }

  private List<Trigger> inNamespace(String namespace, int count, IntFunction<TriggerSpec> spec) {
    Caller caller =
        new Caller(
            namespace,
            new Actor("test", "testkit"),
            Long.MAX_VALUE,
            Map.of(),
            access -> {},
            type -> {});
    List<JsonNode> specs = IntStream.range(0, count).mapToObj(spec).map(Json::tree).toList();
    return engine.result(engine.node().triggers().registerAll(caller, specs, true)).stream()
        .map(registered -> ((Triggers.Registered.Accepted) registered).trigger())
        .toList();
  }
}
