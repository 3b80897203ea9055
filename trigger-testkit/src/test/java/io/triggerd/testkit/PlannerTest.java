package io.triggerd.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PlannerTest extends OnToyCloud {
  @Test
  void aLoneTriggerPollsAtOnceAndThenExactlyAsAsked() {
    Instant start = engine.clock().instant();
    running("j");
    pass(35);
    assertThat(cloud.calls)
        .extracting(call -> Duration.between(start, call.at()).toMillis())
        .containsExactly(0L, 10_000L, 20_000L, 30_000L);
  }

  @Test
  void triggersOnOneJobShareReadsAtTheShortestInterval() {
    running("j", "every=60");
    UUID eager = running("j", "every=5");
    assertThat(callsDuring(60)).isEqualTo(12);

    engine.cancel(eager, null);
    assertThat(callsDuring(120)).isEqualTo(2);
  }

  @Test
  void identitiesShareNothing() {
    running("j", "who=ann");
    UUID denied = running("j", "who=bob");
    cloud.weather =
        ToyCloud.failing(call -> call.who().equals("bob"), new CloudException(Kind.DENIED, "no"));
    cloud.jobs.put("j", "DONE");
    assertThat(engine.awaitEvent(denied).outcome()).isEqualTo(Outcome.ERROR);
  }

  @ParameterizedTest
  @CsvSource({"3, 10", "4, 20", "10, 50", "25, 100", "100, 100", "1000, 1000"})
  void aListReadServesAProjectAndSpendsPartOfTheSavingOnSpeed(int jobs, int pagesIn100Seconds) {
    running(jobs, "j");
    assertThat(cloud.count("get")).isZero();
    assertThat(callsDuring(100)).isEqualTo(pagesIn100Seconds).isEqualTo(cloud.count("list"));
  }

  @ParameterizedTest
  @CsvSource({"20%, 400", "10%, 200", "0%, 100"})
  void scopesThatPollMoreOftenStayWithinTheirShareOfTheQuota(String share, int pagesIn100Seconds) {
    // Ten scopes ask for 1 request a second together, of the quota's 22 or so.
    configure("quota.toy", "1400/min");
    configure("extra_polls.quota_share", share);
    IntStream.range(0, 10).forEach(i -> running(25, "p" + i, "who=p" + i));
    pass(20);
    assertThat(callsDuring(100)).isEqualTo(pagesIn100Seconds);
  }

  @Test
  void slowTriggersOnAPageEarnFastOnesNoExtraPolls() {
    running(22, "slow", "every=600");
    running(3, "fast");
    pass(600);
    // Separate polling would make 34 requests.
    assertThat(callsDuring(100)).isBetween(10L, 17L);
  }

  @Test
  void extraPollsFadeAsTheProjectEmpties() {
    List<UUID> ids = running(25, "j");
    pass(60);
    ids.subList(6, 25).forEach(id -> engine.cancel(id, null));
    pass(10);
    assertThat(callsDuring(100)).isBetween(28L, 30L);
  }

  @Test
  void extraPollsFadeAsTheNodeNearsItsLimitOfPollsASecond() {
    running(100, "j", "who=j");
    assertThat(callsDuring(100, "list")).isEqualTo(100);
    // 500 waits that poll 20 times a second ask for 10,000 of the node's 25,000.
    cloud.jobs.put("busy", "RUNNING");
    engine.registerAll(Collections.nCopies(500, spec("busy", "every=0")));
    pass(10);
    assertThat(callsDuring(20, "list")).isEqualTo(4);
  }

  @Test
  void waitsThatArriveOneByOneFallIntoOneListRead() {
    for (int i = 0; i < 100; i++) {
      running("j" + i);
      engine.advance(Duration.ofMillis(170));
    }
    pass(200);
    assertThat(callsDuring(100)).isEqualTo(100);
  }

  @Test
  void twoWaitsAmongThousandsOfJobsUseGets() {
    IntStream.range(0, 5_000).forEach(i -> cloud.jobs.put("other" + i, "RUNNING"));
    running(2, "j");
    pass(1_000);
    assertThat(cloud.count("list")).isZero();
  }

  @Test
  void aListingThatDoesNotPayIsOnlyTriedNowAndThen() {
    IntStream.range(0, 5_000).forEach(i -> cloud.jobs.put("other" + i, "RUNNING"));
    running(10, "j");
    assertThat(callsDuring(1_600)).isBetween(1_600L, 1_750L);
  }

  @Test
  void aFastTriggerDoesNotDragASlowProjectAlong() {
    configure("extra_polls.quota_share", "0%");
    running(1_000, "j", "every=3600");
    running("fast", "every=1");
    pass(10);
    assertThat(callsDuring(100, "list")).isZero();
    assertThat(cloud.count("get")).isEqualTo(100);
  }

  @Test
  void aFastTriggerDoesNotMakeARefusedListingBeTriedMoreOften() {
    cloud.weather = ToyCloud.failing(Kind.DENIED, "list");
    running(200, "j", "every=60");
    running("fast", "every=1");
    // Separate polling makes 2,600 requests.
    assertThat(callsDuring(600)).isBetween(2_600L, 2_800L);
  }

  @Test
  void absenceIsConfirmedByAGet() {
    List<UUID> ids = running(10, "j");
    cloud.jobs.put("j3", "FAILED");
    cloud.jobs.remove("j4");
    assertThat(callsDuring(10, "get")).isEqualTo(2);
    assertThat(outcome(ids.get(3))).isEqualTo(Outcome.FAILURE);
    assertThat(engine.trigger(ids.get(4)).observed().problem().kind()).isEqualTo("not_found");
  }

  @Test
  void manyEndsAreConfirmedFromTheEndedList() {
    List<UUID> ids = running(300, "j");
    cloud.jobs.replaceAll((job, state) -> "DONE");
    assertThat(callsDuring(10)).isEqualTo(4);
    assertThat(ids).allMatch(id -> outcome(id) == Outcome.SUCCESS);
  }

  @Test
  void endsThatLieBehindOthersAreStillFoundInTheEndedList() {
    IntStream.range(0, 250).forEach(i -> cloud.jobs.put("other" + i, "DONE"));
    List<UUID> ids = running(300, "j");
    cloud.jobs.replaceAll((job, state) -> "DONE");
    assertThat(callsDuring(10)).isEqualTo(7);
    assertThat(ids).allMatch(id -> outcome(id) == Outcome.SUCCESS);
  }

  @Test
  void aLongEndedListIsNotSearchedForAFew() {
    IntStream.range(0, 5_000).forEach(i -> cloud.jobs.put("other" + i, "DONE"));
    running(16, "j");
    cloud.jobs.replaceAll((job, state) -> "DONE");
    assertThat(callsDuring(10, "ended")).isEqualTo(2);
    assertThat(cloud.count("get")).isEqualTo(16);
  }

  @ParameterizedTest
  @EnumSource(names = {"DENIED", "TRANSIENT"})
  void aListingThatKeepsFailingGivesWayToGets(Kind kind) {
    cloud.weather = ToyCloud.failing(kind, "list", "ended");
    List<UUID> ids = running(10, "j");
    cloud.jobs.put("j0", "DONE");
    pass(60);
    assertThat(outcome(ids.get(0))).isEqualTo(Outcome.SUCCESS);
    assertThat(engine.trigger(ids.get(1)).observed().problem()).isNull();
  }

  @Test
  void aListReadAlreadyInFlightDoesNotDecideAWaitThatJoinsIt() {
    running(5, "j");
    running("again");
    cloud.jobs.put("again", "THROWS");
    cloud.weather = slow(Duration.ofSeconds(2), call -> call.op().equals("list"));
    pass(11);
    UUID late = running("again");
    pass(30);
    assertThat(history(late))
        .containsExactly("registered Registered by test through testkit", "state RUNNING");
  }

  @Test
  void oneSlowIdentityDelaysNoOther() {
    cloud.weather = slow(Duration.ofSeconds(3), call -> call.who().equals("slow"));
    running(1_000, "x", "who=slow");
    UUID other = running("j");
    cloud.jobs.put("j", "DONE");
    TriggerEvent event = engine.awaitEvent(other);
    assertThat(Duration.between(engine.trigger(other).createdAt(), event.firedAt())).hasSeconds(10);
  }

  @Test
  void followUpReadsKeepToTheIntervalWhenTheSharedPollIsFaster() {
    running(100, "j", "logs=true");
    pass(100);
    assertThat(callsDuring(100, "logs")).isEqualTo(1_000);
    assertThat(cloud.count("list")).isEqualTo(100);
  }

  @Test
  void aBoostThatMakesTheLoopLateRestsAndBringsFewFollowUpReadsForward() {
    running(10, "j", "logs=true");
    cloud.calls.clear();
    Instant end = engine.clock().instant().plusSeconds(1_000);
    while (engine.clock().instant().isBefore(end)) {
      long lists = cloud.count("list");
      pass(1);
      if (cloud.count("list") > lists) {
        engine.loop().spend(Duration.ofSeconds(2)); // Only a boosted round is due within this time.
      }
    }
    assertThat(cloud.count("logs")).isBetween(990L, 1_150L);
  }

  @Test
  void triggersThatNeedTheSameFollowUpReadShareIt() {
    running("j", "logs=true");
    UUID second = running("j", "logs=true");
    assertThat(callsDuring(100, "logs")).isEqualTo(10);
    cloud.logs.put("j", "hello");
    assertThat(engine.awaitEvent(second).message()).isEqualTo("hello");
  }
}
