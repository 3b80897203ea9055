package io.triggerd.daemon.cli;

import io.triggerd.client.RefusedException;
import io.triggerd.serialization.Outcome;

/** How a command ended. Scripts rely on these numbers. */
enum ExitCode {
  SUCCESS(0),
  FAILURE(1),
  USAGE(2),
  TIMEOUT(3),
  CANCELLED(4),
  ERROR(5),
  UNREACHABLE(6);

  final int number;

  ExitCode(int number) {
    this.number = number;
  }

  static ExitCode of(RefusedException refused) {
    return switch (refused.reason()) {
      case INVALID, NOT_FOUND, CONFLICT -> USAGE;
      case DENIED, FULL -> ERROR;
      case UNEXPECTED -> UNREACHABLE;
    };
  }

  static ExitCode of(Outcome outcome) {
    return switch (outcome) {
      case SUCCESS -> SUCCESS;
      case FAILURE -> FAILURE;
      case TIMEOUT -> TIMEOUT;
      case CANCELLED -> CANCELLED;
      case ERROR -> ERROR;
    };
  }
}
