package io.triggerd.client;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A queue that has a backlog or a webhook.
 *
 * @param backlog how many events are not yet acknowledged
 * @param failing how many of them the webhook has failed to push, and will push again
 * @param dead how many of them it will not push again until they are redelivered
 */
public record QueueInfo(
    String name,
    long backlog,
    long failing,
    long dead,
    @Nullable Instant oldestFiredAt,
    @Nullable Webhook webhook) {

  /**
   * Why pushes are failing. Every field is null while no unacknowledged event has failed.
   *
   * @param action what the daemon is doing about it
   * @param fix what a person can do
   */
  public record Webhook(
      @Nullable String lastError,
      @Nullable Instant lastErrorAt,
      @Nullable Instant failingSince,
      @Nullable String action,
      @Nullable String fix) {}
}
