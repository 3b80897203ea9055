package io.triggerd.store.admin;

import io.triggerd.runtime.store.SecretKey;
import io.triggerd.runtime.store.StoreException;
import io.triggerd.store.postgres.PostgresStore;
import io.triggerd.store.sql.Session;
import io.triggerd.store.sqlite.SqliteStore;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * Moves a SQLite store to PostgreSQL, row for row.
 *
 * <p>The copy is one transaction, and the source is marked as moved just before it commits. So at
 * no moment can both stores run. An interruption between the two leaves neither able to, and a
 * second run to the same database finishes the move.
 */
public final class Migration {
  static final List<Table> TABLES =
      List.of(
          Table.of(
              "triggers",
              "id",
              "namespace type key key_hash queue created_at summary spec context"),
          Table.of(
              "states",
              "id",
              "namespace queue shard context_size status event_seq job cancel progress retried_as cloud_ids search_block"),
          Table.of("labels", "trigger_id name", "value"),
          Table.of("history", "trigger_id seq", "at kind message"),
          Table.of(
              "events",
              "seq",
              "trigger_id namespace queue fired_at acked_at lease_end size outcome message payload attempts last_error failed_at failing_since refused_since dead_at"),
          Table.of("search_blocks", "id", "namespace oldest newest signature"),
          Table.of("search_texts", "block", "ids lines"),
          Table.of("problems", "trigger_id", "namespace kind cause since"),
          Table.of("activity", "minute namespace name", "total"),
          Table.of("usage", "namespace", "held"),
          Table.of("counts", "kind namespace name", "total"),
          Table.of("tokens", "name", "hash details"));

  private Migration() {}

  /** What the target holds afterwards. */
  public record Moved(long waiting, long unacknowledged, long tokens) {}

  /** Both stores use {@code key}. */
  public static Moved run(Path folder, String url, SecretKey key) {
    SqliteStore.existingFile(folder);
    try (SqliteStore source = SqliteStore.openEvenIfMoved(folder, key);
        PostgresStore target = PostgresStore.open(url, key)) {
      return target.database().write(session -> move(source, target, session));
    }
  }

  static Moved move(SqliteStore source, PostgresStore target, Session to) throws SQLException {
    String sourceId = source.database().read(Migration::id);
    String targetId = id(to);
    Optional<String> movedTo = source.movedTo();
    if (movedTo.isPresent() && !movedTo.get().equals(targetId)) {
      throw new StoreException(
          "This store has moved to another database, and a second copy would launch operators twice");
    }
    boolean done = movedTo.isPresent() && count(to, "store WHERE moved_from = ?", sourceId) > 0;
    if (!done) {
      target.requireUnused(to);
      requireEmpty(to);
      long lastSeq = source.database().read(from -> copy(from, to));
      to.update(
          "UPDATE store SET last_seq = ?, moved_from = ?, archive_url = ?",
          lastSeq,
          sourceId,
          source.archiveUrl().orElse(null));
      source.database().write(from -> from.update("UPDATE store SET moved_to = ?", targetId));
    }
    return new Moved(
        count(to, "states WHERE event_seq IS NULL"),
        count(to, "events WHERE acked_at IS NULL"),
        count(to, "tokens"));
  }

  private static void requireEmpty(Session to) throws SQLException {
    if (count(to, "triggers") + count(to, "tokens") + count(to, "store WHERE last_seq > 0") > 0) {
      throw new StoreException(
          "The database has been used by triggerd before; migrate needs an empty one");
    }
  }

  /** Returns the latest event's seq. */
  private static long copy(Session from, Session to) throws SQLException {
    for (Table table : TABLES) {
      table.walk(from, rows -> to.updateRows(table.insert(), rows));
    }
    return from.first("SELECT last_seq FROM store", row -> row.getLong(1)).orElseThrow();
  }

  private static String id(Session session) throws SQLException {
    return session.first("SELECT id FROM store", row -> row.getString(1)).orElseThrow();
  }

  private static long count(Session session, String rows, Object... values) throws SQLException {
    return session
        .first("SELECT count(*) FROM " + rows, row -> row.getLong(1), values)
        .orElseThrow();
  }
}
