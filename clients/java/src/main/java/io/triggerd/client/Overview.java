package io.triggerd.client;

import io.triggerd.serialization.Fault;
import io.triggerd.serialization.ProblemGroup;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A namespace at one moment.
 *
 * @param at the daemon's time
 * @param faults what is wrong with the node that answered
 * @param problems the 20 largest groups
 * @param triggers how many are stored in each state
 * @param outcomes how many of the fired ones have each outcome
 * @param backlog how many events are not yet acknowledged
 * @param queues at most 20, starting with those that have failing or dead events
 */
public record Overview(
    Instant at,
    Caller caller,
    List<Fault> faults,
    ProblemGroup.Listing problems,
    Map<String, Long> triggers,
    Map<String, Long> outcomes,
    long backlog,
    List<QueueInfo> queues) {

  /** The token that asked. */
  public record Caller(
      String name, String namespace, String level, boolean admin, @Nullable Instant expiresAt) {}
}
