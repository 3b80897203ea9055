package io.triggerd.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Plan;
import io.triggerd.api.TriggerType;
import io.triggerd.api.Wait;
import io.triggerd.runtime.Caller;
import io.triggerd.runtime.Refusal;
import io.triggerd.runtime.store.Filter;
import io.triggerd.runtime.store.PageSize;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.Actor;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.JsonSize;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What is stored, loaded and waiting to be committed is bounded by bytes. */
class MemoryLimitsTest extends OnToyCloud {
  private static final String LARGE = "x".repeat(50_000);

  private static Caller in(String namespace, long capacity) {
    return new Caller(
        namespace, new Actor("test", "test"), capacity, Map.of(), access -> {}, type -> {});
  }

  private UUID register(Caller caller, TriggerSpec spec) {
    return engine.result(engine.node().triggers().register(caller, Json.tree(spec))).trigger().id();
  }

  /** Registers until it is refused for lack of room, and returns how many were accepted. */
  private int fill(Caller caller, String refusal, IntFunction<TriggerSpec> specs) {
    for (int accepted = 0; accepted < 1_000; accepted++) {
      try {
        register(caller, specs.apply(accepted));
      } catch (Refusal full) {
        assertThat(full.reason()).isEqualTo(Refusal.Reason.FULL);
        assertThat(full).hasMessageContaining(refusal);
        return accepted;
      }
    }
    throw new AssertionError("Nothing was refused");
  }

  private TriggerSpec large(int n) {
    cloud.jobs.put("j" + n, "RUNNING");
    return spec("j" + n, "extra=" + LARGE).withKey("k" + n);
  }

  private double gauge(String name) {
    return engine.meters().get(name).gauge().value();
  }

  private List<UUID> unloaded(List<UUID> ids) {
    return ids.stream().filter(id -> problem(id).equals("not_loaded")).toList();
  }

  private String problem(UUID id) {
    var problem = engine.trigger(id).observed().problem();
    return problem == null ? "" : problem.kind();
  }

  /** Stores 30 triggers that count for 100 KB each, and restarts with room for 10. */
  private List<UUID> overfill(IntFunction<TriggerSpec> specs) {
    List<UUID> ids = engine.registerAll(IntStream.range(0, 30).mapToObj(specs).toList());
    configure("memory", "1MiB");
    return ids;
  }

  @Test
  void largeArgsFillANamespacesShareAndLeaveRoomForOthers() {
    configure("memory", "1MiB");
    Caller hog = in("hog", Long.MAX_VALUE);

    assertThat(fill(hog, "has used its share of the 1024 KiB", this::large)).isEqualTo(9);

    assertThat(engine.trigger(running("theirs")).observed().state()).isEqualTo("RUNNING");
    register(hog, large(0));
    engine.restart();
    assertThat(gauge("triggerd.unloaded")).isZero();
    cloud.jobs.put("j0", "DONE");
    pass(10);
    register(hog, large(9));
  }

  @Test
  void operatorsAndUnsharedWaitsCountForMoreThanSharedOnes() {
    configure("memory", "64KiB");
    List<Integer> accepted = new ArrayList<>();
    for (IntFunction<TriggerSpec> kind :
        List.<IntFunction<TriggerSpec>>of(
            n -> spec("j" + n),
            n -> spec("j" + n, "who=identity" + n),
            n -> TriggerSpec.of("toy.submit", Json.object()))) {
      accepted.add(fill(in("default", Long.MAX_VALUE), "in memory", kind));
      engine
          .result(engine.node().triggers().list("default", Filter.newest(999)))
          .forEach(each -> engine.forceCancel(each.id()));
      assertThat(gauge("triggerd.memory.used")).isZero();
    }

    assertThat(accepted.subList(1, 3)).allMatch(count -> count < accepted.get(0) / 2);
  }

  @Test
  void finishedTimersWithoutAQueueCannotFillTheDisk() {
    ObjectNode now = Json.object().put("delta", 0);
    TriggerSpec timer =
        TriggerSpec.of("toy.sleep", now)
            .withQueue(null)
            .withContext(TextNode.valueOf(LARGE.repeat(20)));
    configure("retention", "1h");

    assertThat(fill(in("small", 2), "may hold 64 MiB of stored", n -> timer)).isEqualTo(67);

    engine.register(timer);
    pass(2 * 3_600);
    register(in("small", 2), timer);
  }

