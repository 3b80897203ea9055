package io.triggerd.store.sql;

import io.triggerd.runtime.store.Limit.Resource;
import io.triggerd.runtime.store.PageSize;
import io.triggerd.runtime.store.QueueId;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.TriggerEvent;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads, leases and acknowledges the queues' events. */
record Events(Session session, Rows rows) {
  /** A page ends at this size as stored, or at {@link PageSize#MOST_BYTES} once parsed. */
  private static final long MOST_PAGE_BYTES = 16 << 20;

  /** A driver may hold a query's whole result in memory, so one query fetches only this much. */
  private static final long BYTES_PER_QUERY = 1 << 20;

  private static final int EVENTS_PER_QUERY = 1_024;

  private record Visible(long seq, int size) {}

  /** One queue's unacknowledged events after a seq, in the words of their index. */
  private static final String QUEUED =
      " FROM events WHERE acked_at IS NULL AND namespace = ? AND queue = ? AND seq + 0 > ? ";

  Store.Page read(QueueId queue, long after, int limit, Instant now) throws SQLException {
    List<Visible> visible =
        session.query(
            "SELECT seq, size"
                + QUEUED
                + "AND coalesce(lease_end, 0) <= ? ORDER BY seq + 0 LIMIT ?",
            row -> new Visible(row.getLong(1), row.getInt(2)),
            queue.namespace(),
            queue.name(),
            after,
            now,
            limit);
    if (visible.isEmpty()) {
      return new Store.Page(List.of(), firstLeaseEnd(queue, after));
    }
    List<TriggerEvent> events = new ArrayList<>();
    long parsedBytes = 0;
    for (List<Long> seqs : splitIntoQueries(visible)) {
      List<Rows.EventRow> found =
          session.queryIn(
              """
              SELECT e.seq, e.trigger_id, t.key, t.type, e.fired_at, t.context, e.outcome, e.message, e.payload
              FROM events e LEFT JOIN triggers t ON t.id = e.trigger_id WHERE e.seq IN (...) ORDER BY e.seq
              """,
              Events::row,
              seqs);
      for (Rows.EventRow row : found) {
        TriggerEvent event = rows.event(row, true);
        events.add(event);
        parsedBytes += PageSize.of(event);
        if (parsedBytes >= PageSize.MOST_BYTES) {
          return new Store.Page(events, null);
        }
      }
    }
    return new Store.Page(events, null);
  }

  /** Leaves out the events past {@link #MOST_PAGE_BYTES}. */
  private static List<List<Long>> splitIntoQueries(List<Visible> visible) {
    List<List<Long>> queries = new ArrayList<>();
    Iterator<Visible> events = visible.iterator();
    for (long bytes = 0; events.hasNext() && bytes < MOST_PAGE_BYTES; ) {
      List<Long> seqs = new ArrayList<>();
      long end = Math.min(MOST_PAGE_BYTES, bytes + BYTES_PER_QUERY);
      while (events.hasNext() && bytes < end && seqs.size() < EVENTS_PER_QUERY) {
        Visible next = events.next();
        seqs.add(next.seq);
        bytes += next.size;
      }
      queries.add(seqs);
    }
    return queries;
  }

  List<Store.Page> lease(List<Write.Lease> leases) throws SQLException {
    List<Store.Page> pages = new ArrayList<>();
    for (Write.Lease lease : leases) {
      Store.Page page = read(lease.queue(), 0, lease.limit(), lease.now());
      session.updateIn(
          "UPDATE events SET lease_end = ? WHERE seq IN (...)",
          page.events().stream().map(TriggerEvent::seq).toList(),
          lease.until());
      pages.add(page);
    }
    return pages;
  }

  List<Boolean> postpone(List<Write.Postpone> postponements) throws SQLException {
    List<@Nullable Object[]> values = new ArrayList<>();
    for (Write.Postpone each : postponements) {
      QueueId queue = each.queue();
      each.until()
          .forEach(
              (seq, until) ->
                  values.add(new Object[] {until, seq, queue.namespace(), queue.name()}));
    }
    session.batch(
        "UPDATE events SET lease_end = ? WHERE seq = ? AND namespace = ? AND queue = ?", values);
    return Collections.nCopies(postponements.size(), true);
  }

  List<Integer> acknowledge(List<Write.Acknowledge> acknowledgements, Usage usage, Counts counts)
      throws SQLException {
    record Queued(long seq, QueueId queue) {}
    Set<Queued> open = new HashSet<>();
    session
        .queryIn(
            "SELECT seq, namespace, queue, acked_at FROM events WHERE seq IN (...)",
            row ->
                row.getObject(4) != null
                    ? Optional.<Queued>empty()
                    : Optional.of(
                        new Queued(
                            row.getLong(1), new QueueId(row.getString(2), row.getString(3)))),
            acknowledgements.stream().flatMap(each -> each.seqs().stream()).toList())
        .forEach(event -> event.ifPresent(open::add));

    Map<Instant, List<Long>> byTime = new TreeMap<>();
    List<Integer> answers = new ArrayList<>();
    for (Write.Acknowledge each : acknowledgements) {
      List<Long> seqs =
          each.seqs().stream().filter(seq -> open.remove(new Queued(seq, each.queue()))).toList();
      byTime.computeIfAbsent(each.at(), at -> new ArrayList<>()).addAll(seqs);
      usage.add(Resource.CAPACITY, each.queue().namespace(), -seqs.size());
      counts.add(each.queue(), -seqs.size());
      answers.add(seqs.size());
    }
    for (Map.Entry<Instant, List<Long>> seqs : byTime.entrySet()) {
      session.updateIn(
          "UPDATE events SET acked_at = ? WHERE seq IN (...)", seqs.getValue(), seqs.getKey());
    }
    return answers;
  }

  List<SqlStore.Acknowledged> acknowledged(Instant before, int limit) throws SQLException {
    return session.query(
        "SELECT namespace, trigger_id, seq, acked_at FROM events WHERE acked_at < ? ORDER BY acked_at, seq LIMIT ?",
        row ->
            new SqlStore.Acknowledged(
                row.getString(1),
                Session.id(row.getBytes(2)),
                row.getLong(3),
                Instant.ofEpochMilli(row.getLong(4))),
        before,
        limit);
  }

  private @Nullable Instant firstLeaseEnd(QueueId queue, long after) throws SQLException {
    long end =
        session
            .first(
                "SELECT min(lease_end)" + QUEUED + "AND dead_at IS NULL",
                row -> row.getLong(1),
                queue.namespace(),
                queue.name(),
                after)
            .orElseThrow();
    return end == 0 ? null : Instant.ofEpochMilli(end);
  }

  static Rows.EventRow row(ResultSet row) throws SQLException {
    return new Rows.EventRow(
        row.getLong(1),
        row.getBytes(2),
        row.getString(3),
        row.getString(4),
        Instant.ofEpochMilli(row.getLong(5)),
        row.getBytes(6),
        row.getString(7),
        row.getBytes(8),
        row.getBytes(9));
  }
}
