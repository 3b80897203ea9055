package io.triggerd.store;

import static io.triggerd.runtime.store.Write.Admission.Status.CONFLICT;
import static io.triggerd.runtime.store.Write.Admission.Status.CREATED;
import static io.triggerd.runtime.store.Write.Admission.Status.EXISTING;
import static io.triggerd.runtime.store.Write.Admission.Status.NAMESPACE_FULL;
import static io.triggerd.runtime.store.Write.Admission.Status.STORE_FULL;
import static io.triggerd.store.Samples.KEY;
import static io.triggerd.store.Samples.NOW;
import static io.triggerd.store.Samples.QUEUE;
import static io.triggerd.store.Samples.SECRET;
import static io.triggerd.store.Samples.TEAM;
import static io.triggerd.store.Samples.advance;
import static io.triggerd.store.Samples.cancel;
import static io.triggerd.store.Samples.commit;
import static io.triggerd.store.Samples.fire;
import static io.triggerd.store.Samples.register;
import static io.triggerd.store.Samples.trigger;
import static io.triggerd.store.Samples.triggers;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.triggerd.api.Verdict;
import io.triggerd.runtime.store.Filter;
import io.triggerd.runtime.store.Limit;
import io.triggerd.runtime.store.PageSize;
import io.triggerd.runtime.store.Progress;
import io.triggerd.runtime.store.QueueId;
import io.triggerd.runtime.store.SecretKey;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoreException;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.runtime.store.Write.Admission;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerState;
import io.triggerd.store.admin.KeyRotation;
import io.triggerd.store.sql.SqlStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What every store must do. */
public abstract class StoreContract {
  private static final Duration MINUTE = Duration.ofMinutes(1);

  protected SqlStore store;
  private Heard heard;

  /** Opens this test's store, which is empty the first time. */
  protected abstract SqlStore open(SecretKey key);

  /** The epoch of a shard with its first owner. */
  protected abstract long epoch();

