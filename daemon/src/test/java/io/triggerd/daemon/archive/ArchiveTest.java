package io.triggerd.daemon.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.triggerd.api.CloudException;
import io.triggerd.daemon.FakePlugin;
import io.triggerd.runtime.cluster.Membership.Member;
import io.triggerd.runtime.store.PageSize;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.store.sql.SqlStore;
import io.triggerd.testkit.TestEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The archive on a real engine and store, under a stepped clock. */
class ArchiveTest {
  private static final Duration RETENTION = Duration.ofHours(2);
  private static final Duration UNTIL_A_PASS = RETENTION.plusHours(1);
  private static final String TEAM = "default";

  private final FakePlugin fake = new FakePlugin();
  private final MemoryBucket bucket = new MemoryBucket();
  private final MeterRegistry meters = new SimpleMeterRegistry();
  private SqlStore store;
  private final TestEngine engine =
      TestEngine.builder()
          .plugin(fake)
          .startingAt(Instant.parse("2027-01-01T23:00:00Z"))
          .store(real -> store = (SqlStore) real)
          .start();
  private List<Member> members = List.of(new Member("b", true, false, Store.SHARDS));
  private final Archive archive =
      new Archive(
          new Destination("gs://lake/old", bucket, "old/"),
          store,
          () -> members,
          RETENTION,
          engine.clock(),
          meters);

  @AfterEach
  void stop() throws InterruptedException {
    archive.close();
    engine.close();
  }

  @Test
  void aLineIsWhatTheApiShowedWithItsHistory() throws IOException {
    ObjectNode args = Json.object().put("job", "done");
    args.putObject("options").put("password", "hunter2").put("note", "two\nlines é");
    UUID id = engine.register(TriggerSpec.of("fake.job", args).withQueue(null));
    engine.awaitEvent(id);
    ObjectNode shown = (ObjectNode) Json.parseInput("", Json.bytes(engine.trigger(id)));
    List<HistoryEntry> history = engine.history(id);

    runAfter(UNTIL_A_PASS);

    shown.put("archived_at", engine.clock().instant().toString());
    assertThat(bucket.files.keySet())
        .singleElement()
        .asString()
        .startsWith("old/namespace=default/dt=2027-01-01/" + id + "_" + id)
        .endsWith(".jsonl.gz");
    JsonNode line = shown.deepCopy().set("history", Json.parseInput("", Json.bytes(history)));
    assertThat(bucket.lines()).containsExactly(line).asString().doesNotContain("hunter2");
    assertThat(find(id)).contains(new ArchivedTrigger(shown, history));
    assertThat(archive.find("another", id, 0).join()).isEmpty();
    assertThat(store.find(TEAM, id)).isEmpty();
    assertThat(meters.counter("triggerd.archive.triggers").count()).isEqualTo(1);
  }

  @Test
  void theManualsTablesReadFieldsThatALineHas() throws IOException {
    end(1);
    runAfter(UNTIL_A_PASS);

    List<String> columns =
        Pattern.compile("(?m)^  `(\\w+)` ")
            .matcher(Files.readString(Path.of("../docs/archive.md")))
            .results()
            .map(column -> column.group(1))
            .toList();
    assertThat(columns).hasSizeGreaterThan(10);
    assertThat(bucket.lines().get(0).fieldNames()).toIterable().containsAll(columns);
  }

  @Test
  void dueTriggersGatherForAnHourAndUnacknowledgedOnesStay() throws IOException {
    UUID unacknowledged = engine.register(job("done"));
    UUID first = end(1).get(0);
    engine.advance(Duration.ofMinutes(30));
    UUID second = end(1).get(0);
    engine.advance(Duration.ofMinutes(40));
    end(1);

    runAfter(UNTIL_A_PASS.minusMinutes(71));
    assertThat(bucket.files).isEmpty();
    runAfter(Duration.ofMinutes(1));

    assertThat(bucket.files).hasSize(1);
    assertThat(archivedIds()).containsExactly(first, second);
    assertThat(store.find(TEAM, unacknowledged)).isPresent();
  }

  @Test
  void aSearchReadsOneFileOfAPassFromTheDayOfRegistration() throws IOException {
    List<UUID> ids = end(Batch.MAX_TRIGGERS + 1);
    engine.advance(Duration.ofMinutes(61));
    UUID nextDay = end(1).get(0);
    runAfter(UNTIL_A_PASS);
    bucket.files.put("old/namespace=default/dt=2027-01-01/README.txt", new byte[1]);

    for (UUID id : List.of(ids.get(0), ids.get(500), ids.get(Batch.MAX_TRIGGERS), nextDay)) {
      bucket.downloads = 0;
      assertThat(find(id).orElseThrow().trigger().get("id").asText()).isEqualTo(id.toString());
      assertThat(bucket.downloads).isEqualTo(1);
    }
    assertThat(bucket.files).hasSize(4);
  }

  @Test
  void largeTriggersMakeMoreFilesAndNotLargerOnes() {
    byte[] noise = new byte[300_000];
    new Random(1).nextBytes(noise);
    JsonNode context = Json.tree(Base64.getEncoder().encodeToString(noise));
    engine.registerAll(Collections.nCopies(3, job("done").withQueue(null).withContext(context)));
    engine.advance(Duration.ofSeconds(1));

    runAfter(UNTIL_A_PASS);

    assertThat(bucket.files).hasSize(2);
  }

