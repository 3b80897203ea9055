package io.triggerd.simulator.dataproc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.ApiMethod;
import io.triggerd.simulator.Limit;
import io.triggerd.simulator.Request;
import io.triggerd.simulator.Service;
import io.triggerd.simulator.Vendor;
import io.triggerd.simulator.google.GoogleCloud;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** The Dataproc service. What a test adds is in {@link GoogleCloud#PROJECT}, in us-central1. */
public final class Dataproc implements Service {
  /** How long each change takes unless it is scripted. */
  public static final Duration A_WHILE = Duration.ofSeconds(10);

  private static final String REGION = " /v1/projects/{project}/regions/{region}/";
  private static final String LOCATION = " /v1/projects/{project}/locations/{region}/";
  private static final Limit GET_JOB = limit("GetJob", 7_500);
  private static final Limit DEFAULT = limit("Default", 7_500);
  private static final Limit JOB_OPERATION = limit("JobOperation", 400);
  private static final Limit CLUSTER_OPERATION = limit("ClusterOperation", 200);
  private static final Limit BATCH_OPERATION = limit("BatchOperation", 200);
  private static final Limit WORKFLOW_OPERATION = limit("WorkflowOperation", 400);

  /** What a request can start. By default it is busy for {@link #A_WHILE}, and succeeds. */
  public enum Launch {
    JOB("RUNNING", "DONE"),
    BATCH("RUNNING", "SUCCEEDED"),
    WORKFLOW("RUNNING", "DONE"),
    CLUSTER("CREATING", "RUNNING"),
    DELETE("DELETING", Resource.DELETED),
    START("STARTING", "RUNNING"),
    STOP("STOPPING", "STOPPED");

    final String busy;
    final String goal;

    Launch(String busy, String goal) {
      this.busy = busy;
      this.goal = goal;
    }

    void runByDefault(Resource resource) {
      resource.set(busy).then(A_WHILE, goal);
    }
  }

  private final GoogleCloud google;
  private final Launches launches = new Launches();
  private final Operations operations;
  private final Clusters clusters;
  private final Jobs jobs;
  private final Batches batches;
  private final Workflows workflows;
  private final Map<String, Integer> computeLimits = new TreeMap<>();
  private int pageCap = 1000;

  public Dataproc(GoogleCloud google) {
    this.google = google;
    InstantSource clock = google.simulator().clock();
    operations = new Operations(clock);
    clusters = new Clusters(new ResourceTable("Cluster", clock), operations, launches);
    jobs = new Jobs(new ResourceTable("Job", clock), clusters.table(), launches);
    batches = new Batches(new ResourceTable("Batch", clock), operations, launches);
    workflows =
        new Workflows(
            new ResourceTable("WorkflowTemplate", clock), jobs.table(), operations, launches);
  }

  /** Adds a running job. */
  public Resource addJob(String id) {
    return addJob(Place.DEFAULT.project(), Place.DEFAULT.region(), id);
  }

  public synchronized Resource addJob(String project, String region, String id) {
    return jobs.table().add(new Place(project, region), id, Json.object(), "RUNNING");
  }

  /** Adds a running cluster. One that is {@link Resource#DELETED} frees its name. */
  public synchronized Resource addCluster(String name) {
    return clusters.table().add(Place.DEFAULT, name, Json.object(), "RUNNING");
  }

  /** Adds a running batch. */
  public synchronized Resource addBatch(String id) {
    Resource batch = batches.table().add(Place.DEFAULT, id, Json.object(), "RUNNING");
    batches.follow(batch);
    return batch;
  }

  /** Adds a running workflow's operation, which ends as DONE, FAILED or CANCELLED. */
  public synchronized Resource addOperation(String id) {
    return operations.add(Place.DEFAULT, id, Workflows.metadata());
  }

  public synchronized Resource addTemplate(String id) {
    return workflows.templates().add(Place.DEFAULT, id, Json.object(), "STORED");
  }

  /** The clusters that exist, and so would be billed. */
  public synchronized List<Resource> clusters() {
    return clusters.table().all().toList();
  }

  /** What requests of one kind have really started, oldest first. Repeats add nothing. */
  public synchronized List<Resource> launched(Launch kind) {
    return launches.of(kind);
  }

  /** Scripts each launch from now on. It stays in its first state unless the script moves it. */
  public synchronized Dataproc on(Launch kind, Consumer<Resource> script) {
    launches.script(kind, script);
    return this;
  }

  /** Treats every request id as new, since Google does not say how long it remembers them. */
  public synchronized Dataproc forgetRequestIds() {
    launches.forgetRequestIds();
    return this;
  }

  /** Shows a limit, such as that of CPUS, among Compute Engine's quotas. It is not enforced. */
  public synchronized Dataproc computeLimit(String metric, int limit) {
    computeLimits.put(metric, limit);
    return this;
  }

  /** The most resources on one page: 1,000 unless set. Google doesn't publish its cap for jobs. */
  public synchronized Dataproc pageCap(int size) {
    pageCap = size;
    return this;
  }

  @Override
  public Vendor vendor() {
    return google;
  }

  @Override
  public List<ApiMethod> methods() {
    String compute = "GET /compute/v1/projects/{project}";
    return List.of(
        google.route(
            "compute.projects.get",
            compute,
            "compute.projects.get",
            request -> computeQuotas(true)),
        google.route(
            "compute.regions.get",
            compute + "/regions/{region}",
            "compute.regions.get",
            request -> computeQuotas(false)),
        route("jobs.get", "GET" + REGION + "jobs/{id}", GET_JOB, jobs::get),
        route(
            "jobs.list", "GET" + REGION + "jobs", DEFAULT, request -> jobs.list(request, pageCap)),
        route("jobs.create", "POST" + REGION + "jobs:submit", JOB_OPERATION, jobs::submit),
        route("jobs.cancel", "POST" + REGION + "jobs/{id}:cancel", JOB_OPERATION, jobs::cancel),
        route("clusters.get", "GET" + REGION + "clusters/{id}", DEFAULT, clusters::get),
        route(
            "clusters.list",
            "GET" + REGION + "clusters",
            DEFAULT,
            request -> clusters.list(request, pageCap)),
        route("clusters.create", "POST" + REGION + "clusters", CLUSTER_OPERATION, clusters::create),
        route(
            "clusters.delete",
            "DELETE" + REGION + "clusters/{id}",
            CLUSTER_OPERATION,
            clusters::delete),
        route(
            "clusters.start",
            "POST" + REGION + "clusters/{id}:start",
            CLUSTER_OPERATION,
            clusters::start),
        route(
            "clusters.stop",
            "POST" + REGION + "clusters/{id}:stop",
            CLUSTER_OPERATION,
            clusters::stop),
        route("batches.get", "GET" + LOCATION + "batches/{id}", DEFAULT, batches::get),
        route(
            "batches.list",
            "GET" + LOCATION + "batches",
            DEFAULT,
            request -> batches.list(request, pageCap)),
        route("batches.create", "POST" + LOCATION + "batches", BATCH_OPERATION, batches::create),
        route("operations.get", "GET" + REGION + "operations/{id}", DEFAULT, operations::get),
        route("operations.get", "GET" + LOCATION + "operations/{id}", DEFAULT, operations::get),
        route(
            "operations.list",
            "GET" + REGION + "operations",
            DEFAULT,
            request -> operations.list(request, pageCap)),
        route(
            "operations.cancel",
            "POST" + REGION + "operations/{id}:cancel",
            CLUSTER_OPERATION,
            operations::cancel),
        route(
            "operations.cancel",
            "POST" + LOCATION + "operations/{id}:cancel",
            CLUSTER_OPERATION,
            operations::cancel),
        route(
            "workflowTemplates.instantiate",
            "POST" + REGION + "workflowTemplates/{id}:instantiate",
            WORKFLOW_OPERATION,
            workflows::instantiate),
        route(
            "workflowTemplates.instantiateInline",
            "POST" + REGION + "workflowTemplates:instantiateInline",
            WORKFLOW_OPERATION,
            workflows::instantiateInline));
  }

  private JsonNode computeQuotas(boolean global) {
    ObjectNode reply = Json.object();
    computeLimits.forEach(
        (metric, limit) -> {
          if (metric.endsWith("_ALL_REGIONS") == global) {
            reply.withArrayProperty("quotas").addObject().put("metric", metric).put("limit", limit);
          }
        });
    return reply;
  }

  /** Each operation is named for the permission that it needs. */
  private ApiMethod route(
      String name, String template, Limit limit, Function<Request, JsonNode> handler) {
    return google.route("dataproc." + name, template, "dataproc." + name, handler).limitedBy(limit);
  }

  private static Limit limit(String name, int perMinute) {
    return Limit.perMinute("dataproc." + name, perMinute, request -> Place.of(request).toString());
  }
}
