package io.triggerd.store.sql;

import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import java.sql.SQLException;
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
    Activity activity = new Activity(session);
    Deliveries deliveries = new Deliveries(session, rows);
    Registrations registrations =
        new Registrations(session, rows, usage, counts, activity, this::noteChanged);
    Advances advances = new Advances(session, rows, usage, counts, activity, ownsShard);
    Pruning pruning = new Pruning(session, rows, usage, counts, activity);
    Events events = new Events(session, rows);
    each(Write.Register.class, registrations::apply);
    each(Write.Advance.class, advances::apply);
    each(Write.Cancel.class, new Cancels(session, rows, counts, this::noteChanged)::apply);
    each(Write.Acknowledge.class, all -> events.acknowledge(all, usage, counts));
    each(Write.Postpone.class, events::postpone);
    each(Write.PushesFailed.class, all -> deliveries.recordFailures(all, activity));
    each(Write.Redeliver.class, deliveries::redeliver);
    each(Write.Lease.class, events::lease);
    each(Write.Prune.class, pruning::byAge);
    each(Write.PruneArchived.class, pruning::archived);
    each(Write.Barrier.class, this::barriers);
    usage.save(counts);
    counts.save();
    activity.save();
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

  /**
   * A barrier also tells whether a store that failed takes writes again, so it must reach the disk.
   * SQLite skips an update that changes nothing, so this changes a value and changes it back.
   */
  private List<Boolean> barriers(List<Write.Barrier> barriers) throws SQLException {
    if (!barriers.isEmpty()) {
      session.update("UPDATE store SET last_seq = last_seq + 1");
      session.update("UPDATE store SET last_seq = last_seq - 1");
    }
    return Collections.nCopies(barriers.size(), true);
  }

  private void noteChanged(StoredTrigger trigger) {
    changed.put(trigger.id(), trigger);
  }
}
