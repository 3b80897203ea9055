package io.triggerd.client;

import org.jspecify.annotations.Nullable;

/**
 * The daemon, or its store, was unreachable for as long as the client retried. The call may still
 * have taken effect.
 */
public final class UnreachableException extends TriggerdException {
  UnreachableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
