package io.triggerd.serialization;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An unacknowledged event, without its context and payload, and how its delivery stands.
 *
 * @param hiddenUntil when its lease ends, or its next push is due
 * @param attempts how many pushes to a webhook have failed
 */
public record QueuedEvent(
    long seq,
    UUID triggerId,
    @Nullable String key,
    String type,
    Instant firedAt,
    Outcome outcome,
    String message,
    State state,
    @Nullable Instant hiddenUntil,
    int attempts,
    @Nullable String lastError,
    @Nullable Instant lastErrorAt) {

  public enum State implements WireName {
    READY,
    LEASED,
    /** A push has failed, and will be tried again. */
    FAILING,
    /** The receiver kept refusing it, so it is not pushed until it is redelivered. */
    DEAD
  }
}
