package io.triggerd.daemon.cli;

import io.triggerd.daemon.Config;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.store.sqlite.Backup;
import io.triggerd.store.sqlite.SqliteStore;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Copy the SQLite store, even while the daemon runs.")
final class BackupCommand extends CliCommand {
  @Mixin StoreOptions store = new StoreOptions();

  @Parameters(paramLabel = "FILE", description = "A new file, or a folder to put triggerd.db in.")
  Path target = Path.of("");

  @Override
  ExitCode run() {
    Config config = store.load(terminal());
    if (config.database().isPresent()) {
      throw new InvalidInputException(
          "database", "is set, and backup copies only SQLite; use pg_dump --schema=triggerd");
    }
    Path copy = Files.isDirectory(target) ? target.resolve(SqliteStore.FILE) : target;
    String fingerprint = Backup.write(config.dataFolder().path(), copy);
    terminal().print("Wrote " + copy);
    terminal()
        .print(
            "A restore needs "
                + StoreOptions.whereIsKey(config.dataFolder(), fingerprint)
                + ". The copy does not hold it.");
    terminal()
        .print(
            "To restore, put the copy in an empty data folder as "
                + SqliteStore.FILE
                + ", and start with that key as TRIGGERD_SECRET_KEY.");
    return ExitCode.SUCCESS;
  }
}
