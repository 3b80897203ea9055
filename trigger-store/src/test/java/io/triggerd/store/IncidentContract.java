package io.triggerd.store;

import static io.triggerd.store.Samples.NOW;
import static io.triggerd.store.Samples.QUEUE;
import static io.triggerd.store.Samples.TEAM;
import static io.triggerd.store.Samples.commit;
import static io.triggerd.store.Samples.register;
import static io.triggerd.store.Samples.trigger;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.CloudException;
import io.triggerd.api.Memo;
import io.triggerd.api.Verdict;
import io.triggerd.runtime.store.Filter;
import io.triggerd.runtime.store.Progress;
import io.triggerd.runtime.store.QueueId;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.runtime.store.Write.Admission;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.NamespaceSummary;
import io.triggerd.serialization.Observed;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.ProblemGroup;
import io.triggerd.serialization.QueuedEvent;
import io.triggerd.serialization.Series;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.store.sql.Reports;
import io.triggerd.store.sql.SqlStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every store must do for someone on call: search, problems, retries and dead letters. */
public abstract class IncidentContract {
  private static final Duration MINUTE = Duration.ofMinutes(1);
  private static final Filter ALL = Filter.newest(10_000);

  private SqlStore store;

  /** Opens an empty store. */
  protected abstract SqlStore open();

  /** The epoch of a shard with its first owner. */
  protected abstract long epoch();

