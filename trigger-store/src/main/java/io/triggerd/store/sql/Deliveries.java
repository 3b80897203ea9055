package io.triggerd.store.sql;

import io.triggerd.runtime.store.QueueId;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.QueuedEvent;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.WireName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Records and reports how the delivery of events stands: failed pushes and dead letters. */
record Deliveries(Session session, Rows rows) {
  /** A dead letter is leased until the year 9999, which hides it from every reader. */
  static final Instant NEVER = Instant.parse("9999-01-01T00:00:00Z");

  /** The unacknowledged events with a failed push, in the words of their index. */
  private static final String FAILED = " WHERE failed_at IS NOT NULL AND acked_at IS NULL";

  private static final String STATE =
      """
      CASE WHEN e.dead_at IS NOT NULL THEN 'dead' WHEN e.failed_at IS NOT NULL THEN 'failing'
        WHEN e.lease_end > ? THEN 'leased' ELSE 'ready' END""";

  List<List<Long>> recordFailures(List<Write.PushesFailed> writes, Activity activity)
      throws SQLException {
    List<List<Long>> results = new ArrayList<>();
    for (Write.PushesFailed write : writes) {
      Map<Long, Instant> refusedSince = new HashMap<>();
      session
          .queryIn(
              "SELECT seq, coalesce(refused_since, ?) FROM events WHERE seq IN (...)",
              row -> Map.entry(row.getLong(1), Instant.ofEpochMilli(row.getLong(2))),
              write.failures().stream().map(Write.PushFailure::seq).toList(),
              write.at())
          .forEach(event -> refusedSince.put(event.getKey(), event.getValue()));
      List<Long> dead = new ArrayList<>();
      List<@Nullable Object[]> updates = new ArrayList<>();
      for (Write.PushFailure failure : write.failures()) {
        Instant since = failure.refused() ? refusedSince.get(failure.seq()) : null;
        boolean dies = since != null && !since.plus(write.retryFor()).isAfter(write.at());
        if (dies) {
          dead.add(failure.seq());
        }
        updates.add(
            new @Nullable Object[] {
              failure.error(),
              write.at(),
              write.at(),
              since,
              dies ? write.at() : null,
              dies ? NEVER : write.at().plus(failure.retryAfter()),
              failure.seq(),
              write.queue().namespace(),
              write.queue().name()
            });
      }
      session.batch(
          """
          UPDATE events SET attempts = coalesce(attempts, 0) + 1, last_error = ?, failed_at = ?,
            failing_since = coalesce(failing_since, ?), refused_since = coalesce(refused_since, ?),
            dead_at = ?, lease_end = ?
          WHERE seq = ? AND namespace = ? AND queue = ?
          """,
          updates);
      activity.add(
          write.queue().namespace(), write.at(), Activity.WEBHOOK_FAILURES, updates.size());
      results.add(dead);
    }
    return results;
  }

  List<Integer> redeliver(List<Write.Redeliver> writes) throws SQLException {
    List<Integer> results = new ArrayList<>();
    for (Write.Redeliver write : writes) {
      QueueId queue = write.queue();
      String update = "UPDATE events SET lease_end = NULL, dead_at = NULL, refused_since = NULL";
      if (write.seqs() == null) {
        results.add(
            session.update(
                update + FAILED + " AND namespace = ? AND queue = ?",
                queue.namespace(),
                queue.name()));
      } else {
        results.add(
            session.updateIn(
                update + FAILED + " AND namespace || '' = ? AND queue = ? AND seq IN (...)",
                write.seqs(),
                queue.namespace(),
                queue.name()));
      }
    }
    return results;
  }

  Map<QueueId, Reports.FailedPushes> failures() throws SQLException {
    return session
        .query(
            """
            SELECT namespace, queue, failed - dead, dead, since, latest,
              (SELECT last_error FROM events e %1$s AND e.namespace = f.namespace
                 AND e.queue = f.queue ORDER BY failed_at DESC LIMIT 1)
            FROM (
              SELECT namespace, queue, count(*) AS failed, count(dead_at) AS dead,
                min(failing_since) AS since, max(failed_at) AS latest
              FROM events %1$s GROUP BY namespace, queue) f
            """
                .formatted(FAILED),
            row ->
                Map.entry(
                    new QueueId(row.getString(1), row.getString(2)),
                    new Reports.FailedPushes(
                        row.getLong(3),
                        row.getLong(4),
                        Instant.ofEpochMilli(row.getLong(5)),
                        Instant.ofEpochMilli(row.getLong(6)),
                        row.getString(7))))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  List<QueuedEvent> backlog(
      QueueId queue, QueuedEvent.@Nullable State state, long after, int limit, Instant now)
      throws SQLException {
    return Sql.of(
            """
            SELECT e.seq, e.trigger_id, t.key, t.type, e.fired_at, NULL, e.outcome, e.message, NULL,
              %s, e.lease_end, e.attempts, e.last_error, e.failed_at
            FROM events e LEFT JOIN triggers t ON t.id = e.trigger_id
            WHERE e.acked_at IS NULL AND e.namespace = ? AND e.queue = ? AND e.seq + 0 > ?
            """
                .formatted(STATE),
            now,
            queue.namespace(),
            queue.name(),
            after)
        .plus(state == null ? Sql.EMPTY : Sql.of(" AND " + STATE + " = ?", now, state))
        .plus(" ORDER BY e.seq + 0 LIMIT ?", limit)
        .query(session, row -> queued(row, now));
  }

  private QueuedEvent queued(ResultSet row, Instant now) throws SQLException {
    TriggerEvent event = rows.event(Events.row(row), false);
    Instant leaseEnd = Instant.ofEpochMilli(row.getLong(11));
    String lastError = row.getString(13);
    return new QueuedEvent(
        event.seq(),
        event.triggerId(),
        event.key(),
        event.type(),
        event.firedAt(),
        event.outcome(),
        event.message(),
        WireName.parse(QueuedEvent.State.class, "state", row.getString(10)),
        leaseEnd.isAfter(now) && leaseEnd.isBefore(NEVER) ? leaseEnd : null,
        row.getInt(12),
        lastError,
        lastError == null ? null : Instant.ofEpochMilli(row.getLong(14)));
  }
}
