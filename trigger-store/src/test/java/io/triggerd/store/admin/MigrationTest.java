package io.triggerd.store.admin;

import static io.triggerd.store.Samples.KEY;
import static io.triggerd.store.Samples.NOW;
import static io.triggerd.store.Samples.QUEUE;
import static io.triggerd.store.Samples.TEAM;
import static io.triggerd.store.Samples.advance;
import static io.triggerd.store.Samples.cancel;
import static io.triggerd.store.Samples.commit;
import static io.triggerd.store.Samples.fire;
import static io.triggerd.store.Samples.register;
import static io.triggerd.store.Samples.trigger;
import static io.triggerd.store.Samples.triggers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.NullNode;
import io.triggerd.runtime.store.Filter;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.store.Heard;
import io.triggerd.store.Samples;
import io.triggerd.store.postgres.PostgresStore;
import io.triggerd.store.postgres.TestPostgres;
import io.triggerd.store.sql.SqlStore;
import io.triggerd.store.sqlite.SqliteStore;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MigrationTest {
  private final String url = TestPostgres.emptyStore();
  private final StoredTrigger waiting =
      trigger().key("k").labels(Map.of("a", "b")).context(NullNode.instance).build();

  @TempDir Path folder;
  private List<Object> before;

  /** 250 events, of which the first and the last are acknowledged, and the last is pruned. */
  @BeforeEach
  void fillSource() {
    try (SqliteStore source = SqliteStore.open(folder, KEY)) {
      List<StoredTrigger> done = triggers(250);
      source.commit(
          List.of(
              register(done), register(waiting), advance(waiting, 0, 2), cancel(waiting, true)));
      source.commit(done.stream().map(trigger -> fire(trigger, 0)).toList());
      commit(source, new Write.Acknowledge(QUEUE, List.of(250L), NOW.minusSeconds(1)));
      commit(source, new Write.Acknowledge(QUEUE, List.of(1L), NOW));
      commit(source, new Write.Prune(NOW, 10));
      source.setArchiveUrl("gs://lake");
      source
          .database()
          .write(session -> session.update("INSERT INTO tokens VALUES ('ci', 'hash', '{}')"));
      before = contents(source);
    }
  }

  @Test
  void everythingMovesAndOnlyTheTargetRunsAfterwards() {
    assertThat(Migration.run(folder, url, KEY)).isEqualTo(new Migration.Moved(1, 248, 1));

    assertThatThrownBy(() -> SqliteStore.open(folder, KEY))
        .hasMessageContaining("has moved to PostgreSQL");
    try (PostgresStore target = TestPostgres.open(url)) {
      assertThat(contents(target)).isEqualTo(before);
      assertThat(target.archiveUrl()).contains("gs://lake");
      assertThat(commit(target, Samples.register(triggers(2), false, 250, 250)))
          .extracting(Write.Admission::status)
          .containsExactly(Write.Admission.Status.CREATED, Write.Admission.Status.STORE_FULL);
      Heard.alone(target);
      commit(target, fire(waiting, target.unfired(0, null, 1).get(0).epoch()));
      assertThat(target.events(QUEUE, 249, 9, NOW).events())
          .extracting(TriggerEvent::seq)
          .containsExactly(251L);
    }
  }

  @Test
  void itKnowsEveryTableAndColumn() {
    try (SqliteStore source = SqliteStore.open(folder, KEY)) {
      List<String> columns =
          source
              .database()
              .read(
                  session ->
                      session.query(
                          """
                      SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c
                      WHERE t.type = 'table' AND t.name NOT IN ('store', 'flyway_schema_history')
                      """,
                          row -> row.getString(1)));

      assertThat(
              Migration.TABLES.stream()
                  .flatMap(
                      table -> table.columns().stream().map(name -> table.name() + "." + name)))
          .containsExactlyInAnyOrderElementsOf(columns);
    }
  }

  @Test
  void anInterruptionJustBeforeTheCommitIsFinishedByASecondRunAndAThirdChangesNothing() {
    try (SqliteStore source = SqliteStore.open(folder, KEY);
        PostgresStore target = TestPostgres.open(url)) {
      assertThatThrownBy(
              () ->
                  target
                      .database()
                      .write(
                          session -> {
                            Migration.move(source, target, session);
                            throw new SQLException("Interrupted");
                          }))
          .hasMessageContaining("Interrupted");
      assertThat(target.backlogs()).isEmpty();
    }
    assertThatThrownBy(() -> SqliteStore.open(folder, KEY)).hasMessageContaining("run it again");

    assertThat(Migration.run(folder, url, KEY)).isEqualTo(Migration.run(folder, url, KEY));

    try (PostgresStore target = TestPostgres.open(url)) {
      assertThat(contents(target)).isEqualTo(before);
    }
  }

  @Test
  void aStoreMovesToOneDatabaseOnly() {
    Migration.run(folder, url, KEY);

    assertThatThrownBy(() -> Migration.run(folder, TestPostgres.emptyStore(), KEY))
        .hasMessageContaining("moved to another database");
  }

  @Test
  void aSourceInUseOrAUsedTargetIsRefusedAndTheSourceStillRuns() {
    try (SqliteStore source = SqliteStore.open(folder, KEY)) {
      assertThatThrownBy(() -> Migration.run(folder, url, KEY)).hasMessageContaining("in use");
      assertThat(source.movedTo()).isEmpty();
    }
    try (PostgresStore target = TestPostgres.open(url)) {
      commit(target, register(trigger().build()));
    }

    assertThatThrownBy(() -> Migration.run(folder, url, KEY))
        .hasMessageContaining("needs an empty one");

    try (SqliteStore source = SqliteStore.open(folder, KEY)) {
      assertThat(contents(source)).isEqualTo(before);
    }
  }

  private List<Object> contents(SqlStore store) {
    return List.of(
        store.find(TEAM, waiting.id()),
        store.history(waiting.id(), 0),
        store.list(TEAM, Filter.newest(999)),
        store.list(TEAM, new Filter(null, null, null, null, null, null, Map.of("a", "b"), null, 9)),
        store.events(QUEUE, 0, 999, NOW),
        store
            .database()
            .<Object>read(
                session ->
                    session.query(
                        "SELECT name || hash || details FROM tokens", row -> row.getString(1))));
  }
}
