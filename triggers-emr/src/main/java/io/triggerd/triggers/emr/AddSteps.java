package io.triggerd.triggers.emr;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Arg;
import io.triggerd.api.Payloads;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.api.Task;
import io.triggerd.aws.AwsArgs;
import io.triggerd.aws.NewerSdkFields;
import io.triggerd.aws.SdkJson;
import io.triggerd.aws.WaiterArgs;
import io.triggerd.aws.WaiterPayload;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.support.cluster.ClusterOptions;
import io.triggerd.support.pool.ClusterPool;
import io.triggerd.support.pool.PoolKey;
import io.triggerd.support.pool.PoolOption;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.emr.model.ActionOnFailure;
import software.amazon.awssdk.services.emr.model.AddJobFlowStepsRequest;
import software.amazon.awssdk.services.emr.model.RunJobFlowRequest;
import software.amazon.awssdk.services.emr.model.StepConfig;

/**
 * Joins the cluster that {@code job_flow_id} names, or one of a pool, or else creates one and
 * terminates it afterwards.
 */
record AddSteps(
    @Arg("The steps, each a StepConfig with its HadoopJarStep.") List<ObjectNode> steps,
    @Arg(
            value = "An existing cluster, which is never terminated.",
            pattern = Emr.CLUSTER_ID,
            expects = Emr.A_CLUSTER_ID)
        @Nullable String jobFlowId,
    @Arg(
            value = "The runtime role that the steps run as.",
            pattern = "(" + AwsArgs.ROLE + ")?",
            expects = "a role's ARN")
        @Nullable String executionRoleArn,
    PoolOption pooling,
    @Arg("RunJobFlow's request, for a cluster to create.") @Nullable ObjectNode cluster,
    ClusterOptions options,
    WaiterArgs waiter,
    AwsArgs aws)
    implements EmrArgs {
  AddSteps {
    Emr.requireSteps("steps", steps);
    if (pooling.pool() != null) {
      PoolOption.refuse(jobFlowId != null, "job_flow_id", "which chooses the cluster");
    } else if ((jobFlowId == null) == (cluster == null && options.isEmpty())) {
      throw new InvalidInputException(
          "job_flow_id",
          jobFlowId == null
              ? "is required, unless cluster or the cluster options describe one to create"
              : "names an existing cluster, so cluster and the cluster options must be left out");
    }
  }

  @Override
  public void check() {
    if (createsCluster()
        && Boolean.TRUE.equals(
            config(ClusterConfig.SERVICE_ROLE).instances().terminationProtected())) {
      throw new InvalidInputException(
          "cluster.Instances",
          "must have TerminationProtected false, so that the cluster can be terminated after the steps");
    }
    if (pooling.pool() != null) {
      PooledSteps.check(config(ClusterConfig.SERVICE_ROLE));
    }
    request(0, steps.size());
  }

  @Override
  public boolean createsCluster() {
    return jobFlowId == null;
  }

  @Override
  public Plan plan(Emr emr) {
    Duration interval = waiter.interval(Emr.INTERVAL);
    return planOn(emr, interval)
        .withDeadline(waiter.deadline(interval))
        .withErrorPayload(Payloads::error);
  }

  private Plan planOn(Emr emr, Duration interval) {
    if (pooling.pool() != null) {
      return pooled(emr, pooling.pool(), interval);
    }
    Step add = new Step("add", run -> stepsLaunch(emr, clusterId(run), run).act());
    Step wait = new Step("wait", run -> awaitSteps(emr, run, interval));
    Plan plan =
        jobFlowId != null ? Plan.of(List.of(add, wait)) : jobScoped(emr, add, wait, interval);
    return plan.withPreview(run -> preview(emr, run));
  }

  private Plan pooled(Emr emr, String pool, Duration interval) {
    PoolClusters clusters = new PoolClusters(emr.clusters(), config(emr.defaultServiceRole()));
    JsonNode identity = Json.array().add(Json.tree(emr.client().pins())).add(runtimeRole());
    PoolKey key = new PoolKey(pool, identity, emr.client().preview(clusters.config()));
    return new PooledSteps(
            emr,
            IntStream.range(0, steps.size()).mapToObj(i -> request(i, i + 1)).toList(),
            clusters,
            new ClusterPool(clusters, emr.poolLocks(), key, interval))
        .plan();
  }

  private Plan jobScoped(Emr emr, Step add, Step wait, Duration interval) {
    Clusters clusters = emr.clusters();
    BiFunction<String, Function<ClusterWaits, Task>, Step> onCreated =
        (name, task) ->
            new Step(
                name,
                run ->
                    run.memo()
                        .find(ClusterLaunch.CREATED, String.class)
                        .map(id -> task.apply(new ClusterWaits(clusters, id, interval)))
                        .orElseGet(Task.Skip::new));
    return Plan.of(
            List.of(
                new Step("create_cluster", run -> clusterLaunch(emr, run).act()),
                onCreated.apply("wait_for_cluster", waits -> waits.ready().stoppedBy(waits.stop())),
                add,
                wait))
        .withCleanup(
            List.of(
                onCreated.apply("terminate_cluster", ClusterWaits::termination),
                onCreated.apply("wait_for_termination", ClusterWaits::gone)));
  }

  private Task awaitSteps(Emr emr, Run run, Duration interval) {
    String id = clusterId(run);
    List<String> added = Steps.members(run.memo().text(StepsLaunch.ADDED));
    StepsWait wait =
        new StepsWait(
            emr.steps(id), added, () -> WaiterPayload.of("value", added).and("job_flow_id", id));
    return jobFlowId == null ? wait.taskOnOwnCluster(interval) : wait.task(interval);
  }

  private JsonNode preview(Emr emr, Run run) {
    Clusters clusters = emr.clusters();
    String id = requireNonNullElse(jobFlowId, "(the new cluster)");
    JsonNode add = clusters.client().preview(stepsLaunch(emr, id, run).request());
    if (jobFlowId != null) {
      return Json.array().add(add);
    }
    return Json.array()
        .add(clusters.client().preview(clusterLaunch(emr, run).request()))
        .add(add)
        .add(clusters.client().preview(Clusters.termination(id)));
  }

  private String clusterId(Run run) {
    return jobFlowId != null ? jobFlowId : run.memo().text(ClusterLaunch.CREATED);
  }

  private StepsLaunch stepsLaunch(Emr emr, String id, Run run) {
    return new StepsLaunch(emr.steps(id), request(0, steps.size()), 0, run);
  }

  private ClusterLaunch clusterLaunch(Emr emr, Run run) {
    return new ClusterLaunch(emr.clusters(), config(emr.defaultServiceRole()), run);
  }

  private RunJobFlowRequest config(String defaultServiceRole) {
    RunJobFlowRequest config = ClusterConfig.request(cluster, options, defaultServiceRole);
    // The steps are added once the cluster is ready, so EMR must not end it for having none.
    return config.toBuilder()
        .instances(config.instances().toBuilder().keepJobFlowAliveWhenNoSteps(true).build())
        .build();
  }

  private @Nullable String runtimeRole() {
    return "".equals(executionRoleArn) ? null : executionRoleArn;
  }

  /** The request for the steps from index {@code from} up to, and without, {@code to}. */
  private AddJobFlowStepsRequest request(int from, int to) {
    // On a shared cluster, cancelling what is queued behind a failure would cancel other people's
    // steps too.
    boolean alone =
        jobFlowId == null
            && pooling.pool() == null
            && requireNonNullElse(config(ClusterConfig.SERVICE_ROLE).stepConcurrencyLevel(), 1)
                == 1;
    ActionOnFailure byDefault = alone ? ActionOnFailure.CANCEL_AND_WAIT : ActionOnFailure.CONTINUE;
    var request =
        AddJobFlowStepsRequest.builder()
            .steps(
                IntStream.range(from, to)
                    .mapToObj(i -> step("steps[" + i + "]", steps.get(i), byDefault))
                    .toList())
            .executionRoleArn(runtimeRole());
    return NewerSdkFields.attach(
        request.build(), Json.object().set("Steps", Json.tree(steps.subList(from, to))));
  }

  private StepConfig step(String field, JsonNode json, ActionOnFailure byDefault) {
    StepConfig step =
        SdkJson.read(field, json, StepConfig.builder().actionOnFailure(byDefault)).build();
    if (step.hadoopJarStep() == null || step.hadoopJarStep().jar() == null) {
      throw new InvalidInputException(
          field + ".HadoopJarStep.Jar", "is required, such as command-runner.jar");
    }
    if (pooling.pool() != null && step.actionOnFailure() != ActionOnFailure.CONTINUE) {
      throw new InvalidInputException(
          field + ".ActionOnFailure",
          "must be CONTINUE or left out with pool, because the other actions would end other jobs'"
              + " steps. A pooled job always stops at its first failed step.");
    }
    if (step.actionOnFailure() == ActionOnFailure.UNKNOWN_TO_SDK_VERSION
        || (jobFlowId != null && step.actionOnFailureAsString().startsWith("TERMINATE"))) {
      throw new InvalidInputException(
          field + ".ActionOnFailure",
          "must be CONTINUE or CANCEL_AND_WAIT, or TERMINATE_CLUSTER on a cluster that this trigger creates");
    }
    return step;
  }
}
