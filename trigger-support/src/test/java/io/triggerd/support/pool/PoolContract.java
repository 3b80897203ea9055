package io.triggerd.support.pool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Http;
import io.triggerd.runtime.Caller;
import io.triggerd.runtime.store.Store;
import io.triggerd.serialization.Actor;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.simulator.Fault;
import io.triggerd.simulator.Simulator;
import io.triggerd.testkit.Examples;
import io.triggerd.testkit.TestEngine;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a pool does on every service. A subclass drives that service's simulator. */
public abstract class PoolContract {
  protected static final String REASON = "The bootstrap script exited with 1";
  protected static final Duration MINUTE = Duration.ofMinutes(1);

  /** The service's type, and the simulator's names for two of its calls. */
  public record Service(String type, String create, String submit) {}

  /** What happens to the pool's first cluster. */
  enum Trouble {
    NONE,
    FAILS_TO_START,
    ENDS_BEFORE_THE_SUBMIT,
    ENDS_BEFORE_THE_JOB_STARTS
  }

  protected final Simulator simulator = Simulator.start();
  protected TestEngine engine;
  protected Duration startTime = Duration.ofSeconds(20);

  private final Service service;
  private Store store;

  protected PoolContract(Service service) {
    this.service = service;
  }

  /** An engine's setup, with the default connection and one named "other". */
  protected abstract TestEngine.Builder setup();

  /** The members of the args of a job that creates a cluster, in single quotes. */
  protected abstract String args();

  /** The same cluster in two spellings, as the members of args. */
  protected abstract List<String> twoSpellings();

  /** Members of args that run a job as the connection "other". */
  protected abstract String otherIdentity();

  protected abstract boolean listsClusters(Http.Request request);

  /** How many clusters have ever been created. */
  protected abstract int created();

  /** How many clusters are costing money and are not being deleted. */
  protected abstract int live();

  /** How many jobs have begun to run. */
  protected abstract int runs();

  /** Scripts clusters to fail with {@link #REASON} after {@link #startTime}, or else to start. */
  protected abstract void failNextStarts(int count);

  /** Scripts each job from now on to stay in this state, PENDING or RUNNING. */
  protected abstract void holdJobsIn(String state);

  /** Scripts each job from now on to succeed, and lets those that are running do so. */
  protected abstract void letJobsSucceed();

  /** Begins to delete every cluster, which ends their jobs. */
  protected abstract void endClusters();

  /** Whether a crash between storing the intent to submit and sending it ends the trigger. */
  protected abstract boolean submitsAtMostOnce();

  @BeforeEach
  void start() {
    engine = setup().store(opened -> store = opened).start();
    simulator.useClock(engine.clock());
    failNextStarts(0);
    letJobsSucceed();
  }

  @AfterEach
  void close() {
    engine.close();
    simulator.close();
  }

  @Test
  void jobsThatArriveTogetherOrLaterShareOneClusterAndLeaveItRunning() {
    assertSucceed(register(5, job("etl")));
    engine.advance(MINUTE.multipliedBy(3));
    engine.restart();
    assertSucceed(register(1, job("etl")));

    assertCloud(1, 1, 6);
    assertThat(simulator.calls().count(service.create())).isEqualTo(1);
  }

