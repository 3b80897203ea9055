package io.triggerd.store.sql;

import io.triggerd.runtime.store.Limit.Resource;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * Applies one group of writes inside a transaction, and notes who must be told afterwards.
 *
 * <p>It relies on {@link Database#write} letting one transaction write at a time. That makes events
 * commit in the order of their {@code seq}, and keys and capacity exact. It also means that what
 * was read stays true, so each kind of write reads its rows at once, decides in memory and writes
 * in a batch: the round trips do not grow with the writes. No write of a group has been answered
 * yet, so taking them kind by kind is an order in which they could have arrived.
 */
public final class Commit {
  private final Session session;
  private final Rows rows;
  private final List<? extends Write<?>> writes;
  private final Counts counts;
  private final Object[] results;
  private final Map<UUID, StoredTrigger> changed = new LinkedHashMap<>();

  private Commit(Session session, Rows rows, List<? extends Write<?>> writes) {
    this.session = session;
    this.rows = rows;
    this.writes = writes;
    this.counts = new Counts(session);
    this.results = new Object[writes.size()];
  }

  /**
   * What a commit did.
   *
   * @param changed the unfired triggers that were registered or cancelled
   */
  public record Applied(
      List<Object> results, List<StoredTrigger> changed, List<Store.Fired> fired) {}

  public static Applied apply(
      Session session,
      Rows rows,
      Predicate<Write.Advance> ownsShard,
      List<? extends Write<?>> writes)
      throws SQLException {
    return new Commit(session, rows, writes).apply(ownsShard);
  }

  private Applied apply(Predicate<Write.Advance> ownsShard) throws SQLException {
    Usage usage = new Usage(session);
    Registrations registrations =
        new Registrations(session, rows, usage, counts, this::noteChanged);
    Advances advances = new Advances(session, rows, usage, counts, ownsShard);
    Events events = new Events(session, rows);
    each(Write.Register.class, registrations::apply);
    each(Write.Advance.class, advances::apply);
    each(Write.Cancel.class, new Cancels(session, rows, counts, this::noteChanged)::apply);
    each(Write.Acknowledge.class, all -> events.acknowledge(all, usage, counts));
    each(Write.Postpone.class, events::postpone);
    each(Write.Lease.class, events::lease);
    each(Write.Prune.class, all -> prune(all, usage));
    each(Write.PruneArchived.class, all -> pruneArchived(all, usage));
    each(Write.Barrier.class, all -> Collections.nCopies(all.size(), true));
    usage.save(counts);
    counts.save();
    if (writes.stream()
        .anyMatch(write -> write instanceof Write.Prune || write instanceof Write.PruneArchived)) {
      usage.resetIdle();
    }
    advances.fired().forEach(trigger -> changed.remove(trigger.id()));
    return new Applied(List.of(results), List.copyOf(changed.values()), advances.fired());
  }

  private interface Handler<W, R> {
    List<R> apply(List<W> writes) throws SQLException;
  }

  private <R, W extends Write<R>> void each(Class<W> kind, Handler<W, R> handler)
      throws SQLException {
    List<W> ofKind = writes.stream().filter(kind::isInstance).map(kind::cast).toList();
    Iterator<R> answers = handler.apply(ofKind).iterator();
    for (int i = 0; answers.hasNext(); i++) {
      if (kind.isInstance(writes.get(i))) {
        results[i] = answers.next();
      }
    }
  }

  private void noteChanged(StoredTrigger trigger) {
    changed.put(trigger.id(), trigger);
  }

  private List<Integer> prune(List<Write.Prune> prunes, Usage usage) throws SQLException {
    List<Integer> pruned = new ArrayList<>();
    for (Write.Prune prune : prunes) {
      List<Map.Entry<Long, UUID>> old =
          session.query(
              "SELECT seq, trigger_id FROM events WHERE acked_at < ? ORDER BY acked_at LIMIT ?",
              Commit::seqAndId,
              prune.before(),
              prune.limit());
      pruned.add(delete(old, usage));
    }
    return pruned;
  }

  private List<Integer> pruneArchived(List<Write.PruneArchived> prunes, Usage usage)
      throws SQLException {
    List<Integer> pruned = new ArrayList<>();
    for (Write.PruneArchived prune : prunes) {
      // The sum keeps a planner from walking the index of every acknowledged event.
      String sql =
          "SELECT seq, trigger_id FROM events WHERE acked_at + 0 IS NOT NULL AND seq IN (...)";
      pruned.add(delete(session.queryIn(sql, Commit::seqAndId, prune.seqs()), usage));
    }
    return pruned;
  }

  private static Map.Entry<Long, UUID> seqAndId(ResultSet row) throws SQLException {
    return Map.entry(row.getLong(1), Session.id(row.getBytes(2)));
  }

  /** Deletes events, given by seq and trigger, with all else of their triggers. */
  private int delete(List<Map.Entry<Long, UUID>> old, Usage usage) throws SQLException {
    List<UUID> ids = old.stream().map(Map.Entry::getValue).toList();
    session.queryIn(
        """
          SELECT s.namespace, t.type, s.queue, s.status, t.summary,
                 octet_length(t.spec) + octet_length(t.context) + octet_length(e.payload)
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
                Resource.STORAGE,
                namespace,
                -(Usage.ROW_BYTES + summary.length() + row.getLong(6)));
          }
          return true;
        },
        ids);
    session.updateIn(
        "DELETE FROM events WHERE seq IN (...)", old.stream().map(Map.Entry::getKey).toList());
    session.updateIn("DELETE FROM history WHERE trigger_id IN (...)", ids);
    session.updateIn("DELETE FROM labels WHERE trigger_id IN (...)", ids);
    session.updateIn("DELETE FROM states WHERE id IN (...)", ids);
    session.updateIn("DELETE FROM triggers WHERE id IN (...)", ids);
    return ids.size();
  }
}
