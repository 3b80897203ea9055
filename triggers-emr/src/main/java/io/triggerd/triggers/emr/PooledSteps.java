package io.triggerd.triggers.emr;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.Act;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.api.Task;
import io.triggerd.aws.WaiterPayload;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.support.pool.ClusterPool;
import io.triggerd.support.pool.PoolMember;
import io.triggerd.support.pool.PoolOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import software.amazon.awssdk.services.emr.model.AddJobFlowStepsRequest;
import software.amazon.awssdk.services.emr.model.ClusterState;
import software.amazon.awssdk.services.emr.model.ClusterStatus;
import software.amazon.awssdk.services.emr.model.RunJobFlowRequest;
import software.amazon.awssdk.services.emr.model.StepState;
import software.amazon.awssdk.services.emr.model.StepStatus;

/**
 * The plan of steps that run on a pool's cluster.
 *
 * <p>Each step is added when the one before it has completed. EMR's own way to stop after a failed
 * step, CANCEL_AND_WAIT, would cancel the steps of the pool's other jobs too.
 *
 * @param requests one for each step
 */
record PooledSteps(
    Emr emr, List<AddJobFlowStepsRequest> requests, PoolClusters clusters, ClusterPool pool) {
  /** The memo's key for the ids of the steps that have completed. */
  private static final String COMPLETED = "completed_step_ids";

  static void check(RunJobFlowRequest config) {
    PoolOption.refuse(config.name() != null, "cluster.Name", "which names its own clusters");
    PoolOption.refuse(
        !config.steps().isEmpty(),
        "cluster.Steps",
        "because they would not run for a job that joins a cluster; put them in steps");
    if (config.autoTerminationPolicy() == null
        || config.autoTerminationPolicy().idleTimeout() == null) {
      throw new InvalidInputException(
          "max_idle",
          "is required with pool, because only the idle limit ends a pooled cluster; use release"
              + " 5.30, 6.1 or later, and leave AutoTerminationPolicy out of set");
    }
  }

  Plan plan() {
    return Plan.of(
            pool.steps(
                List.of(
                    new Step("add", this::add),
                    new Step("wait", this::await),
                    new Step(
                        "next_step",
                        run ->
                            completed(run).size() < requests.size()
                                ? new Task.Repeat("add")
                                : new Task.Skip()))))
        .withPreview(this::preview);
  }

  private JsonNode preview(Run run) {
    Stream<JsonNode> adds =
        IntStream.range(0, requests.size())
            .mapToObj(i -> emr.client().preview(launch("(the pool's cluster)", i, run).request()));
    return Json.array()
        .add(emr.client().preview(clusters.request(pool.id(run), run)))
        .addAll(adds.toList());
  }

  private Task add(Run run) {
    StepsLaunch launch = launch(ClusterPool.cluster(run), completed(run).size(), run);
    return Act.once(
        launch.what(),
        gate ->
            launch
                .send(gate)
                .exceptionallyCompose(
                    CloudException.on(
                        Kind.INVALID, refusal -> pool.afterRefusal(run, gate, refusal))),
        gate -> find(launch, gate));
  }

  /**
   * Looks for a step whose reply was lost. If the cluster has ended without it, it was never added,
   * and the job may move to another cluster.
   */
  private CompletableFuture<Decision> find(StepsLaunch launch, Gate gate) {
    String id = launch.steps().cluster();
    return launch
        .find(gate)
        .thenCompose(
            first ->
                first instanceof Decision.Done
                    ? completedFuture(first)
                    : emr.clusters()
                        .get(id, gate)
                        .thenCompose(status -> findAgain(launch, status, first, gate)));
  }

  private CompletableFuture<Decision> findAgain(
      StepsLaunch launch, ClusterStatus status, Decision notFound, Gate gate) {
    PoolMember member = PoolClusters.member(emr.clusters(), launch.steps().cluster(), status);
    if (status.state() == ClusterState.TERMINATING) {
      // Unlike a pending decision, this keeps the search going for as long as the ending takes.
      throw new CloudException(
          Kind.TRANSIENT, "The step is looked for again once the cluster has ended");
    }
    return ClusterWaits.ended(status)
        ? launch
            .find(gate)
            .thenApply(
                last ->
                    last instanceof Decision.Done ? last : ClusterPool.leave(launch.run(), member))
        : completedFuture(notFound);
  }

  private Task await(Run run) {
    String cluster = ClusterPool.cluster(run);
    String step = run.memo().text(StepsLaunch.ADDED);
    List<String> added = Stream.concat(completed(run).stream(), Stream.of(step)).toList();
    StepsWait wait =
        new StepsWait(
            emr.steps(cluster),
            List.of(step),
            () -> WaiterPayload.of("value", added).and("job_flow_id", cluster));
    boolean last = added.size() == requests.size();
    return pool.movingIfNotStarted(
        run,
        wait.task(last ? pool.interval() : pool.shortInterval())
            .revising(
                (statuses, decision) ->
                    statuses.get(0).state() == StepState.COMPLETED
                        ? decision.remembering(COMPLETED, added)
                        : decision),
        statuses -> mayHaveLeftTheQueue(statuses.get(0)));
  }

  /** When a cluster ends, EMR cancels its pending steps, which then have no start time. */
  private static boolean mayHaveLeftTheQueue(StepStatus status) {
    return status.state() == StepState.CANCELLED
        ? status.timeline() == null || status.timeline().startDateTime() != null
        : status.state() != StepState.PENDING;
  }

  private StepsLaunch launch(String cluster, int index, Run run) {
    return new StepsLaunch(emr.steps(cluster), requests.get(index), index, run);
  }

  private static List<String> completed(Run run) {
    return run.memo().find(COMPLETED, String[].class).map(List::of).orElse(List.of());
  }
}
