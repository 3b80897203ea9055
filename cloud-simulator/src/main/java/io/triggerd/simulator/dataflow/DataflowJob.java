package io.triggerd.simulator.dataflow;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.Timeline;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A job whose states a test or the demo sets. States are the API's names, such as {@code
 * JOB_STATE_DONE}; any other text is served as it is, like a state that Google has yet to add.
 */
public final class DataflowJob {
  private record Timed(Instant time, ObjectNode json) {}

  private final InstantSource clock;
  private final String project;
  private final String location;
  private final String id;
  private final Timeline<String> states;
  private final Map<String, String> labels = new TreeMap<>();
  private final Map<String, Timed> metrics = new LinkedHashMap<>();
  private final List<Timed> reports = new ArrayList<>();
  private String name;
  private String type = "JOB_TYPE_BATCH";
  private @Nullable String successor;
  private ObjectNode launchRequest = Json.object();

  DataflowJob(InstantSource clock, String project, String location, String id, String state) {
    this.clock = clock;
    this.project = project;
    this.location = location;
    this.id = id;
    this.name = "job-" + id.toLowerCase(Locale.ROOT).replace('_', '-');
    this.states = new Timeline<>(clock, state);
  }

  public String id() {
    return id;
  }

  public synchronized String name() {
    return name;
  }

  public String state() {
    return states.state();
  }

  public synchronized Map<String, String> labels() {
    return Map.copyOf(labels);
  }

  /** The body of the request that launched it. */
  public synchronized ObjectNode launchRequest() {
    return launchRequest;
  }

  /** Enters a state now, and forgets the scripted ones. */
  public DataflowJob set(String state) {
    states.set(state);
    return this;
  }

  /** Scripts a state to follow the last one after a delay. */
  public DataflowJob then(Duration delay, String state) {
    states.then(delay, state);
    return this;
  }

  public synchronized DataflowJob named(String name) {
    this.name = name;
    return this;
  }

  public synchronized DataflowJob type(String type) {
    this.type = type;
    return this;
  }

  public DataflowJob streaming() {
    return type("JOB_TYPE_STREAMING");
  }

  public synchronized DataflowJob label(String key, String value) {
    labels.put(key, value);
    return this;
  }

  public synchronized DataflowJob replacedBy(String successor) {
    this.successor = successor;
    return set("JOB_STATE_UPDATED");
  }

  /** Adds a counter, or gives it a new value. */
  public DataflowJob metric(String name, long value) {
    ObjectNode update = Json.object().put("scalar", value);
    update.putObject("name").put("origin", "dataflow/v1b3").put("name", name);
    return metric(update);
  }

  /** Adds a MetricUpdate, in place of any with the same structured name. */
  public synchronized DataflowJob metric(ObjectNode update) {
    Instant now = clock.instant();
    ObjectNode stamped = update.deepCopy().put("updateTime", now.toString());
    metrics.put(update.path("name").toString(), new Timed(now, stamped));
    return this;
  }

  /**
   * @param importance such as {@code JOB_MESSAGE_ERROR}
   */
  public DataflowJob message(String importance, String text) {
    return message(Duration.ZERO, importance, text);
  }

  /** A message that appears after a delay. */
  public DataflowJob message(Duration delay, String importance, String text) {
    return report(
        delay, Json.object().put("messageText", text).put("messageImportance", importance));
  }

  public DataflowJob autoscale(int current, int target) {
    return autoscale(Duration.ZERO, current, target);
  }

  /** An autoscaling event that appears after a delay. */
  public DataflowJob autoscale(Duration delay, int current, int target) {
    ObjectNode event =
        Json.object()
            .put("currentNumWorkers", Integer.toString(current))
            .put("targetNumWorkers", Integer.toString(target))
            .put("eventType", (current == target ? "CURRENT" : "TARGET") + "_NUM_WORKERS_CHANGED")
            .put("workerPool", "Regular");
    event.putObject("description").put("messageText", "Scaling to " + target + " workers.");
    return report(delay, event);
  }

  private synchronized DataflowJob report(Duration delay, ObjectNode json) {
    Instant time = clock.instant().plus(delay);
    reports.add(new Timed(time, json.put("time", time.toString())));
    return this;
  }

  synchronized void launchedBy(ObjectNode request) {
    launchRequest = request;
  }

  boolean isActive() {
    return !Enums.TERMINAL.contains(state());
  }

  synchronized boolean isStreaming() {
    return type.equals("JOB_TYPE_STREAMING");
  }

  Timeline<String> states() {
    return states;
  }

  /** Holds only what the API promises of a summary, so it has no labels and no successor. */
  synchronized ObjectNode summary() {
    Timeline.Entry<String> current = states.current();
    ObjectNode json =
        Json.object()
            .put("id", id)
            .put("projectId", project)
            .put("name", name)
            .put("type", type)
            .put("currentState", current.state())
            .put("currentStateTime", current.since().toString())
            .put("createTime", states.created().toString())
            .put("location", location)
            .put("startTime", states.created().toString());
    json.putObject("jobMetadata")
        .putObject("sdkVersion")
        .put("version", "2.70.0")
        .put("versionDisplayName", "Apache Beam SDK for Java")
        .put("sdkSupportStatus", "SUPPORTED");
    return json;
  }

  synchronized ObjectNode view(String view) {
    ObjectNode json = summary();
    if (successor != null) {
      json.put("replacedByJobId", successor);
    }
    if (!labels.isEmpty() && (view.equals("JOB_VIEW_ALL") || view.equals("JOB_VIEW_DESCRIPTION"))) {
      json.set("labels", Json.tree(labels));
    }
    return json;
  }

  synchronized List<ObjectNode> metricsSince(Instant start) {
    return between(metrics.values(), start, Instant.MAX);
  }

  /** Messages and autoscaling events together, oldest first. */
  synchronized List<ObjectNode> reports(Instant start, Instant end) {
    return between(reports.stream().sorted(Comparator.comparing(Timed::time)).toList(), start, end);
  }

  private List<ObjectNode> between(Collection<Timed> items, Instant start, Instant end) {
    Instant now = clock.instant();
    return items.stream()
        .filter(item -> !item.time().isBefore(start) && item.time().isBefore(end))
        .filter(item -> !item.time().isAfter(now))
        .map(Timed::json)
        .toList();
  }
}
