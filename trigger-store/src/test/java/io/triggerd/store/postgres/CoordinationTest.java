package io.triggerd.store.postgres;

import static io.triggerd.store.Heard.eventually;
import static io.triggerd.store.Samples.KEY;
import static io.triggerd.store.Samples.QUEUE;
import static io.triggerd.store.Samples.TEAM;
import static io.triggerd.store.Samples.cancel;
import static io.triggerd.store.Samples.commit;
import static io.triggerd.store.Samples.fire;
import static io.triggerd.store.Samples.register;
import static io.triggerd.store.Samples.trigger;
import static io.triggerd.store.postgres.TestPostgres.BRISK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triggerd.runtime.cluster.Timing;
import io.triggerd.runtime.store.SecretKey;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoreException;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.store.Heard;
import io.triggerd.store.admin.KeyRotation;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

/** What the stores of several nodes do among themselves. */
class CoordinationTest {
  private static final Timing IMPATIENT =
      new Timing(
          BRISK.beat(),
          BRISK.expiry(),
          Duration.ZERO,
          Duration.ZERO,
          Duration.ofMillis(150),
          BRISK.reconcile());

  private final String url = TestPostgres.emptyStore();
  private final List<Store> stores = new ArrayList<>();

  @AfterEach
  void close() {
    stores.forEach(Store::close);
  }

  @Test
  void aNewNodeTakesItsShareAndOneThatLeavesHandsItsOwnBack() {
    Heard first = Heard.alone(open(url, BRISK));
    PostgresStore newcomer = open(url, BRISK);
    Heard second = join(newcomer);

    assertThat(first.shards).hasSize(128).doesNotContainAnyElementsOf(second.shards);
    assertThat(List.of(first.shares.nodes(), second.shares.nodes())).containsOnly(2);

    newcomer.membership().leave();
    eventually(() -> first.shards.size() == Store.SHARDS && second.shards.isEmpty());
    assertThat(first.shares.nodes()).isEqualTo(1);
  }

  @Test
  void anEpochThatWasLostStaysRefusedEvenWhenTheShardComesBack() {
    PostgresStore store = open(url, BRISK);
    Heard node = Heard.alone(store);
    StoredTrigger trigger = trigger().build();
    commit(store, register(trigger));
    long oldEpoch = store.unfired(0, null, 1).get(0).epoch();

    node.responsive = false;
    PostgresStore peer = open(url, BRISK);
    Heard successor = Heard.join(peer);
    eventually(() -> TestPostgres.expireSilentNodes() && successor.shards.size() == Store.SHARDS);
    assertThat(commit(store, fire(trigger, oldEpoch))).isFalse();

    eventually(node.shards::isEmpty);
    peer.close();
    node.responsive = true;
    eventually(() -> node.shards.size() == Store.SHARDS);
    assertThat(commit(store, fire(trigger, oldEpoch))).isFalse();
    assertThat(commit(store, fire(trigger, store.unfired(0, null, 1).get(0).epoch()))).isTrue();
  }

  @Test
  void aNodeThatHasJustReachedTheDatabaseEvictsNobody() {
    TestPostgres.sql("INSERT INTO nodes VALUES ('slow', false, now() - interval '1 minute')");
    Timing patient =
        new Timing(
            BRISK.beat(),
            BRISK.expiry(),
            Duration.ZERO,
            Duration.ofHours(1),
            BRISK.stuck(),
            BRISK.reconcile());

    assertThat(join(open(url, patient)).shares.nodes()).isEqualTo(2);
  }

  @Test
  void theShardsOwnerHearsOfAPeersRegistrationsAndCancelsAndThePeerOfItsEvents() {
    PostgresStore ownerStore = open(url, BRISK);
    Heard owner = Heard.alone(ownerStore);
    PostgresStore peerStore = open(url, BRISK);
    Heard peer = join(peerStore);
    eventually(() -> owner.missed.get() > 0 && peer.missed.get() > 0);
    int shard = owner.shards.iterator().next();
    List<StoredTrigger> triggers =
        Stream.generate(() -> trigger().shard(shard).build()).limit(400).toList();

    commit(peerStore, register(triggers));
    eventually(() -> owner.assigned.size() == 400);
    commit(peerStore, cancel(triggers.get(0), true));
    eventually(() -> owner.assigned.stream().anyMatch(each -> each.trigger().cancel() != null));
    long epoch = owner.assigned.iterator().next().epoch();
    ownerStore.commit(triggers.stream().map(trigger -> fire(trigger, epoch)).toList());
    eventually(() -> peer.fired.size() == 400);

    assertThat(peer.assigned).isEmpty();
    assertThat(peer.fired).extracting(Store.Fired::queue).containsOnly(QUEUE);
  }

  @Test
  void aNodeCatchesUpAfterACommitThatMayHaveGoneThrough() {
    PostgresStore store = open(url, BRISK);
    Heard node = Heard.alone(store);
    eventually(() -> node.missed.get() == 1);
    TestPostgres.sql("ALTER TABLE usage RENAME TO elsewhere");
    assertThatThrownBy(() -> commit(store, register(trigger().build())))
        .isInstanceOf(StoreException.class);
    TestPostgres.sql("ALTER TABLE elsewhere RENAME TO usage");

    commit(store, new Write.Barrier());

    assertThat(node.missed).hasValue(2);
  }

