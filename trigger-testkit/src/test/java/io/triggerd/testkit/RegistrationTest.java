package io.triggerd.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.runtime.Caller;
import io.triggerd.runtime.Refusal;
import io.triggerd.runtime.Triggers;
import io.triggerd.runtime.store.Access;
import io.triggerd.runtime.store.Filter;
import io.triggerd.runtime.store.QueueId;
import io.triggerd.serialization.Actor;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.serialization.TriggerState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RegistrationTest extends OnToyCloud {
  private static final Caller CALLER = Caller.unrestricted(new Actor("test", "testkit"));
  private static final QueueId QUEUE = new QueueId("default", "default");

  private List<TriggerEvent> queued() {
    return engine.result(engine.node().queues().read(QUEUE, 0, 10_000, Duration.ZERO));
  }

  private void acknowledgeAll() {
    engine.result(
        engine
            .node()
            .queues()
            .acknowledge(QUEUE, queued().stream().map(TriggerEvent::seq).toList()));
  }

  @Test
  void aKeyFindsItsTriggerHoweverTheArgsAreSpelt() {
    UUID first = engine.register(spec("j").withKey("k"));
    JsonNode encoded =
        Json.parseInput(
            "",
            """
        {"__type": "dict", "__var": {"job": "j", "who": null, "every": {"__type": "timedelta", "__var": 10.0}}}""");
    assertThat(engine.register(TriggerSpec.of("toy.JobTrigger", encoded).withKey("k")))
        .isEqualTo(first);
    assertThatThrownBy(() -> engine.register(spec("other").withKey("k")))
        .hasMessageContaining("'k' belongs to trigger " + first);
  }

  @Test
  void aBatchIsAllOrNothingUnlessAskedToDrop() {
    List<JsonNode> batch =
        Stream.of(spec("a"), spec("b", "evry=1"), spec("c")).map(Json::tree).toList();
    assertThatThrownBy(
            () -> engine.result(engine.node().triggers().registerAll(CALLER, batch, true)))
        .hasMessage("triggers[1].args.evry: is not a known field; did you mean 'every'?");
    assertThat(engine.result(engine.node().triggers().list("default", Filter.newest(10))))
        .isEmpty();

    assertThat(engine.result(engine.node().triggers().registerAll(CALLER, batch, false)))
        .extracting(Triggers.Registered.Accepted.class::isInstance)
        .containsExactly(true, false, true);
    assertThat(engine.result(engine.node().triggers().list("default", Filter.newest(10))))
        .extracting(Trigger::job)
        .containsExactly("c", "a");
  }

  @Test
  void capacityCountsEventsUntilTheyAreAcknowledged() {
    configure("capacity", "100");
    running(100, "j");
    cloud.jobs.put("j0", "DONE");
    pass(10);
    assertThatThrownBy(() -> running("one more"))
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.reason()).isEqualTo(Refusal.Reason.FULL));
    acknowledgeAll();
    assertThat(engine.trigger(running("one more")).state()).isEqualTo(TriggerState.WAITING);
  }

  @Test
  void anEventKeepsItsSeqThroughCrashesUntilAcknowledged() {
    for (int point = 1; point <= 2; point++) {
      UUID id = running("j");
      cloud.jobs.put("j", "DONE");
      engine.crashAt(point);
      TriggerEvent event = engine.awaitEvent(id);
      assertThat(engine.crashed()).isTrue();
      engine.restart();
      assertThat(queued()).containsExactly(event);
      acknowledgeAll();
      assertThat(queued()).isEmpty();
    }
  }

  @Test
  void aLongPollWakesAtTheEventOrElseAtItsLimit() {
    Instant start = engine.clock().instant();
    UUID id = running("j");
    assertThat(engine.result(engine.node().queues().read(QUEUE, 0, 10, Duration.ofSeconds(4))))
        .isEmpty();

    CompletableFuture<List<TriggerEvent>> events =
        engine.node().queues().read(QUEUE, 0, 10, Duration.ofMinutes(5));
    CompletableFuture<Optional<Trigger>> trigger =
        engine.node().triggers().await("default", id, Duration.ofMinutes(5));
    cloud.jobs.put("j", "DONE");
    assertThat(engine.result(events)).containsExactly(engine.result(trigger).orElseThrow().event());
    assertThat(engine.clock().instant()).isEqualTo(start.plusSeconds(10));
  }

  @Test
  void onlyAcknowledgedEventsArePrunedAndTheirKeysGoWithThem() {
    configure("retention", "10m");
    cloud.jobs.put("j", "DONE");
    UUID acknowledged = engine.register(spec("j").withKey("k"));
    acknowledgeAll();
    UUID unread = engine.register(spec("j"));
    pass(9 * 60);
    assertThat(engine.event(acknowledged)).isPresent();
    pass(3 * 60);
    assertThat(engine.event(acknowledged)).isEmpty();
    assertThat(engine.event(unread)).isPresent();
    assertThat(engine.register(spec("other").withKey("k"))).isNotEqualTo(acknowledged);
  }

  @Test
  void aTriggerWhosePluginIsMissingIsKeptAndShownAndResumes() {
    UUID waiting = running("j");
    UUID cancelled = running("k");
    setup.withoutPlugins();
    engine.restart();
    pass(3600);
    assertThat(engine.trigger(waiting).observed().problem().message())
        .isEqualTo("The type toy.job is not installed");
    engine.cancel(cancelled, true);
    assertThat(engine.awaitEvent(cancelled).message())
        .contains("whose plug-in is unavailable, was left as it is");

    setup.plugin(cloud);
    cloud.jobs.put("j", "DONE");
    engine.restart();
    assertThat(outcome(waiting)).isEqualTo(Outcome.SUCCESS);
  }

  @Test
  void secretLookingArgsAreMasked() {
    UUID id =
        running(
            "j",
            "extra.password=hunter2",
            "extra.headers.Authorization=hunter2",
            "extra.argv=[\"--api-key\",\"hunter2\",\"--in\",\"x\"]",
            "extra.author=ann");
    assertThat(engine.trigger(id).args().path("extra").toString())
        .isEqualTo(
            "{\"password\":\"***\",\"headers\":{\"Authorization\":\"***\"},\"argv\":[\"--api-key\",\"***\",\"--in\",\"x\"],\"author\":\"ann\"}");
  }

  @Test
  void theGuardSeesWhatATriggerAsksOfTheCredentials() {
    List<Access> asked = new ArrayList<>();
    Caller guarded = new Caller("default", CALLER.actor(), 10, Map.of(), asked::add, type -> {});
    UUID id =
        engine
            .result(engine.node().triggers().register(guarded, Json.tree(spec("j", "who=ann"))))
            .trigger()
            .id();
    engine.result(
        engine.node().triggers().register(guarded, Json.tree(spec("j", "cancel_on_kill=true"))));
    engine.result(engine.node().triggers().cancel(guarded, id, true));
    assertThat(asked)
        .containsExactly(
            new Access("ann", List.of(), false),
            new Access("me", List.of(), true),
            new Access("ann", List.of(), true));
  }
}
