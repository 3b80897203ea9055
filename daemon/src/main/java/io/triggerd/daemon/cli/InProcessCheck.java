package io.triggerd.daemon.cli;

import io.triggerd.client.TriggerdClient;
import io.triggerd.daemon.cli.input.Document;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.serialization.TypeInfo;

/**
 * Refuses a trigger that needs durable state, which a daemon inside a command does not have.
 *
 * @param several whether the command waits for other triggers too
 */
record InProcessCheck(DaemonFinder finder, TriggerdClient client, boolean several) {

  void requireSafe(Document document, TriggerSpec spec, TypeInfo type) throws InterruptedException {
    if (spec.queue() != null) {
      throw needsDaemon("keep the event in queue " + Text.quote(spec.queue()));
    }
    if (!type.operator()) {
      return;
    }
    // The local daemon may be restarting, and its connections may hold other identities than this
    // shell's.
    if (finder.hasLocalStore()) {
      throw needsDaemon("launch this with its own credentials, though one has run here");
    }
    if (spec.key() != null) {
      throw needsDaemon("remember the key, so a second run would launch again");
    }
    if (several) {
      throw needsDaemon("finish " + type.name() + " if another trigger ends this command first");
    }
    if (!RegisteringCommand.withLocation(document, () -> client.preview(spec))
        .cleanup()
        .isEmpty()) {
      throw needsDaemon("clean up after " + type.name() + " if this command were killed");
    }
  }

  private static CommandException needsDaemon(String purpose) {
    return new CommandException(
        ExitCode.UNREACHABLE,
        "no daemon is running to "
            + purpose
            + "; start one with `triggerd serve`, or accept that with --in-process");
  }
}
