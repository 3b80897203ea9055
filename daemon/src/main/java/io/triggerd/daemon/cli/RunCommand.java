package io.triggerd.daemon.cli;

import picocli.CommandLine.Command;

/**
 * An operator is registered and followed like any trigger, so this is {@code wait} by another name.
 */
@Command(
    name = "run",
    customSynopsis = "triggerd run [OPTIONS] FILE [KEY=VALUE...]",
    description = "Run an operator from a file, follow its steps, and exit with its outcome.")
final class RunCommand extends WaitCommand {}
