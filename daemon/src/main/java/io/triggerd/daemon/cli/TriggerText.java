package io.triggerd.daemon.cli;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.daemon.cli.input.TriggerIds;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Observed;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerEvent;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Formats triggers and their parts for tables and progress lines. */
final class TriggerText {
  private TriggerText() {}

  static String orDash(@Nullable Object value) {
    return value == null ? "-" : value.toString();
  }

  static String time(@Nullable Instant moment) {
    return moment == null ? "-" : moment.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  static String span(Instant from, Instant to) {
    return Durations.format(
        Duration.ofSeconds(Math.max(0, Duration.between(from, to).toSeconds())));
  }

  /**
   * What its owner calls a trigger: Airflow's DAG and task, or else its key. The random key that a
   * client adds to a spec without one is not shown.
   */
  static @Nullable String name(Trigger trigger) {
    Map<String, String> labels = trigger.labels();
    if (labels.containsKey("dag_id") && labels.containsKey("task_id")) {
      String index = labels.getOrDefault("map_index", "-1");
      return labels.get("dag_id")
          + "."
          + labels.get("task_id")
          + (index.equals("-1") ? "" : "[" + index + "]");
    }
    String key = trigger.key();
    return key == null || TriggerIds.isId(key) ? null : key;
  }

  /** The trigger's type, job and name. */
  static String title(Trigger trigger) {
    String name = name(trigger);
    return trigger.type()
        + (trigger.job() == null ? "" : " " + trigger.job())
        + (name == null ? "" : " for " + name);
  }

  /** Ends a sentence about the trigger: "is waiting", or "ended with error". */
  static String describeStatus(Trigger trigger) {
    return (trigger.event() == null ? "is " : "ended with ") + status(trigger);
  }

  static boolean isUnsuccessful(Trigger trigger) {
    TriggerEvent event = trigger.event();
    return event != null && event.outcome() != Outcome.SUCCESS;
  }

  static List<String> advice(Observed.Problem problem) {
    return advice(problem.action(), problem.givesUpAt(), problem.fix());
  }

  /** Lines that say what the daemon is doing, when it will give up, and what a person can do. */
  static List<String> advice(
      @Nullable String action, @Nullable Instant givesUpAt, @Nullable String fix) {
    List<String> lines = new ArrayList<>();
    if (action != null) {
      lines.add("Now: " + action);
    }
    if (givesUpAt != null) {
      lines.add("Gives up: " + deadline(givesUpAt));
    }
    if (fix != null) {
      lines.add("Fix: " + fix);
    }
    return lines;
  }

  static String deadline(Instant moment) {
    return time(moment) + " (in " + span(Instant.now(), moment) + ")";
  }

  /** The outcome once there is one, and the trigger's state until then. */
  static String status(Trigger trigger) {
    TriggerEvent event = trigger.event();
    return event == null ? trigger.state().wireName() : event.outcome().wireName();
  }

  /** The event's message, or else the current problem, or else the job's last state. */
  static String latest(Trigger trigger) {
    TriggerEvent event = trigger.event();
    Observed observed = trigger.observed();
    if (event != null) {
      return event.message();
    }
    if (observed.problem() != null) {
      return observed.problem().kind() + ": " + observed.problem().message();
    }
    String state = requireNonNullElse(observed.state(), "not read yet");
    return observed.note() == null ? state : state + " (" + observed.note() + ")";
  }

  static String line(HistoryEntry entry) {
    return "%s  %-10s  %s".formatted(time(entry.at()), entry.kind().wireName(), entry.message());
  }
}
