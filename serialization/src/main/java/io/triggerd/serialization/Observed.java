package io.triggerd.serialization;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a trigger last saw.
 *
 * @param step which of its steps the trigger is at
 * @param state the vendor's name for the job's state; null before the first read
 * @param at when the state was last read
 * @param note why the trigger still waits, where the state alone does not say
 * @param link the job's page in the vendor's console
 */
public record Observed(
    @Nullable String step,
    @Nullable String state,
    @Nullable Instant at,
    @Nullable String note,
    @Nullable Problem problem,
    @Nullable Instant nextPollAt,
    @Nullable String link) {

  public static final Observed NOTHING = new Observed(null, null, null, null, null, null, null);

  /**
   * Why requests are failing. The API always fills in {@code fix} and {@code action}.
   *
   * @param fix what a person can do
   * @param action what triggerd is doing about it
   * @param givesUpAt when the trigger stops trying if nothing changes; null if it never does
   */
  public record Problem(
      String kind,
      String message,
      @Nullable String fix,
      Instant since,
      @Nullable String action,
      @Nullable Instant givesUpAt,
      @Nullable Cause cause) {
    public Problem(String kind, String message, @Nullable String fix, Instant since) {
      this(kind, message, fix, since, null, null, null);
    }
  }

  /**
   * Whose requests are failing, and where.
   *
   * @param identity the account or role that the connection acts as, if it names one
   * @param place the project, account or region
   */
  public record Cause(
      @Nullable String connection, @Nullable String identity, @Nullable String place) {}
}
