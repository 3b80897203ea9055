package io.triggerd.daemon.cli;

import io.triggerd.client.QueueInfo;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "queues", description = "List the queues that have a backlog or a webhook.")
final class QueuesCommand extends ClientCommand {
  @Override
  ExitCode run(DaemonFinder finder) throws InterruptedException {
    printAll(
        finder.running().queues(),
        List.of("QUEUE", "BACKLOG", "OLDEST", "FAILING", "DEAD", "WEBHOOK"),
        queue ->
            List.of(
                queue.name(),
                queue.backlog(),
                TriggerText.time(queue.oldestFiredAt()),
                queue.failing(),
                queue.dead(),
                webhook(queue)));
    return ExitCode.SUCCESS;
  }

  private static String webhook(QueueInfo queue) {
    QueueInfo.Webhook webhook = queue.webhook();
    if (webhook == null) {
      return "-";
    }
    return webhook.lastError() == null
        ? "no error"
        : TriggerText.time(webhook.lastErrorAt()) + " " + webhook.lastError();
  }
}
