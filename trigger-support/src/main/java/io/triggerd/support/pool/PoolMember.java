package io.triggerd.support.pool;

/**
 * One cluster of a pool, as it was read.
 *
 * @param state the vendor's name for its state
 * @param report a sentence that names the cluster, its state and the vendor's reason
 */
public record PoolMember(ClusterRef ref, Health health, String state, String report) {
  public enum Health {
    /** It is being created, so it has no job yet. */
    STARTING,
    READY,
    /** It never became ready, and the vendor keeps its machines until someone deletes it. */
    FAILED_TO_START,
    /** It is failed, stopped, going away or gone. It may hold jobs, so it is left as it is. */
    UNUSABLE
  }

  boolean isLive() {
    return health == Health.STARTING || health == Health.READY;
  }

  boolean neverHadAJob() {
    return health == Health.STARTING || health == Health.FAILED_TO_START;
  }
}
