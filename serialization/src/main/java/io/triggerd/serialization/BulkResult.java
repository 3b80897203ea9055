package io.triggerd.serialization;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What one call of a retry or a cancel by filter did. More may follow {@code nextCursor}. */
public record BulkResult(long done, List<Refused> refused, @Nullable UUID nextCursor) {
  /** {@code status} and {@code detail} are what a call for that trigger alone would answer. */
  public record Refused(UUID id, int status, String detail) {}
}
