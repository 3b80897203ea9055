package io.triggerd.daemon.webhook;

import io.triggerd.runtime.store.QueueId;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.TriggerEvent;

/** An event as the body of a Slack incoming webhook, which Mattermost and Google Chat also take. */
record SlackMessage(String text) {
  /** Slack advises at most 4,000 characters, and a key can have a quarter of them. */
  private static final int MAX_MESSAGE_LENGTH = 2_000;

  /** Callers' and clouds' text goes in a code block, where it is no markup, link or mention. */
  static SlackMessage of(TriggerEvent event, QueueId queue) {
    String details =
        (event.key() == null ? "" : event.key() + "\n")
            + Text.excerpt(event.message(), MAX_MESSAGE_LENGTH);
    return new SlackMessage(
        "triggerd: `%s` ended with *%s*\n```\n%s\n```\nTrigger `%s` in the namespace `%s`"
            .formatted(
                escape(event.type()),
                event.outcome().wireName(),
                escape(details),
                event.triggerId(),
                queue.namespace()));
  }

  /** Slack acts on ampersands and angle brackets even in a code block, which a backtick can end. */
  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('`', '\'');
  }
}