  @BeforeEach
  void start() {
    store = open(KEY);
    heard = Heard.alone(store);
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Nested
  class Registering {
    @Test
    void keepsEveryFieldAndAssignsTheTrigger() {
      StoredTrigger trigger = trigger().key("täglich/😀").labels(Map.of("owner", "data")).build();
      StoredTrigger bare = trigger().queue(null).job(null).context(NullNode.instance).build();

      assertThat(statuses(register(trigger, bare))).containsExactly(CREATED, CREATED);

      assertThat(found(trigger)).isEqualTo(trigger);
      assertThat(found(bare)).isEqualTo(bare);
      assertThat(store.find("other", trigger.id())).isEmpty();
      assertThat(heard.assigned)
          .containsExactly(
              new Store.Assignment(trigger, epoch()), new Store.Assignment(bare, epoch()));
    }

    @Test
    void aKeyRepeatsOnlyWithTheSameTypeArgsAndQueue() {
      JsonNode args = Json.object().put("n", 10L);
      StoredTrigger first = trigger().key("k").args(args).build();
      commit(store, register(first));

      List<Admission> admissions =
          commit(
              store,
              lenient(
                  Long.MAX_VALUE,
                  trigger().key("k").args(Json.object().put("n", 10.0)).build(),
                  trigger().key("k").build(),
                  trigger().key("k").args(args).type("other").build(),
                  trigger().key("k").args(args).queue("other").build()));

      assertThat(admissions)
          .extracting(Admission::status)
          .containsExactly(EXISTING, CONFLICT, CONFLICT, CONFLICT);
      assertThat(admissions).extracting(each -> each.trigger().id()).containsOnly(first.id());
      assertThat(statuses(register(trigger().key("k").namespace("other").build())))
          .containsExactly(CREATED);
    }

    @Test
    void aKeyIsTakenOnceWithinOneCommit() {
      store.commit(
          List.of(
              register(trigger().key("k").build(), trigger().key("k").build()),
              register(trigger().key("k").build())));

      assertThat(store.list(TEAM, Filter.newest(10))).hasSize(1);
    }

    @Test
    void oneRefusalKeepsAnAtomicBatchOutAndLeavesItsKeysFree() {
      StoredTrigger taken = trigger().key("taken").build();
      StoredTrigger later = trigger().key("free").type("other").build();

      store.commit(
          List.of(
              register(taken),
              register(trigger().key("free").build(), trigger().key("taken").type("other").build()),
              register(later)));

      assertThat(ids(store.list(TEAM, Filter.newest(10)))).containsExactly(later.id(), taken.id());
      assertThat(heard.assigned).hasSize(2);
    }

    @Test
    void capacityCountsWaitingTriggersAndUnacknowledgedEvents() {
      StoredTrigger queued = trigger().build();
      StoredTrigger unqueued = trigger().queue(null).build();
      assertThat(statuses(lenient(2, queued, unqueued, trigger().build())))
          .containsExactly(CREATED, CREATED, STORE_FULL);

      store.commit(List.of(fire(queued, epoch()), fire(unqueued, epoch())));
      assertThat(statuses(lenient(2, trigger().build(), trigger().build())))
          .containsExactly(CREATED, STORE_FULL);

      acknowledge(1L);
      assertThat(statuses(lenient(2, trigger().build(), trigger().build())))
          .containsExactly(CREATED, STORE_FULL);
    }

    @Test
    void aFullNamespaceStillAnswersItsKeysAndHoldsUpNoOther() {
      commit(store, register(trigger().key("k").build()));
      List<StoredTrigger> more = List.of(trigger().key("k").build(), trigger().build());

      assertThat(statuses(Samples.register(more, false, 10, 1)))
          .containsExactly(EXISTING, NAMESPACE_FULL);
      assertThat(
              statuses(Samples.register(List.of(trigger().namespace("b").build()), false, 10, 1)))
          .containsExactly(CREATED);
    }
  }

  @Nested
  class Running {
    @Test
    void anAdvanceStoresProgressStateJobAndHistory() {
      StoredTrigger trigger = registered(1).get(0);
      Progress progress = advance(trigger, epoch(), 4).progress();

      store.commit(
          List.of(
              advance(trigger, epoch(), 2),
              new Write.Advance(
                  trigger.id(), 0, epoch(), true, "launched", Progress.NONE, List.of(), null),
              advance(trigger, epoch(), 4)));

      assertThat(found(trigger))
          .extracting(StoredTrigger::progress, StoredTrigger::state, StoredTrigger::job)
          .containsExactly(progress, TriggerState.STOPPING, "launched");
      assertThat(store.history(trigger.id(), 0))
          .extracting(HistoryEntry::seq)
          .containsExactly(2L, 4L);
      assertThat(store.history(trigger.id(), 2))
          .containsExactly(new HistoryEntry(4, NOW, HistoryEntry.Kind.STATE, SECRET));
    }

    @Test
    void historyKeepsItsLatestTenThousandEntries() {
      StoredTrigger trigger = registered(1).get(0);

      LongStream.of(2, 3, 10_002).forEach(seq -> commit(store, advance(trigger, epoch(), seq)));

      assertThat(store.history(trigger.id(), 0))
          .extracting(HistoryEntry::seq)
          .containsExactly(3L, 10_002L);
    }

    @Test
    void aTriggerFiresOnceAndTakesNoWriteAfterwards() {
      StoredTrigger trigger = registered(1).get(0);
      Write<?> again = fire(trigger, epoch(), Verdict.failure("late", NullNode.instance));

      assertThat(store.commit(List.of(fire(trigger, epoch()), again, cancel(trigger, true))))
          .containsExactly(true, false, false);
      assertThat(store.commit(List.of(again, advance(trigger, epoch(), 20))))
          .containsExactly(false, false);

      JsonNode secret = TextNode.valueOf(SECRET);
      TriggerEvent event =
          new TriggerEvent(
              1, trigger.id(), null, "toy.job", NOW, secret, Outcome.SUCCESS, SECRET, secret);
      assertThat(events(0, 10)).containsExactly(event);
      assertThat(found(trigger).event()).isEqualTo(event);
      assertThat(heard.fired).contains(new Store.Fired(trigger.id(), QUEUE));
      assertThat(store.unfired(0, null, 10)).isEmpty();
    }

    @Test
    void theFirstCancelStandsAndOnlyItsNamespaceMayAsk() {
      StoredTrigger trigger = registered(1).get(0);
      Write.Cancel first = cancel(trigger, true);
      Write.Cancel stranger =
          new Write.Cancel("other", trigger.id(), cancel(trigger, false).request(), true);

      assertThat(store.commit(List.of(stranger, first, cancel(trigger, false))))
          .containsExactly(false, true, false);

      assertThat(found(trigger).cancel()).isEqualTo(first.request());
      assertThat(found(trigger).state()).isEqualTo(TriggerState.STOPPING);
      assertThat(heard.assigned)
          .last()
          .extracting(each -> each.trigger().cancel())
          .isEqualTo(first.request());
    }

    @Test
    void aLaterCancelAddsOrWithdrawsTheStopAndForceStays() {
      StoredTrigger trigger = registered(1).get(0);
      store.commit(List.of(cancel(trigger, false)));

      assertThat(recancel(trigger, 1, true, false)).isEqualTo(request(1, true, false));
      assertThat(found(trigger).state()).isEqualTo(TriggerState.STOPPING);
      assertThat(recancel(trigger, 2, true, false)).isEqualTo(request(1, true, false));
      assertThat(recancel(trigger, 3, false, false)).isEqualTo(request(3, false, false));
      assertThat(recancel(trigger, 4, false, true)).isEqualTo(request(4, false, true));
      assertThat(recancel(trigger, 5, true, false)).isEqualTo(request(4, false, true));
    }

    private StoredTrigger.Cancel request(int second, boolean stopJob, boolean force) {
      return new StoredTrigger.Cancel(NOW.plusSeconds(second), Samples.ACTOR, stopJob, force);
    }

    /** Returns the request that is then stored, which the engine must have been given too. */
    private StoredTrigger.Cancel recancel(
        StoredTrigger trigger, int second, boolean stopJob, boolean force) {
      StoredTrigger.Cancel request = request(second, stopJob, force);
      store.commit(List.of(new Write.Cancel(trigger.namespace(), trigger.id(), request, true)));
      StoredTrigger.Cancel stored = requireNonNull(found(trigger).cancel());
      assertThat(heard.assigned)
          .last()
          .extracting(each -> each.trigger().cancel())
          .isEqualTo(stored);
      return stored;
    }

    @Test
    void anEndThatOvertakesARequestToStopSaysSo() {
      StoredTrigger trigger = registered(1).get(0);
      store.commit(List.of(cancel(trigger, true)));

      store.commit(List.of(fire(trigger, epoch())));

      assertThat(events(0, 10).get(0).message()).startsWith(SECRET).contains("not stopped");
    }

    @Test
    void aCommitThatIsSentAgainChangesNothing() {
      StoredTrigger keyed = trigger().key("k").labels(Map.of("a", "b")).build();
      StoredTrigger plain = trigger().build();
      Write.Register both = register(keyed, plain);
      List<Write<?>> writes =
          List.of(both, advance(keyed, epoch(), 2), fire(plain, epoch()), cancel(keyed, false));
      store.commit(writes);
      List<StoredTrigger> before = List.of(found(keyed), found(plain));

      store.commit(writes);

      assertThat(List.of(found(keyed), found(plain))).isEqualTo(before);
      assertThat(statuses(both)).containsExactly(CREATED, CREATED);
      assertThat(events(0, 10)).hasSize(1);
      assertThat(store.history(keyed.id(), 0)).hasSize(1);
      assertThat(heard.assigned).extracting(each -> each.trigger().id()).containsOnly(keyed.id());
      assertThat(statuses(lenient(3, trigger().build(), trigger().build())))
          .containsExactly(CREATED, STORE_FULL);
    }

    @Test
    void aCommitThatFailsPartWayLeavesNothing() {
      StoredTrigger trigger = trigger().build();
      Write.Advance broken =
          new Write.Advance(
              trigger.id(),
              0,
              epoch(),
              false,
              null,
              Progress.NONE,
              List.of(new HistoryEntry(2, null, HistoryEntry.Kind.LOG, "no time")),
              null);

      assertThatThrownBy(() -> store.commit(List.of(register(trigger), broken)))
          .isInstanceOf(StoreException.class);

      assertThat(store.find(TEAM, trigger.id())).isEmpty();
      assertThat(heard.assigned).isEmpty();
      assertThat(statuses(lenient(1, trigger))).containsExactly(CREATED);
    }

    @Test
    void aShardLoadsInPagesThatIncludeADamagedRow() {
      List<UUID> ids = ids(registered(5));
      commit(store, register(trigger().shard(1).build()));
      update("UPDATE triggers SET spec = ? WHERE id = ?", new byte[40], ids.get(1));

      assertThat(store.unfired(0, null, 3))
          .extracting(each -> each.trigger().id(), each -> each.trigger().damage())
          .containsExactly(
              tuple(ids.get(0), null),
              tuple(ids.get(1), "args cannot be decrypted"),
              tuple(ids.get(2), null));
      assertThat(store.unfired(0, ids.get(3), 3))
          .extracting(each -> each.trigger().id())
          .containsExactly(ids.get(4));
    }
  }

  private void update(String sql, Object... values) {
    store.database().write(session -> session.update(sql, values));
  }

  /** In each statement, a first of two parameters takes bytes that no key sealed. */
  @Nested
  class OneDamagedRow {
    private void damage(String sql, UUID id) {
      update(
          sql,
          sql.indexOf('?') == sql.lastIndexOf('?')
              ? new Object[] {id}
              : new Object[] {new byte[40], id});
    }

    @ParameterizedTest
    @CsvSource(
        delimiter = '|',
        quoteCharacter = '"',
        textBlock =
            """
            UPDATE events SET payload = ? WHERE trigger_id = ?       | payload cannot be decrypted
            UPDATE events SET message = ? WHERE trigger_id = ?       | message cannot be decrypted
            UPDATE events SET outcome = 'odd' WHERE trigger_id = ?   | outcome not valid
            UPDATE triggers SET context = ? WHERE id = ?             | context cannot be decrypted
            DELETE FROM triggers WHERE id = ?                        | context missing
            """)
    void anEventIsDeliveredAsAnErrorAmongTheOthers(String sql, String cause) {
      damage(sql, fired(3).get(1).id());

      List<TriggerEvent> read = events(0, 10);

      assertThat(read)
          .extracting(TriggerEvent::outcome)
          .containsExactly(Outcome.SUCCESS, Outcome.ERROR, Outcome.SUCCESS);
      assertThat(read.get(1).message()).contains("damaged", cause);
      assertThat(read.get(1).payload()).isEqualTo(NullNode.instance);
      assertThat(commit(store, new Write.Lease(QUEUE, 10, NOW, NOW.plus(MINUTE))).events())
          .isEqualTo(read);
      assertThat(store.list(TEAM, Filter.newest(10))).hasSize(3);
      acknowledge(1L, 2L, 3L);
      assertThat(commit(store, new Write.Prune(NOW.plus(MINUTE), 10))).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(
        delimiter = '|',
        quoteCharacter = '"',
        textBlock =
            """
            UPDATE triggers SET spec = ? WHERE id = ?        | args cannot be decrypted
            UPDATE triggers SET summary = '{' WHERE id = ?   | summary not valid
            UPDATE triggers SET summary = '{}' WHERE id = ?  | summary not valid
            UPDATE states SET progress = ? WHERE id = ?      | progress cannot be decrypted
            UPDATE states SET cancel = 'odd' WHERE id = ?    | cancel not valid
            UPDATE states SET status = 'odd' WHERE id = ?    | status not valid
            """)
    void aTriggerNamesItsDamageAndFailsNoCommit(String sql, String cause) {
      StoredTrigger damaged = trigger().key("k").build();
      StoredTrigger sound = trigger().build();
      commit(store, register(damaged));
      damage(sql, damaged.id());

      assertThat(found(damaged).damage()).isEqualTo(cause);
      assertThat(store.unfired(0, null, 10).get(0).trigger().damage()).isEqualTo(cause);
      assertThat(store.list(TEAM, Filter.newest(10))).hasSize(cause.startsWith("status") ? 0 : 1);
      assertThat(statuses(register(trigger().key("k").build()))).containsExactly(EXISTING);
      assertThat(store.commit(List.of(register(sound), cancel(damaged, false))).get(1))
          .isEqualTo(true);
      assertThat(store.commit(List.of(fire(damaged, epoch()), fire(sound, epoch()))))
          .containsExactly(true, true);
      assertThat(events(0, 10)).hasSize(2);
    }

    @Test
    void aTriggerWhoseOtherRowsAreMissingIsStillFound() {
      StoredTrigger ended = fired(1).get(0);
      StoredTrigger waiting = registered(1).get(0);
      damage("DELETE FROM events WHERE trigger_id = ?", ended.id());
      damage("DELETE FROM triggers WHERE id = ?", waiting.id());

      assertThat(found(ended).event().outcome()).isEqualTo(Outcome.ERROR);
      assertThat(store.unfired(0, null, 10).get(0).trigger().damage()).contains("args missing");
    }

    @Test
    void aHistoryEntrySaysSo() {
      StoredTrigger trigger = fired(1).get(0);
      damage("UPDATE history SET message = ? WHERE trigger_id = ?", trigger.id());

      assertThat(store.history(trigger.id(), 0).get(0).message()).contains("damaged");
    }

    @Test
    void aBrokenConstraintIsBlamedOnTheData() {
      fired(1);
      StoredTrigger next = registered(1).get(0);
      update("UPDATE store SET last_seq = 0");

      assertThatThrownBy(() -> commit(store, fire(next, epoch())))
          .isInstanceOfSatisfying(
              StoreException.class, e -> assertThat(e.isCausedByData()).isTrue());
    }
  }

  @Nested
  class Bytes {
    /** Short as text, and just over half a page once parsed. */
    private final JsonNode large =
        Json.tree(Collections.nCopies((int) (PageSize.MOST_BYTES / 190), Map.of()));

    @Test
    void aNamespacesQueuesPastAThousandAreAddedUp() {
      List<StoredTrigger> all =
          IntStream.range(0, 1_003).mapToObj(n -> trigger().queue("q" + n).build()).toList();
      commit(store, register(all));
      store.commit(all.stream().map(each -> fire(each, epoch())).toList());

      assertThat(store.backlogs())
          .hasSize(1_001)
          .contains(new Store.Backlog(new QueueId(TEAM, "(others)"), 3, NOW));
    }

    @Test
    void aPageEndsWhenItsParsedValuesFillIt() {
      List<StoredTrigger> all =
          Stream.generate(() -> trigger().args(large).context(large).build()).limit(3).toList();
      commit(store, register(all));

      assertThat(store.unfired(0, null, 10))
          .extracting(each -> each.trigger().spec())
          .containsExactly(all.get(0).spec(), all.get(1).spec());
      store.commit(all.stream().map(each -> cancel(each, false)).toList());
      assertThat(heard.assigned.stream().filter(each -> each.trigger().cancel() != null))
          .extracting(each -> each.trigger().spec() != null)
          .containsExactly(true, true, false);
      store.commit(all.stream().map(each -> fire(each, epoch())).toList());
      assertThat(seqs(events(0, 10))).containsExactly(1L, 2L);
      assertThat(seqs(events(2, 10))).containsExactly(3L);
    }

    @Test
    void memoryIsHeldUntilTheEndAndStorageUntilThePrune() {
      StoredTrigger trigger = registered(1).get(0);
      Limit memory = new Limit(Limit.Resource.MEMORY, Samples.MEMORY, Long.MAX_VALUE, false);
      Limit storage = new Limit(Limit.Resource.STORAGE, 1_500, Long.MAX_VALUE, false);
      assertThat(List.of(hasRoom(memory), hasRoom(storage))).containsExactly(false, false);

      commit(store, fire(trigger, epoch()));
      acknowledge(1L);
      assertThat(List.of(hasRoom(memory), hasRoom(storage))).containsExactly(true, false);

      commit(store, new Write.Prune(NOW.plus(MINUTE), 10));
      assertThat(hasRoom(storage)).isTrue();
    }

    @Test
    void whatComesAndGoesLeavesTheCountersAsTheyWere() {
      registered(1);
      List<Long> before = counters();

      fired(3);
      acknowledge(1L, 2L, 3L);
      commit(store, new Write.Prune(NOW.plus(MINUTE), 10));

      assertThat(counters()).hasSize(2).isEqualTo(before);
    }

    @Test
    void bytesThatAnOlderNodeDidNotGiveBackAreClearedOnceTheNamespaceIsEmpty() {
      update(
          "INSERT INTO counts VALUES ('bytes', 'team', 'memory', 5), ('bytes', 'team', 'storage', 5)");

      commit(store, new Write.Prune(NOW, 10));

      assertThat(counters()).isEmpty();
    }

    private List<Long> counters() {
      return store
          .database()
          .read(
              session ->
                  session.query(
                      "SELECT total FROM counts WHERE kind = 'bytes' ORDER BY name",
                      row -> row.getLong(1)));
    }

    /** The second trigger's key conflicts with the first's, so neither is stored. */
    private boolean hasRoom(Limit limit) {
      List<StoredTrigger> both =
          List.of(trigger().key("k").build(), trigger().key("k").type("other").build());
      return statuses(new Write.Register(both, true, List.of(limit), (asked, stored) -> true))
              .get(0)
          == CREATED;
    }
  }

  @Nested
  class Queueing {
    @Test
    void anEventStaysUntilItsOwnQueueAcknowledgesIt() {
      fired(3);
      StoredTrigger elsewhere = trigger().queue("other").build();
      store.commit(List.of(register(elsewhere), fire(elsewhere, epoch())));

      assertThat(
              commit(
                  store, new Write.Acknowledge(new QueueId("b", QUEUE.name()), List.of(1L), NOW)))
          .isZero();
      assertThat(acknowledge(2L, 2L, 4L, 99L)).isEqualTo(1);
      assertThat(acknowledge(2L)).isZero();

      assertThat(seqs(events(0, 10))).containsExactly(1L, 3L);
      assertThat(seqs(events(1, 10))).containsExactly(3L);
      assertThat(seqs(events(0, 1))).containsExactly(1L);
      assertThat(store.backlogs())
          .containsExactly(
              new Store.Backlog(QUEUE, 2, NOW),
              new Store.Backlog(new QueueId(TEAM, "other"), 1, NOW));
    }

    @Test
    void thousandsOfEventsComeInOrder() {
      fired(1_300);

      List<Long> seqs = seqs(events(0, 10_000));

      assertThat(seqs).isEqualTo(LongStream.rangeClosed(1, 1_300).boxed().toList());
      assertThat(acknowledge(seqs.toArray(Long[]::new))).isEqualTo(1_300);
      assertThat(store.backlogs()).isEmpty();
    }

    @Test
    void aPageStopsAtSixteenMebibytes() {
      fired(5);
      store.database().write(session -> session.update("UPDATE events SET size = ?", 6 << 20));

      assertThat(events(0, 10)).hasSize(3);
    }

    @Test
    void aLeaseHidesEventsUntilItEndsOrTheyAreAcknowledged() {
      fired(3);
      Instant end = NOW.plus(MINUTE);

      List<Object> pages =
          store.commit(
              List.of(
                  new Write.Lease(QUEUE, 2, NOW, end),
                  new Write.Lease(QUEUE, 2, NOW, end.plus(MINUTE))));
      acknowledge(1L);

      assertThat(pages)
          .extracting(page -> seqs(((Store.Page) page).events()))
          .containsExactly(List.of(1L, 2L), List.of(3L));
      assertThat(store.events(QUEUE, 0, 10, end.minusMillis(1)))
          .isEqualTo(new Store.Page(List.of(), end));
      assertThat(seqs(commit(store, new Write.Lease(QUEUE, 10, end, end.plus(MINUTE))).events()))
          .containsExactly(2L);
    }

    @Test
    void postponingMovesALeasesEndButOnlyInItsOwnQueue() {
      fired(3);
      Instant end = NOW.plus(MINUTE);
      commit(store, new Write.Lease(QUEUE, 3, NOW, end));

      commit(store, new Write.Postpone(QUEUE, Map.of(1L, end.plus(MINUTE), 2L, NOW)));
      commit(store, new Write.Postpone(new QueueId("b", QUEUE.name()), Map.of(3L, NOW)));

      assertThat(seqs(store.events(QUEUE, 0, 10, NOW).events())).containsExactly(2L);
      assertThat(seqs(store.events(QUEUE, 0, 10, end).events())).containsExactly(2L, 3L);
    }

    @Test
    void aStoreWithAnArchiveIsNotPrunedByAge() {
      StoredTrigger unqueued = trigger().queue(null).build();
      store.commit(List.of(register(unqueued), fire(unqueued, epoch())));

      store.setArchiveUrl("gs://lake");
      assertThat(store.archiveUrl()).contains("gs://lake");
      assertThat(commit(store, new Write.Prune(NOW.plus(MINUTE), 10))).isZero();

      store.setArchiveUrl(null);
      assertThat(commit(store, new Write.Prune(NOW.plus(MINUTE), 10))).isEqualTo(1);
    }

    @Test
    void onlyAcknowledgedTriggersArePrunedAndTheirSeqsNeverReturn() {
      StoredTrigger waiting = trigger().build();
      StoredTrigger unread = trigger().build();
      StoredTrigger read = trigger().key("k").labels(Map.of("a", "b")).build();
      StoredTrigger unqueued = trigger().queue(null).build();
      store.commit(
          List.of(
              register(waiting, unread, read, unqueued),
              fire(unread, epoch()),
              fire(read, epoch()),
              fire(unqueued, epoch())));
      acknowledge(2L);

      assertThat(commit(store, new Write.Prune(NOW, 10))).isZero();
      assertThat(commit(store, new Write.Prune(NOW.plus(MINUTE), 1))).isEqualTo(1);
      assertThat(commit(store, new Write.Prune(NOW.plus(MINUTE), 10))).isEqualTo(1);

      assertThat(ids(store.list(TEAM, Filter.newest(10))))
          .containsExactly(unread.id(), waiting.id());
      assertThat(store.history(read.id(), 0)).isEmpty();
      assertThat(contents("labels")).isEmpty();
      assertThat(statuses(register(trigger().key("k").type("other").build())))
          .containsExactly(CREATED);
      commit(store, fire(waiting, epoch()));
      assertThat(seqs(events(0, 10))).containsExactly(1L, 4L);
    }

    @Test
    void anArchiveIsOfferedAndMayPruneOnlyAcknowledgedTriggers() {
      StoredTrigger unread = trigger().build();
      StoredTrigger read = trigger().build();
      store.commit(List.of(register(unread, read), fire(unread, epoch()), fire(read, epoch())));
      acknowledge(2L);

      assertThat(store.acknowledged(NOW, 10)).isEmpty();
      assertThat(store.acknowledged(NOW.plus(MINUTE), 10))
          .containsExactly(new SqlStore.Acknowledged(TEAM, read.id(), 2, NOW));
      assertThat(commit(store, new Write.PruneArchived(List.of(1L, 2L)))).isEqualTo(1);
      assertThat(commit(store, new Write.PruneArchived(List.of(1L, 2L)))).isZero();
      assertThat(ids(store.list(TEAM, Filter.newest(10)))).containsExactly(unread.id());
    }

    @Test
    void aReaderThatUsesAfterMissesNothingWhileOthersCommit() throws Exception {
      ExecutorService threads = Executors.newCachedThreadPool();
      List<CompletableFuture<?>> writing = new ArrayList<>();
      List<UUID> expected = new ArrayList<>();
      for (Writer writer : writers()) {
        List<StoredTrigger> own =
            Stream.generate(() -> trigger().shard(writer.shard).build()).limit(60).toList();
        commit(writer.store, register(own));
        long epoch = writer.store.unfired(writer.shard, null, 1).get(0).epoch();
        expected.addAll(ids(own));
        writing.add(
            CompletableFuture.runAsync(
                () -> own.forEach(each -> commit(writer.store, fire(each, epoch))), threads));
      }
      CompletableFuture<?> written =
          CompletableFuture.allOf(writing.toArray(CompletableFuture[]::new));

      List<TriggerEvent> seen = new ArrayList<>();
      for (boolean last = false; !last; ) {
        last = written.isDone();
        seen.addAll(events(seen.isEmpty() ? 0 : seen.get(seen.size() - 1).seq(), 1_000));
      }
      threads.shutdown();

      written.get();
      assertThat(seen)
          .extracting(TriggerEvent::triggerId)
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  /** A node's store, and a shard that it holds. */
  public record Writer(Store store, int shard) {}

  /** Those who can commit at the same time. */
  protected abstract List<Writer> writers();

  @Nested
  class Listing {
    @Test
    void eachFilterNarrowsTheNamespacesTriggers() {
      StoredTrigger a = trigger().key("a").labels(Map.of("x", "1", "y", "2")).build();
      StoredTrigger b = trigger().type("other").job("b").labels(Map.of("x", "1")).build();
      StoredTrigger c = trigger().queue("other").labels(Map.of("x", "2")).build();
      commit(
          store, register(trigger().namespace("other").key("a").labels(Map.of("x", "1")).build()));
      store.commit(List.of(register(a, b, c), fire(c, epoch())));
      Map<String, String> any = Map.of();

      Map<Filter, List<StoredTrigger>> table = new HashMap<>();
      table.put(Filter.newest(9), List.of(c, b, a));
      table.put(Filter.newest(2), List.of(c, b));
      table.put(
          new Filter(TriggerState.WAITING, null, null, null, null, null, any, null, 9),
          List.of(b, a));
      table.put(
          new Filter(null, Outcome.SUCCESS, null, null, null, null, any, null, 9), List.of(c));
      table.put(new Filter(null, null, "other", null, null, null, any, null, 9), List.of(b));
      table.put(new Filter(null, null, null, "other", null, null, any, null, 9), List.of(c));
      table.put(new Filter(null, null, null, null, "a", null, any, null, 9), List.of(a));
      table.put(new Filter(null, null, null, null, "a\0' OR ''='", null, any, null, 9), List.of());
      table.put(new Filter(null, null, null, null, null, "b", any, null, 9), List.of(b));
      table.put(new Filter(null, null, null, null, null, null, any, b.id(), 9), List.of(a));
      table.put(labelled(Map.of("x", "1"), null), List.of(b, a));
      table.put(labelled(Map.of("x", "1"), b.id()), List.of(a));
      table.put(labelled(Map.of("x", "1", "y", "2"), null), List.of(a));

      table.forEach(
          (filter, expected) ->
              assertThat(ids(store.list(TEAM, filter))).as("%s", filter).isEqualTo(ids(expected)));
    }

    @Test
    void anyMixOfFiltersListsWhatMatchesThemAll() {
      Random random = new Random(1);
      Supplier<String> name = () -> random.nextInt(4) == 0 ? "rare" : "common";
      List<StoredTrigger> all = new ArrayList<>();
      List<Write<?>> writes = new ArrayList<>();
      for (int n = 0; n < 60; n++) {
        StoredTrigger trigger =
            trigger()
                .namespace(n % 5 == 0 ? "other" : TEAM)
                .key("k" + n)
                .type(name.get())
                .queue(name.get())
                .job(name.get())
                .labels(Map.of("x", name.get(), "y", name.get()))
                .build();
        all.add(0, trigger);
        writes.add(register(trigger));
        if (random.nextBoolean()) {
          writes.add(random.nextBoolean() ? fire(trigger, epoch()) : cancel(trigger, true));
        }
      }
      store.commit(writes);
      List<StoredTrigger> newestFirst =
          all.stream()
              .filter(t -> t.namespace().equals(TEAM))
              .map(StoreContract.this::found)
              .toList();

      for (int n = 0; n < 200; n++) {
        StoredTrigger like = newestFirst.get(random.nextInt(newestFirst.size()));
        int skipped = random.nextInt(10);
        Filter filter =
            new Filter(
                random.nextBoolean() ? like.state() : null,
                random.nextInt(4) == 0 ? Outcome.SUCCESS : null,
                random.nextBoolean() ? like.type() : null,
                random.nextBoolean() ? like.queue() : null,
                random.nextInt(8) == 0 ? like.key() : null,
                random.nextInt(4) == 0 ? like.job() : null,
                random.nextInt(3) == 0 ? like.summary().labels() : Map.of(),
                skipped == 0 ? null : newestFirst.get(skipped - 1).id(),
                1 + random.nextInt(10));

        assertThat(ids(store.list(TEAM, filter)))
            .as("%s", filter)
            .isEqualTo(
                ids(
                    newestFirst.stream()
                        .skip(skipped)
                        .filter(t -> matches(filter, t))
                        .limit(filter.limit())
                        .toList()));
      }
    }

    private static boolean matches(Filter filter, StoredTrigger trigger) {
      return (filter.state() == null || filter.state() == trigger.state())
          && (filter.outcome() == null || trigger.event() != null)
          && (filter.type() == null || filter.type().equals(trigger.type()))
          && (filter.queue() == null || filter.queue().equals(trigger.queue()))
          && (filter.key() == null || filter.key().equals(trigger.key()))
          && (filter.job() == null || filter.job().equals(trigger.job()))
          && trigger.summary().labels().entrySet().containsAll(filter.labels().entrySet());
    }

    @Test
    void leavesOutArgsContextAndPayload() {
      fired(1);

      StoredTrigger listed = store.list(TEAM, Filter.newest(1)).get(0);

      assertThat(Arrays.asList(listed.spec(), listed.context(), listed.event().payload()))
          .containsOnlyNulls();
    }

    private static Filter labelled(Map<String, String> labels, UUID before) {
      return new Filter(null, null, null, null, null, null, labels, before, 9);
    }
  }

  @Nested
  class Secrets {
    @Test
    void noSecretIsStoredInTheClear() {
      fired(1);

      for (String table : List.of("triggers", "history", "events")) {
        assertThat(contents(table)).as(table).isNotEmpty().doesNotContain(SECRET);
      }
    }

    @Test
    void aValueCopiedToAnotherTriggerDoesNotOpen() {
      List<UUID> ids = ids(registered(2));
      store
          .database()
          .write(
              session ->
                  session.update(
                      "UPDATE triggers SET spec = (SELECT spec FROM triggers WHERE id = ?) WHERE id = ?",
                      ids.get(0),
                      ids.get(1)));

      StoredTrigger copy = store.find(TEAM, ids.get(1)).orElseThrow();
      assertThat(copy.spec()).isNull();
      assertThat(copy.damageMessage()).contains("damaged", "args cannot be decrypted");
    }

    @Test
    void anotherKeyIsRefusedByFingerprint() {
      StoredTrigger trigger = registered(1).get(0);
      store.close();

      assertThatThrownBy(() -> open(SecretKey.generate()))
          .hasMessageContaining(KEY.fingerprint())
          .hasMessageContaining("TRIGGERD_SECRET_KEY");

      store = open(KEY);
      assertThat(found(trigger)).isEqualTo(trigger);
    }

    @Test
    void aRotationKeepsEverythingAndRetiresTheOldKey() {
      StoredTrigger trigger = fired(250).get(249);
      StoredTrigger bare = trigger().context(NullNode.instance).build();
      commit(store, register(bare));
      Supplier<List<Object>> everything =
          () ->
              List.of(found(trigger), found(bare), store.history(trigger.id(), 0), events(0, 999));
      List<Object> before = everything.get();
      SecretKey next = SecretKey.generate();
      store.close();

      try (SqlStore stopped = open(KEY)) {
        KeyRotation.run(stopped, KEY, next);
      }

      assertThatThrownBy(() -> open(KEY)).hasMessageContaining(next.fingerprint());
      store = open(next);
      assertThat(everything.get()).isEqualTo(before);
    }

    @Test
    void aRotationThatIsCutShortLeavesTheOldKeyInForce() {
      StoredTrigger trigger = fired(1).get(0);
      StoredTrigger before = found(trigger);
      store.close();
      store = open(KEY);
      store.database().write(session -> session.update("ALTER TABLE history RENAME TO elsewhere"));

      assertThatThrownBy(() -> KeyRotation.run(store, KEY, SecretKey.generate()))
          .hasMessageContaining("history");

      store.database().write(session -> session.update("ALTER TABLE elsewhere RENAME TO history"));
      store.close();
      store = open(KEY);
      assertThat(found(trigger)).isEqualTo(before);
    }
  }

  @Test
  void theCountsFollowEveryWriteEvenIfItIsSentAgain() {
    List<StoredTrigger> all = triggers(5);
    List<Write<?>> writes =
        List.of(
            register(all),
            cancel(all.get(0), true),
            cancel(all.get(0), true),
            cancel(all.get(1), false),
            fire(all.get(2), epoch()),
            fire(all.get(3), epoch()),
            cancel(all.get(3), true));
    store.commit(writes);
    store.commit(writes);
    assertThat(store.census(TEAM))
        .isEqualTo(
            new Store.Census(
                Map.of(TriggerState.WAITING, 2L, TriggerState.STOPPING, 1L),
                Map.of(Outcome.SUCCESS, 2L)));

    commit(store, fire(all.get(0), epoch()));
    acknowledge(1L, 2L);
    acknowledge(1L);
    commit(store, new Write.Prune(NOW.plus(MINUTE), 10));
    assertThat(store.census(TEAM))
        .isEqualTo(new Store.Census(Map.of(TriggerState.WAITING, 2L), Map.of(Outcome.SUCCESS, 1L)));
    assertThat(store.backlogs()).containsExactly(new Store.Backlog(QUEUE, 1, NOW));
    assertThat(store.census("another")).isEqualTo(new Store.Census(Map.of(), Map.of()));

    acknowledge(3L);
    assertThat(store.backlogs()).isEmpty();
  }

  @Test
  void aLoneNodeListsItselfWithEveryShard() {
    assertThat(store.membership().members())
        .singleElement()
        .matches(node -> node.self() && !node.leaving() && node.shards() == Store.SHARDS);
  }

  @Test
  void aStoreFromANewerVersionIsRefused() {
    markAsNewer();
    store.close();

    assertThatThrownBy(() -> open(KEY)).hasMessageContaining("from a newer triggerd");
  }

  protected final void markAsNewer() {
    store
        .database()
        .write(
            session ->
                session.update(
                    "UPDATE flyway_schema_history SET version = '99' WHERE version = '2'"));
  }

  protected final List<StoredTrigger> fired(int count) {
    List<StoredTrigger> triggers = registered(count);
    store.commit(triggers.stream().map(trigger -> fire(trigger, epoch())).toList());
    return triggers;
  }

  private List<StoredTrigger> registered(int count) {
    List<StoredTrigger> triggers = triggers(count);
    commit(store, register(triggers));
    return triggers;
  }

  private StoredTrigger found(StoredTrigger trigger) {
    return store.find(trigger.namespace(), trigger.id()).orElseThrow();
  }

  private List<TriggerEvent> events(long after, int limit) {
    return store.events(QUEUE, after, limit, NOW).events();
  }

  private int acknowledge(Long... seqs) {
    return commit(store, new Write.Acknowledge(QUEUE, List.of(seqs), NOW));
  }

  private List<Admission.Status> statuses(Write.Register register) {
    return commit(store, register).stream().map(Admission::status).toList();
  }

  /** Every value of a table, as the database holds it. */
  private String contents(String table) {
    StringBuilder text = new StringBuilder();
    store
        .database()
        .read(
            session ->
                session.query(
                    "SELECT * FROM " + table,
                    row -> {
                      for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                        Object value = row.getObject(i);
                        text.append(
                            value instanceof byte[] bytes ? new String(bytes, ISO_8859_1) : value);
                      }
                      return true;
                    }));
    return text.toString();
  }

  private static Write.Register lenient(long capacity, StoredTrigger... triggers) {
    return Samples.register(List.of(triggers), false, capacity, Long.MAX_VALUE);
  }

  private static List<UUID> ids(List<StoredTrigger> triggers) {
    return triggers.stream().map(StoredTrigger::id).toList();
  }

  private static List<Long> seqs(List<TriggerEvent> events) {
    return events.stream().map(TriggerEvent::seq).toList();
  }
}
