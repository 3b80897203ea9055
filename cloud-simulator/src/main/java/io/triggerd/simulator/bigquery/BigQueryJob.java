package io.triggerd.simulator.bigquery;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.Timeline;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job whose states a test or the demo sets. A state is PENDING, RUNNING, DONE or any other text.
 */
public final class BigQueryJob {
  /** The API's ErrorProto. */
  private record Problem(String reason, String message) {}

  private record Status(String state, @Nullable Problem errorResult) {}

  record Reference(String project, String location, String id) {
    @Override
    public String toString() {
      return project + ":" + location + "." + id;
    }
  }

  private final Reference reference;
  private final JsonNode configuration;
  private final Timeline<Status> statuses;
  private volatile String owner;
  private volatile @Nullable Problem warning;

  BigQueryJob(InstantSource clock, Reference reference, String owner, JsonNode configuration) {
    this.reference = reference;
    this.owner = owner;
    this.configuration = configuration;
    this.statuses = new Timeline<>(clock, new Status("PENDING", null));
  }

  public String id() {
    return reference.id();
  }

  public String location() {
    return reference.location();
  }

  public JsonNode configuration() {
    return configuration;
  }

  public String state() {
    return statuses.state().state();
  }

  /** Enters a state now, and forgets the scripted ones. */
  public BigQueryJob set(String state) {
    statuses.set(new Status(state, null));
    return this;
  }

  /** Scripts a state to follow the last one after a delay. */
  public BigQueryJob then(Duration delay, String state) {
    statuses.then(delay, new Status(state, null));
    return this;
  }

  /** Scripts the job to be DONE with an {@code errorResult} after a delay. */
  public BigQueryJob thenFail(Duration delay, String reason, String message) {
    statuses.then(delay, new Status("DONE", new Problem(reason, message)));
    return this;
  }

  /** Adds an entry to {@code status.errors}, which by itself doesn't mean that the job failed. */
  public BigQueryJob warn(String message) {
    warning = new Problem("invalid", message);
    return this;
  }

  /** Only its owner finds it in a list. */
  public BigQueryJob ownedBy(String identity) {
    owner = identity;
    return this;
  }

  Reference reference() {
    return reference;
  }

  Instant created() {
    return statuses.created();
  }

  String owner() {
    return owner;
  }

  ObjectNode toJson() {
    Status status = statuses.state();
    ObjectNode json = identified().put("kind", "bigquery#job").put("user_email", owner);
    json.set("configuration", configuration);
    ObjectNode shown = json.putObject("status").put("state", status.state());
    if (status.errorResult() != null) {
      shown.set("errorResult", Json.tree(status.errorResult()));
    }
    Stream.of(warning, status.errorResult())
        .filter(Objects::nonNull)
        .forEach(problem -> shown.withArrayProperty("errors").add(Json.tree(problem)));
    return json;
  }

  /** A list's minimal projection has the state at its top level, and no {@code status}. */
  ObjectNode toListJson() {
    Status status = statuses.state();
    ObjectNode json = identified().put("state", status.state());
    return status.errorResult() == null
        ? json
        : json.set("errorResult", Json.tree(status.errorResult()));
  }

  private ObjectNode identified() {
    ObjectNode json = Json.object().put("id", reference.toString());
    json.putObject("jobReference")
        .put("projectId", reference.project())
        .put("jobId", reference.id())
        .put("location", reference.location());
    return json;
  }
}
