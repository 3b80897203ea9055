package io.triggerd.triggers.dataproc;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.Decision;
import java.util.Set;

/**
 * A cluster as it was read.
 *
 * @param uuid tells it from any other cluster that has had, or will have, its name
 * @param whole whether {@code json} has every field, as a listing's does not
 */
record Cluster(String name, String uuid, String state, JsonNode json, boolean whole) {
  static final String RUNNING = "RUNNING";
  static final String STOPPED = "STOPPED";
  static final String DELETING = "DELETING";
  static final String ERROR = "ERROR";
  static final String ERROR_DUE_TO_UPDATE = "ERROR_DUE_TO_UPDATE";

  /** Our name for the state that Dataproc reports as "not found". */
  static final String GONE = "DELETED";

  private static final Set<String> AT_REST = Set.of(RUNNING, STOPPED, ERROR, ERROR_DUE_TO_UPDATE);
  private static final Set<String> BEING_CREATED = Set.of("SCHEDULED", "CREATING");
  private static final Set<String> TAKING_JOBS = Set.of(RUNNING, "UPDATING", ERROR_DUE_TO_UPDATE);
  private static final Set<String> CHANGING =
      Set.of("SCHEDULED", "CREATING", "UPDATING", "REPAIRING", "STOPPING", "STARTING", DELETING);

  static Cluster of(JsonNode json, boolean whole) {
    return new Cluster(
        Dataproc.required(json.path("clusterName")),
        json.path("clusterUuid").asText(""),
        json.path("status").path("state").asText("UNKNOWN"),
        json,
        whole);
  }

  /** Whether it stays in its state until somebody acts. */
  boolean atRest() {
    return AT_REST.contains(state);
  }

  /** Dataproc calls a cluster RUNNING even when its critical daemons are down or HDFS is full. */
  boolean unhealthy() {
    return state.equals(RUNNING) && substate().equals("UNHEALTHY");
  }

  /** Whether Dataproc has lost touch with the cluster, so that RUNNING may no longer be true. */
  boolean stale() {
    return state.equals(RUNNING) && substate().equals("STALE_STATUS");
  }

  private String substate() {
    return json.path("status").path("substate").asText("");
  }

  boolean beingCreated() {
    return BEING_CREATED.contains(state);
  }

  /** Whether a job that is submitted now can be expected to run. */
  boolean takesJobs() {
    return TAKING_JOBS.contains(state) && !unhealthy() && !stale();
  }

  /** Whether it is in ERROR, and its history shows that it never ran. */
  boolean failedToStart() {
    return state.equals(ERROR) && Dataproc.wasOnlyIn(BEING_CREATED, json);
  }

  String detail() {
    return json.path("status").path("detail").asText("");
  }

  Decision pending() {
    return Dataproc.pending(state, atRest() || CHANGING.contains(state), detail());
  }

  /** A change without the UUID would reach whichever cluster has the name by then. */
  String requiredUuid() {
    return Dataproc.required(json.path("clusterUuid"));
  }
}
