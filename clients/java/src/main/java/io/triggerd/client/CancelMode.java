package io.triggerd.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;

/** What a cancel does about the trigger's job. */
public enum CancelMode {
  /** Stops an operator's job, or one whose args ask for that. An earlier cancel's choice stands. */
  DEFAULT,
  STOP_JOB,
  LEAVE_JOB,
  /** Ends the trigger now, even in a stop or a clean-up. Its event names what was left running. */
  FORCE;

  ObjectNode body() {
    return switch (this) {
      case DEFAULT -> Json.object();
      case STOP_JOB -> Json.object().put("stop_job", true);
      case LEAVE_JOB -> Json.object().put("stop_job", false);
      case FORCE -> Json.object().put("force", true);
    };
  }
}
