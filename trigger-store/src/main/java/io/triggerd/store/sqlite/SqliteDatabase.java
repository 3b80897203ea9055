package io.triggerd.store.sqlite;

import io.triggerd.runtime.store.SecretKey;
import io.triggerd.runtime.store.StoreException;
import io.triggerd.store.sql.Database;
import io.triggerd.store.sql.Schema;
import io.triggerd.store.sql.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteDataSource;

/** One writing connection and a few that read beside it. */
final class SqliteDatabase implements Database, AutoCloseable {
  private static final int READERS = 2;

  // The writer's cache grows with the store, up to about a quarter of it. A large store needs that
  // to write quickly, and in a small one the cache would be most of the daemon's native memory.
  private static final int LEAST_CACHE_PAGES = 2_048;
  private static final int MOST_CACHE_PAGES = 16_384;
  private static final int STORED_PAGES_PER_CACHED = 8;

  private static final int LOG_KEPT_BYTES = 48 << 20;

  private static byte @Nullable [] emptyImage;

  private final BlockingQueue<Session> writer = new ArrayBlockingQueue<>(1);
  private final BlockingQueue<Session> readers;
  private final List<Session> sessions = new ArrayList<>();
  private final Checkpointer checkpointer;
  private int cachePages;

  private SqliteDatabase(Session writing, List<Session> reading, SQLiteDataSource source) {
    checkpointer = new Checkpointer(source);
    writer.add(writing);
    readers = reading.isEmpty() ? writer : new ArrayBlockingQueue<>(READERS, false, reading);
    sessions.addAll(reading);
    sessions.add(writing);
  }

  static SqliteDatabase open(Path file, SecretKey key) throws SQLException {
    String url = url(file);
    if (!Files.exists(file) || !Schema.isCurrent(forInspection(file), key)) {
      Schema.migrate(source(url, config()), "sqlite", UnaryOperator.identity(), key);
    }
    SQLiteConfig durable = config();
    durable.setJournalMode(SQLiteConfig.JournalMode.WAL);
    durable.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    durable.setJournalSizeLimit(LOG_KEPT_BYTES);
    // A statement of many rows keeps a journal of its own, which is not worth a file.
    durable.setTempStore(SQLiteConfig.TempStore.MEMORY);
    Session writing = new Session(source(url, durable).getConnection());
    writing.query("PRAGMA wal_autocheckpoint = " + Checkpointer.MAX_PAGES, row -> true);
    List<Session> reading = new ArrayList<>();
    while (reading.size() < READERS) {
      reading.add(new Session(source(url, config()).getConnection()));
    }
    return new SqliteDatabase(writing, reading, source(url, durable));
  }

  static SqliteDatabase inMemory(SecretKey key) throws SQLException {
    SQLiteDataSource source = source("jdbc:sqlite::memory:", config());
    SQLiteConnection connection = (SQLiteConnection) source.getConnection();
    connection.deserialize("main", emptyImage(key));
    return new SqliteDatabase(new Session(connection), List.of(), source);
  }

  /** Migrates once a process, because a test suite opens hundreds of stores. */
  private static synchronized byte[] emptyImage(SecretKey key) throws SQLException {
    if (emptyImage == null) {
      SQLiteDataSource shared =
          source("jdbc:sqlite:file:" + UUID.randomUUID() + "?mode=memory&cache=shared", config());
      try (SQLiteConnection keeper = (SQLiteConnection) shared.getConnection()) {
        Schema.migrate(shared, "sqlite", UnaryOperator.identity(), key);
        emptyImage = keeper.serialize("main");
      }
    }
    return emptyImage;
  }

  /**
   * Reads an existing store without changing its files. A connection that may write would fold the
   * log of a crashed daemon into the file, and one that may not would leave a new log behind.
   */
  static SQLiteDataSource forInspection(Path file) {
    SQLiteConfig config = config();
    config.setReadOnly(Files.exists(file.resolveSibling(file.getFileName() + "-wal")));
    return source(url(file), config);
  }

  static String fingerprint(Path file) throws SQLException {
    try (Session session = new Session(forInspection(file).getConnection())) {
      return Schema.fingerprint(session);
    }
  }

  private static String url(Path file) {
    return "jdbc:sqlite:" + file.toAbsolutePath().toUri();
  }

  private static SQLiteConfig config() {
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(5_000);
    config.setGetGeneratedKeys(false);
    return config;
  }

  private static SQLiteDataSource source(String url, SQLiteConfig config) {
    SQLiteDataSource source = new SQLiteDataSource(config);
    source.setUrl(url);
    return source;
  }

  @Override
  public <T> T read(Work<T> work) {
    return borrow(readers, "Cannot read the store", work);
  }

  @Override
  public <T> T write(Work<T> work) {
    return borrow(
        writer,
        "Cannot write to the store",
        session -> {
          checkpointer.copyIfDue(session);
          session.update("BEGIN IMMEDIATE");
          try {
            if (cachePages < MOST_CACHE_PAGES) {
              growCache(session);
            }
            T result = work.run(session);
            session.update("COMMIT");
            return result;
          } catch (Throwable failure) {
            // After some failures, a full disk among them, SQLite has rolled back by itself.
            quietly(failure, () -> session.update("ROLLBACK"));
            throw failure;
          }
        });
  }

  private void growCache(Session writing) throws SQLException {
    long stored = writing.first("PRAGMA page_count", row -> row.getLong(1)).orElseThrow();
    long share = 2 * Long.highestOneBit(stored / STORED_PAGES_PER_CACHED);
    int wanted = (int) Math.min(MOST_CACHE_PAGES, Math.max(LEAST_CACHE_PAGES, share));
    if (wanted > cachePages) {
      writing.update("PRAGMA cache_size = " + wanted);
      cachePages = wanted;
    }
  }

  private static <T> T borrow(BlockingQueue<Session> pool, String what, Work<T> work) {
    Session session;
    try {
      session = pool.take();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new StoreException(what, e);
    }
    try {
      return work.run(session);
    } catch (SQLException e) {
      quietly(e, session::forgetStatements);
      throw new StoreException(what, e);
    } finally {
      pool.add(session);
    }
  }

  private static void quietly(Throwable failure, AutoCloseable tidying) {
    try {
      tidying.close();
    } catch (Exception e) {
      failure.addSuppressed(e);
    }
  }

  /** Waits for a write in progress. */
  @Override
  public void close() {
    borrow(
        writer,
        "Cannot close the store",
        unused -> {
          checkpointer.finish();
          for (Session session : sessions) {
            session.close();
          }
          return true;
        });
  }
}
