package io.triggerd.triggers.dataproc;

import static org.assertj.core.api.Assertions.assertThat;

import io.triggerd.api.Http;
import io.triggerd.serialization.Outcome;
import io.triggerd.simulator.dataproc.Resource;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharingTest extends Rig {
  private static final int INTERVALS = 10;

  private volatile boolean slowLists;

  @ParameterizedTest
  @CsvSource({"job, job_id, DONE", "batch, batch_id, SUCCEEDED", "cluster, cluster_name, RUNNING"})
  void aHundredWaitsCostAtMostFiveRequestsAnInterval(String type, String arg, String goal) {
    setup.setting("extra_polls.quota_share", "0%");
    engine.restart();
    List<Resource> work =
        add(
            100,
            id ->
                switch (type) {
                  case "job" -> dataproc.addJob(id);
                  case "batch" -> dataproc.addBatch(id);
                  default -> dataproc.addCluster(id).set("CREATING");
                });
    List<UUID> ids = waitOn(type, arg, work);

    assertThat(steadyCalls()).isBetween((long) INTERVALS - 1, 5L * INTERVALS);
    assertThat(ids).allMatch(id -> engine.event(id).isEmpty());

    work.forEach(resource -> resource.set(goal));
    engine.advance(INTERVAL.plusSeconds(1));
    assertThat(ids)
        .map(id -> engine.event(id).orElseThrow().outcome())
        .containsOnly(Outcome.SUCCESS);
  }

  @Test
  void aJobThatNoListShowsIsReadByItselfAndKeepsWaiting() {
    dataproc.pageCap(8);
    List<Resource> jobs = add(24, dataproc::addJob);
    List<UUID> ids = waitOn("job", "job_id", jobs);
    jobs.get(0).set("SETUP_DONE");
    jobs.get(1).set("CANCEL_STARTED");
    jobs.get(2).set("ATTEMPT_FAILURE");
    jobs.get(3).unreachable();

    steadyCalls();

    assertThat(ids.subList(0, 4))
        .map(id -> engine.trigger(id).observed().state())
        .containsExactly("SETUP_DONE", "CANCEL_STARTED", "ATTEMPT_FAILURE", "RUNNING");
    assertThat(simulator.calls().log("dataproc.jobs.get"))
        .map(call -> call.request().path("id"))
        .containsOnly("work-0", "work-1", "work-2", "work-3");
    jobs.get(3).set("DONE");
    assertThat(engine.awaitEvent(ids.get(3)).outcome()).isEqualTo(Outcome.SUCCESS);
  }

  @Test
  void aClusterThatAListDecidesStillHasItsWholePayload() {
    List<Resource> clusters =
        add(
            10,
            id -> dataproc.addCluster(id).set("CREATING").with("labels", Map.of("team", "data")));
    List<UUID> ids = waitOn("cluster", "cluster_name", clusters);
    steadyCalls();
    assertThat(calls("clusters.get")).isZero();

    clusters.get(0).set("RUNNING");

    assertThat(engine.awaitEvent(ids.get(0)).payload().at("/cluster/labels/team").asText())
        .isEqualTo("data");
  }

  @ParameterizedTest
  @CsvSource({"cluster, ERROR, CREATING", "cluster_deleted, ERROR, DELETING"})
  void aSweepAlreadyInFlightDoesNotDecideAWaitThatJoinsIt(String type, String older, String newer) {
    setup.http(this::withSlowLists);
    engine.restart();
    waitOn("cluster", "cluster_name", add(10, id -> dataproc.addCluster(id).set("CREATING")));
    Resource old = dataproc.addCluster("etl").set(older);
    // This wait puts the name among those that each sweep looks for.
    register("cluster_deleted", "'cluster_name': 'etl'");
    steadyCalls();
    slowLists = true;
    for (long before = calls("clusters.list"); calls("clusters.list") == before; ) {
      engine.advance(Duration.ofSeconds(1));
    }
    slowLists = false;

    old.set(Resource.DELETED);
    Resource current = dataproc.addCluster("etl").set(newer);
    UUID id = register(type, "'cluster_name': 'etl', 'delete_on_error': true");
    engine.advance(INTERVAL.multipliedBy(3));

    assertThat(engine.event(id)).isEmpty();
    assertThat(engine.history(id)).noneMatch(entry -> entry.message().contains(older));
    assertThat(current.state()).isEqualTo(newer);
  }

  private static List<Resource> add(int count, Function<String, Resource> add) {
    return IntStream.range(0, count).mapToObj(i -> add.apply("work-" + i)).toList();
  }

  private List<UUID> waitOn(String type, String arg, List<Resource> work) {
    return engine.registerAll(
        work.stream()
            .map(resource -> spec(type, "'" + arg + "': '" + resource.id() + "'"))
            .toList());
  }

  private long steadyCalls() {
    engine.advance(INTERVAL.multipliedBy(2));
    simulator.calls().clear();
    engine.advance(INTERVAL.multipliedBy(INTERVALS));
    return calls("*");
  }

  /**
   * While {@link #slowLists} is set, a list of clusters is read at once and answered 20 s later.
   */
  private Http withSlowLists(Http real) {
    return request ->
        slowLists && request.uri().getPath().endsWith("/clusters")
            ? real.send(request)
                .thenCombine(engine.later(Duration.ofSeconds(20)), (reply, late) -> reply)
            : real.send(request);
  }
}
