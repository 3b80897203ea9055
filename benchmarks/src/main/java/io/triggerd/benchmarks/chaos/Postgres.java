package io.triggerd.benchmarks.chaos;

import io.triggerd.benchmarks.Clock;
import io.triggerd.benchmarks.DurablePostgres;
import io.triggerd.benchmarks.Scratch;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;

/** A PostgreSQL server that syncs its commits, and can crash and come back. */
final class Postgres implements AutoCloseable {
  private final Scratch scratch = Scratch.create();
  private final int port = Scratch.freePort();
  private EmbeddedPostgres server = boot();

  Postgres() throws IOException {}

  String url() {
    return "postgresql://postgres@127.0.0.1:" + port + "/postgres";
  }

  /** Ends every session at once and writes no checkpoint, so the next start replays the log. */
  void crash() throws Exception {
    Cluster.signal("QUIT", postmaster().pid());
    Clock.until(
        "PostgreSQL has gone", () -> Files.notExists(scratch.path().resolve("postmaster.pid")));
    server.close();
  }

  /** With STOP, it keeps its connections and answers nothing, like a network that drops packets. */
  void signalAll(String signal) throws Exception {
    Cluster.signal(signal, postmaster().pid());
    for (ProcessHandle backend : postmaster().children().toList()) {
      Cluster.signal(signal, backend.pid());
    }
  }

  void restart() throws IOException {
    server = boot();
  }

  /** Whether exactly this many nodes hold all the shards, in even shares. */
  boolean sharedBy(int nodes) throws SQLException {
    try (Connection connection = server.getPostgresDatabase().getConnection();
        Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery(
                """
                SELECT count(*), count(node), max(held) - min(held)
                FROM (SELECT node, count(*) AS held FROM triggerd.shards GROUP BY node) shares
                """)) {
      return row.next() && row.getInt(1) == nodes && row.getInt(2) == nodes && row.getInt(3) <= 1;
    }
  }

  @Override
  public void close() throws IOException {
    try (scratch) {
      server.close();
    }
  }

  private ProcessHandle postmaster() throws IOException {
    String pid = Files.readAllLines(scratch.path().resolve("postmaster.pid")).get(0);
    return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
  }

  private EmbeddedPostgres boot() throws IOException {
    return DurablePostgres.builder()
        .setPort(port)
        .setDataDirectory(scratch.path())
        .setCleanDataDirectory(false)
        .setPGStartupWait(Duration.ofMinutes(2))
        .start();
  }
}
