package io.triggerd.daemon.cli;

import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Series;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/** Draws the last hour as rows of a table, with one character for each minute. */
final class HourChart {
  private static final String BARS = "·▁▂▃▄▅▆▇█";
  private static final int MINUTES_PER_LABEL = 15;
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("HH:mm").withZone(ZoneOffset.UTC);

  private HourChart() {}

  /** Something that did not happen in the hour gets no row. */
  static List<List<String>> rows(Series hour) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Last hour (UTC)", axis(hour)));
    addGauge(rows, "waiting", values(hour, Series.Point::waiting));
    addGauge(rows, "with a problem", values(hour, Series.Point::problems));
    addCounter(rows, "registered", values(hour, Series.Point::registered));
    for (Outcome outcome : Outcome.values()) {
      addCounter(rows, outcome.wireName(), values(hour, outcome));
    }
    addCounter(rows, "throttles", values(hour, Series.Point::throttles));
    addCounter(rows, "failed pushes", values(hour, Series.Point::webhookFailures));
    return rows;
  }

  static long total(Series hour, Outcome outcome) {
    return LongStream.of(values(hour, outcome)).sum();
  }

  private static long[] values(Series hour, Outcome outcome) {
    return values(hour, point -> point.outcomes().getOrDefault(outcome.wireName(), 0L));
  }

  private static long[] values(Series hour, ToLongFunction<Series.Point> value) {
    return hour.points().stream().mapToLong(value).toArray();
  }

  private static void addGauge(List<List<String>> rows, String name, long[] values) {
    long now = values[values.length - 1];
    String peak = max(values) > now ? ", peak " + Words.number(max(values)) : "";
    rows.add(List.of(name, bars(values), Words.number(now) + " now" + peak));
  }

  private static void addCounter(List<List<String>> rows, String name, long[] values) {
    long total = LongStream.of(values).sum();
    if (total > 0) {
      rows.add(List.of(name, bars(values), Words.number(total)));
    }
  }

  private static String axis(Series hour) {
    StringBuilder axis = new StringBuilder();
    for (int i = 0; i < hour.points().size(); i += MINUTES_PER_LABEL) {
      axis.append(" ".repeat(i - axis.length())).append(CLOCK.format(hour.points().get(i).at()));
    }
    return axis.toString();
  }

  /** Heights are rounded up, so that only zero looks like zero. */
  private static String bars(long[] values) {
    long max = Math.max(1, max(values));
    StringBuilder bars = new StringBuilder();
    for (long value : values) {
      bars.append(BARS.charAt((int) ((value * (BARS.length() - 1) + max - 1) / max)));
    }
    return bars.toString();
  }

  private static long max(long[] values) {
    return LongStream.of(values).max().orElse(0);
  }
}
