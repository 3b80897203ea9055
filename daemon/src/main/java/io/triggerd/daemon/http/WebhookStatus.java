package io.triggerd.daemon.http;

import io.triggerd.store.sql.Reports;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The failures of a queue's webhook. Every field is null while no unacknowledged event has failed.
 */
record WebhookStatus(
    @Nullable String lastError,
    @Nullable Instant lastErrorAt,
    @Nullable Instant failingSince,
    @Nullable String action,
    @Nullable String fix) {

  static WebhookStatus of(Reports.@Nullable FailedPushes failed) {
    if (failed == null) {
      return new WebhookStatus(null, null, null, null, null);
    }
    String retrying =
        "triggerd pushes the failing events again. One that stays refused for webhook.retry_for becomes a dead letter.";
    String keeping =
        "triggerd keeps the dead letters, and pushes them again only when they are redelivered.";
    return new WebhookStatus(
        failed.lastError(),
        failed.lastErrorAt(),
        failed.since(),
        failed.dead() == 0 ? retrying : failed.failing() == 0 ? keeping : retrying + " " + keeping,
        failed.dead() == 0
            ? "Repair the receiver, or the webhook's URL or secret"
            : "Repair the receiver and redeliver the events, or acknowledge those that are no longer needed");
  }
}
