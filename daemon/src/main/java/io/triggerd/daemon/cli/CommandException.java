package io.triggerd.daemon.cli;

/** Ends a command with one line and an exit code. */
final class CommandException extends RuntimeException {
  private final ExitCode code;

  CommandException(ExitCode code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  ExitCode code() {
    return code;
  }
}
