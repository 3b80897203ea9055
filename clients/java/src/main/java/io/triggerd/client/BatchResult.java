package io.triggerd.client;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.serialization.Trigger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of registering many triggers.
 *
 * @param triggers in the order given, with null in place of each one that was refused
 */
public record BatchResult(List<@Nullable Trigger> triggers, List<Refusal> errors) {
  public BatchResult {
    errors = requireNonNullElse(errors, List.of());
  }

  /** Why the registration at {@code index} was not stored. */
  public record Refusal(int index, int status, @Nullable String field, String detail) {}
}
