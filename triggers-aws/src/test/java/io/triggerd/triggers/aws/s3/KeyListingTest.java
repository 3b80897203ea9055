package io.triggerd.triggers.aws.s3;

import static org.assertj.core.api.Assertions.assertThat;

import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.simulator.Fault;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.s3.S3;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Waits on keys in one folder share a list when that is cheaper, and end as HEADs would have. */
class KeyListingTest extends S3Fixture {
  private static final Simulator SIMULATOR = Simulator.start();
  private static final S3 STORE = SIMULATOR.mount(new S3());

  private record Requests(long heads, long lists) {}

  KeyListingTest() {
    super(SIMULATOR.url());
    SIMULATOR.faults().clear();
    STORE.deleteBucket("lake").addBucket("lake").pageCap(1000);
  }

  @AfterAll
  static void stop() {
    SIMULATOR.close();
  }

  @ParameterizedTest
  @CsvSource({"in/%d, 12, 12, 0", "in/%d, 13, 0, 1", "%d, 13, 0, 1", "in//%d, 13, 13, 0"})
  void aListReplacesHeadsOnceItCostsLess(String form, int waits, int heads, int lists) {
    await(keys(form, waits));
    assertThat(during(1)).isEqualTo(new Requests(heads, lists));
  }

  @Test
  void aKeyIsSeenAtTheNextPollAndConfirmedByOneHead() {
    List<String> keys =
        Stream.concat(Stream.of("in/", "in/0 +%é", "in/Ａ", "in/😀"), keys("in/x%d", 20).stream())
            .toList();
    List<UUID> ids = await(keys);
    keys.subList(0, 4).forEach(key -> STORE.put("lake", key));
    STORE.put("lake", "in/x1.tmp").put("lake", "in/x2/a");

    assertThat(during(1)).isEqualTo(new Requests(4, 1));
    assertThat(ids.stream().filter(id -> outcome(id) == Outcome.SUCCESS))
        .isEqualTo(ids.subList(0, 4));
  }

  @Test
  void aListStartsAtTheFirstWantedKeyOfALargeFolder() {
    keys("in/%04d", 5_000).forEach(key -> STORE.put("lake", key));
    STORE.pageCap(100);
    List<UUID> ids = await(keys("in/%04d.done", 3_015).subList(2_995, 3_015));
    STORE.put("lake", "in/2995.done");

    assertThat(during(1)).isEqualTo(new Requests(1, 1));
    assertThat(outcome(ids.get(0))).isEqualTo(Outcome.SUCCESS);
  }

  @Test
  void keysBeyondTheLastPageAreReadByHeadsAndAListThatDoesNotPayIsRarelyTried() {
    keys("in/%04d", 1_400).forEach(key -> STORE.put("lake", key));
    STORE.pageCap(50);
    List<UUID> ids = await(keys("in/%02d00.done", 14));
    STORE.put("lake", "in/1300.done");

    assertThat(during(1)).isEqualTo(new Requests(13, 1));
    assertThat(outcome(ids.get(13))).isEqualTo(Outcome.SUCCESS);
    assertThat(during(16).lists()).isEqualTo(1);
  }

  @Test
  void aWaitOnSeveralKeysCountsEachHeadThatAListSaves() {
    List<String> keys = keys("in/%d", 20);
    keys.subList(0, 18).forEach(key -> STORE.put("lake", key));
    UUID id = await(List.of(String.join("','", keys))).get(0);
    assertThat(during(2)).isEqualTo(new Requests(0, 2));

    STORE.put("lake", "in/18");
    assertThat(after(10, id)).isEqualTo("ABSENT");
    assertThat(engine.trigger(id).observed().note()).endsWith("/in/19");
    STORE.put("lake", "in/19");
    assertThat(after(10, id)).isEqualTo("SUCCESS");
  }

  @Test
  void aWaitOnKeysInTwoFoldersKeepsToHeads() {
    await(keys("in/%1$d','out/%1$d", 13));
    assertThat(during(1)).isEqualTo(new Requests(13, 0));
  }

  @Test
  void aDeniedListLeavesTheWaitsToHeads() {
    List<UUID> ids = await(keys("in/%d", 13));
    SIMULATOR.faults().inject("s3.ListObjectsV2", Fault.status(403)).always();
    STORE.put("lake", "in/0");

    assertThat(during(2)).isEqualTo(new Requests(25, 1));
    assertThat(outcome(ids.get(0))).isEqualTo(Outcome.SUCCESS);
    assertThat(engine.trigger(ids.get(1)).observed().problem()).isNull();
  }

  @Test
  void aListedKeyThatMayNotBeReadIsNoSuccess() {
    SIMULATOR.faults().inject("s3.HeadObject", Fault.status(403)).always();
    List<UUID> ids = await(keys("in/%d", 14));
    STORE.put("lake", "in/0");

    assertThat(after(30, ids.get(0))).isEqualTo("ABSENT");
    assertThat(engine.trigger(ids.get(0)).observed().problem().fix())
        .isEqualTo("Allow s3:GetObject on the key.");
    assertThat(engine.trigger(ids.get(1)).observed().problem()).isNull();
  }

  @Test
  void aDeletedBucketIsNoticed() {
    List<UUID> ids = await(keys("in/%d", 13), 200);
    STORE.deleteBucket("lake");
    engine.advance(Duration.ofSeconds(610));
    assertThat(ids)
        .allMatch(id -> engine.trigger(id).observed().problem().kind().equals("not_found"));
  }

  @Test
  void waitsInManyFoldersShareOneCheckOfTheirBucket() {
    await(keys("day-%d/_SUCCESS", 10), 310);
    assertThat(during(31)).isEqualTo(new Requests(10, 1));
  }

  private static List<String> keys(String form, int count) {
    return IntStream.range(0, count).mapToObj(form::formatted).toList();
  }

  private List<UUID> await(List<String> keys) {
    return await(keys, 10);
  }

  /** Registers a wait on each, and lets their first reads finish. */
  private List<UUID> await(List<String> keys, int pollSeconds) {
    String args = "{'bucket_name': 'lake', 'bucket_key': ['%s'], 'poke_interval': %d}";
    List<UUID> ids =
        engine.registerAll(
            keys.stream()
                .map(key -> TriggerSpec.of("s3.key", json(args.formatted(key, pollSeconds))))
                .toList());
    engine.advance(Duration.ofSeconds(1));
    return ids;
  }

  /** The requests in so many periods of 10 s. */
  private Requests during(int periods) {
    SIMULATOR.calls().clear();
    engine.advance(Duration.ofSeconds(10L * periods));
    return new Requests(
        SIMULATOR.calls().count("s3.HeadObject"), SIMULATOR.calls().count("s3.ListObjectsV2"));
  }

  private Outcome outcome(UUID id) {
    return engine.event(id).map(TriggerEvent::outcome).orElse(null);
  }
}
