package io.triggerd.store.postgres;

import io.triggerd.runtime.cluster.Timing;
import io.triggerd.store.Samples;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** One real PostgreSQL server for all tests. It stops with the JVM. */
public final class TestPostgres {
  /** Nodes react at once, but their heartbeats expire only when a test says so. */
  static final Timing BRISK =
      new Timing(
          Duration.ofMillis(25),
          Duration.ofMinutes(5),
          Duration.ZERO,
          Duration.ZERO,
          Duration.ofSeconds(30),
          Duration.ofSeconds(5));

  static final EmbeddedPostgres SERVER = start();

  private static final AtomicInteger DATABASES = new AtomicInteger();
  private static final String SHARED = "shared";

  static {
    execute("postgres", "CREATE DATABASE " + SHARED);
    PostgresStore.open(url(SHARED), Samples.KEY).close();
  }

  private TestPostgres() {}

  /** The URL of a store with nothing in it. It is the same database each time, which is quicker. */
  public static String emptyStore() {
    sql(
        """
        DELETE FROM triggers; DELETE FROM labels; DELETE FROM history; DELETE FROM events;
        DELETE FROM states; DELETE FROM counts; DELETE FROM notices;
        DELETE FROM search_blocks; DELETE FROM search_texts; DELETE FROM problems; DELETE FROM activity;
        DELETE FROM usage; DELETE FROM tokens; DELETE FROM nodes; UPDATE shards SET lease = 0;
        UPDATE flyway_schema_history SET version = '2' WHERE version = '99';
        UPDATE store SET last_seq = 0, id = gen_random_uuid(), moved_from = NULL, archive_url = NULL, key_fingerprint = '%s'
        """
            .formatted(Samples.KEY.fingerprint()));
    return url(SHARED);
  }

  public static PostgresStore open(String url) {
    return PostgresStore.open(url, Samples.KEY, BRISK);
  }

  /**
   * Expires the nodes that have stopped sending heartbeats. Always true, for use in a condition.
   */
  static boolean expireSilentNodes() {
    sql(
        "UPDATE nodes SET expires_at = now() WHERE expires_at < now() + interval '%d ms'"
            .formatted(BRISK.expiry().minusMillis(300).toMillis()));
    return true;
  }

  /** The URL of a database without tables. */
  static String newDatabase(String options) {
    String name = "db" + DATABASES.incrementAndGet();
    execute("postgres", "CREATE DATABASE " + name + " " + options);
    return url(name);
  }

  /** Runs statements in the database of {@link #emptyStore}. */
  static void sql(String statements) {
    execute(SHARED, "SET search_path = triggerd; " + statements);
  }

  static void execute(String database, String statements) {
    try (java.sql.Connection connection = SERVER.getDatabase("postgres", database).getConnection();
        java.sql.Statement statement = connection.createStatement()) {
      statement.execute(statements);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String url(String database) {
    return "postgresql://postgres@127.0.0.1:" + SERVER.getPort() + "/" + database;
  }

  private static EmbeddedPostgres start() {
    try {
      return EmbeddedPostgres.builder()
          .setServerConfig("synchronous_commit", "on")
          .setPGStartupWait(Duration.ofMinutes(1))
          .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