  @Test
  void aHistoryOfSeveralPagesIsKeptWholeAndReadInPages() {
    UUID id = engine.register(job("long").withQueue(null));
    StoredTrigger stored = store.find(TEAM, id).orElseThrow();
    Instant now = engine.clock().instant();
    String message = "x".repeat((int) (PageSize.MOST_BYTES / 5));
    List<HistoryEntry> entries =
        LongStream.range(100, 104)
            .mapToObj(seq -> new HistoryEntry(seq, now, HistoryEntry.Kind.LOG, message))
            .toList();
    long epoch = store.unfired(stored.shard(), null, 1).get(0).epoch();
    store.commit(
        List.of(
            new Write.Advance(
                id, stored.shard(), epoch, false, null, stored.progress(), entries, null)));
    fake.end("long");
    engine.awaitEvent(id);

    runAfter(UNTIL_A_PASS);

    assertThat(find(id).orElseThrow().history())
        .map(HistoryEntry::seq)
        .startsWith(1L)
        .endsWith(102L);
    assertThat(archive.find(TEAM, id, 102).join().orElseThrow().history())
        .map(HistoryEntry::kind)
        .containsExactly(HistoryEntry.Kind.LOG, HistoryEntry.Kind.FIRED);
  }

  @Test
  void nothingIsPrunedWhileTheArchiveFails() throws IOException {
    UUID id = end(1).get(0);
    bucket.beforePut = ArchiveTest::deny;

    runAfter(UNTIL_A_PASS);
    Instant since = engine.clock().instant();
    runAfter(Duration.ofMinutes(1));

    assertThat(store.find(TEAM, id)).isPresent();
    assertThat(meters.get("triggerd.archive.failing").gauge().value()).isEqualTo(1);
    assertThat(archive.status(true).problem())
        .extracting("kind", "message", "fix", "since")
        .containsExactly("denied", "No access to lake", "Ask", since);
    assertThat(archive.status(false).toString()).contains("denied").doesNotContain("lake", "Ask");

    bucket.beforePut = () -> {};
    runAfter(Duration.ofMinutes(1));
    assertThat(archivedIds()).containsExactly(id);
    assertThat(archive.status(true).problem()).isNull();
  }

  @Test
  void aBucketThatCannotBeReachedIsShownBeforeAnythingIsDue() {
    bucket.beforeAnyCall = ArchiveTest::deny;
    archive.runOnce();
    assertThat(archive.status(true).problem().kind()).isEqualTo("denied");
  }

  @Test
  void aCrashBetweenWritingAndPruningWritesNothingTwice() throws IOException {
    UUID slow = engine.register(job("slow").withQueue(null));
    List<UUID> quick = end(3);
    engine.advance(Duration.ofMinutes(70));
    fake.end("slow");
    engine.awaitEvent(slow);
    bucket.afterPut = ArchiveTest::deny;
    runAfter(UNTIL_A_PASS.minusMinutes(70));
    assertThat(archivedIds()).isEqualTo(quick);
    assertThat(store.find(TEAM, quick.get(0))).isPresent();

    // By now one more is due, so the same file would not be written again.
    bucket.afterPut = () -> {};
    runAfter(Duration.ofMinutes(30));

    assertThat(archivedIds())
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(quick.stream(), Stream.of(slow)).toList());
    assertThat(store.census(TEAM).fired()).isEmpty();
  }

  @Test
  void aDamagedFileIsNamedAndNothingIsPrunedOnItsWord() {
    UUID id = end(1).get(0);
    bucket.afterPut = ArchiveTest::deny;
    runAfter(UNTIL_A_PASS);
    bucket.afterPut = () -> {};
    bucket.files.replaceAll((name, content) -> Arrays.copyOf(content, content.length - 4));

    archive.runOnce();

    assertThat(store.find(TEAM, id)).isPresent();
    assertThat(archive.status(true).problem().message()).contains(id + "_" + id, "is damaged");
    assertThatThrownBy(() -> find(id)).hasMessageContaining("is damaged");
  }

  @Test
  void onlyTheFirstNodeWritesAndTheOthersSeeWhenItDoesNot() throws IOException {
    UUID id = end(1).get(0);
    Member self = members.get(0);
    members = List.of(self, new Member("a", false, false, 0));

    runAfter(UNTIL_A_PASS);
    assertThat(archive.status(true).problem()).isNull();
    runAfter(Duration.ofMinutes(11));
    assertThat(archive.status(true).problem().kind()).isEqualTo("overdue");
    assertThat(bucket.files).isEmpty();

    members = List.of(self);
    archive.runOnce();
    assertThat(archivedIds()).containsExactly(id);
    assertThat(archive.status(true).problem()).isNull();
  }

  private static void deny() {
    throw new CloudException(CloudException.Kind.DENIED, "No access to lake").withFix("Ask");
  }

  private static TriggerSpec job(String name) {
    return TriggerSpec.of("fake.job", Json.object().put("job", name));
  }

  /** Triggers that end at once, and have no queue to wait in. */
  private List<UUID> end(int count) {
    List<UUID> ids = engine.registerAll(Collections.nCopies(count, job("done").withQueue(null)));
    engine.awaitEvent(ids.get(count - 1));
    return ids;
  }

  private void runAfter(Duration time) {
    engine.advance(time);
    archive.runOnce();
  }

  private Optional<ArchivedTrigger> find(UUID id) {
    return archive.find(TEAM, id, 0).join();
  }

  private List<UUID> archivedIds() throws IOException {
    return bucket.lines().stream().map(line -> UUID.fromString(line.get("id").asText())).toList();
  }
}
