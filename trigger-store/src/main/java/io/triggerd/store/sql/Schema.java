package io.triggerd.store.sql;

import io.triggerd.runtime.store.SecretKey;
import io.triggerd.runtime.store.StoreException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.configuration.FluentConfiguration;

/** Checks that a database is ours to open, and then brings its tables up to date. */
public final class Schema {
  /** The number of the latest migration. */
  public static final int VERSION = 2;

  private Schema() {}

  /** Refuses a newer store, or another key's, and changes nothing. False if it needs migrating. */
  public static boolean isCurrent(DataSource source, SecretKey key) throws SQLException {
    return inspect(source, key) == VERSION;
  }

  /**
   * Creates or updates the tables. Loading Flyway takes a second, so ask {@link #isCurrent} first.
   *
   * @param dialect the folder of migrations to use
   * @param settings what Flyway needs for that dialect
   */
  public static void migrate(
      DataSource source, String dialect, UnaryOperator<FluentConfiguration> settings, SecretKey key)
      throws SQLException {
    try {
      settings
          .apply(Flyway.configure(Schema.class.getClassLoader()))
          .dataSource(source)
          .locations("classpath:io/triggerd/store/" + dialect)
          .placeholders(Map.of("fingerprint", key.fingerprint()))
          .load()
          .migrate();
    } catch (FlywayException e) {
      throw new StoreException("Cannot create the store's tables", e);
    }
    inspect(source, key);
  }

  /** The fingerprint of the key that the store's values are sealed with. */
  public static String fingerprint(Session session) throws SQLException {
    return session
        .first("SELECT key_fingerprint FROM store", row -> row.getString(1))
        .orElseThrow();
  }

  public static void requireKey(Session session, SecretKey key) throws SQLException {
    String fingerprint = fingerprint(session);
    if (!fingerprint.equals(key.fingerprint())) {
      throw new StoreException(
          "The store needs the secret key with fingerprint "
              + fingerprint
              + ", and this one's is "
              + key.fingerprint()
              + ". Set TRIGGERD_SECRET_KEY to the store's key.");
    }
  }

  /** Returns the store's version, or 0 for an empty database. */
  private static int inspect(DataSource source, SecretKey key) throws SQLException {
    Connection connection = source.getConnection();
    try (Session session = new Session(connection)) {
      if (!hasTable(connection, "store")) {
        return 0;
      }
      int version =
          session
              .first(
                  "SELECT max(CAST(version AS INTEGER)) FROM flyway_schema_history WHERE success",
                  row -> row.getInt(1))
              .orElse(0);
      if (version > VERSION) {
        throw new StoreException(
            "The store has format "
                + version
                + ", from a newer triggerd; this one reads up to "
                + VERSION
                + ". Upgrade triggerd.");
      }
      requireKey(session, key);
      return version;
    }
  }

  private static boolean hasTable(Connection connection, String name) throws SQLException {
    try (ResultSet tables =
        connection.getMetaData().getTables(null, connection.getSchema(), name, null)) {
      return tables.next();
    }
  }
}
