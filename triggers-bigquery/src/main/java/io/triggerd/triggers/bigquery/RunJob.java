package io.triggerd.triggers.bigquery;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.api.services.bigquery.model.JobConfiguration;
import io.triggerd.api.Act;
import io.triggerd.api.Arg;
import io.triggerd.api.CloudException;
import io.triggerd.api.Decision;
import io.triggerd.api.Payloads;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.api.Wait;
import io.triggerd.google.GoogleArgs;
import io.triggerd.google.GooglePins;
import io.triggerd.google.GoogleRequest;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.support.LaunchMarker;
import io.triggerd.support.ServiceArgs;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code bigquery.run_job}. The job's id is the trigger's, so BigQuery itself refuses a second. */
record RunJob(
    @Arg("The API's JobConfiguration, with one of query, load, extract and copy.")
        ObjectNode configuration,
    @Arg(
            value = "Where to run the job. If absent, BigQuery picks where its data is.",
            pattern = Names.LOCATION,
            expects = Names.LOCATION_EXPECTS)
        @Nullable String location,
    @Arg(value = "The longest time between two polls.", orElse = "4") Duration pollInterval,
    GoogleArgs common)
    implements ServiceArgs<BigQueryApi, GooglePins> {

  private static final List<String> KINDS = List.of("query", "load", "extract", "copy");
  private static final String LOCATION_MEMO = "location";
  private static final Pattern QUEUE_FULL =
      Pattern.compile("jobs that can be (queued|in the pending state)");
  private static final Pattern DATA_DENIED = Pattern.compile("Access Denied: (?!Project)");

  record Inserted(JobSource.Reference jobReference) {
    Inserted {
      requireNonNull(jobReference);
    }
  }

  RunJob {
    configuration = Models.check("configuration", configuration, JobConfiguration.class);
    ObjectNode sent = Models.forSending("configuration", configuration, JobConfiguration.class);
    if (KINDS.stream().filter(sent::has).count() != 1) {
      throw new InvalidInputException(
          "configuration", "must have exactly one of " + String.join(", ", KINDS));
    }
    if (sent.path("dryRun").asBoolean()) {
      throw new InvalidInputException(
          "configuration.dryRun", "makes no job to wait for; leave it out");
    }
  }

  @Override
  public Plan plan(BigQueryApi api) {
    return Plan.of(
            List.of(
                new Step("insert", run -> insert(api, run)),
                new Step("wait", run -> await(api, run))))
        .withErrorPayload(Payloads::error)
        .withPreview(run -> GoogleRequest.preview(request(api, run)));
  }

  private Wait<JobStatus> await(BigQueryApi api, Run run) {
    String where = run.memo().find(LOCATION_MEMO, String.class).orElse(location);
    return new JobSource(api).await(where, jobId(run), pollInterval);
  }

  private Act insert(BigQueryApi api, Run run) {
    String id = jobId(run);
    return Act.repeatable(
        "run BigQuery job " + id + " in project " + api.project(),
        gate ->
            api.change(gate, "jobs.insert", request(api, run), Inserted.class)
                .thenApply(job -> inserted(id, job.jobReference().location()))
                .exceptionally(
                    CloudException.on(
                        CloudException.Kind.CONFLICT,
                        repeat -> inserted(id, locationIn(repeat, id))))
                .exceptionally(CloudException.on(CloudException.Kind.DENIED, RunJob::denied)));
  }

  private GoogleRequest request(BigQueryApi api, Run run) {
    ObjectNode job = Json.object();
    ObjectNode reference =
        job.putObject("jobReference").put("projectId", api.project()).put("jobId", jobId(run));
    if (location != null) {
      reference.put("location", location);
    }
    return api.request("POST", "/jobs")
        .body(
            job.set(
                "configuration",
                Models.forSending("configuration", configuration, JobConfiguration.class)))
        .fields("jobReference")
        .needs("roles/bigquery.jobUser");
  }

  private static String jobId(Run run) {
    return "triggerd_" + LaunchMarker.of(run).value();
  }

  private static Decision inserted(String id, @Nullable String location) {
    Decision inserted =
        Decision.success(
            "INSERTED", "BigQuery accepted job " + id, Json.object().put("job_id", id));
    return location == null || !location.matches(Names.LOCATION)
        ? inserted
        : inserted.remembering(LOCATION_MEMO, location);
  }

  /** When the first reply was lost, only the refusal says where the job is: project:location.id. */
  private static @Nullable String locationIn(CloudException duplicate, String id) {
    Matcher name =
        Pattern.compile(":(" + Names.LOCATION + ")\\." + id).matcher(duplicate.getMessage());
    return name.find() ? name.group(1) : null;
  }

  /** BigQuery also answers 403 when its queue is full, and when the job may not use its data. */
  private static Decision denied(CloudException refusal) {
    if (QUEUE_FULL.matcher(refusal.getMessage()).find()) {
      return Decision.pending("QUEUE_FULL", refusal.getMessage());
    }
    throw DATA_DENIED.matcher(refusal.getMessage()).find()
        ? refusal.withFix("Give the account access to the table or dataset that the message names")
        : refusal;
  }
}
