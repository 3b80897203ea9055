package io.triggerd.benchmarks.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.Timeline;
import io.triggerd.simulator.aws.AwsCloud;
import io.triggerd.simulator.bigquery.BigQuery;
import io.triggerd.simulator.bigquery.BigQueryJob;
import io.triggerd.simulator.dataflow.Dataflow;
import io.triggerd.simulator.dataflow.DataflowJob;
import io.triggerd.simulator.dataproc.Dataproc;
import io.triggerd.simulator.dataproc.Resource;
import io.triggerd.simulator.emr.Emr;
import io.triggerd.simulator.emr.EmrCluster;
import io.triggerd.simulator.gcs.Storage;
import io.triggerd.simulator.glue.Glue;
import io.triggerd.simulator.glue.GlueRun;
import io.triggerd.simulator.google.GoogleCloud;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One kind of work on the simulator, in groups of 100 where the service has a natural group.
 *
 * @param item sets up item number n
 */
record Family(String type, IntFunction<Item> item) {
  private static final int GROUP = 100;

  /** Args in JSON with single quotes, and what ends the work. An operator's work ends by itself. */
  record Item(String args, @Nullable Runnable end) {}

  String spec(int n, Item item) {
    return spec(type, n, item.args);
  }

  /** Its context is its number, as {@link Receipts} needs. */
  static String spec(String type, int n, String args) {
    return ("{'type':'" + type + "','context':" + n + ",'args':{" + args + "}}").replace('\'', '"');
  }

  /** A simulator with every service, and the families that run on it. */
  static final class Clouds implements AutoCloseable {
    final Simulator simulator = Simulator.start();
    final GoogleCloud google = GoogleCloud.on(simulator);
    private final AwsCloud aws = AwsCloud.on(simulator);
    private final Dataflow dataflow = simulator.mount(new Dataflow(google));
    private final Dataproc dataproc = simulator.mount(new Dataproc(google));
    private final BigQuery bigQuery = simulator.mount(new BigQuery(google));
    private final Storage storage = simulator.mount(new Storage(google));
    private final Glue glue = simulator.mount(new Glue(aws));
    private final Emr emr = simulator.mount(new Emr(aws));

    Map<String, String> connections() {
      ObjectNode http = Json.object().put("conn_type", "http").put("host", simulator.url());
      http.putObject("extra").put("Authorization", "Bearer " + token());
      return Map.of(
          "AIRFLOW_CONN_GOOGLE_CLOUD_DEFAULT",
          google.connection(),
          "AIRFLOW_CONN_AWS_DEFAULT",
          aws.connection(),
          "AIRFLOW_CONN_HTTP_DEFAULT",
          http.toString());
    }

    /** An access token of the account that may do everything. */
    String token() {
      String form =
          "grant_type=refresh_token&client_id=c&client_secret=s&refresh_token="
              + URLEncoder.encode(
                  google.userCredentials(GoogleCloud.ADMIN).path("refresh_token").asText(), UTF_8);
      HttpRequest request =
          HttpRequest.newBuilder(URI.create(simulator.url() + "/token"))
              .header("Content-Type", "application/x-www-form-urlencoded")
              .POST(HttpRequest.BodyPublishers.ofString(form))
              .build();
      return Json.read(
              HttpClient.newHttpClient()
                  .sendAsync(request, HttpResponse.BodyHandlers.ofByteArray())
                  .join()
                  .body(),
              JsonNode.class)
          .required("access_token")
          .asText();
    }

