package io.triggerd.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.triggerd.daemon.teams.Tokens;
import io.triggerd.runtime.store.SecretKey;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.store.sqlite.SqliteStore;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** The folder with the SQLite store, the generated secrets and the running daemon's address. */
public record DataFolder(Path path) {
  private static final String KEY = "secret-key";
  private static final String NEXT_KEY = "secret-key.next";
  private static final String TOKEN = "token";
  private static final String ADDRESS = "address";

  public boolean hasStore() {
    return path.resolve(SqliteStore.FILE).toFile().length() > 0;
  }

  /**
   * If a key rotation crashed after its commit, the store's key is still in the rotation's file.
   */
  public Optional<SecretKey> key() {
    return key(NEXT_KEY)
        .filter(next -> next.fingerprint().equals(SqliteStore.fingerprint(path)))
        .or(() -> key(KEY));
  }

  /**
   * Replaces the key file around {@code rotation}, so that after a crash at any point the folder
   * holds the key that the store needs.
   *
   * @return where the old key is kept, for the backups that need it
   */
  public Path replaceKey(SecretKey old, SecretKey next, Runnable rotation) {
    write(KEY, old.toBase64(), true);
    String retired = KEY + ".retired-" + old.fingerprint();
    write(retired, old.toBase64(), true);
    write(NEXT_KEY, next.toBase64(), true);
    rotation.run();
    try {
      Files.move(path.resolve(NEXT_KEY), keyFile(), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw failed("write to", e);
    }
    return path.resolve(retired);
  }

  public Path keyFile() {
    return path.resolve(KEY);
  }

  /** Whether the key with this fingerprint is kept here, and not only in the environment. */
  public boolean holdsKey(String fingerprint) {
    return key().filter(key -> key.fingerprint().equals(fingerprint)).isPresent();
  }

  private Optional<SecretKey> key(String name) {
    return read(name).map(text -> SecretKey.parse(path.resolve(name).toString(), text));
  }

  /**
   * Creates the store's file for its owner alone, and refuses a read-only one. SQLite does neither.
   */
  void prepareStore() {
    create();
    Path store = path.resolve(SqliteStore.FILE);
    try {
      if (Files.notExists(store)) {
        Files.newByteChannel(store, Set.of(CREATE, WRITE), mode("rw-------")).close();
      } else if (!Files.isWritable(store)) {
        throw new AccessDeniedException(store.toString());
      }
    } catch (IOException e) {
      throw failed("write to " + SqliteStore.FILE + " in", e);
    }
  }

  SecretKey keyOrNew() {
    write(KEY, SecretKey.generate().toBase64(), false);
    return key().orElseThrow(this::missingKey);
  }

  InvalidInputException missingKey() {
    return new InvalidInputException(
        "TRIGGERD_SECRET_KEY",
        "is not set, and "
            + path.resolve(KEY)
            + " is missing; the store opens only with the key that it was written with");
  }

  Optional<String> token() {
    return read(TOKEN).map(text -> Tokens.requireWellFormed(path.resolve(TOKEN).toString(), text));
  }

  String tokenOrNew() {
    write(TOKEN, Tokens.generate(), false);
    return token().orElseThrow();
  }

  Optional<URI> address() {
    return read(ADDRESS).map(URI::create);
  }

  /** Tells local commands where the daemon listens, until the result is closed. */
  AutoCloseable announce(URI address) {
    write(ADDRESS, address.toString(), true);
    return () -> {
      // Nodes of a cluster may share a folder.
      if (address().filter(address::equals).isPresent()) {
        Files.deleteIfExists(path.resolve(ADDRESS));
      }
    };
  }

  private void create() {
    try {
      Files.createDirectories(path, mode("rwx------"));
    } catch (FileAlreadyExistsException e) {
      throw new StartException(
          "The data folder " + path + " is a file; choose another with --data", e);
    } catch (IOException e) {
      throw failed("create", e);
    }
  }

  private Optional<String> read(String name) {
    try {
      Path file = path.resolve(name);
      return Files.exists(file) ? Optional.of(Files.readString(file).strip()) : Optional.empty();
    } catch (IOException e) {
      throw failed("read " + name + " in", e);
    }
  }

  /**
   * The file appears whole and durable, or not at all. The lock on its draft keeps two daemons that
   * start together from each making a key.
   */
  private void write(String name, String line, boolean replace) {
    Path file = path.resolve(name);
    if (!replace && Files.exists(file)) {
      return;
    }
    create();
    Path draft = path.resolve(name + (replace ? "." + UUID.randomUUID() : "") + ".new");
    try (FileChannel channel = FileChannel.open(draft, Set.of(CREATE, WRITE), mode("rw-------"))) {
      channel.lock();
      if (replace || Files.notExists(file)) {
        Channels.newOutputStream(channel.truncate(0)).write((line + "\n").getBytes(UTF_8));
        channel.force(true);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel folder = FileChannel.open(path)) {
          folder.force(true);
        }
      }
    } catch (IOException e) {
      // On a full disk, a daemon that is restarted in a loop would leave a draft each time.
      draft.toFile().delete();
      throw failed("write to", e);
    }
  }

  private StartException failed(String verb, IOException cause) {
    String why = cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
    return new StartException("Cannot " + verb + " the data folder " + path + ": " + why, cause);
  }

  private static FileAttribute<?> mode(String permissions) {
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions));
  }
}
