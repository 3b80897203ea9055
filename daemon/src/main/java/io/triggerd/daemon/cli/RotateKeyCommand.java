package io.triggerd.daemon.cli;

import io.triggerd.daemon.Config;
import io.triggerd.daemon.DataFolder;
import io.triggerd.runtime.store.SecretKey;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.store.admin.KeyRotation;
import io.triggerd.store.postgres.PostgresStore;
import io.triggerd.store.sql.SqlStore;
import io.triggerd.store.sqlite.SqliteStore;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "rotate-key",
    description = "Encrypt a stopped store with a new secret key.",
    footer = {
      "",
      "The new key is TRIGGERD_NEW_SECRET_KEY. If the old one is in the data folder,",
      "the new one replaces it there, and is generated unless it is given."
    })
final class RotateKeyCommand extends CliCommand {
  private static final String NEW_KEY = "TRIGGERD_NEW_SECRET_KEY";

  @Mixin StoreOptions options = new StoreOptions();

  @Override
  ExitCode run() {
    Config config = options.load(terminal());
    DataFolder folder = config.dataFolder();
    Optional<String> database = config.database();
    if (database.isEmpty()) {
      SqliteStore.existingFile(folder.path());
    }
    SecretKey old = config.secretKey();
    boolean inFolder = database.isEmpty() && folder.holdsKey(old.fingerprint());
    SecretKey next = newKey(old, inFolder);
    try (SqlStore store =
        database.isPresent()
            ? PostgresStore.open(database.get(), old)
            : SqliteStore.open(folder.path(), old)) {
      if (inFolder) {
        Path retired = folder.replaceKey(old, next, () -> KeyRotation.run(store, old, next));
        terminal()
            .print(
                "The store now needs " + StoreOptions.whereIsKey(folder, next.fingerprint()) + ".");
        terminal().print("Earlier backups need the old key. Move it away from " + retired + ".");
      } else {
        KeyRotation.run(store, old, next);
        terminal()
            .print(
                "The store now needs the key with fingerprint "
                    + next.fingerprint()
                    + ". Set TRIGGERD_SECRET_KEY to it on every node.");
        terminal().print("Earlier backups need the old key, " + old.fingerprint() + ".");
      }
    }
    return ExitCode.SUCCESS;
  }

  /** A key is generated only where it can be kept, and never printed. */
  private SecretKey newKey(SecretKey old, boolean mayGenerate) {
    String given = terminal().environment().getOrDefault(NEW_KEY, "");
    if (given.isBlank() && !mayGenerate) {
      throw new InvalidInputException(
          NEW_KEY, "is required; make one with 'openssl rand -base64 32', and keep it safe first");
    }
    SecretKey next = given.isBlank() ? SecretKey.generate() : SecretKey.parse(NEW_KEY, given);
    if (next.fingerprint().equals(old.fingerprint())) {
      throw new InvalidInputException(NEW_KEY, "is the key that is in use; make a new one");
    }
    return next;
  }
}