  /** {@link CreationLocks} relies on this, since one node runs all the triggers of a shard. */
  @Test
  void aPoolsJobsAreInOneShard() {
    List<UUID> ids = register(8, job("etl"));

    assertThat(ids.stream().map(id -> store.find("default", id).orElseThrow().shard()).distinct())
        .hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "NONE, 2",
    "FAILS_TO_START, 2",
    "ENDS_BEFORE_THE_SUBMIT, 1",
    "ENDS_BEFORE_THE_JOB_STARTS, 1"
  })
  void jobsGetOneGoodClusterAndRunOnceWhereverTheDaemonCrashes(Trouble trouble, int jobs) {
    int point = 0;
    do {
      endClusters();
      int createdBefore = created();
      int runsBefore = runs();
      long submitsBefore = submits();
      engine.crashAt(++point);

      List<UUID> ids = registerInto(trouble, jobs, job("pool" + point));
      List<TriggerEvent> failed =
          await(ids).stream().filter(event -> event.outcome() != Outcome.SUCCESS).toList();

      long neverSent = intentsToSubmit(ids) - (submits() - submitsBefore);
      assertThat(failed)
          .as("crash %d", point)
          .hasSizeLessThanOrEqualTo((int) Math.max(0, neverSent))
          .allMatch(event -> submitsAtMostOnce() && event.message().contains("was not sent again"));
      boolean untroubled =
          trouble == Trouble.NONE
              || (trouble == Trouble.ENDS_BEFORE_THE_SUBMIT && submits() == submitsBefore);
      assertThat(List.of(created() - createdBefore, live(), runs() - runsBefore))
          .as("clusters created, clusters live and runs after crash %d", point)
          .containsExactly(untroubled ? 1 : 2, 1, jobs - failed.size());
    } while (engine.crashed());
    assertThat(point).isGreaterThan(10);
  }

  @Test
  void lostRepliesAndASlowListMakeOneClusterAndOneRunOfEachJob() {
    engine.close();
    engine = withEmptyListsFor(MINUTE).start();
    simulator.useClock(engine.clock());
    simulator.faults().inject(service.create(), Fault.dropReply()).once();
    simulator.faults().inject(service.submit(), Fault.dropReply()).times(2);

    assertSucceed(register(3, job("etl")));

    assertCloud(1, 1, 3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCreateThatNeverArrivedIsSentAgain(boolean afterDowntime) {
    simulator.faults().inject(service.create(), Fault.reset()).once();
    List<UUID> ids = register(2, job("etl"));
    if (afterDowntime) {
      engine.restartAfter(Duration.ofHours(1));
    }

    assertSucceed(ids);

    assertCloud(1, 1, 2);
  }

  @Test
  void twoDaemonsThatBothFindThePoolEmptyEndUpOnOneCluster() {
    startTime = MINUTE;
    List<UUID> first = register(1, job("etl"));
    try (TestEngine other = withEmptyListsFor(Duration.ofMillis(1)).seed(2).start()) {
      UUID second = other.register(job("etl"));
      assertThat(simulator.calls().count(service.create())).isEqualTo(2);
      for (int i = 0; i < 12; i++) {
        other.advance(Duration.ofSeconds(10));
        engine.advance(Duration.ofSeconds(10));
      }
      assertThat(other.event(second).orElseThrow().outcome()).isEqualTo(Outcome.SUCCESS);
    }

    assertSucceed(first);
    assertThat(List.of(live(), runs())).containsExactly(1, 2);
  }

  @Test
  void aClusterThatCanNeverStartIsTriedThreeTimesAndGivesItsReason() {
    failNextStarts(100);

    assertThat(await(register(3, job("etl"))))
        .allMatch(event -> event.outcome() == Outcome.FAILURE && event.message().contains(REASON));

    assertCloud(3, 0, 0);
  }

  @Test
  void aJobWhoseClusterEndsUnderItIsNotRunAgain() {
    holdJobsIn("RUNNING");
    UUID id = engine.register(job("etl"));
    advanceUntil(() -> runs() == 1);
    endClusters();

    assertThat(engine.awaitEvent(id).outcome()).isEqualTo(Outcome.FAILURE);
    assertCloud(1, 0, 1);
  }

  @Test
  void aJobWhoseReplyWasLostAndWhoseClusterThenEndsIsNotRunAgain() {
    holdJobsIn("RUNNING");
    simulator.faults().inject(service.submit(), Fault.dropReply()).once();
    UUID id = engine.register(job("etl"));
    advanceUntil(() -> runs() == 1);
    endClusters();

    assertThat(engine.awaitEvent(id).outcome()).isEqualTo(Outcome.FAILURE);
    assertCloud(1, 0, 1);
  }

  @Test
  void aCancelStopsOnlyItsOwnJobEvenIfThatJobCreatedTheCluster() {
    holdJobsIn("RUNNING");
    UUID creator = engine.register(job("etl"));
    List<UUID> others = register(2, job("etl"));

    engine.cancel(creator, true);
    advanceUntil(() -> runs() == 2);
    engine.cancel(others.get(0), true);

    assertThat(await(List.of(creator, others.get(0))))
        .allMatch(event -> event.outcome() == Outcome.CANCELLED);
    letJobsSucceed();
    assertSucceed(others.subList(1, 2));
    assertCloud(1, 1, 2);
  }

  @Test
  void aCancelledJobIsNotMovedWhenItsClusterThenEnds() {
    holdJobsIn("PENDING");
    UUID id = engine.register(job("etl"));
    advanceUntil(() -> submits() == 1);

    engine.cancel(id, true);
    endClusters();

    assertThat(engine.awaitEvent(id).outcome()).isEqualTo(Outcome.CANCELLED);
    assertCloud(1, 0, 0);
  }

  @Test
  void aJobThatIsRefusedOnAGoodClusterEndsWithTheRefusal() {
    simulator.faults().inject(service.submit(), Fault.status(400)).always();

    assertThat(engine.awaitEvent(engine.register(job("etl"))).outcome()).isEqualTo(Outcome.ERROR);

    assertThat(submits()).isEqualTo(1);
    assertCloud(1, 1, 0);
  }

  @Test
  void aDeniedCreateEndsEveryJobThatWaitsForIt() {
    simulator.faults().inject(service.create(), Fault.status(403)).always();
    List<UUID> ids = register(20, job("etl"));

    engine.advance(MINUTE.multipliedBy(3));

    assertThat(ids)
        .map(id -> engine.event(id).orElseThrow().message())
        .allMatch(message -> message.startsWith("Could not create a cluster for the pool"));
  }

  @Test
  void onlyJobsOfOnePoolNamespaceIdentityAndConfigurationShare() {
    twoSpellings().forEach(spelling -> engine.register(job("etl", spelling)));
    assertThat(created()).isEqualTo(1);

    String same = twoSpellings().get(0);
    engine.register(job("reports", same));
    engine.register(job("etl", same + ", 'max_idle': '20m'"));
    engine.register(job("etl", same + ", " + otherIdentity()));
    Caller team =
        new Caller("team", new Actor("t", "t"), Long.MAX_VALUE, Map.of(), access -> {}, type -> {});
    engine.result(engine.node().triggers().register(team, Json.tree(job("etl", same))));
    engine.advance(Duration.ofSeconds(5));

    assertThat(created()).isEqualTo(5);
  }

  @Test
  void aDryRunShowsTheCreateAndTheSubmitUnderTheLongestName() {
    JsonNode requests = engine.preview(service.type(), job("p".repeat(63)).args().toString());

    assertThat(requests).hasSize(2);
    assertThat(requests.get(0).toString()).containsPattern("\"triggerd-p{20}-[0-9a-f]{16}\"");
    assertThat(simulator.calls().count("*")).isZero();
  }

  @Test
  void aBadPoolNameIsRefused() {
    Stream.of("", "Etl", "etl jobs", "etl-", "p".repeat(64))
        .forEach(name -> assertRefused(job(name), "pool: must be up to 63 lower-case letters"));
  }

  @Test
  void theManualsExampleRunsTwiceOnOneCluster() throws IOException {
    TriggerSpec example =
        Examples.in("../docs/pools.md").stream()
            .filter(spec -> spec.type().equals(service.type()))
            .findFirst()
            .orElseThrow();

    assertSucceed(register(2, example));

    assertThat(created()).isEqualTo(1);
  }

  protected TriggerSpec job(String pool) {
    return job(pool, "");
  }

  /** A job whose args have these members in place of the usual ones. */
  protected TriggerSpec job(String pool, String members) {
    return TriggerSpec.of(service.type(), json(args()).put("pool", pool).setAll(json(members)));
  }

  protected List<UUID> register(int count, TriggerSpec spec) {
    List<UUID> ids = engine.registerAll(Collections.nCopies(count, spec));
    engine.advance(Duration.ZERO);
    return ids;
  }

  protected void assertSucceed(List<UUID> ids) {
    assertThat(await(ids)).allMatch(event -> event.outcome() == Outcome.SUCCESS);
  }

  protected void assertRefused(TriggerSpec spec, String message) {
    assertThatThrownBy(() -> engine.register(spec))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message);
  }

  protected void assertCloud(int created, int live, int runs) {
    assertThat(List.of(created(), live(), runs()))
        .as("clusters created, clusters live and runs")
        .containsExactly(created, live, runs);
  }

  /** Runs {@code action} just before the service handles the next request for an operation. */
  protected void before(String operation, Runnable action) {
    AtomicBoolean done = new AtomicBoolean();
    simulator
        .faults()
        .inject(operation, Fault.reset())
        .when(
            request -> {
              if (!done.getAndSet(true)) {
                action.run();
              }
              return false;
            })
        .always();
  }

  protected void advanceUntil(BooleanSupplier condition) {
    Instant limit = simulator.now().plus(MINUTE.multipliedBy(10));
    while (!condition.getAsBoolean()) {
      assertThat(simulator.now()).isBefore(limit);
      engine.advance(Duration.ofMillis(250));
    }
  }

  private List<UUID> registerInto(Trouble trouble, int count, TriggerSpec job) {
    simulator.faults().clear();
    failNextStarts(trouble == Trouble.FAILS_TO_START ? 1 : 0);
    if (trouble == Trouble.ENDS_BEFORE_THE_SUBMIT) {
      before(service.submit(), this::endClusters);
    }
    if (trouble != Trouble.ENDS_BEFORE_THE_JOB_STARTS) {
      return register(count, job);
    }
    holdJobsIn("PENDING");
    long submitsBefore = submits();
    List<UUID> ids = register(count, job);
    // After some crashes no submit follows until the cluster has ended.
    advanceUntil(() -> submits() > submitsBefore || (engine.crashed() && live() > 0));
    endClusters();
    letJobsSucceed();
    return ids;
  }

  private long intentsToSubmit(List<UUID> ids) {
    return ids.stream()
        .flatMap(id -> engine.history(id).stream())
        .filter(entry -> entry.message().matches("Asking to (submit|add steps) .*"))
        .count();
  }

  private long submits() {
    return simulator.calls().count(service.submit());
  }

  private List<TriggerEvent> await(List<UUID> ids) {
    return ids.stream().map(engine::awaitEvent).toList();
  }

  /** An engine to which the service lists no cluster at first, on the simulator's clock. */
  private TestEngine.Builder withEmptyListsFor(Duration time) {
    Instant start = simulator.now();
    Http.Reply empty = new Http.Reply(200, Map.of(), "{}".getBytes(UTF_8));
    return setup()
        .startingAt(start)
        .http(
            real ->
                request ->
                    listsClusters(request) && simulator.now().isBefore(start.plus(time))
                        ? completedFuture(empty)
                        : real.send(request));
  }

  private static ObjectNode json(String members) {
    return (ObjectNode) Json.parseInput("", "{" + members.replace('\'', '"') + "}");
  }
}
