package io.triggerd.testkit;

import static io.triggerd.testkit.ToyCloud.failing;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.runtime.Caller;
import io.triggerd.runtime.cluster.Membership;
import io.triggerd.serialization.Actor;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerSpec;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetryTest extends OnToyCloud {
  private static final TriggerSpec LAUNCH = TriggerSpec.of("toy.launch", Json.object());
  private static final TriggerSpec POOLED = TriggerSpec.of("toy.pooled", Json.object());

  @Test
  void aWaitStartsAgainWithItsSpecAndItsKey() {
    TriggerSpec spec =
        spec("j")
            .withKey("k")
            .withLabels(Map.of("a", "b"))
            .withTimeout(Duration.ofHours(1))
            .withContext(TextNode.valueOf("c"));
    UUID old = engine.register(spec);
    assertThat(engine.awaitEvent(old).outcome()).isEqualTo(Outcome.ERROR);
    cloud.jobs.put("j", "RUNNING");

    UUID retry = engine.retry(old).id();

    assertThat(engine.trigger(retry))
        .usingRecursiveComparison()
        .comparingOnlyFields("args", "key", "queue", "labels", "timeout", "context")
        .isEqualTo(engine.trigger(old));
    assertThat(
            List.of(engine.retry(old).id(), engine.register(spec), engine.trigger(old).retriedAs()))
        .containsOnly(retry);
    assertThat(history(retry).get(0)).endsWith("as a retry of " + old);
    assertThatThrownBy(() -> engine.retry(retry)).hasMessageContaining("has not ended");
    cloud.jobs.put("j", "DONE");
    assertThat(engine.awaitEvent(retry).outcome()).isEqualTo(Outcome.SUCCESS);
    assertThatThrownBy(() -> engine.retry(retry)).hasMessageContaining("succeeded");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "unreadable",
        "left",
        "forced",
        "unstoppable",
        "unconfirmed launch",
        "without plug-in"
      })
  void anOperatorFollowsAJobThatMayBeRunningThroughEveryRetry(String how) {
    if (how.equals("unconfirmed launch")) {
      cloud.weather =
          (call, effect) -> {
            if (call.op().equals("launch")) {
              cloud.launch(call.id());
              return failedFuture(new CloudException(Kind.TRANSIENT, "reset"));
            }
            return failing(Kind.DENIED, "find").on(call, effect);
          };
    }
    UUID first = engine.register(LAUNCH);
    switch (how) {
      case "unreadable" -> cloud.weather = failing(Kind.DENIED, "get");
      case "left" -> engine.cancel(first, false);
      case "forced" -> engine.forceCancel(first);
      case "unstoppable" -> {
        cloud.weather = failing(Kind.DENIED, "stop");
        engine.cancel(first, true);
      }
      case "without plug-in" -> {
        setup.withoutPlugins();
        engine.restart();
        engine.forceCancel(first);
        setup.plugin(cloud);
        engine.restart();
      }
      default -> {}
    }
    engine.awaitEvent(first);
    cloud.weather = failing(Kind.DENIED, "get", "find");
    UUID second = engine.retry(first).id();
    assertThat(engine.awaitEvent(second).outcome()).isEqualTo(Outcome.ERROR);
    cloud.weather = ToyCloud.FINE;

    Trigger third = engine.retry(second);
    engine.restart();
    cloud.jobs.put(first.toString(), "DONE");

    assertThat(third.warning()).contains("follows");
    assertThat(engine.awaitEvent(third.id()).outcome()).isEqualTo(Outcome.SUCCESS);
    assertThat(cloud.launches).containsExactly(first.toString());
    assertThat(cloud.clusters).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"failed", "stopped", "refused", "cancelled before its launch"})
  void anOperatorWithNoJobRunningLaunchesAnewOnANewCluster(String how) {
    cloud.full = how.startsWith("cancelled");
    cloud.weather = how.equals("refused") ? failing(Kind.INVALID, "launch") : ToyCloud.FINE;
    UUID first = engine.register(LAUNCH);
    if (how.equals("failed")) {
      cloud.jobs.put(first.toString(), "FAILED");
    } else if (!how.equals("refused")) {
      engine.cancel(first, true);
    }
    engine.awaitEvent(first);
    cloud.full = false;
    cloud.weather = ToyCloud.FINE;

    Trigger retry = engine.retry(first);
    pass(1);

    assertThat(retry.warning()).isNull();
    assertThat(cloud.launches).endsWith(retry.id().toString());
    assertThat(cloud.clusters).containsExactly(retry.id().toString());
  }

  @Test
  void anOperatorThatFailedOnAJobWhichGoesOnFollowsIt() {
    UUID first = engine.register(TriggerSpec.of("toy.submit", Json.object()));
    cloud.jobs.put(first.toString(), "ENDLESS");
    assertThat(engine.awaitEvent(first).outcome()).isEqualTo(Outcome.FAILURE);

    assertThat(engine.awaitEvent(engine.retry(first).id()).outcome()).isEqualTo(Outcome.FAILURE);
    assertThat(cloud.launches).hasSize(1);
  }

  @Test
  void aLaterTryStopsTheJobThatARetryFollowsAndThenStarts() {
    UUID first = engine.register(LAUNCH.withTryOf("task"));
    engine.cancel(first, false);
    engine.awaitEvent(first);
    engine.retry(first);

    UUID later = engine.register(LAUNCH.withTryOf("task"));
    pass(30);

    assertThat(cloud.jobs)
        .isEqualTo(Map.of(first.toString(), "CANCELLED", later.toString(), "RUNNING"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"RUNNING", "DONE"})
  void aTryThatALaterOneHasReplacedIsNotRetried(String laterJob) {
    UUID first = engine.register(LAUNCH.withTryOf("task"));
    cloud.jobs.put(first.toString(), "FAILED");
    engine.awaitEvent(first);
    UUID later = engine.register(LAUNCH.withTryOf("task"));
    cloud.jobs.put(later.toString(), laterJob);
    pass(30);

    assertThatThrownBy(() -> engine.retry(first)).hasMessageContaining("later try " + later);
  }

  @ParameterizedTest
  @ValueSource(strings = {"failed at a poll", "failed at the final read", "has no stop"})
  void aLaterTryAndARetryAgreeThatTheJobMayBeRunning(String how) {
    cloud.jobs.put("pool", "DONE");
    TriggerSpec spec =
        (how.equals("has no stop") ? POOLED : TriggerSpec.of("toy.submit", Json.object()))
            .withTryOf("task");
    UUID first = engine.register(spec.withTimeout(Duration.ofMinutes(1)));
    if (how.startsWith("failed")) {
      cloud.jobs.put(first.toString(), "ENDLESS");
    }
    if (how.endsWith("final read")) {
      engine.cancel(first, false);
    }
    engine.awaitEvent(first);

    assertThat(engine.awaitEvent(engine.register(spec)).message()).contains("may still be running");
    assertThat(engine.retry(first).warning()).contains("follows");
    assertThat(cloud.launches).hasSize(1);
  }

  @Test
  void aTryThatEndedBeforeItsLaunchStartsAfresh() {
    UUID first = engine.register(POOLED.withTryOf("task"));
    assertThat(engine.awaitEvent(first).outcome()).isEqualTo(Outcome.ERROR);
    cloud.jobs.put("pool", "DONE");

    Trigger retry = engine.retry(first);
    pass(5);

    assertThat(retry.warning()).isNull();
    assertThat(cloud.launches).containsExactly(retry.id().toString());
  }

  @Test
  void aTryOfAnotherTokenAndTypeStopsNothing() {
    engine.register(LAUNCH.withTryOf("task"));
    Caller stranger = Caller.unrestricted(new Actor("stranger", "test"));

    engine.result(engine.node().triggers().register(stranger, Json.tree(POOLED.withTryOf("task"))));

    assertThat(callsDuring(60, "get")).isPositive();
    assertThat(cloud.jobs.values()).containsExactly("RUNNING");
  }

  @Test
  void noJobIsFollowedWhileANodeOfTheFirstReleaseCouldRunTheRetry() {
    UUID first = engine.register(LAUNCH);
    engine.cancel(first, false);
    engine.awaitEvent(first);
    List<Membership.Member> old =
        List.of(new Membership.Member(UUID.randomUUID().toString(), false, false, 1));
    setup.membership(
        real ->
            (Membership)
                Proxy.newProxyInstance(
                    getClass().getClassLoader(),
                    new Class<?>[] {Membership.class},
                    (proxy, method, args) ->
                        method.getName().equals("members") ? old : method.invoke(real, args)));
    engine.restart();

    assertThatThrownBy(() -> engine.retry(first)).hasMessageContaining("0.1.0");
  }
}
