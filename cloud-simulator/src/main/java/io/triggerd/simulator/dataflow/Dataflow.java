package io.triggerd.simulator.dataflow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.ApiMethod;
import io.triggerd.simulator.Limit;
import io.triggerd.simulator.Page;
import io.triggerd.simulator.Request;
import io.triggerd.simulator.Service;
import io.triggerd.simulator.Vendor;
import io.triggerd.simulator.google.GoogleCloud;
import io.triggerd.simulator.google.GoogleErrors;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The Dataflow service, with options for behaviour that Google's documentation does not specify.
 */
public final class Dataflow implements Service {
  private static final String REGION = "/v1b3/projects/{project}/locations/{location}";
  private static final Limit MONITORING =
      Limit.perMinute("dataflow.monitoring", 15_000, Request::identity);
  private static final Limit UPDATES = Limit.perMinute("dataflow.updates", 60, Request::identity);
  private static final Limit TEMPLATES =
      Limit.perMinute("dataflow.templates", 60, Request::identity);

  private final GoogleCloud google;
  private final Jobs jobs;
  private final Launches launches;
  private final Set<String> silentLocations = new HashSet<>();
  private int pageCap = 100;
  private boolean hidesQueuedJobs;
  private Duration listLag = Duration.ZERO;
  private Duration stopTakes = Duration.ofSeconds(10);

  public Dataflow(GoogleCloud google) {
    this.google = google;
    this.jobs = new Jobs(google.simulator().clock());
    this.launches = new Launches(jobs);
  }

  /** Adds a running batch job to {@link GoogleCloud#PROJECT} in us-central1. */
  public DataflowJob addJob(String id) {
    return addJob(GoogleCloud.PROJECT, "us-central1", id);
  }

  /** Adds a running batch job. */
  public synchronized DataflowJob addJob(String project, String location, String id) {
    return jobs.add(project, location, id, "JOB_STATE_RUNNING");
  }

  /** The jobs that launch requests have created, oldest first. */
  public synchronized List<DataflowJob> launched() {
    return launches.launched();
  }

  /** Scripts each job launched from now on. It starts QUEUED; by default it runs after 5 s. */
  public synchronized Dataflow onLaunch(Consumer<DataflowJob> script) {
    launches.script(script);
    return this;
  }

  /** Answers a launch under an active job's name with that job, and not with ALREADY_EXISTS. */
  public synchronized Dataflow returnExistingJobs() {
    launches.returnExisting();
    return this;
  }

  /** Replaces the limit of 25 active jobs per project, which only launches are held to. */
  public synchronized Dataflow concurrentJobs(int limit) {
    launches.limit(limit);
    return this;
  }

  /** The most jobs or messages on one page: 100 unless set. Google doesn't publish its own. */
  public synchronized Dataflow pageCap(int size) {
    pageCap = size;
    return this;
  }

  /** How long a new job takes to appear in lists. */
  public synchronized Dataflow listLag(Duration lag) {
    listLag = lag;
    return this;
  }

  /** Leaves QUEUED jobs out of lists, and shows no labels for them. */
  public synchronized Dataflow hideQueuedJobs() {
    hidesQueuedJobs = true;
    return this;
  }

  /** How long a job stays CANCELLING or DRAINING: 10 s unless set. */
  public synchronized Dataflow stopTakes(Duration time) {
    stopTakes = time;
    return this;
  }

  /** Makes a region's lists succeed with no jobs and a {@code failedLocation}. */
  public synchronized Dataflow silence(String location) {
    silentLocations.add(location);
    return this;
  }

  @Override
  public Vendor vendor() {
    return google;
  }

  @Override
  public List<ApiMethod> methods() {
    String job = REGION + "/jobs/{id}";
    return List.of(
        route("jobs.get", "GET " + job, "jobs.get", MONITORING, this::get),
        route("jobs.list", "GET " + REGION + "/jobs", "jobs.list", MONITORING, this::list),
        route(
            "jobs.getMetrics", "GET " + job + "/metrics", "metrics.get", MONITORING, this::metrics),
        route(
            "jobs.messages.list",
            "GET " + job + "/messages",
            "messages.list",
            MONITORING,
            this::messages),
        route("jobs.update", "PUT " + job, "jobs.cancel", UPDATES, this::update),
        route(
            "templates.launch",
            "POST " + REGION + "/templates:launch",
            "jobs.create",
            TEMPLATES,
            launches::classic),
        route(
            "flexTemplates.launch",
            "POST " + REGION + "/flexTemplates:launch",
            "jobs.create",
            TEMPLATES,
            launches::flex));
  }