  @BeforeEach
  void start() {
    store = open();
    Heard.alone(store);
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void aSearchFindsPartsOfKeysLabelsAndCloudIdsAndNothingElse() {
    ObjectNode args =
        Json.object()
            .put("job_flow_id", "j-CLUSTER")
            .put("aws_conn_id", "conn-x")
            .put("secret_id", "hidden-x")
            .put("script", "plain-x");
    args.putArray("step_ids").add("s-ONE").add("s-TWO");
    StoredTrigger keyed = trigger().key("daily-etl/Load_Orders/ΟΔΟΣ/100%").build();
    StoredTrigger labelled = trigger().labels(Map.of("task_id", "load_orders")).build();
    StoredTrigger steps = trigger().args(args).build();
    commit(store, register(keyed, labelled, steps));
    commit(store, register(trigger().namespace("other").key("load_orders").build()));

    assertThat(found("LOAD_orders")).containsExactly(labelled.id(), keyed.id());
    assertThat(List.of("οδος", "0%", keyed.id().toString()))
        .allSatisfy(text -> assertThat(found(text)).containsExactly(keyed.id()));
    assertThat(List.of("j-cluster", "s-two"))
        .allSatisfy(text -> assertThat(found(text)).containsExactly(steps.id()));
    assertThat(List.of("task_id", "l_ad", "-x", "%job", Samples.SECRET))
        .allSatisfy(text -> assertThat(found(text)).isEmpty());
  }

  /** Covers triggers that are packed at once, later and not yet, and blocks that change. */
  @Test
  void aSearchAgreesWithAScanWhileTriggersComeChangeAndGo() {
    Random random = new Random(17);
    NavigableMap<UUID, String> texts = new TreeMap<>(Comparator.<UUID>reverseOrder());
    List<StoredTrigger> all = new ArrayList<>();
    for (int i = 0; i < 1_200; i++) {
      String key =
          "dag" + random.nextInt(9) + "/Task" + i + "/" + Long.toHexString(random.nextLong());
      all.add(trigger().key(key).queue(null).build());
      texts.put(all.get(i).id(), key + " job");
    }
    // Batches that overlap in their ids, as concurrent ones do.
    Collections.shuffle(all, random);
    commit(store, register(all.subList(0, 600)));
    for (int from = 600; from < all.size(); from += 50) {
      commit(store, register(all.subList(from, from + 50)));
    }
    assertAgrees(texts, random);
    int unpacked = count("states WHERE search_block IS NULL");
    assertThat(unpacked).isBetween(600, 750);

    assertThat(store.packSearchBacklog()).isTrue();
    assertThat(store.packSearchBacklog()).isFalse();
    assertThat(count("states WHERE search_block IS NULL")).isLessThan(150);
    List<Write.Advance> launches = new ArrayList<>();
    for (StoredTrigger trigger : all.subList(0, 300)) {
      String id = Long.toHexString(random.nextLong());
      launches.add(
          advance(trigger, "new-" + id, Progress.NONE, Memo.of("cluster_id", "c" + id + "c")));
      texts.merge(trigger.id(), " new-" + id + " c" + id + "c", String::concat);
    }
    store.commit(launches);
    assertAgrees(texts, random);

    Collections.shuffle(all, random);
    for (int from = 0; from < all.size(); from += 400) {
      List<StoredTrigger> gone = all.subList(from, from + 400);
      store.commit(gone.stream().map(each -> Samples.fire(each, epoch())).toList());
      commit(store, new Write.Prune(NOW.plus(MINUTE), 1_000));
      gone.forEach(each -> texts.remove(each.id()));
      assertAgrees(texts, random);
    }
    assertThat(count("search_blocks") + count("search_texts")).isZero();
  }

  @Test
  void aSearchCombinesWithOtherFiltersWhetherTheyLeaveFewOrMany() {
    List<StoredTrigger> many = Samples.triggers(5_100);
    StoredTrigger needle = trigger().key("needle").build();
    StoredTrigger elsewhere = trigger().key("needle too").queue("rare").build();
    commit(store, register(Stream.concat(Stream.of(needle, elsewhere), many.stream()).toList()));

    assertThat(ids(inQueue("default").withSearch(text("needle")))).containsExactly(needle.id());
    assertThat(ids(inQueue("rare").withSearch(text("needle")))).containsExactly(elsewhere.id());
    assertThat(store.count(TEAM, ALL.withSearch(new Filter.Search(null, "CONN", "admin"))))
        .isEqualTo(new Store.Count(5_102, 0, elsewhere.id()));
    assertThat(ids(ALL.withSearch(new Filter.Search("needle", "con", null)))).isEmpty();
    assertThat(ids(ALL.withSearch(new Filter.Search(null, null, "team")))).isEmpty();
  }

  @Test
  void aCountForACancelSaysHowManyJobsWouldStopWhateverTheLabelsSay() {
    Map<String, String> labels = Map.of("stop_on_cancel", "true", "x", "\"stop_on_cancel\":true");
    StoredTrigger labelled = trigger().labels(labels).build();
    StoredTrigger stops = trigger().stopOnCancel().build();
    StoredTrigger fired = trigger().stopOnCancel().build();
    commit(store, register(labelled, stops, fired));
    commit(store, Samples.fire(fired, epoch()));

    assertThat(store.count(TEAM, ALL.only(Filter.Eligible.FOR_CANCEL)))
        .isEqualTo(new Store.Count(2, 1, stops.id()));
  }

  @Test
  void findEachAgreesWithFindAcrossPagesAndMissingTriggers() {
    List<StoredTrigger> all = Samples.triggers(300);
    Set<Integer> missing = Set.of(0, 100, 255, 256, 299);
    commit(
        store,
        register(
            IntStream.range(0, 300).filter(i -> !missing.contains(i)).mapToObj(all::get).toList()));
    List<UUID> ids = all.stream().map(StoredTrigger::id).toList();

    assertThat(store.findEach(ids))
        .toIterable()
        .containsExactlyElementsOf(ids.stream().map(id -> store.find(TEAM, id)).toList())
        .filteredOn(Optional::isEmpty)
        .hasSameSizeAs(missing);
  }

  @Test
  void problemsAreGroupedByKindAndCauseUntilTheyEnd() {
    List<StoredTrigger> all = Samples.triggers(5);
    commit(store, register(all));
    store.commit(
        List.of(
            failing(all.get(0), "denied", "acme", NOW.plusSeconds(5)),
            failing(all.get(1), "denied", "acme", NOW),
            failing(all.get(2), "denied", "other", NOW),
            failing(all.get(3), "throttled", "acme", NOW)));

    ProblemGroup.Listing listing = store.reports().problems(TEAM, 1);
    ProblemGroup largest = listing.problems().get(0);
    assertThat(List.of(listing.triggers(), listing.groups())).containsExactly(4L, 3L);
    assertThat(largest)
        .extracting(
            ProblemGroup::kind,
            ProblemGroup::place,
            ProblemGroup::count,
            ProblemGroup::since,
            ProblemGroup::example)
        .containsExactly("denied", "acme", 2L, NOW, all.get(1).id());
    assertThat(ids(withProblem(null, largest.id())))
        .containsExactly(all.get(1).id(), all.get(0).id());
    assertThat(ids(withProblem(List.of(CloudException.Kind.values()), null))).hasSize(4);
    assertThat(store.reports().problems("other", 9).groups()).isZero();
    assertThat(store.reports().namespaces())
        .containsExactly(new NamespaceSummary(TEAM, 5, 4, 0, 0, 0, 0, 0));

    store.commit(
        List.of(
            Samples.advance(all.get(0), epoch(), 2),
            Samples.fire(all.get(1), epoch()),
            failing(all.get(2), "throttled", "acme", NOW)));

    assertThat(store.reports().problems(null, 9).problems())
        .extracting(ProblemGroup::kind, ProblemGroup::count)
        .containsExactly(tuple("throttled", 2L));
    assertThat(ids(withProblem(List.of(CloudException.Kind.DENIED), null))).isEmpty();
  }

  @Test
  void rowsThatAnOlderNodeLeftBehindHideNoGroupAndAreRemoved() {
    List<StoredTrigger> all = Samples.triggers(4);
    commit(store, register(all));
    store.commit(all.stream().map(each -> failing(each, "denied", "acme", NOW)).toList());
    store
        .database()
        .write(
            session ->
                session.update(
                        "UPDATE states SET event_seq = 9, status = 'error' WHERE id = ?",
                        all.get(0).id())
                    + session.update("DELETE FROM states WHERE id = ?", all.get(1).id())
                    + session.update(
                        "UPDATE states SET progress = NULL WHERE id = ?", all.get(2).id()));
    assertThat(store.reports().problems(TEAM, 9).problems())
        .extracting(ProblemGroup::example)
        .containsExactly(all.get(3).id());

    store.reports().removeStaleProblems(NOW);

    assertThat(store.reports().problems(TEAM, 9).triggers()).isEqualTo(1);
  }

  @Test
  void theSeriesShowsEachMinuteAsItEnded() {
    List<StoredTrigger> all = Samples.triggers(3);
    commit(store, register(all));
    commit(store, register(trigger().namespace("other").build()));
    commit(store, failing(all.get(0), "denied", "acme", NOW.plus(MINUTE)));
    store.reports().addThrottles(Map.of(TEAM, 7L), NOW.plus(MINUTE));
    Instant end = NOW.plus(MINUTE.multipliedBy(3));
    Write.Ending error =
        new Write.Ending(end, new Verdict(Outcome.ERROR, "", NullNode.instance), false, 0);
    commit(
        store,
        new Write.Advance(
            all.get(0).id(), 0, epoch(), false, null, Progress.NONE, List.of(), error));

    List<Series.Point> points = store.reports().series(TEAM, end.plusSeconds(30)).points();

    assertThat(points).hasSize(60).last().extracting(Series.Point::at).isEqualTo(end);
    assertThat(points.subList(55, 60))
        .extracting(
            Series.Point::waiting,
            Series.Point::registered,
            Series.Point::problems,
            Series.Point::throttles,
            point -> point.outcomes().get("error"))
        .containsExactly(
            tuple(0L, 0L, 0L, 0L, 0L),
            tuple(3L, 3L, 0L, 0L, 0L),
            tuple(3L, 0L, 1L, 7L, 0L),
            tuple(3L, 0L, 1L, 0L, 0L),
            tuple(2L, 0L, 0L, 0L, 1L));
    assertThat(store.reports().series(null, NOW.plus(Duration.ofDays(1))).points())
        .allSatisfy(point -> assertThat(point.waiting()).isEqualTo(3));
  }

  @Test
  void aTriggerHasOneRetryWhichTakesOverItsKey() {
    StoredTrigger old = trigger().key("k").build();
    commit(store, register(old));
    commit(store, Samples.fire(old, epoch(), new Verdict(Outcome.ERROR, "", NullNode.instance)));
    Filter retryable = ALL.only(Filter.Eligible.FOR_RETRY);
    assertThat(ids(retryable)).containsExactly(old.id());
    StoredTrigger retry = trigger().key("k").retryOf(old).build();

    List<Admission> answers =
        new ArrayList<>(commit(store, register(retry, trigger().key("k").retryOf(old).build())));
    answers.addAll(commit(store, register(trigger().key("k").retryOf(old).build())));
    answers.addAll(commit(store, register(trigger().key("k").build())));
    answers.addAll(commit(store, register(retry)));

    assertThat(answers).extracting(each -> each.trigger().id()).containsOnly(retry.id());
    assertThat(answers)
        .extracting(each -> each.status().name())
        .containsExactly("CREATED", "EXISTING", "EXISTING", "EXISTING", "CREATED");
    assertThat(store.find(TEAM, old.id()).orElseThrow())
        .extracting(StoredTrigger::key, StoredTrigger::retriedAs)
        .containsExactly("k", retry.id());
    assertThat(ids(retryable)).isEmpty();
    assertThat(commit(store, register(trigger().retryOf(trigger().build()).build())))
        .extracting(Admission::status)
        .containsExactly(Admission.Status.PRUNED);
  }

  @Test
  void onlyAnEventThatStaysRefusedDiesAndItIsKeptUntilRedelivered() {
    List<StoredTrigger> all = Samples.triggers(4);
    commit(store, register(all));
    store.commit(all.stream().map(each -> Samples.fire(each, epoch())).toList());
    commit(store, new Write.Lease(QUEUE, 3, NOW, NOW.plus(Duration.ofHours(1))));
    List<Write.PushFailure> failures =
        List.of(
            new Write.PushFailure(1, "400", true, MINUTE),
            new Write.PushFailure(2, "503", false, MINUTE));
    Instant later = NOW.plus(MINUTE);

    assertThat(commit(store, new Write.PushesFailed(QUEUE, NOW, MINUTE, failures))).isEmpty();
    assertThat(commit(store, new Write.PushesFailed(QUEUE, later, MINUTE, failures)))
        .containsExactly(1L);

    assertThat(store.reports().backlog(QUEUE, null, 0, 9, later))
        .extracting(
            event -> event.state().wireName(), QueuedEvent::attempts, QueuedEvent::lastError)
        .containsExactly(
            tuple("dead", 2, "400"),
            tuple("failing", 2, "503"),
            tuple("leased", 0, null),
            tuple("ready", 0, null));
    assertThat(store.reports().backlog(QUEUE, QueuedEvent.State.LEASED, 0, 9, later))
        .extracting(QueuedEvent::seq)
        .containsExactly(3L);
    assertThat(store.reports().failedPushes().get(QUEUE))
        .extracting(
            Reports.FailedPushes::failing, Reports.FailedPushes::dead, Reports.FailedPushes::since)
        .containsExactly(1L, 1L, NOW);
    Instant nextYear = NOW.plus(Duration.ofDays(365));
    assertThat(commit(store, new Write.Prune(nextYear, 9))).isZero();
    assertThat(store.events(QUEUE, 0, 9, nextYear).events())
        .extracting(TriggerEvent::seq)
        .containsExactly(2L, 3L, 4L);

    assertThat(commit(store, new Write.Redeliver(new QueueId("other", QUEUE.name()), List.of(1L))))
        .isZero();
    assertThat(commit(store, new Write.Redeliver(QUEUE, List.of(1L, 3L)))).isEqualTo(1);
    assertThat(store.events(QUEUE, 0, 9, later).events())
        .extracting(TriggerEvent::seq)
        .containsExactly(1L, 4L);
    assertThat(commit(store, new Write.PushesFailed(QUEUE, later, MINUTE, failures))).isEmpty();
    assertThat(commit(store, new Write.Redeliver(QUEUE, null))).isEqualTo(2);
    commit(store, new Write.Acknowledge(QUEUE, List.of(1L, 2L), later));
    assertThat(store.reports().failedPushes()).isEmpty();
  }

  /** Searches for random parts of the texts, and reads two pages of each search. */
  private void assertAgrees(NavigableMap<UUID, String> texts, Random random) {
    List<String> words =
        texts.values().stream().flatMap(text -> Stream.of(text.split(" "))).toList();
    List<String> searches = new ArrayList<>(List.of("absent", "job"));
    for (int i = 0; i < 12 && !words.isEmpty(); i++) {
      String word = words.get(random.nextInt(words.size()));
      int start = random.nextInt(word.length());
      searches.add(word.substring(start, Math.min(word.length(), start + 1 + random.nextInt(30))));
    }
    for (String search : searches) {
      List<UUID> expected =
          texts.entrySet().stream()
              .filter(
                  entry ->
                      entry
                          .getValue()
                          .toLowerCase(Locale.ROOT)
                          .contains(search.toLowerCase(Locale.ROOT)))
              .map(Map.Entry::getKey)
              .limit(40)
              .toList();
      List<UUID> found = new ArrayList<>(ids(Filter.newest(20).withSearch(text(search))));
      if (!found.isEmpty()) {
        found.addAll(ids(ALL.withSearch(text(search)).page(found.get(found.size() - 1), 20)));
      }
      assertThat(found).as(search).isEqualTo(expected);
    }
  }

  private Write.Advance failing(StoredTrigger trigger, String kind, String place, Instant since) {
    Observed.Problem problem =
        new Observed.Problem(
            kind, "No", null, since, null, null, new Observed.Cause("conn", null, place));
    return advance(trigger, null, Progress.NONE.withProblem(problem), Memo.EMPTY);
  }

  private Write.Advance advance(StoredTrigger trigger, String job, Progress seen, Memo memo) {
    Progress progress = new Progress("wait", memo, null, null, null, false, seen.sighting(), 1);
    return new Write.Advance(trigger.id(), 0, epoch(), false, job, progress, List.of(), null);
  }

  private static Filter.Search text(String text) {
    return new Filter.Search(text, null, null);
  }

  private static Filter inQueue(String queue) {
    return new Filter(null, null, null, queue, null, null, Map.of(), null, 9);
  }

  private static Filter withProblem(List<CloudException.Kind> kinds, String cause) {
    return new Filter(
        null,
        null,
        null,
        null,
        null,
        null,
        Map.of(),
        kinds,
        cause,
        Filter.Search.NONE,
        null,
        null,
        9,
        false);
  }

  private List<UUID> found(String text) {
    return ids(ALL.withSearch(text(text)));
  }

  private List<UUID> ids(Filter filter) {
    return store.list(TEAM, filter).stream().map(StoredTrigger::id).toList();
  }

  private int count(String rows) {
    return store
        .database()
        .read(session -> session.first("SELECT count(*) FROM " + rows, row -> row.getInt(1)))
        .orElseThrow();
  }
}
