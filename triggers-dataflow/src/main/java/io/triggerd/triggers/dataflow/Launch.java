package io.triggerd.triggers.dataflow;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Act;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Memo;
import io.triggerd.api.Payloads;
import io.triggerd.api.Run;
import io.triggerd.api.Verdict;
import io.triggerd.google.GoogleJson;
import io.triggerd.google.GoogleRequest;
import io.triggerd.serialization.Outcome;
import io.triggerd.support.LaunchMarker;
import java.time.Duration;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Starts one job, at most once.
 *
 * <p>Neither launch call takes a request id, and a job's name is free again as soon as the job
 * ends. So the job carries its trigger's id as a label, and after an unclear result the jobs of its
 * name are searched for that label. The name alone would adopt somebody else's job.
 *
 * @param replaces whether the launch updates the running job of that name
 */
record Launch(
    Dataflow api, LaunchMarker marker, GoogleRequest request, String name, boolean replaces) {

  static final String JOB_ID = "job_id";

  /** In the memo while the job has not shown its labels yet. */
  private static final String UNCONFIRMED = "label_unconfirmed";

  private static final Pattern TOO_MANY_JOBS =
      Pattern.compile("(?i)jobs[-_ ]per[-_ ](project|org)|concurrent jobs");

  /**
   * How long a lost launch is searched for. While a flex job is QUEUED, Dataflow may leave it out
   * of lists and show no labels, and its launcher has 12 minutes by default.
   */
  private static final Duration SEARCH_TIME = Duration.ofMinutes(20);

  /**
   * Puts the label, and a name if there is none, into {@code parameters}, which lie in the
   * request's body.
   */
  static Launch marking(Dataflow api, Run run, GoogleRequest request, ObjectNode parameters) {
    LaunchMarker marker = LaunchMarker.of(run);
    String name = parameters.path("jobName").asText(marker.name());
    LaunchParameters.labels(parameters.put("jobName", name)).put(LaunchMarker.KEY, marker.value());
    return new Launch(api, marker, request, name, parameters.path("update").asBoolean());
  }

  /**
   * Decides on a launched job, after checking its label if the launch could not. A pipeline can
   * replace its labels, so a job without a marker is somebody else's only if it is older than the
   * trigger.
   */
  static Decision ifOurs(Dataflow api, Run run, Job job, Function<Job, Decision> decide) {
    if (job.state().isStartingUp() || !run.memo().find(UNCONFIRMED, Boolean.class).orElse(false)) {
      return decide.apply(job);
    }
    return Decision.look(
        new JobLabels(api).watch(job.id()),
        found -> {
          boolean ours =
              found.marker().isEmpty()
                  ? found.job().created().isAfter(run.createdAt())
                  : LaunchMarker.of(run).matches(found.marker());
          if (ours) {
            return decide.apply(job).remembering(UNCONFIRMED, false);
          }
          String message =
              "Dataflow answered the launch with "
                  + api.describe(job.id())
                  + ", which already had the name and which this operator did not launch";
          return Decision.done(
              job.stateName(), new Verdict(Outcome.ERROR, message, Payloads.error(message)));
        });
  }

  Act act() {
    return Act.once("launch " + api.describe(name), this::send, this::find)
        .searchingFor(SEARCH_TIME);
  }

  private CompletableFuture<Decision> send(Gate gate) {
    return refuseTakenName(gate)
        .thenCompose(free -> api.change(gate, Dataflow.LAUNCHES, Memo.EMPTY, request))
        .thenCompose(reply -> confirm(GoogleJson.convert(reply.path("job"), Job.class), gate))
        .exceptionally(Launch::awaitFreeSlot);
  }

  /** Dataflow may answer a launch under a name that is in use with the job that has it. */
  private CompletableFuture<?> refuseTakenName(Gate gate) {
    if (replaces || hasOwnName()) {
      return completedFuture(name);
    }
    return new NamedJobs(api)
        .newest(name, "ACTIVE", gate)
        .thenAccept(
            active -> {
              if (active.exists()) {
                throw taken(active);
              }
            });
  }

  /** Catches a job that took the name between that check and the launch. */
  private CompletableFuture<Decision> confirm(Job job, Gate gate) {
    if (hasOwnName()) {
      return completedFuture(launched(job));
    }
    return new JobLabels(api)
        .get(job.id(), gate)
        .handle(
            (described, failure) -> {
              if (failure != null) {
                // The launch was accepted, so this must lead to a search and not a retry.
                throw new CloudException(Kind.TRANSIENT, CloudException.of(failure).getMessage());
              }
              // Google does not promise a job's labels while it starts up.
              if (described.marker().isEmpty() && described.job().state().isStartingUp()) {
                return launched(job).remembering(UNCONFIRMED, true);
              }
              if (!marker.matches(described.marker())) {
                throw taken(job);
              }
              return launched(job);
            });
  }

  private CompletableFuture<Decision> find(Gate gate) {
    return new NamedJobs(api)
        .since(name, marker.earliest(), gate)
        .thenCompose(jobs -> firstOfOurs(jobs.iterator(), gate));
  }

  private CompletableFuture<Decision> firstOfOurs(Iterator<Job> candidates, Gate gate) {
    if (!candidates.hasNext()) {
      return completedFuture(
          Decision.pending(
              "SEARCHING",
              "No job named "
                  + name
                  + " has the label "
                  + LaunchMarker.KEY
                  + "="
                  + marker.value()));
    }
    Job job = candidates.next();
    return hasOwnName()
        ? completedFuture(launched(job))
        : new JobLabels(api)
            .get(job.id(), gate)
            .thenCompose(
                described ->
                    marker.matches(described.marker())
                        ? completedFuture(launched(job))
                        : firstOfOurs(candidates, gate));
  }

  private boolean hasOwnName() {
    return name.equals(marker.name());
  }

  private Decision launched(Job job) {
    return Decision.success(
            job.stateName(), "Launched " + api.describe(job.id()), NullNode.instance)
        .remembering(JOB_ID, job.id());
  }

  private CloudException taken(Job holder) {
    return new CloudException(
            Kind.CONFLICT,
            "The name "
                + name
                + " is taken by "
                + api.describe(holder.id())
                + ", which this operator did not launch")
        .withFix(
            "Choose another jobName, leave it out to get a unique one, or set update to replace that job");
  }

  private static Decision awaitFreeSlot(Throwable failure) {
    CloudException refusal = CloudException.of(failure);
    if (refusal.kind() == Kind.TRANSIENT
        || refusal.kind() == Kind.CONFLICT
        || !TOO_MANY_JOBS.matcher(refusal.getMessage()).find()) {
      throw refusal;
    }
    return Decision.pending(
        "WAITING_FOR_QUOTA",
        "The quota of concurrent Dataflow jobs is full; the launch waits for a job to end");
  }
}
