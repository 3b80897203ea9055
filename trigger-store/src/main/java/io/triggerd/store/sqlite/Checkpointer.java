package io.triggerd.store.sqlite;

import io.triggerd.runtime.loop.Threads;
import io.triggerd.store.sql.Session;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Copies SQLite's write-ahead log into the database file on a thread of its own. SQLite would do
 * that within a commit, and so hold up every write.
 *
 * <p>The log starts again only if all of it has been copied when a write begins, which never
 * happens under a steady flow of writes. So at {@link #MAX_PAGES} no further copy is started here,
 * and SQLite's own checkpoint copies the little that is left.
 */
final class Checkpointer {
  static final int MAX_PAGES = 8_000;
  private static final int PAGES_PER_COPY = 1_500;
  private static final Logger log = LoggerFactory.getLogger(Checkpointer.class);

  private final DataSource source;
  private final Executor thread = Threads.upTo(1, "triggerd-checkpoint");
  private CompletableFuture<?> copying = CompletableFuture.completedFuture(true);

  Checkpointer(DataSource source) {
    this.source = source;
  }

  /** Starts a copy if one is due. The caller holds the writing session, between transactions. */
  void copyIfDue(Session writing) throws SQLException {
    if (copying.isDone() && isDue(writing)) {
      copying = CompletableFuture.runAsync(this::copy, thread);
    }
  }

  /** Waits for the copy that is under way. The caller holds the writing session. */
  void finish() {
    copying.join();
  }

  /** The mode NOOP only reports how many pages the log has, and how many of them are copied. */
  private static boolean isDue(Session writing) throws SQLException {
    return writing
        .first(
            "PRAGMA wal_checkpoint(NOOP)",
            row -> row.getInt(2) < MAX_PAGES && row.getInt(2) - row.getInt(3) >= PAGES_PER_COPY)
        .orElseThrow();
  }

  private void copy() {
    try (Session session = new Session(source.getConnection())) {
      session.query("PRAGMA wal_checkpoint(PASSIVE)", row -> true);
    } catch (SQLException e) {
      // The log keeps the pages. A cause that lasts, such as a full disk, also fails the commits.
      log.debug("The log was not copied into the store", e);
    }
  }
}
