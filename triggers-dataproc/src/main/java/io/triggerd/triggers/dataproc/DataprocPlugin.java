package io.triggerd.triggers.dataproc;

import io.triggerd.api.Doctor;
import io.triggerd.api.Host;
import io.triggerd.api.Plugin;
import io.triggerd.api.Quota;
import io.triggerd.api.TriggerType;
import io.triggerd.google.GoogleDoctor;
import io.triggerd.google.GooglePins;
import io.triggerd.support.ServiceTypes;
import java.util.List;

/** Offers Dataproc's triggers and operators. */
public final class DataprocPlugin implements Plugin {
  private static final String AIRFLOW = "airflow.providers.google.cloud.triggers.dataproc.";

  @Override
  public List<TriggerType<?, ?>> types(Host host) {
    return new ServiceTypes<>(host, GooglePins.class, pins -> Dataproc.of(host, pins))
        .trigger(
            "dataproc.job",
            JobTrigger.class,
            "Waits for a Dataproc job to end.",
            AIRFLOW + "DataprocSubmitTrigger")
        .trigger(
            "dataproc.cluster",
            ClusterTrigger.class,
            "Waits for a Dataproc cluster to run.",
            AIRFLOW + "DataprocClusterTrigger")
        .trigger(
            "dataproc.cluster_deleted",
            ClusterDeletedTrigger.class,
            "Waits for a Dataproc cluster to be gone.",
            AIRFLOW + "DataprocDeleteClusterTrigger")
        .trigger(
            "dataproc.batch",
            BatchTrigger.class,
            "Waits for a Dataproc batch to end.",
            AIRFLOW + "DataprocBatchTrigger")
        .trigger(
            "dataproc.operation",
            OperationTrigger.class,
            "Waits for a Dataproc operation, such as a workflow or a diagnosis.",
            AIRFLOW + "DataprocOperationTrigger")
        .operator(
            "dataproc.submit_job",
            SubmitJob.class,
            "Submits a job once and waits for it, on an existing, new or pooled cluster.")
        .operator(
            "dataproc.create_cluster",
            CreateCluster.class,
            "Creates a cluster once, and waits for it to run.")
        .operator(
            "dataproc.delete_cluster",
            DeleteCluster.class,
            "Deletes a cluster, and waits until it is gone.")
        .operator(
            "dataproc.start_cluster",
            ClusterSwitch.Start.class,
            "Starts a stopped cluster, and waits for it to run.")
        .operator(
            "dataproc.stop_cluster",
            ClusterSwitch.Halt.class,
            "Stops a cluster, and waits until it has stopped.")
        .operator(
            "dataproc.create_batch",
            CreateBatch.class,
            "Creates a serverless batch once, and waits for it.")
        .operator(
            "dataproc.instantiate_workflow",
            InstantiateWorkflow.class,
            "Runs a stored or inline workflow template once, and waits for it.")
        .list();
  }

  @Override
  public List<Quota> quotas() {
    return List.of(
        Dataproc.JOB_READS,
        Dataproc.READS,
        Dataproc.JOB_CHANGES,
        Dataproc.CLUSTER_CHANGES,
        Dataproc.BATCH_CHANGES,
        Dataproc.WORKFLOW_CHANGES,
        DriverOutput.READS);
  }

  @Override
  public List<Doctor> doctors(Host host) {
    return List.of(
        GoogleDoctor.of(host).checkingJobs("dataproc", pins -> new Jobs(Dataproc.of(host, pins))));
  }
}