  @Test
  void aNodeThatIsPausedWhileItHoldsTheWriteLockIsCutOffAndCommitsNothing() {
    PostgresStore paused = open(url, BRISK);
    PostgresStore impatient = open(url, IMPATIENT);
    StoredTrigger trigger = trigger().build();

    assertThatThrownBy(
            () ->
                paused
                    .database()
                    .write(
                        session -> {
                          session.update("INSERT INTO tokens VALUES ('late', '', '')");
                          return commit(impatient, register(trigger));
                        }))
        .isInstanceOf(StoreException.class);

    assertThat(paused.find(TEAM, trigger.id())).isPresent();
    List<Boolean> tokens =
        paused.database().read(session -> session.query("SELECT 1 FROM tokens", row -> true));
    assertThat(tokens).isEmpty();
  }

  @Test
  void aNodeThatIsPausedInTheMiddleOfAStatementIsCutOffToo() {
    PostgresStore paused = open(url, BRISK);
    PostgresStore impatient = open(url, IMPATIENT);

    // The server counts a session that waits for COPY's data as active, like one in a batch.
    assertThatThrownBy(
            () ->
                paused
                    .database()
                    .write(
                        session -> {
                          session
                              .connection()
                              .unwrap(PGConnection.class)
                              .getCopyAPI()
                              .copyIn("COPY tokens FROM STDIN");
                          assertThat(commit(impatient, new Write.Barrier())).isTrue();
                          throw new SQLException("Woke up");
                        }))
        .hasMessageContaining("Woke up");
  }

  @Test
  void aKeyIsNotRotatedUnderARunningNode() {
    Heard.alone(open(url, BRISK));

    assertThatThrownBy(() -> KeyRotation.run(open(url, BRISK), KEY, SecretKey.generate()))
        .hasMessageContaining("in use by 1 node");
  }

  @Test
  void aNodeThatStillHasTheOldKeyCanNeitherWriteNorJoin() {
    PostgresStore late = open(url, BRISK);
    SecretKey next = SecretKey.generate();
    KeyRotation.run(open(url, BRISK), KEY, next);

    assertThatThrownBy(() -> commit(late, register(trigger().build())))
        .hasMessageContaining(next.fingerprint());
    Heard node = Heard.join(late);
    eventually(() -> late.outage().isPresent());
    assertThat(late.outage().orElseThrow()).contains(next.fingerprint());
    assertThat(node.shards).isEmpty();
  }

  @Test
  void aNodeGetsTheQuotaThatItsPeerDoesNotNeedAndGivesItBack() {
    Heard busy = Heard.alone(open(url, BRISK));
    Heard other = join(open(url, BRISK));

    busy.demand = Map.of("reads täglich", 1.0);
    eventually(() -> busy.shares.of("reads täglich") > 0.95);
    assertThat(other.shares.of("reads täglich")).isLessThan(0.05);
    assertThat(other.shares.of("another bucket")).isEqualTo(0.5);

    busy.demand = Map.of();
    eventually(() -> busy.shares.byBucket().isEmpty() && other.shares.byBucket().isEmpty());
  }

  @Test
  void aPeerThatPublishesNoClaimsKeepsItsEqualShare() {
    TestPostgres.sql("INSERT INTO nodes VALUES ('old', false, now() + interval '1 hour')");
    Heard busy = join(open(url, BRISK));

    busy.demand = Map.of("reads", 1.0);
    eventually(() -> busy.shares.byBucket().containsKey("reads"));
    // A later round, in which the first claim has been published.
    busy.demand = Map.of("reads", 1.0, "launches", 1.0);
    eventually(() -> busy.shares.byBucket().containsKey("launches"));

    assertThat(busy.shares.of("reads")).isEqualTo(0.5);
  }

  @Test
  void aStoreWithoutTheClusterTablesGainsThemAndKeepsItsFormat() {
    TestPostgres.sql(
        "DROP TABLE notices, quota_claims; DELETE FROM flyway_schema_history WHERE script LIKE 'R%'");

    PostgresStore store = open(url, BRISK);

    assertThat(commit(store, register(trigger().build()))).hasSize(1);
    Optional<String> format =
        store
            .database()
            .read(
                session ->
                    session.first(
                        "SELECT max(version) FROM flyway_schema_history", row -> row.getString(1)));
    assertThat(format).contains("2");
  }

  @Test
  void theLogKeepsTheNewestNoticesWithoutGaps() {
    PostgresStore store = open(url, BRISK);
    TestPostgres.sql("INSERT INTO notices SELECT generate_series(1, 10000), '{}'");

    commit(store, register(trigger().shard(1).build(), trigger().shard(2).build()));

    List<String> kept =
        store
            .database()
            .read(
                session ->
                    session.query(
                        "SELECT concat_ws(' ', min(seq), max(seq), count(*)) FROM notices",
                        row -> row.getString(1)));
    assertThat(kept).containsExactly("3 10002 10000");
  }

  @Test
  void aNoticeWithoutANumberAsTheFirstReleaseSendsItIsHeard() {
    Heard node = Heard.alone(open(url, BRISK));
    eventually(() -> node.missed.get() > 0);
    UUID id = UUID.randomUUID();

    TestPostgres.sql(
        "NOTIFY triggerd_news, '{\"from\":\"old\",\"shard\":null,\"queue\":null,\"ids\":[\""
            + id
            + "\"]}'");

    eventually(() -> node.fired.contains(new Store.Fired(id, null)));
  }

  private PostgresStore open(String at, Timing timing) {
    PostgresStore store = PostgresStore.open(at, KEY, timing);
    stores.add(store);
    return store;
  }

  /** Starts the second node of two. */
  private static Heard join(PostgresStore store) {
    Heard heard = Heard.join(store);
    eventually(() -> heard.shards.size() == 128);
    return heard;
  }
}
