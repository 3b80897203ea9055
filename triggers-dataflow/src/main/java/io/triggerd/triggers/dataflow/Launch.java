package io.triggerd.triggers.dataflow;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Act;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Memo;
import io.triggerd.api.Run;
import io.triggerd.google.GoogleJson;
import io.triggerd.google.GoogleRequest;
import io.triggerd.serialization.InvalidInputException;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/**
 * Starts one job, at most once.
 *
 * <p>Neither launch call takes a request id, and a job's name is free again as soon as the job
 * ends. So the job carries its trigger's id as a label, and after an unclear result the jobs of its
 * name are searched for that label. The name alone would adopt a stranger's job.
 *
 * @param replaces whether the launch updates the running job of that name
 */
record Launch(Dataflow api, Run run, GoogleRequest request, String name, boolean replaces) {

  static final String JOB_ID = "job_id";

  private static final String LABEL = "triggerd-id";
  private static final Pattern NAME = Pattern.compile("[a-z]([-a-z0-9]{0,1022}[a-z0-9])?");
  private static final Pattern TOO_MANY_JOBS =
      Pattern.compile("(?i)jobs[-_ ]per[-_ ](project|org)|concurrent jobs");

  /** How far Google's clock may be behind ours. */
  private static final Duration SKEW = Duration.ofHours(1);

  static void checkName(String field, JsonNode parameters) {
    boolean named = parameters.has("jobName");
    if (named && !NAME.matcher(parameters.path("jobName").asText()).matches()) {
      throw new InvalidInputException(
          field,
          "must be lower-case letters, digits and -, start with a letter and not end with -");
    }
    if (!named && parameters.path("update").asBoolean()) {
      throw new InvalidInputException(field, "is required, to name the job that is updated");
    }
  }

  /**
   * Puts the label, and a name if there is none, into {@code parameters}, which lie in the
   * request's body.
   */
  static Launch marking(Dataflow api, Run run, GoogleRequest request, ObjectNode parameters) {
    String name = parameters.path("jobName").asText(ownName(run));
    parameters
        .put("jobName", name)
        .withObjectProperty("environment")
        .withObjectProperty("additionalUserLabels")
        .put(LABEL, run.id().toString());
    return new Launch(api, run, request, name, parameters.path("update").asBoolean());
  }

  Act act() {
    return Act.once("launch " + api.describe(name), this::send, this::find);
  }

  private static String ownName(Run run) {
    return "triggerd-" + run.id();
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
        .list(name, "ACTIVE", gate, job -> true)
        .thenAccept(
            active -> {
              if (!active.isEmpty()) {
                throw taken(active.get(0));
              }
            });
  }

  /** Catches a job that took the name between that check and the launch. */
  private CompletableFuture<Decision> confirm(Job job, Gate gate) {
    if (hasOwnName()) {
      return completedFuture(launched(job));
    }
    return describe(job, gate)
        .handle(
            (described, failure) -> {
              if (failure != null) {
                // The launch was accepted, so this must lead to a search and not a retry.
                throw new CloudException(Kind.TRANSIENT, CloudException.of(failure).getMessage());
              }
              // Google does not promise a job's labels while it starts up.
              boolean tooEarly =
                  marker(described).isEmpty()
                      && GoogleJson.convert(described, Job.class).state().isStartingUp();
              if (!tooEarly && !isOurs(described)) {
                throw taken(job);
              }
              return launched(job);
            });
  }

  private CompletableFuture<Decision> find(Gate gate) {
    Instant earliest = run.createdAt().minus(SKEW);
    return new NamedJobs(api)
        .list(name, "ALL", gate, job -> false)
        .thenCompose(
            jobs ->
                firstOfOurs(
                    jobs.stream().filter(job -> job.created().isAfter(earliest)).iterator(), gate));
  }

  private CompletableFuture<Decision> firstOfOurs(Iterator<Job> candidates, Gate gate) {
    if (!candidates.hasNext()) {
      return completedFuture(
          Decision.pending(
              "SEARCHING", "No job named " + name + " has the label " + LABEL + "=" + run.id()));
    }
    Job job = candidates.next();
    return hasOwnName()
        ? completedFuture(launched(job))
        : describe(job, gate)
            .thenCompose(
                described ->
                    isOurs(described)
                        ? completedFuture(launched(job))
                        : firstOfOurs(candidates, gate));
  }

  private CompletableFuture<ObjectNode> describe(Job job, Gate gate) {
    return api.read(
        gate,
        api.getJob(job.id(), "")
            .query("view", "JOB_VIEW_DESCRIPTION")
            .fields(Job.FIELDS + ",labels"),
        ObjectNode.class);
  }

  private boolean hasOwnName() {
    return name.equals(ownName(run));
  }

  private boolean isOurs(JsonNode described) {
    return marker(described).equals(run.id().toString());
  }

  private static String marker(JsonNode described) {
    return described.path("labels").path(LABEL).asText("");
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
