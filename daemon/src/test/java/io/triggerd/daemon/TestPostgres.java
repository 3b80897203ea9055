package io.triggerd.daemon;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.UUID;

/** An empty database on the one PostgreSQL server of this JVM, which stops when the JVM does. */
public record TestPostgres(String database) {
  private static final EmbeddedPostgres SERVER = start();

  public static TestPostgres create() throws SQLException {
    String name = "test_" + UUID.randomUUID().toString().replace("-", "");
    try (Connection connection = new TestPostgres("postgres").connect();
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE DATABASE " + name);
    }
    return new TestPostgres(name);
  }

  /** The value for the setting {@code database}. */
  public String url() {
    return "postgresql://postgres@127.0.0.1:" + SERVER.getPort() + "/" + database;
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(SERVER.getJdbcUrl("postgres", database));
  }

  private static EmbeddedPostgres start() {
    try {
      return EmbeddedPostgres.builder().setPGStartupWait(Duration.ofMinutes(1)).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