    List<Family> triggers() {
      storage.addBucket("bucket");
      return List.of(
          new Family(
              "dataflow.job_status",
              n ->
                  onDataflow(
                      n,
                      ",'expected_statuses':'JOB_STATE_DONE'",
                      job -> job.set("JOB_STATE_DONE"))),
          new Family(
              "dataflow.job_metrics",
              n ->
                  onDataflow(
                      n, ",'where':'item.scalar > 5'", job -> job.metric("ElementCount", 10))),
          new Family("dataproc.job", n -> onDataproc(n, "project-" + n / GROUP)),
          new Family(
              "bigquery.job",
              n -> {
                BigQueryJob job = bigQuery.addJob("project-" + n / GROUP, "US", "job-" + n);
                return new Item(
                    "'job_id':'job-%d','project_id':'project-%d','location':'US','poll_interval':10"
                        .formatted(n, n / GROUP),
                    () -> job.set("DONE"));
              }),
          new Family(
              "gcs.object_exists",
              n ->
                  new Item(
                      "'bucket':'bucket','object_name':'o-%d','poke_interval':10".formatted(n),
                      () -> storage.put("bucket", "o-" + n, ""))),
          new Family(
              "http.sensor",
              n ->
                  new Item(
                      "'endpoint':'storage/v1/b/bucket/o/o-%d','poke_interval':10".formatted(n),
                      () -> storage.put("bucket", "o-" + n, ""))),
          new Family(
              "glue.job_run",
              n -> {
                GlueRun run = glue.job("job-" + n / GROUP).addRun("jr_" + n);
                return new Item(
                    "'job_name':'job-%d','run_id':'jr_%d','waiter_delay':10"
                        .formatted(n / GROUP, n),
                    () -> run.set("SUCCEEDED"));
              }),
          new Family("emr.step", onEmr()));
    }

    List<Family> operators() {
      dataflow.concurrentJobs(Integer.MAX_VALUE).onLaunch(job -> job.set("JOB_STATE_DONE"));
      dataproc.on(Dataproc.Launch.JOB, job -> job.set("DONE")).addCluster("shared").set("RUNNING");
      bigQuery.queueLimit(Integer.MAX_VALUE).onLaunch(job -> job.set("DONE"));
      emr.onStep(step -> step.set("COMPLETED"));
      return List.of(
          new Family(
              "dataflow.launch_template",
              n ->
                  new Item(
                      "'project_id':'project-%d','gcs_path':'gs://bucket/template','body':{}"
                          .formatted(n / GROUP),
                      null)),
          new Family(
              "dataproc.submit_job",
              n ->
                  new Item(
                      "'region':'us-central1','job':{'placement':{'cluster_name':'shared'},'spark_job':{'main_class':'Etl'}}",
                      null)),
          new Family(
              "bigquery.run_job",
              n ->
                  new Item(
                      "'project_id':'project-%d','location':'US','configuration':{'query':{'query':'SELECT 1'}}"
                          .formatted(n / GROUP),
                      null)),
          new Family(
              "glue.start_job",
              n -> {
                glue.job("job-" + n / GROUP)
                    .maxConcurrentRuns(GROUP)
                    .onStart(run -> run.set("SUCCEEDED"));
                return new Item("'job_name':'job-%d'".formatted(n / GROUP), null);
              }),
          new Family(
              "emr.add_steps",
              n -> {
                if (n % GROUP == 0) {
                  emr.addCluster("j-" + n / GROUP).set("WAITING");
                }
                return new Item(
                    "'job_flow_id':'j-%d','steps':[{'Name':'load','HadoopJarStep':{'Jar':'etl.jar'}}]"
                        .formatted(n / GROUP),
                    null);
              }));
    }

    Item onDataproc(int n, String project) {
      Resource job = dataproc.addJob(project, "us-central1", "job-" + n).set("RUNNING");
      return new Item(
          "'job_id':'job-%d','project_id':'%s','region':'us-central1','polling_interval_seconds':10"
              .formatted(n, project),
          () -> job.set("DONE"));
    }

    private Item onDataflow(int n, String more, Consumer<DataflowJob> end) {
      DataflowJob job = dataflow.addJob("project-" + n / GROUP, "us-central1", "job-" + n);
      return new Item(
          "'job_id':'job-%d','project_id':'project-%d'%s".formatted(n, n / GROUP, more),
          () -> end.accept(job));
    }

    private IntFunction<Item> onEmr() {
      Map<Integer, EmrCluster> clusters = new HashMap<>();
      return n -> {
        Timeline<String> step =
            clusters
                .computeIfAbsent(n / GROUP, group -> emr.addCluster("j-" + group))
                .step("s-" + n);
        return new Item(
            "'job_flow_id':'j-%d','step_id':'s-%d','waiter_delay':10".formatted(n / GROUP, n),
            () -> step.set("COMPLETED"));
      };
    }

    @Override
    public void close() {
      simulator.close();
    }
  }
}
