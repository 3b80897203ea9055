package io.triggerd.triggers.emr;

import io.triggerd.api.Host;
import io.triggerd.api.Plugin;
import io.triggerd.api.Quota;
import io.triggerd.api.TriggerType;
import io.triggerd.support.ServiceTypes;
import java.util.List;

/** EMR's types. */
public final class EmrPlugin implements Plugin {
  // Together these stay under EMR's limit of 5 a second on all calls.
  static final Quota DESCRIBE_CLUSTER = new Quota("emr.describe_cluster", 1, 10);
  static final Quota LIST_CLUSTERS = new Quota("emr.list_clusters", 0.5, 20);
  static final Quota RUN_JOB_FLOW = new Quota("emr.run_job_flow", 0.5, 10);
  static final Quota TERMINATE = new Quota("emr.terminate_job_flows", 0.5, 10);
  static final Quota DESCRIBE_STEP = new Quota("emr.describe_step", 0.5, 10);
  static final Quota LIST_STEPS = new Quota("emr.list_steps", 0.5, 10);
  static final Quota ADD_STEPS = new Quota("emr.add_job_flow_steps", 0.5, 10);
  static final Quota CANCEL_STEPS = new Quota("emr.cancel_steps", 0.5, 10);

  private static final String AIRFLOW = "airflow.providers.amazon.aws.triggers.emr.";

  @Override
  public List<TriggerType<?, ?>> types(Host host) {
    return new ServiceTypes<>(host, EmrPins.class, pins -> Emr.of(host, pins))
        .trigger(
            "emr.steps",
            StepsTrigger.class,
            "Waits for several steps of a cluster to complete.",
            AIRFLOW + "EmrAddStepsTrigger")
        .trigger(
            "emr.step",
            StepTrigger.class,
            "Waits for one step to complete.",
            AIRFLOW + "EmrStepSensorTrigger")
        .trigger(
            "emr.cluster_ready",
            ClusterReadyTrigger.class,
            "Waits for a cluster to take steps.",
            AIRFLOW + "EmrCreateJobFlowTrigger")
        .trigger(
            "emr.cluster_terminated",
            ClusterTerminatedTrigger.class,
            "Waits for a cluster to end.",
            AIRFLOW + "EmrTerminateJobFlowTrigger")
        .operator(
            "emr.add_steps", AddSteps.class, "Runs steps on an existing, new or pooled cluster.")
        .operator(
            "emr.create_cluster",
            CreateCluster.class,
            "Creates a cluster and waits until it is ready.")
        .operator(
            "emr.terminate_cluster",
            TerminateCluster.class,
            "Terminates a cluster and waits for its end.")
        .list();
  }

  @Override
  public List<Quota> quotas() {
    return List.of(
        DESCRIBE_CLUSTER,
        LIST_CLUSTERS,
        RUN_JOB_FLOW,
        TERMINATE,
        DESCRIBE_STEP,
        LIST_STEPS,
        ADD_STEPS,
        CANCEL_STEPS);
  }
}
