package io.triggerd.triggers.dataflow;

import io.triggerd.api.Doctor;
import io.triggerd.api.Host;
import io.triggerd.api.Plugin;
import io.triggerd.api.Quota;
import io.triggerd.api.TriggerType;
import io.triggerd.google.GoogleClient;
import io.triggerd.google.GoogleDoctor;
import io.triggerd.google.GooglePins;
import io.triggerd.support.ServiceTypes;
import java.util.List;

/** Offers Dataflow's triggers and operators. */
public final class DataflowPlugin implements Plugin {

  private static final String AIRFLOW = "airflow.providers.google.cloud.triggers.dataflow.";

  @Override
  public List<TriggerType<?, ?>> types(Host host) {
    GoogleClient client = GoogleClient.of(host);
    return new ServiceTypes<>(host, GooglePins.class, pins -> new Dataflow(client, pins))
        .trigger(
            "dataflow.template_job",
            TemplateJob.class,
            "Waits for a Dataflow job to finish.",
            AIRFLOW + "TemplateJobStartTrigger")
        .trigger(
            "dataflow.job_status",
            JobStatus.class,
            "Waits for a Dataflow job to be in one of the given states.",
            AIRFLOW + "DataflowJobStatusTrigger")
        .trigger(
            "dataflow.job_state_complete",
            JobStateComplete.class,
            "Waits for a batch job to finish, or a streaming job to run.",
            AIRFLOW + "DataflowJobStateCompleteTrigger")
        .trigger(
            "dataflow.yaml_job",
            YamlJob.class,
            "Waits for a Beam YAML job, and reports the job.",
            AIRFLOW + "DataflowStartYamlJobTrigger")
        .trigger(
            "dataflow.job_metrics",
            JobItems.Metrics.class,
            "Waits for a Dataflow job's metrics.",
            AIRFLOW + "DataflowJobMetricsTrigger")
        .trigger(
            "dataflow.job_messages",
            JobItems.Messages.class,
            "Waits for a Dataflow job's messages.",
            AIRFLOW + "DataflowJobMessagesTrigger")
        .trigger(
            "dataflow.autoscaling_events",
            JobItems.AutoscalingEvents.class,
            "Waits for a Dataflow job's autoscaling events.",
            AIRFLOW + "DataflowJobAutoScalingEventTrigger")
        .operator(
            "dataflow.launch_template",
            LaunchTemplate.class,
            "Launches a classic template once, and waits for its job.")
        .operator(
            "dataflow.launch_flex_template",
            LaunchFlexTemplate.class,
            "Launches a flex template once, and waits for its job.")
        .operator(
            "dataflow.stop_job",
            StopJob.class,
            "Cancels or drains a Dataflow job, and waits for its end.")
        .list();
  }

  @Override
  public List<Quota> quotas() {
    return List.of(Dataflow.READS, Dataflow.LAUNCHES, Dataflow.UPDATES);
  }

  @Override
  public List<Doctor> doctors(Host host) {
    GoogleClient client = GoogleClient.of(host);
    return List.of(
        GoogleDoctor.of(host)
            .checkingJobs("dataflow", pins -> new Jobs(new Dataflow(client, pins))));
  }
}
