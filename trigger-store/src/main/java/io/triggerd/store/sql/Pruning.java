package io.triggerd.store.sql;

import io.triggerd.runtime.store.Limit;
import io.triggerd.runtime.store.Write;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Deletes the triggers whose events were acknowledged long enough ago, with all their rows. */
record Pruning(Session session, Rows rows, Usage usage, Counts counts, Activity activity) {
  private static final String SELECT = "SELECT seq, trigger_id, acked_at FROM events WHERE ";

  private record Acknowledged(long seq, UUID id, Instant at) {
    static Acknowledged read(ResultSet row) throws SQLException {
      return new Acknowledged(
          row.getLong(1), Session.id(row.getBytes(2)), Instant.ofEpochMilli(row.getLong(3)));
    }
  }

  static Optional<String> archiveUrl(Session session) throws SQLException {
    return session.first(
        "SELECT archive_url FROM store WHERE archive_url IS NOT NULL", row -> row.getString(1));
  }

  /** Deletes nothing from a store that has an archive, which the asking node may not know of. */
  List<Integer> byAge(List<Write.Prune> prunes) throws SQLException {
    if (prunes.isEmpty() || archiveUrl(session).isPresent()) {
      return Collections.nCopies(prunes.size(), 0);
    }
    List<Integer> pruned = new ArrayList<>();
    for (Write.Prune prune : prunes) {
      String sql = SELECT + "acked_at < ? ORDER BY acked_at LIMIT ?";
      pruned.add(delete(session.query(sql, Acknowledged::read, prune.before(), prune.limit())));
    }
    return pruned;
  }

  List<Integer> archived(List<Write.PruneArchived> prunes) throws SQLException {
    List<Integer> pruned = new ArrayList<>();
    for (Write.PruneArchived prune : prunes) {
      // The sum keeps a planner from walking the index of every acknowledged event.
      String sql = SELECT + "acked_at + 0 IS NOT NULL AND seq IN (...)";
      pruned.add(delete(session.queryIn(sql, Acknowledged::read, prune.seqs())));
    }
    return pruned;
  }

  private int delete(List<Acknowledged> old) throws SQLException {
    if (old.isEmpty()) {
      return 0;
    }
    List<UUID> ids = old.stream().map(Acknowledged::id).toList();
    Map<UUID, Long> searchBlocks = uncount(ids);
    session.updateIn(
        "DELETE FROM events WHERE seq IN (...)", old.stream().map(Acknowledged::seq).toList());
    session.updateIn("DELETE FROM history WHERE trigger_id IN (...)", ids);
    session.updateIn("DELETE FROM labels WHERE trigger_id IN (...)", ids);
    session.updateIn("DELETE FROM states WHERE id IN (...)", ids);
    session.updateIn("DELETE FROM triggers WHERE id IN (...)", ids);
    new SearchIndex(session, rows).remove(searchBlocks);
    activity.pruneBefore(old.get(0).at);
    return ids.size();
  }

  /** Takes the triggers out of the counts and the usage, and returns their search blocks. */
  private Map<UUID, Long> uncount(List<UUID> ids) throws SQLException {
    Map<UUID, Long> searchBlocks = new HashMap<>();
    session.queryIn(
        """
        SELECT s.namespace, t.type, s.queue, s.status, t.summary,
          octet_length(t.spec) + octet_length(t.context) + octet_length(e.payload),
          s.id, s.search_block
        FROM states s JOIN triggers t ON t.id = s.id LEFT JOIN events e ON e.seq = s.event_seq
        WHERE s.id IN (...)
        """,
        row -> {
          String namespace = row.getString(1);
          String summary = row.getString(5);
          counts.add(
              namespace,
              row.getString(2),
              row.getString(3),
              Rows.status(row.getString(4), true),
              -1);
          if (rows.memory(summary) > 0) {
            usage.add(
                Limit.Resource.STORAGE,
                namespace,
                -(Usage.ROW_BYTES + summary.length() + row.getLong(6)));
          }
          if (row.getLong(8) != 0) {
            searchBlocks.put(Session.id(row.getBytes(7)), row.getLong(8));
          }
          return true;
        },
        ids);
    return searchBlocks;
  }
}