  private ApiMethod route(
      String method,
      String template,
      String permission,
      Limit limit,
      Function<Request, JsonNode> handler) {
    return google
        .route("dataflow." + method, template, "dataflow." + permission, handler)
        .limitedBy(limit);
  }

  private JsonNode get(Request request) {
    DataflowJob job = jobs.find(request);
    ObjectNode json = job.view(Enums.read(Enums.VIEWS, request.query("view")));
    return isHidden(job) ? json.without("labels") : json;
  }

  private boolean isHidden(DataflowJob job) {
    return hidesQueuedJobs && job.state().equals("JOB_STATE_QUEUED");
  }

  private JsonNode list(Request request) {
    if (silentLocations.contains(request.path("location"))) {
      ObjectNode reply = Json.object();
      reply.putArray("failedLocation").addObject().put("name", request.path("location"));
      return reply;
    }
    String name = request.query("name");
    Instant visible = google.simulator().now().minus(listLag);
    List<DataflowJob> listed =
        jobs.list(request, Enums.read(Enums.FILTERS, request.query("filter")))
            .filter(job -> !isHidden(job))
            .filter(job -> name.isEmpty() || job.name().equals(name))
            .filter(job -> listLag.isZero() || !job.states().created().isAfter(visible))
            .toList();
    return page(listed, request).toJson("jobs", "nextPageToken", DataflowJob::summary);
  }

  private JsonNode metrics(Request request) {
    ObjectNode reply = Json.object().put("metricTime", google.simulator().now().toString());
    jobs.find(request)
        .metricsSince(time(request, "startTime", Instant.MIN))
        .forEach(metric -> reply.withArrayProperty("metrics").add(metric));
    return reply;
  }

  private JsonNode messages(Request request) {
    int least =
        Enums.SEVERITY.indexOf(Enums.read(Enums.IMPORTANCES, request.query("minimumImportance")));
    Predicate<JsonNode> isMessage = report -> report.has("messageImportance");
    Predicate<JsonNode> matters =
        report -> Enums.SEVERITY.indexOf(report.path("messageImportance").asText()) >= least;
    List<ObjectNode> reports =
        jobs
            .find(request)
            .reports(time(request, "startTime", Instant.MIN), time(request, "endTime", Instant.MAX))
            .stream()
            .filter(isMessage.negate().or(matters))
            .toList();
    Page<ObjectNode> page = page(reports, request);
    ObjectNode reply = Json.object();
    for (ObjectNode report : page.items()) {
      reply
          .withArrayProperty(isMessage.test(report) ? "jobMessages" : "autoscalingEvents")
          .add(report);
    }
    return page.nextToken() == null ? reply : reply.put("nextPageToken", page.nextToken());
  }

  private JsonNode update(Request request) {
    DataflowJob job = jobs.find(request);
    String goal = Enums.read(Enums.STATES, request.json().path("requestedState").asText());
    if (!request.query("updateMask").isEmpty()) {
      throw GoogleErrors.invalid("An update of requestedState takes no updateMask.");
    }
    String meanwhile =
        switch (goal) {
          case "JOB_STATE_CANCELLED" -> "JOB_STATE_CANCELLING";
          case "JOB_STATE_DRAINED" -> "JOB_STATE_DRAINING";
          default -> throw GoogleErrors.invalid("A job cannot be moved to " + goal + ".");
        };
    if (!job.isActive()) {
      throw GoogleErrors.failedPrecondition("Job has terminated in state " + job.state() + ".");
    }
    if (job.state().equals("JOB_STATE_PENDING")) {
      throw GoogleErrors.failedPrecondition("Job is not yet ready for canceling.");
    }
    if (goal.equals("JOB_STATE_DRAINED") && !job.isStreaming()) {
      throw GoogleErrors.invalid("Only a streaming job can be drained.");
    }
    if (!job.state().equals(meanwhile) && !job.state().equals("JOB_STATE_CANCELLING")) {
      job.set(meanwhile).then(stopTakes, goal);
    }
    return job.summary().retain("type");
  }

  private <T> Page<T> page(List<T> all, Request request) {
    int size = Page.size(request.query("pageSize", 0), pageCap, pageCap);
    return Page.of(all, request.query("pageToken"), size);
  }

  private static Instant time(Request request, String name, Instant otherwise) {
    try {
      // Google's Java client sends the epoch for a time that isn't set.
      String text = request.query(name);
      Instant time = text.isEmpty() ? Instant.EPOCH : Instant.parse(text);
      return time.equals(Instant.EPOCH) ? otherwise : time;
    } catch (DateTimeParseException e) {
      throw GoogleErrors.invalid(name + " is not an RFC 3339 time.");
    }
  }
}
