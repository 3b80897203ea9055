package io.triggerd.store.sqlite;

import static io.triggerd.store.Samples.KEY;
import static io.triggerd.store.Samples.NOW;
import static io.triggerd.store.Samples.QUEUE;
import static io.triggerd.store.Samples.TEAM;
import static io.triggerd.store.Samples.commit;
import static io.triggerd.store.Samples.register;
import static io.triggerd.store.Samples.trigger;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triggerd.runtime.store.SecretKey;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.store.StoreContract;
import io.triggerd.store.sql.SqlStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest extends StoreContract {
  /** Made once, because creating the tables takes longer than any test. */
  @TempDir static Path empty;

  @TempDir Path folder;
  @TempDir Path other;

  @BeforeAll
  static void createEmptyStore() {
    SqliteStore.open(empty, KEY).close();
  }

  @Override
  protected SqlStore open(SecretKey key) {
    if (!Files.exists(folder.resolve(SqliteStore.FILE))) {
      copy(empty, folder, SqliteStore.FILE);
    }
    return SqliteStore.open(folder, key);
  }

  @Override
  protected long epoch() {
    return 0;
  }

  @Override
  protected List<Writer> writers() {
    return IntStream.range(0, 3).mapToObj(shard -> new Writer(store, shard)).toList();
  }

  @Test
  void aSecondDaemonIsLockedOutAndTouchesNothing() throws IOException {
    fired(1);
    Map<Path, ByteBuffer> before = files(folder);

    assertThatThrownBy(() -> open(KEY)).hasMessageContaining("in use by another triggerd");

    assertThat(files(folder)).isEqualTo(before);
  }

  /** Or else a store on a full disk would pass for one that has recovered. */
  @Test
  void aBarrierReachesTheDisk() throws IOException {
    fired(1);
    Path log = folder.resolve(SqliteStore.FILE + "-wal");
    long before = Files.size(log);

    commit(store, new Write.Barrier());

    assertThat(Files.size(log)).isGreaterThan(before);
  }

  @Test
  void aRefusedKeyOrVersionLeavesTheFilesAsTheyWere() throws IOException {
    fired(1);
    markAsNewer();
    // What a kill -9 leaves.
    copy(folder, other, SqliteStore.FILE);
    copy(folder, other, SqliteStore.FILE + "-wal");
    copy(folder, other, "triggerd.lock");
    store.close();

    for (Path newer : List.of(folder, other)) {
      assertRefusedUntouched(newer, KEY, "newer triggerd");
    }
    assertRefusedUntouched(empty, SecretKey.generate(), "fingerprint");
  }

  @Test
  void aBackupOfALiveStoreRestoresIntoAnEmptyFolder() throws IOException {
    fired(3);
    StoredTrigger waiting = trigger().build();
    commit(store, register(waiting));
    Path copy = other.resolve(SqliteStore.FILE);

    String fingerprint =
        store
            .database()
            .write(
                session -> {
                  session.update("DELETE FROM events");
                  return Backup.write(folder, copy);
                });

    assertThat(fingerprint).isEqualTo(KEY.fingerprint());
    assertThat(files(other)).containsOnlyKeys(copy);
    assertThat(Files.getPosixFilePermissions(copy))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    try (Store restored = SqliteStore.open(other, KEY)) {
      assertThat(restored.find(TEAM, waiting.id())).contains(waiting);
      assertThat(restored.events(QUEUE, 0, 10, NOW).events()).hasSize(3);
    }
  }

  @Test
  void aBackupOverwritesNothingAndNeedsAStore() {
    assertThatThrownBy(() -> Backup.write(folder, folder.resolve(SqliteStore.FILE)))
        .hasMessageContaining("exists already");
    assertThatThrownBy(() -> Backup.write(other, other.resolve("copy")))
        .hasMessageContaining("There is no store");
    assertThat(other).isEmptyDirectory();
  }

  private static void assertRefusedUntouched(Path folder, SecretKey key, String reason)
      throws IOException {
    Map<Path, ByteBuffer> before = files(folder);
    assertThatThrownBy(() -> SqliteStore.open(folder, key)).hasMessageContaining(reason);
    assertThat(files(folder)).isEqualTo(before);
  }

  /** Without the log's index, which holds no data and is rebuilt by whoever reads the log. */
  private static Map<Path, ByteBuffer> files(Path folder) throws IOException {
    Map<Path, ByteBuffer> contents = new HashMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(each -> !each.toString().endsWith("-shm")).toList()) {
        contents.put(file, ByteBuffer.wrap(Files.readAllBytes(file)));
      }
    }
    return contents;
  }

  private static void copy(Path from, Path to, String file) {
    try {
      Files.copy(from.resolve(file), to.resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
