package io.triggerd.store.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import io.triggerd.store.sql.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlite.SQLiteDataSource;

class CheckpointerTest {
  private static final int PAGE_BYTES = 512;

  @ParameterizedTest
  @CsvSource({"1000, false", "2000, true", "9000, false"})
  void aLogIsCopiedUnlessItIsShortOrSqliteMustFinishIt(
      int pages, boolean copied, @TempDir Path folder) throws Exception {
    Path file = folder.resolve("test.db");
    SQLiteDataSource source = new SQLiteDataSource();
    source.setUrl("jdbc:sqlite:" + file);
    source.setPageSize(PAGE_BYTES);
    try (Session writing = new Session(source.getConnection())) {
      writing.query("PRAGMA journal_mode = WAL", row -> true);
      writing.query("PRAGMA wal_autocheckpoint = 0", row -> true);
      writing.update("CREATE TABLE filler AS SELECT zeroblob(" + pages * PAGE_BYTES + ")");
      Checkpointer checkpointer = new Checkpointer(source);

      checkpointer.copyIfDue(writing);
      checkpointer.finish();

      assertThat(Files.size(file) >= (long) pages * PAGE_BYTES).isEqualTo(copied);
    }
  }
}
