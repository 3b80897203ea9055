package io.triggerd.serialization;

/** Where a trigger stands, as callers see it. */
public enum TriggerState implements WireName {
  WAITING,
  /** The wait is over, and the job is being stopped or cleaned up. */
  STOPPING,
  FIRED
}
