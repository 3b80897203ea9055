package io.triggerd.serialization;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The unfinished triggers of one namespace that have the same kind of problem with the same {@link
 * Observed.Cause}.
 *
 * @param id the value of the filter {@code cause} that lists them
 * @param example the trigger that has had the problem longest. The time, the message and the advice
 *     are that trigger's.
 */
public record ProblemGroup(
    String id,
    String namespace,
    String kind,
    @Nullable String connection,
    @Nullable String identity,
    @Nullable String place,
    long count,
    Instant since,
    String message,
    String action,
    @Nullable Instant givesUpAt,
    String fix,
    UUID example) {

  /** The largest groups. {@code triggers} and {@code groups} also count those that are left out. */
  public record Listing(long triggers, long groups, List<ProblemGroup> problems) {}
}
