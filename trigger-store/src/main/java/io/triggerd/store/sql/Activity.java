package io.triggerd.store.sql;

import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Series;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Counts what happens in each namespace in each minute, in the commit that makes it happen. So an
 * idle daemon writes nothing, and every node reads the same series.
 *
 * <p>Levels are not stored. The number of waiting triggers at the end of a minute is the present
 * number, less those registered since, plus those that have fired since.
 */
final class Activity {
  static final String REGISTERED = "registered";

  /** The change in the number of triggers that have a problem. */
  static final String PROBLEMS = "problems";

  static final String THROTTLES = "throttles";
  static final String WEBHOOK_FAILURES = "webhook_failures";

  private static final Duration STEP = Duration.ofMinutes(1);
  private static final int POINTS = 60;

  /** Stands for the present levels among the minutes. */
  private static final long NOW = -1;

  private static final String WAITING = "waiting";

  private final Session session;
  private final Map<Key, Long> changes = new HashMap<>();

  private record Key(long minute, String namespace, String name) {}

  Activity(Session session) {
    this.session = session;
  }

  /** {@code name} is one of this class's, or that of an outcome. */
  void add(String namespace, Instant at, String name, long amount) {
    changes.merge(new Key(minute(at), namespace, name), amount, Long::sum);
  }

  void save() throws SQLException {
    List<@Nullable Object[]> rows = new ArrayList<>();
    changes.forEach(
        (key, amount) -> rows.add(new Object[] {key.minute, key.namespace, key.name, amount}));
    session.batch(
        """
        INSERT INTO activity (minute, namespace, name, total) VALUES (?, ?, ?, ?)
        ON CONFLICT (minute, namespace, name) DO UPDATE SET total = activity.total + excluded.total
        """,
        rows);
  }

  /** Keeps what a series that ends at {@code time}, or later, needs. */
  void pruneBefore(Instant time) throws SQLException {
    session.update("DELETE FROM activity WHERE minute < ?", minute(time) - POINTS);
  }

  /** The hour up to {@code now}, of one namespace or, given null, of all. */
  Series series(@Nullable String namespace, Instant now) throws SQLException {
    long last = minute(now);
    NavigableMap<Long, Map<String, Long>> minutes = read(namespace, last - POINTS);
    Map<String, Long> present = minutes.getOrDefault(NOW, Map.of());
    long waiting = present.getOrDefault(WAITING, 0L);
    long problems = present.getOrDefault(PROBLEMS, 0L);
    Deque<Series.Point> points = new ArrayDeque<>();
    for (long minute = last; minute > last - POINTS; minute--) {
      // What a node with a fast clock has put in the future counts for the present minute.
      Map<String, Long> totals = new HashMap<>();
      minutes
          .subMap(minute, minute == last ? Long.MAX_VALUE : minute + 1)
          .values()
          .forEach(each -> each.forEach((name, total) -> totals.merge(name, total, Long::sum)));
      Map<String, Long> outcomes = new LinkedHashMap<>();
      for (Outcome outcome : Outcome.values()) {
        outcomes.put(outcome.wireName(), totals.getOrDefault(outcome.wireName(), 0L));
      }
      long registered = totals.getOrDefault(REGISTERED, 0L);
      points.addFirst(
          new Series.Point(
              Instant.ofEpochMilli(minute * STEP.toMillis()),
              Math.max(0, waiting),
              Math.max(0, problems),
              registered,
              outcomes,
              totals.getOrDefault(THROTTLES, 0L),
              totals.getOrDefault(WEBHOOK_FAILURES, 0L)));
      waiting += outcomes.values().stream().mapToLong(Long::longValue).sum() - registered;
      problems -= totals.getOrDefault(PROBLEMS, 0L);
    }
    return new Series(STEP, List.copyOf(points));
  }

  /** One statement reads the levels and the changes, so that they are of one moment. */
  private NavigableMap<Long, Map<String, Long>> read(@Nullable String namespace, long after)
      throws SQLException {
    Sql only = namespace == null ? Sql.EMPTY : Sql.of(" AND namespace = ?", namespace);
    NavigableMap<Long, Map<String, Long>> minutes = new TreeMap<>();
    Sql.of("SELECT minute, name, total FROM activity WHERE minute > ?", after)
        .plus(only)
        .plus(" UNION ALL SELECT %d, '%s', total FROM counts".formatted(NOW, WAITING))
        .plus(" WHERE kind = 'status' AND name IN ('waiting', 'stopping')")
        .plus(only)
        .plus(" UNION ALL SELECT %d, '%s', total FROM counts".formatted(NOW, PROBLEMS))
        .plus(" WHERE kind = 'problem'")
        .plus(only)
        .query(
            session,
            row ->
                minutes
                    .computeIfAbsent(row.getLong(1), minute -> new HashMap<>())
                    .merge(row.getString(2), row.getLong(3), Long::sum));
    return minutes;
  }

  private static long minute(Instant time) {
    return time.toEpochMilli() / STEP.toMillis();
  }
}
