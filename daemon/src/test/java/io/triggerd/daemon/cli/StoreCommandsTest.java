package io.triggerd.daemon.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triggerd.daemon.Config;
import io.triggerd.daemon.Daemon;
import io.triggerd.daemon.DataFolder;
import io.triggerd.daemon.TestPostgres;
import io.triggerd.runtime.store.SecretKey;
import io.triggerd.store.admin.KeyRotation;
import io.triggerd.store.sqlite.SqliteStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code backup}, {@code rotate-key} and {@code migrate}, each followed by a real start. */
class StoreCommandsTest {
  @TempDir Path home;
  @TempDir Path elsewhere;
  private Shell shell;
  private DataFolder folder;
  private SecretKey key;
  private Daemon daemon;
  private String waiting;

  @BeforeEach
  void startWithOneWait() {
    shell = new Shell(home);
    daemon = serve(shell);
    waiting = shell.run("submit time.after delta=86400").ok();
    folder = Config.load(shell.environment(), null, Map.of()).dataFolder();
    key = folder.key().orElseThrow();
  }

  @AfterEach
  void stop() {
    daemon.close();
  }

  @Test
  void aBackupNamesItsKeyAndRestoresIntoAnEmptyFolder() {
    assertThat(shell.run("backup", elsewhere).ok())
        .contains(key.fingerprint(), folder.keyFile().toString())
        .doesNotContain(key.toBase64());
    daemon.close();

    shell.export("TRIGGERD_DATA", elsewhere.toString());
    assertThatThrownBy(() -> serve(shell)).hasMessageContaining("TRIGGERD_SECRET_KEY");
    assertStillWaits(shell.export("TRIGGERD_SECRET_KEY", key.toBase64()));
  }

  @Test
  void aGeneratedKeyIsReplacedInItsFolderOnceTheDaemonHasStopped() throws IOException {
    shell.run("rotate-key").assertEnded(5, "in use");
    daemon.close();

    shell.run("rotate-key").ok();

    assertThat(folder.holdsKey(key.fingerprint())).isFalse();
    assertThat(Files.readString(folder.path().resolve("secret-key.retired-" + key.fingerprint())))
        .contains(key.toBase64());
    assertStillWaits(shell);
  }

  @Test
  void aRotationThatDiesJustBeforeOrAfterItsCommitLeavesAStoreThatStarts() {
    for (boolean commits : List.of(true, false, true)) {
      daemon.close();
      SecretKey old = folder.key().orElseThrow();
      SecretKey next = SecretKey.generate();
      try (SqliteStore store = SqliteStore.open(folder.path(), old)) {
        Runnable dying =
            () -> {
              if (commits) {
                KeyRotation.run(store, old, next);
              }
              throw new IllegalStateException("Killed");
            };
        assertThatThrownBy(() -> folder.replaceKey(old, next, dying)).hasMessage("Killed");
      }

      assertStillWaits(shell);
    }
  }

  @Test
  void aMigratedStoreRunsOnPostgresqlAloneAndItsKeyRotatesThere() throws SQLException {
    daemon.close();
    shell.run("migrate").assertEnded(2, "--database");
    String url = TestPostgres.create().url().replace("postgres@", "postgres:hunter2@");

    assertThat(shell.run("migrate --database", url).ok())
        .contains("Waiting triggers: 1", key.fingerprint())
        .doesNotContain("hunter2");
    assertThatThrownBy(() -> serve(shell)).hasMessageContaining("has moved to PostgreSQL");

    shell.export("TRIGGERD_DATABASE", url).export("TRIGGERD_SECRET_KEY", key.toBase64());
    shell.run("backup", elsewhere).assertEnded(2, "pg_dump");
    shell.run("rotate-key").assertEnded(2, "TRIGGERD_NEW_SECRET_KEY");
    SecretKey next = SecretKey.generate();
    assertThat(shell.export("TRIGGERD_NEW_SECRET_KEY", next.toBase64()).run("rotate-key").ok())
        .contains(next.fingerprint());
    assertThatThrownBy(() -> serve(shell)).hasMessageContaining(next.fingerprint());
    assertStillWaits(shell.export("TRIGGERD_SECRET_KEY", next.toBase64()));
  }

  private void assertStillWaits(Shell in) {
    daemon = serve(in);
    assertThat(in.run("show", waiting).ok()).contains("waiting", "time.after");
  }

  private static Daemon serve(Shell in) {
    return Daemon.start(Config.load(in.environment(), null, Map.of("port", "0")));
  }
}
