package io.triggerd.daemon.audit;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;

/**
 * Writes the audit log, which is the lines of the daemon's log that have the logger {@code Audit}.
 * Every change gets a line. Anyone can cause refusals at will, so their lines are limited.
 */
public final class Audit {
  private static final Logger log = LoggerFactory.getLogger(Audit.class);

  private static final Duration WINDOW = Duration.ofMinutes(1);
  private static final int REFUSALS_PER_WINDOW = 30;
  private static final int IDS_PER_LINE = 100;

  private final InstantSource clock;
  private final Map<String, Integer> refusalsByActor = new TreeMap<>();
  private Instant windowStart;

  /**
   * Who made a request.
   *
   * @param actor the token's name, or {@link #NO_TOKEN}
   * @param address the client's IP address
   */
  public record Who(
      String actor, @Nullable String namespace, @Nullable String via, String address) {
    /** No token can have this name. */
    public static final String NO_TOKEN = "(none)";
  }

  public Audit(InstantSource clock) {
    this.clock = clock;
    this.windowStart = clock.instant();
  }

  public static void changed(Who who, String action, String message) {
    line(log.atInfo(), who, action).log(message);
  }

  /** Writes as many lines as the ids take, which is none if there are none. */
  public static void changedTriggers(Who who, String action, String message, List<UUID> ids) {
    for (int from = 0; from < ids.size(); from += IDS_PER_LINE) {
      String some =
          ids.subList(from, Math.min(ids.size(), from + IDS_PER_LINE)).stream()
              .map(UUID::toString)
              .collect(Collectors.joining(","));
      line(log.atInfo(), who, action).addKeyValue("trigger_ids", some).log(message);
    }
  }

  /**
   * For a change that came through a file or a signal, where the daemon cannot tell who made it.
   */
  public static void changedOnHost(String action, String message) {
    log.atInfo().addKeyValue("action", action).log(message);
  }

  /** Each token has a limit of its own, so a flood by one hides no other's refusals. */
  public synchronized void refused(Who who, String call, int status, String reason) {
    closeWindowIfDue();
    if (refusalsByActor.merge(who.actor, 1, Integer::sum) <= REFUSALS_PER_WINDOW) {
      line(log.atWarn(), who, "refusal")
          .addKeyValue("call", call)
          .addKeyValue("status", status)
          .log(reason);
    }
  }

  /** Once a minute has passed, logs how many refusals it left out. */
  public synchronized void closeWindowIfDue() {
    Instant now = clock.instant();
    if (Duration.between(windowStart, now).abs().compareTo(WINDOW) < 0) {
      return;
    }
    refusalsByActor.forEach(
        (actor, count) -> {
          if (count > REFUSALS_PER_WINDOW) {
            log.atWarn()
                .addKeyValue("action", "refusal.omitted")
                .addKeyValue("actor", actor)
                .log(
                    "{} more refusals since {} were not logged",
                    count - REFUSALS_PER_WINDOW,
                    windowStart);
          }
        });
    refusalsByActor.clear();
    windowStart = now;
  }

  private static LoggingEventBuilder line(LoggingEventBuilder start, Who who, String action) {
    LoggingEventBuilder line =
        start
            .addKeyValue("action", action)
            .addKeyValue("actor", who.actor)
            .addKeyValue("address", who.address);
    return who.namespace == null
        ? line
        : line.addKeyValue("namespace", who.namespace).addKeyValue("via", who.via);
  }
}
