package io.triggerd.store.sql;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.Verdict;
import io.triggerd.runtime.store.Limit.Resource;
import io.triggerd.runtime.store.Progress;
import io.triggerd.runtime.store.QueueId;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Observed;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerState;
import io.triggerd.serialization.WireName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Stores what running triggers have seen and done, and the events of those that end. */
final class Advances {
  private static final int HISTORY_KEPT = 10_000;

  private final Session session;
  private final Rows rows;
  private final Usage usage;
  private final Counts counts;
  private final Activity activity;
  private final Predicate<Write.Advance> ownsShard;
  private final List<Store.Fired> fired = new ArrayList<>();
  private final List<@Nullable Object[]> events = new ArrayList<>();
  private final List<@Nullable Object[]> history = new ArrayList<>();

  /** The {@code seq} of the latest event. It is read when the first of this commit is added. */
  private long lastSeq;

  Advances(
      Session session,
      Rows rows,
      Usage usage,
      Counts counts,
      Activity activity,
      Predicate<Write.Advance> ownsShard) {
    this.session = session;
    this.rows = rows;
    this.usage = usage;
    this.counts = counts;
    this.activity = activity;
    this.ownsShard = ownsShard;
  }

  List<Boolean> apply(List<Write.Advance> advances) throws SQLException {
    List<Row> found =
        session.queryIn(
            """
            SELECT id, namespace, queue, context_size, status, job, cancel, event_seq, cloud_ids,
              search_block, (SELECT cause FROM problems WHERE trigger_id = id)
            FROM states WHERE id IN (...)
            """,
            Row::new,
            advances.stream().map(Write.Advance::id).toList());
    Map<UUID, Row> byId = found.stream().collect(Collectors.toMap(row -> row.id, row -> row));
    List<Boolean> results = new ArrayList<>();
    for (Write.Advance advance : advances) {
      Row row = byId.get(advance.id());
      results.add(row != null && ownsShard.test(advance) && advance(row, advance));
    }
    save(found);
    saveIds(found);
    saveProblems(found);
    if (!events.isEmpty()) {
      session.update("UPDATE store SET last_seq = ?", lastSeq);
    }
    return results;
  }

  List<Store.Fired> fired() {
    return fired;
  }

  private boolean advance(Row row, Write.Advance advance) throws SQLException {
    Write.Ending ending = advance.ending();
    if (ending != null) {
      // Told even if it had fired: the commit that did that may have looked like a failure.
      fired.add(
          new Store.Fired(
              row.id, row.queue == null ? null : new QueueId(row.namespace, row.queue)));
    }
    if (row.status instanceof Outcome) {
      return false;
    }
    row.progress = advance.progress();
    noteIds(row, advance);
    if (ending != null) {
      fire(row, ending);
    } else if (advance.stopping()) {
      enter(row, TriggerState.STOPPING);
    }
    for (HistoryEntry entry : advance.history()) {
      row.changedAt = entry.at();
      history.add(
          new Object[] {
            row.id, entry.seq(), entry.at(), entry.kind(), rows.sealText(row.id, entry.message())
          });
    }
    return true;
  }

  /** A job that is replaced stays among the cloud ids, so that a search still finds it. */
  private void noteIds(Row row, Write.Advance advance) throws SQLException {
    String job = advance.job() != null ? advance.job() : row.job;
    Map<String, JsonNode> memo = advance.progress().memo().values();
    if (memo.isEmpty() && Objects.equals(job, row.job)) {
      return;
    }
    String before = row.cloudIds != null ? row.cloudIds : cloudIdsInArgs(row);
    String ids = row.job == null || row.job.equals(job) ? before : CloudIds.plus(before, row.job);
    row.cloudIds = CloudIds.plus(ids, memo.entrySet(), job);
    row.idsChanged |= !Objects.equals(job, row.job) || !row.cloudIds.equals(before);
    row.job = job;
  }

  private String cloudIdsInArgs(Row row) throws SQLException {
    return session
        .first(
            "SELECT spec FROM triggers WHERE id = ?",
            spec -> rows.cloudIdsInArgs(Session.bytes(row.id), spec.getBytes(1), row.job),
            row.id)
        .orElse(CloudIds.NONE);
  }

  private void saveIds(List<Row> found) throws SQLException {
    List<@Nullable Object[]> updates = new ArrayList<>();
    Map<UUID, Long> searchBlocks = new HashMap<>();
    for (Row row : found) {
      if (row.idsChanged) {
        updates.add(new @Nullable Object[] {row.job, row.cloudIds, row.id});
        if (row.searchBlock != 0) {
          searchBlocks.put(row.id, row.searchBlock);
        }
      }
    }
    session.batch("UPDATE states SET job = ?, cloud_ids = ? WHERE id = ?", updates);
    new SearchIndex(session, rows).refresh(searchBlocks);
  }

