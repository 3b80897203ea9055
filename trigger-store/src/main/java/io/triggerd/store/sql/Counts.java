package io.triggerd.store.sql;

import io.triggerd.runtime.store.QueueId;
import io.triggerd.runtime.store.Store;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerState;
import io.triggerd.serialization.WireName;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How many triggers each namespace has of each status, type and queue, and how many events each
 * queue holds. Every commit keeps them exact, so that no reader has to count rows.
 */
final class Counts {
  private static final int MOST_BACKLOGS = 1_000;

  private final Session session;
  private final Map<Key, Long> changes = new HashMap<>();

  private record Key(String namespace, String kind, String name) {}

  Counts(Session session) {
    this.session = session;
  }

  /** Counts triggers that come or go. */
  void add(String namespace, String type, @Nullable String queue, WireName status, long change) {
    add(new Key(namespace, "type", type), change);
    add(new Key(namespace, "status", status.wireName()), change);
    if (queue != null) {
      add(new Key(namespace, "queue", queue), change);
    }
  }

  /** Counts events that come or go. */
  void add(QueueId queue, long change) {
    add(new Key(queue.namespace(), "backlog", queue.name()), change);
  }

  /** Counts the bytes of "memory" or "storage" that triggers take or give back. */
  void addBytes(String namespace, String resource, long change) {
    add(new Key(namespace, "bytes", resource), change);
  }

  /** Counts triggers that gain or lose a problem with this cause. */
  void addProblems(String namespace, String cause, long change) {
    add(new Key(namespace, "problem", cause), change);
  }

  void move(String namespace, WireName from, WireName to) {
    add(new Key(namespace, "status", from.wireName()), -1);
    add(new Key(namespace, "status", to.wireName()), 1);
  }

  private void add(Key key, long change) {
    changes.merge(key, change, Long::sum);
  }

  /** Callers name queues, so a count that reaches zero is not kept. */
  void save() throws SQLException {
    List<@Nullable Object[]> changed = new ArrayList<>();
    List<@Nullable Object[]> lowered = new ArrayList<>();
    changes.forEach(
        (key, change) -> {
          if (change != 0) {
            changed.add(new Object[] {key.namespace, key.kind, key.name, change});
          }
          if (change < 0) {
            lowered.add(new Object[] {key.namespace, key.kind, key.name});
          }
        });
    session.batch(
        """
        INSERT INTO counts (namespace, kind, name, total) VALUES (?, ?, ?, ?)
        ON CONFLICT (kind, namespace, name) DO UPDATE SET total = counts.total + excluded.total
        """,
        changed);
    session.batch(
        "DELETE FROM counts WHERE namespace = ? AND kind = ? AND name = ? AND total = 0", lowered);
  }

  /** How many triggers have a "status", "type" or "queue" of one of these names. */
  long of(String namespace, String kind, List<String> names) throws SQLException {
    return session
        .queryIn(
            "SELECT total FROM counts WHERE kind = ? AND namespace = ? AND name IN (...)",
            row -> row.getLong(1),
            names,
            kind,
            namespace)
        .stream()
        .mapToLong(Long::longValue)
        .sum();
  }

  long problems(String namespace) throws SQLException {
    String sql = "SELECT sum(total) FROM counts WHERE kind = 'problem' AND namespace = ?";
    return session.first(sql, row -> row.getLong(1), namespace).orElseThrow();
  }

  Store.Census census(String namespace) throws SQLException {
    Map<String, Long> totals =
        session
            .query(
                "SELECT name, total FROM counts WHERE kind = 'status' AND namespace = ?",
                row -> Map.entry(row.getString(1), row.getLong(2)),
                namespace)
            .stream()
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    return new Store.Census(pick(TriggerState.values(), totals), pick(Outcome.values(), totals));
  }

  List<Store.Backlog> backlogs() throws SQLException {
    return session.query(
        """
        SELECT namespace, CASE WHEN place <= %d THEN name ELSE '(others)' END AS shown, sum(total), min(oldest)
        FROM (
          SELECT q.*, row_number() OVER (PARTITION BY namespace ORDER BY oldest, name) AS place
          FROM (
            SELECT c.namespace, c.name, c.total,
              (SELECT e.fired_at FROM events e
               WHERE e.acked_at IS NULL AND e.namespace = c.namespace AND e.queue = c.name
               ORDER BY e.seq + 0 LIMIT 1) AS oldest
            FROM counts c WHERE c.kind = 'backlog') q) ranked
        GROUP BY namespace, shown ORDER BY namespace, shown
        """
            .formatted(MOST_BACKLOGS),
        row ->
            new Store.Backlog(
                new QueueId(row.getString(1), row.getString(2)),
                row.getLong(3),
                Instant.ofEpochMilli(row.getLong(4))));
  }

  private static <K extends WireName> Map<K, Long> pick(K[] statuses, Map<String, Long> totals) {
    return Stream.of(statuses)
        .filter(status -> totals.containsKey(status.wireName()))
        .collect(Collectors.toMap(status -> status, status -> totals.get(status.wireName())));
  }
}
