package io.triggerd.simulator.dataproc;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.Timeline;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.UUID;

/** A job, cluster, batch or operation, whose states a test sets or scripts by their API names. */
public final class Resource {
  /** The last state of a cluster, in which the API no longer finds it. */
  public static final String DELETED = "DELETED";

  private final Place place;
  private final String id;
  private final String uuid = UUID.randomUUID().toString();
  private final ObjectNode fields;
  private final Timeline<String> states;
  private String reason = "";
  private String substate = "";
  private boolean unreachable;

  Resource(InstantSource clock, Place place, String id, ObjectNode fields, String state) {
    this.place = place;
    this.id = id;
    this.fields = fields;
    this.states = new Timeline<>(clock, state);
  }

  public String id() {
    return id;
  }

  public String uuid() {
    return uuid;
  }

  public String state() {
    return states.state();
  }

  /** Whether it is in this state, or ever was. */
  public boolean wasIn(String state) {
    return states.history().stream().anyMatch(entry -> entry.state().equals(state));
  }

  /** Enters a state now, and forgets what was scripted. */
  public Resource set(String state) {
    states.set(state);
    return this;
  }

  /** Scripts a state to follow the last scripted one. */
  public Resource then(Duration delay, String state) {
    states.then(delay, state);
    return this;
  }

  /** The cloud's explanation, which the API shows with a state that is a failure. */
  public synchronized Resource because(String reason) {
    this.reason = reason;
    return this;
  }

  /** What the status shows besides the state, such as UNHEALTHY. Empty text removes it. */
  public synchronized Resource substate(String substate) {
    this.substate = substate;
    return this;
  }

  /** Sets a top-level field of the API's resource, such as driverOutputResourceUri. */
  public synchronized Resource with(String field, Object value) {
    fields.set(field, Json.tree(value));
    return this;
  }

  /** Leaves it out of lists, which name it as unreachable. A get still finds it. */
  public synchronized Resource unreachable() {
    unreachable = true;
    return this;
  }

  /** A copy of what it was created with. */
  public synchronized ObjectNode fields() {
    return fields.deepCopy();
  }

  synchronized boolean isUnreachable() {
    return unreachable;
  }

  synchronized String reason() {
    return state().matches("ERROR.*|FAILED|CANCELLED|ATTEMPT_FAILURE|DELETED") ? reason : "";
  }

  Place place() {
    return place;
  }

  Timeline<String> states() {
    return states;
  }

  boolean is(String... any) {
    return List.of(any).contains(state());
  }

  /** The states before the current one, oldest first. */
  ArrayNode statusHistory() {
    List<Timeline.Entry<String>> reached = states.history();
    ArrayNode history = Json.array();
    for (Timeline.Entry<String> entry : reached.subList(0, reached.size() - 1)) {
      history
          .addObject()
          .put("state", entry.state())
          .put("stateStartTime", entry.since().toString());
    }
    return history;
  }

  /** A JobStatus or ClusterStatus, which differ in what they call the reason. */
  synchronized ObjectNode status(String reasonField) {
    ObjectNode status =
        Json.object().put("state", state()).put("stateStartTime", states.since().toString());
    if (!substate.isEmpty()) {
      status.put("substate", substate);
    }
    return reason().isEmpty() ? status : status.put(reasonField, reason());
  }
}
