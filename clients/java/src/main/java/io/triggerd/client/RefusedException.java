package io.triggerd.client;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The daemon answered, and repeating the call as it is would not help. */
public final class RefusedException extends TriggerdException {
  /** Why a call was refused. */
  public enum Reason {
    /** The input is wrong or past a limit; the message names the field and the fix. */
    INVALID,
    /** The token is missing or wrong, or does not allow the call. */
    DENIED,
    NOT_FOUND,
    /** The key belongs to a different registration, or the trigger cannot be retried. */
    CONFLICT,
    /** The daemon is at its capacity. */
    FULL,
    /** The answer is not one that the API gives, so the URL may be another server's. */
    UNEXPECTED
  }

  private final int status;
  private final @Nullable String field;

  RefusedException(int status, @Nullable String field, String detail) {
    super(detail, null);
    this.status = status;
    this.field = field;
  }

  public Reason reason() {
    return switch (status) {
      case 400, 413 -> Reason.INVALID;
      case 401, 403 -> Reason.DENIED;
      case 404 -> Reason.NOT_FOUND;
      case 409 -> Reason.CONFLICT;
      case 429 -> Reason.FULL;
      default -> Reason.UNEXPECTED;
    };
  }

  /** The HTTP status, or 0 if the daemon's certificate was not trusted. */
  public int status() {
    return status;
  }

  /** The path of the field at fault, such as {@code args.job_id}. */
  public Optional<String> field() {
    return Optional.ofNullable(field);
  }
}
