package io.triggerd.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a registration fixes for the trigger's whole life: connection, identity, project and region.
 * Implement it with a record that holds no secret. It is stored as JSON, and triggers with equal
 * pins run on the same node so that they can share reads.
 */
public interface Pins {
  /** The id of the connection whose credentials are used. A caller's token must allow it. */
  @Nullable String connection();

  /**
   * The accounts or roles that the caller's args ask to act as, beyond what the connection itself
   * says. A caller's token must allow each.
   */
  default List<String> assumes() {
    return List.of();
  }

  /** The account or role that the cloud sees, if the pins name one. Problems are grouped by it. */
  default @Nullable String actsAs() {
    return assumes().isEmpty() ? null : assumes().get(assumes().size() - 1);
  }

  /** The project, account or region, as in "project acme". Problems are grouped by it. */
  default @Nullable String location() {
    return null;
  }

  /** Whether even its reads may change something, so that a token must allow changes. */
  default boolean changes() {
    return false;
  }

  /** The pins of a type that uses no connection. */
  record None() implements Pins {
    @Override
    public @Nullable String connection() {
      return null;
    }
  }
}