  @Test
  void aNodeThatFindsMoreThanFitsStartsAndSaysSoAndLoadsTheRestAsRoomAppears() {
    List<UUID> ids = overfill(this::large);

    assertThat(engine.node().whyNotReady()).isEmpty();
    assertThat(gauge("triggerd.unloaded")).isEqualTo(20);
    assertThat(engine.result(engine.node().triggers().list("default", Filter.newest(99))))
        .hasSize(30);
    assertThat(unloaded(ids)).hasSize(20);
    assertThatThrownBy(() -> running("more")).isInstanceOf(Refusal.class);

    cloud.jobs.replaceAll((job, state) -> "DONE");
    pass(15);
    assertThat(ids).extracting(this::outcome).containsOnly(Outcome.SUCCESS);
    assertThat(gauge("triggerd.unloaded")).isZero();
  }

  @Test
  void anotherNamespaceStillLoadsBesideOneThatDoesNotFit() {
    cloud.jobs.put("theirs", "RUNNING");
    IntStream.range(0, 30).forEach(n -> register(in("hog", Long.MAX_VALUE), large(n)));
    UUID theirs = engine.register(spec("theirs"));
    configure("memory", "1MiB");

    cloud.jobs.put("theirs", "DONE");
    pass(10);

    assertThat(outcome(theirs)).isEqualTo(Outcome.SUCCESS);
    assertThat(engine.trigger(running("new")).observed().state()).isEqualTo("RUNNING");
  }

  @Test
  void aCancelOfAnUnloadedTriggerStopsItsJob() {
    UUID id = unloaded(overfill(this::large)).get(0);

    engine.cancel(id, true);

    assertThat(engine.awaitEvent(id).message()).endsWith("ended as CANCELLED");
    pass(62);
    assertThat(gauge("triggerd.unloaded")).isEqualTo(19);
  }

  @Test
  void stuckStopsDoNotKeepAnUnloadedTriggerFromEnding() {
    List<UUID> waiting = unloaded(overfill(this::large));
    cloud.weather = ToyCloud.failing(Kind.TRANSIENT, "stop");
    waiting.subList(0, 5).forEach(id -> engine.cancel(id, true));
    assertThat(gauge("triggerd.memory.used")).isLessThan(1.3 * (1 << 20));

    engine.forceCancel(waiting.get(4));
    engine.cancel(waiting.get(5), null);

    assertThat(waiting.subList(4, 6)).extracting(this::outcome).containsOnly(Outcome.CANCELLED);
    assertThat(engine.awaitEvent(waiting.get(5)).message()).contains("no memory", "left as it is");
    cloud.weather = ToyCloud.FINE;
    assertThat(engine.awaitEvent(waiting.get(3)).message()).endsWith("ended as CANCELLED");
  }

  @Test
  void unloadedTriggersTimeOutOnTime() {
    List<UUID> ids =
        overfill(n -> n < 10 ? large(n) : large(n).withTimeout(Duration.ofSeconds(90)));
    assertThat(unloaded(ids)).isEqualTo(ids.subList(10, 30));

    pass(89);
    assertThat(ids).extracting(this::outcome).containsOnlyNulls();
    pass(2);
    assertThat(ids.subList(10, 30)).extracting(this::outcome).containsOnly(Outcome.TIMEOUT);
  }

  record NoArgs() {}

  @Test
  void waitsThatFireTogetherWithLargePayloadsDecideOnlyAsFastAsTheyAreStored() {
    // Short as text, and a quarter of a page once parsed.
    JsonNode payload = Json.tree(Collections.nCopies((int) (PageSize.MOST_BYTES / 384), Map.of()));
    long[] pending = {0};
    long[] mostPending = {0};
    engine.close();
    engine =
        setup
            .plugin(
                host ->
                    List.of(
                        TriggerType.trigger("toy.large", "")
                            .build(
                                NoArgs.class,
                                args ->
                                    Plan.of(
                                        Wait.on(
                                            new ToyCloud.Jobs(cloud, "me").watch("j"),
                                            Duration.ofSeconds(1),
                                            state -> {
                                              if (!state.equals("DONE")) {
                                                return Decision.pending(state);
                                              }
                                              mostPending[0] =
                                                  Math.max(mostPending[0], ++pending[0]);
                                              return Decision.success(state, "Done", payload);
                                            })))))
            .store(
                store ->
                    new ForwardingStore(store) {
                      @Override
                      public List<Object> commit(List<? extends Write<?>> writes) {
                        pending[0] -=
                            writes.stream()
                                .filter(
                                    write ->
                                        write instanceof Write.Advance advance
                                            && advance.ending() != null)
                                .count();
                        return super.commit(writes);
                      }
                    })
            .start();
    cloud.jobs.put("j", "RUNNING");
    List<UUID> ids =
        engine.registerAll(Collections.nCopies(40, TriggerSpec.of("toy.large", Json.object())));

    cloud.jobs.put("j", "DONE");
    engine.awaitEvent(ids.get(39));

    assertThat(mostPending[0] * JsonSize.parsedBytes(payload)).isLessThan(3 * PageSize.MOST_BYTES);
  }
}
