package io.triggerd.daemon.demo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.simulator.Calls;
import io.triggerd.simulator.Fault;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.aws.AwsCloud;
import io.triggerd.simulator.dataflow.Dataflow;
import io.triggerd.simulator.dataflow.DataflowJob;
import io.triggerd.simulator.dataproc.Dataproc;
import io.triggerd.simulator.dataproc.Dataproc.Launch;
import io.triggerd.simulator.dataproc.Resource;
import io.triggerd.simulator.glue.Glue;
import io.triggerd.simulator.glue.GlueRun;
import io.triggerd.simulator.google.GoogleCloud;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The simulated Google Cloud and AWS of the demo, and the scenarios that run in them. */
final class DemoCloud implements AutoCloseable {
  static final Duration POLL = Duration.ofSeconds(1);
  static final int FLEET = 500;
  static final int FAULTS = 2;

  private static final String FLEET_PROJECT = "acme-fleet";
  private static final String HOP = GoogleCloud.account("hop");
  private static final String READER = GoogleCloud.account("reader");
  private static final String CHAINED_JOB = "daily-load";

  private final Simulator simulator = Simulator.start();
  private final GoogleCloud google = GoogleCloud.on(simulator);
  private final AwsCloud aws = AwsCloud.on(simulator);
  private final Dataflow dataflow = simulator.mount(new Dataflow(google));
  private final Dataproc dataproc = simulator.mount(new Dataproc(google));
  private final Glue glue = simulator.mount(new Glue(aws));

  /** The variables that define both default connections. */
  Map<String, String> connections() {
    return Map.of(
        "AIRFLOW_CONN_GOOGLE_CLOUD_DEFAULT", google.connection(),
        "AIRFLOW_CONN_AWS_DEFAULT", aws.connection());
  }

  Scenario chainedJob() {
    google.iam().allowChain(GoogleCloud.ADMIN, HOP, READER).grant(READER, GoogleCloud.PROJECT);
    simulator.faults().inject("dataflow.*", Fault.status(503)).about(CHAINED_JOB).times(FAULTS);
    DataflowJob job = dataflow.addJob(CHAINED_JOB);
    ObjectNode args = dataflowArgs(GoogleCloud.PROJECT, job);
    args.putArray("impersonation_chain").add(HOP).add(READER);
    return new Scenario(
        "A Dataflow job, read through an impersonation chain while the API answers 503",
        List.of(TriggerSpec.of("dataflow.template_job", args)),
        () -> job.set("JOB_STATE_DONE"),
        Outcome.SUCCESS);
  }

  Scenario failingJob() {
    Resource job = dataproc.addJob("spark-etl");
    return new Scenario(
        "A Dataproc job that fails, with the cloud's own reason",
        List.of(
            TriggerSpec.of(
                "dataproc.job", dataprocArgs(GoogleCloud.PROJECT).put("job_id", job.id()))),
        () -> job.because("Executor lost: out of memory").set("ERROR"),
        Outcome.FAILURE);
  }

  Scenario glueRun() {
    GlueRun run = glue.job("orders").addRun("jr_1");
    ObjectNode args =
        Json.object()
            .put("job_name", "orders")
            .put("run_id", run.id())
            .put("region_name", AwsCloud.REGION)
            .put("waiter_delay", POLL.toSeconds());
    return new Scenario(
        "A Glue job run",
        List.of(TriggerSpec.of("glue.job_run", args)),
        () -> run.set("SUCCEEDED"),
        Outcome.SUCCESS);
  }

  Scenario operator() {
    dataproc.on(Launch.CLUSTER, cluster -> cluster.then(POLL, "RUNNING"));
    dataproc.on(Launch.JOB, job -> job.then(POLL, "DONE"));
    dataproc.on(Launch.DELETE, cluster -> cluster.then(POLL, Resource.DELETED));
    ObjectNode args = dataprocArgs(GoogleCloud.PROJECT).put("core_count", 2);
    args.putObject("job").putObject("pyspark_job").put("main_python_file_uri", "gs://acme/etl.py");
    return new Scenario(
        "An operator: create a Dataproc cluster, run a job on it, delete the cluster",
        List.of(TriggerSpec.of("dataproc.submit_job", args)),
        () -> {},
        Outcome.SUCCESS);
  }

  Scenario fleet() {
    List<DataflowJob> jobs =
        IntStream.rangeClosed(1, FLEET)
            .mapToObj(n -> dataflow.addJob(FLEET_PROJECT, "us-central1", "shard-" + n))
            .toList();
    return new Scenario(
        FLEET + " Dataflow jobs in one project, which share their reads",
        jobs.stream()
            .map(job -> TriggerSpec.of("dataflow.template_job", dataflowArgs(FLEET_PROJECT, job)))
            .toList(),
        () -> jobs.forEach(job -> job.set("JOB_STATE_DONE")),
        Outcome.SUCCESS);
  }

  Incident newIncident() {
    return simulator.mount(new Incident(google, dataflow, dataproc));
  }

  /** Adds a job that soon ends and one that never does, and returns commands to try on them. */
  List<String> thingsToTry() {
    dataflow.addJob("soon").then(Duration.ofMinutes(1), "JOB_STATE_DONE");
    dataflow.addJob("never").streaming();
    return List.of(
        "list --limit 5",
        "wait dataflow.template_job project_id=acme job_id=soon",
        "submit dataflow.template_job project_id=acme job_id=never",
        "doctor --chain " + HOP + "," + READER);
  }

  /** The calls that read the job behind the impersonation chain. */
  List<Calls.Call> chainedCalls() {
    return dataflowCalls(CHAINED_JOB);
  }

  boolean madeAsReader(Calls.Call call) {
    return call.identity().equals(READER);
  }

  int fleetCalls() {
    return dataflowCalls(FLEET_PROJECT).size();
  }

  int clustersCreated() {
    return dataproc.launched(Launch.CLUSTER).size();
  }

  int clustersLeft() {
    return dataproc.clusters().size();
  }

  private List<Calls.Call> dataflowCalls(String about) {
    return simulator.calls().log("dataflow.*").stream()
        .filter(call -> call.resource().contains(about))
        .toList();
  }

  static ObjectNode dataflowArgs(String project, DataflowJob job) {
    return Json.object()
        .put("project_id", project)
        .put("job_id", job.id())
        .put("poll_sleep", POLL.toSeconds());
  }

  static ObjectNode dataprocArgs(String project) {
    return Json.object()
        .put("project_id", project)
        .put("region", "us-central1")
        .put("polling_interval_seconds", POLL.toSeconds());
  }

  @Override
  public void close() {
    simulator.close();
  }
}
