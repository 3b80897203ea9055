package io.triggerd.daemon.cli;

import io.triggerd.daemon.Config;
import io.triggerd.daemon.DataFolder;
import io.triggerd.runtime.store.SecretKey;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.store.admin.Migration;
import io.triggerd.store.sqlite.SqliteStore;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "migrate",
    description = "Move a stopped SQLite store to an empty PostgreSQL database.")
final class MigrateCommand extends CliCommand {
  @Mixin StoreOptions store = new StoreOptions();

  @Override
  ExitCode run() {
    Config config = store.load(terminal());
    String url =
        config
            .database()
            .orElseThrow(
                () ->
                    new InvalidInputException(
                        "database",
                        "is required; name the target with --database postgresql://..."));
    DataFolder folder = config.dataFolder();
    SqliteStore.existingFile(folder.path());
    SecretKey key = config.sqliteKey();
    Migration.Moved moved = Migration.run(folder.path(), url, key);
    terminal()
        .print(
            "Moved. Waiting triggers: %d, unacknowledged events: %d, tokens: %d."
                .formatted(moved.waiting(), moved.unacknowledged(), moved.tokens()));
    terminal()
        .print(
            "Start each node with this database, the same TRIGGERD_TOKEN, and as TRIGGERD_SECRET_KEY "
                + StoreOptions.whereIsKey(folder, key.fingerprint())
                + ".");
    return ExitCode.SUCCESS;
  }
}
