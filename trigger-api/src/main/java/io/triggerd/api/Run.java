package io.triggerd.api;

import io.triggerd.serialization.Outcome;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a step knows about its trigger.
 *
 * @param id is unique everywhere, so request ids, job names and markers can be derived from it
 * @param namespace is the trigger's. Share nothing in the cloud, such as a cluster, between two.
 * @param outcome how the plan's steps ended; null except during clean-up
 */
public record Run(
    UUID id, String namespace, Instant createdAt, Memo memo, @Nullable Outcome outcome) {

  /** A run in the namespace "default", for a test that calls a step directly. */
  public Run(UUID id, Instant createdAt, Memo memo, @Nullable Outcome outcome) {
    this(id, "default", createdAt, memo, outcome);
  }
}
