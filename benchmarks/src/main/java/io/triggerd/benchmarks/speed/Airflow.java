package io.triggerd.benchmarks.speed;

import static java.util.Objects.requireNonNull;

import io.triggerd.benchmarks.Clock;
import io.triggerd.benchmarks.DaemonProcess;
import io.triggerd.benchmarks.DurablePostgres;
import io.triggerd.benchmarks.Scratch;
import io.triggerd.benchmarks.Usage;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Airflow's triggerer on PostgreSQL as a contender. Alone it has its capacity limits lifted, and
 * rerouted it keeps the defaults.
 */
final class Airflow implements Contender {
  private final Scratch home = Scratch.create();
  private final EmbeddedPostgres postgres = DurablePostgres.builder().start();
  private final Connection database = postgres.getPostgresDatabase().getConnection();
  private final ProcessHandle postmaster =
      ProcessHandle.of((long) number("SELECT pg_backend_pid()"))
          .flatMap(ProcessHandle::parent)
          .orElseThrow();
  private final String python;
  private final Map<String, String> variables;
  private final @Nullable DaemonProcess daemon;
  private @Nullable Process triggerer;
  private double countedAt;
  private int counted;

  /** Writes the rows of deferred tasks. With a {@code daemon}, they are rerouted to it. */
  Airflow(String python, Workload workload, int perProject, @Nullable DaemonProcess daemon)
      throws Exception {
    this.python = python;
    this.daemon = daemon;
    String waits = Integer.toString(workload.waits());
    variables =
        new HashMap<>(
            Map.of(
                "AIRFLOW_HOME",
                home.path().toString(),
                "PYTHONPATH",
                Path.of("benchmarks/airflow").toAbsolutePath()
                    + ":"
                    + Path.of("clients/python/src").toAbsolutePath(),
                "PYTHONDONTWRITEBYTECODE",
                "1",
                "AIRFLOW__CORE__LOAD_EXAMPLES",
                "False",
                "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN",
                "postgresql+psycopg2://postgres@127.0.0.1:" + postgres.getPort() + "/postgres"));
    if (daemon == null) {
      variables.put("AIRFLOW__TRIGGERER__CAPACITY", waits);
      variables.put("AIRFLOW__TRIGGERER__MAX_TRIGGER_TO_SELECT_PER_LOOP", waits);
    } else {
      variables.putAll(
          Map.of(
              "AIRFLOW__TRIGGERD__URL",
              daemon.url().toString(),
              "AIRFLOW__TRIGGERD__TOKEN",
              DaemonProcess.TOKEN,
              "AIRFLOW__TRIGGERD__REROUTE",
              "True"));
    }
    if (python(
                "benchmarks/airflow/defer.py",
                waits,
                Integer.toString(perProject),
                Double.toString(workload.pollSeconds()),
                workload.cloud().url())
            .waitFor()
        != 0) {
      throw new IOException(
          "Airflow could not be set up: " + Files.readString(home.path().resolve("log")));
    }
  }

  @Override
  public void launch() throws IOException {
    if (daemon != null) {
      daemon.launch();
    }
    triggerer = python("-m", "airflow", "triggerer", "--skip-serve-logs");
  }

  @Override
  public Usage usage() {
    return new Usage(
        Stream.concat(
                Stream.of(requireNonNull(triggerer).toHandle()),
                Stream.ofNullable(daemon).map(DaemonProcess::handle))
            .toList());
  }

  @Override
  public Optional<Usage> databaseUsage() {
    return Optional.of(new Usage(List.of(postmaster)));
  }

  /** Asks only four times a second, so as not to load Airflow's database. */
  @Override
  public int finished() throws SQLException {
    if (Clock.now() - countedAt > 0.25) {
      countedAt = Clock.now();
      counted =
          (int)
              number(
                  "SELECT count(*) FROM task_instance WHERE state = 'scheduled' AND next_method IS DISTINCT FROM '__fail__'");
    }
    return counted;
  }

  @Override
  public double finishedAt(int n) throws SQLException {
    return number(
        "SELECT extract(epoch FROM scheduled_dttm) FROM task_instance WHERE map_index = " + n);
  }

  @Override
  public void close() throws IOException {
    try (home;
        postgres;
        database) {
      if (triggerer != null) {
        triggerer.descendants().forEach(ProcessHandle::destroyForcibly);
        triggerer.destroyForcibly().onExit().join();
      }
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  private double number(String sql) throws SQLException {
    try (Statement statement = database.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      row.next();
      return row.getDouble(1);
    }
  }

  private Process python(String... args) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(Stream.of(python), Stream.of(args)).toList());
    builder.environment().putAll(variables);
    return builder
        .redirectErrorStream(true)
        .redirectOutput(home.path().resolve("log").toFile())
        .start();
  }
}
