package io.triggerd.store.sql;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.runtime.store.Filter;
import io.triggerd.runtime.store.PageSize;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.TriggerState;
import io.triggerd.store.sql.TriggerRow.Columns;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The reads of triggers and their histories. None takes much more heap than a page. */
public final class Queries {
  private static final int ENTRIES_PER_QUERY = 250;

  private final Rows rows;

  public Queries(Rows rows) {
    this.rows = rows;
  }

  public List<StoredTrigger> unfired(Session session, int shard, @Nullable UUID after, int limit)
      throws SQLException {
    return page(session, Columns.TO_RUN)
        .read(
            "WHERE s.shard = ? AND s.event_seq IS NULL AND s.id > ? ORDER BY s.id LIMIT ?",
            shard,
            requireNonNullElse(after, new UUID(0, 0)),
            limit);
  }

  public Optional<StoredTrigger> find(Session session, String namespace, UUID id)
      throws SQLException {
    return session
        .first(Columns.WHOLE.selectOne(), TriggerRow::read, id)
        .filter(row -> row.namespace().equals(namespace))
        .map(row -> rows.trigger(row, Columns.WHOLE));
  }

  /** Those of these triggers that are unfired. Past a page, they come without spec and progress. */
  public List<StoredTrigger> unfired(Session session, List<UUID> ids) throws SQLException {
    TriggerReader page = page(session, Columns.TO_RUN);
    List<StoredTrigger> found = page.read(ids);
    if (page.isFull()) {
      Set<UUID> unread = new LinkedHashSet<>(ids);
      found.forEach(trigger -> unread.remove(trigger.id()));
      found.addAll(
          new TriggerReader(session, rows, Columns.TO_CANCEL, Long.MAX_VALUE)
              .read(List.copyOf(unread)));
    }
    found.removeIf(trigger -> trigger.state() == TriggerState.FIRED);
    return found;
  }

  public List<StoredTrigger> list(Session session, String namespace, Filter filter)
      throws SQLException {
    TriggerReader page = page(session, filter.full() ? Columns.WHOLE : Columns.TO_LIST);
    return filter.search().equals(Filter.Search.NONE)
        ? new ListQuery(session, namespace, filter).read(page)
        : page.read(ids(session, namespace, filter));
  }

  /** Newest first. */
  List<UUID> ids(Session session, String namespace, Filter filter) throws SQLException {
    return filter.search().equals(Filter.Search.NONE)
        ? new ListQuery(session, namespace, filter).ids(filter.limit())
        : new SearchQuery(session, rows, namespace, filter).ids();
  }

  /**
   * How many of these triggers stop their jobs when they are cancelled. The database finds the
   * field in each summary's JSON, which is several times faster than fetching and parsing them. No
   * label can imitate it, because a label's value is a string and its quotes are escaped.
   */
  long stoppedByDefault(Session session, List<UUID> ids) throws SQLException {
    return session
        .queryIn(
            "SELECT count(*) FROM triggers WHERE instr(summary, ?) > 0 AND id IN (...)",
            row -> row.getLong(1),
            ids,
            "\"stop_on_cancel\":true")
        .stream()
        .mapToLong(Long::longValue)
        .sum();
  }

  public List<HistoryEntry> history(Session session, UUID id, long after) throws SQLException {
    List<HistoryEntry> entries = new ArrayList<>();
    long bytes = 0;
    while (true) {
      List<HistoryEntry> some =
          session.query(
              "SELECT seq, at, kind, message FROM history WHERE trigger_id = ? AND seq > ? ORDER BY seq LIMIT ?",
              row -> rows.historyEntry(id, row),
              id,
              entries.isEmpty() ? after : entries.get(entries.size() - 1).seq(),
              ENTRIES_PER_QUERY);
      for (int i = 0; i < some.size() && bytes < PageSize.MOST_BYTES; i++) {
        entries.add(some.get(i));
        bytes += PageSize.of(some.get(i));
      }
      if (some.size() < ENTRIES_PER_QUERY || bytes >= PageSize.MOST_BYTES) {
        return entries;
      }
    }
  }

  private TriggerReader page(Session session, Columns columns) {
    return new TriggerReader(session, rows, columns, PageSize.MOST_BYTES);
  }
}