  private void saveProblems(List<Row> found) throws SQLException {
    List<Problems.Change> changes = new ArrayList<>();
    for (Row row : found) {
      if (row.progress != null) {
        Observed.Problem problem =
            row.status instanceof Outcome ? null : row.progress.sighting().problem();
        changes.add(new Problems.Change(row.id, row.namespace, row.cause, problem, row.changedAt));
      }
    }
    new Problems(session, counts, activity).save(changes);
  }

  private void enter(Row row, WireName status) {
    counts.move(row.namespace, row.status, status);
    row.moved |= !status.equals(row.status);
    row.status = status;
  }

  private void fire(Row row, Write.Ending ending) throws SQLException {
    Verdict verdict = ending.verdict();
    boolean stopMissed = !ending.stopRequestSeen() && row.cancel != null && row.cancel.stopJob();
    String message =
        stopMissed
            ? verdict.message().replaceFirst("\\.?$", ". ") + Write.Ending.STOP_MISSED
            : verdict.message();
    enter(row, verdict.outcome());
    activity.add(row.namespace, ending.at(), verdict.outcome().wireName(), 1);
    row.changedAt = ending.at();
    row.eventSeq = nextSeq();
    byte[] payload = rows.seal(row.id, verdict.payload());
    events.add(
        new @Nullable Object[] {
          row.eventSeq,
          row.id,
          row.namespace,
          row.queue,
          ending.at(),
          row.queue == null ? ending.at() : null,
          row.contextBytes + payload.length,
          verdict.outcome(),
          rows.sealText(row.id, message),
          payload
        });
    if (ending.countedMemory() > 0) {
      usage.add(Resource.MEMORY, row.namespace, -ending.countedMemory());
      usage.add(Resource.STORAGE, row.namespace, payload.length);
    }
    if (row.queue == null) {
      usage.add(Resource.CAPACITY, row.namespace, -1);
    } else {
      counts.add(new QueueId(row.namespace, row.queue), 1);
    }
  }

  /** Never repeats, even after every event has been pruned. */
  private long nextSeq() throws SQLException {
    if (events.isEmpty()) {
      lastSeq = session.first("SELECT last_seq FROM store", row -> row.getLong(1)).orElseThrow();
    }
    return ++lastSeq;
  }

  /** SQLite rewrites the indexes of every column that is set, changed or not. */
  private void save(List<Row> found) throws SQLException {
    List<@Nullable Object[]> progressed = new ArrayList<>();
    List<@Nullable Object[]> moved = new ArrayList<>();
    List<@Nullable Object[]> overlong = new ArrayList<>();
    for (Row row : found) {
      Progress progress = row.progress;
      if (progress == null) {
        continue;
      }
      byte[] sealed = rows.seal(row.id, progress);
      if (row.moved) {
        moved.add(new @Nullable Object[] {row.id, sealed, row.status, row.eventSeq});
      } else {
        progressed.add(new Object[] {row.id, sealed});
      }
      if (progress.historySeq() > HISTORY_KEPT) {
        overlong.add(new Object[] {row.id, progress.historySeq() - HISTORY_KEPT});
      }
    }
    session.updateRows(
        "UPDATE states SET progress = column2 FROM (VALUES (...)) v WHERE id = column1",
        progressed);
    session.updateRows(
        """
        UPDATE states SET progress = column2, status = column3, event_seq = CAST(column4 AS BIGINT)
        FROM (VALUES (...)) v WHERE id = column1
        """,
        moved);
    session.updateRows(
        """
        INSERT INTO events (seq, trigger_id, namespace, queue, fired_at, acked_at, size, outcome, message, payload)
        VALUES (...)
        """,
        events);
    session.updateRows(
        "INSERT INTO history (trigger_id, seq, at, kind, message) VALUES (...) ON CONFLICT DO NOTHING",
        history);
    session.batch("DELETE FROM history WHERE trigger_id = ? AND seq <= ?", overlong);
  }

  /** A trigger's row, as the advances so far leave it. */
  private static final class Row {
    final UUID id;
    final String namespace;
    final @Nullable String queue;
    final int contextBytes;
    final StoredTrigger.@Nullable Cancel cancel;
    final long searchBlock;
    final @Nullable String cause;
    WireName status;
    @Nullable String cloudIds;
    boolean idsChanged;

    /** The time of its end or its latest history entry. Every recovery has one of those. */
    Instant changedAt = Instant.EPOCH;

    @Nullable String job;
    @Nullable Progress progress;
    @Nullable Long eventSeq;
    boolean moved;

    Row(ResultSet row) throws SQLException {
      id = Session.id(row.getBytes(1));
      namespace = row.getString(2);
      queue = row.getString(3);
      contextBytes = row.getInt(4);
      status = Rows.status(row.getString(5), row.getLong(8) != 0);
      job = row.getString(6);
      cancel = Rows.cancel(row.getString(7));
      cloudIds = row.getString(9);
      searchBlock = row.getLong(10);
      cause = row.getString(11);
    }
  }
}
