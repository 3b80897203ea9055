package io.triggerd.daemon.archive;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.ObjectStore;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A folder that serves as a bucket. Only the daemon's user can read the files. */
record FolderStore(Path root) implements ObjectStore {
  @Override
  public void put(String name, byte[] content) {
    Path file = root.resolve(name);
    Path folder = requireNonNull(file.getParent());
    try {
      Files.createDirectories(folder);
      // Outside the dated folders, where a query would read what a crash left of it.
      Path partial = Files.createTempFile(root, ".partial", null);
      try {
        Files.write(partial, content, WRITE, SYNC);
        Files.move(partial, file, ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
      // A new name lasts through a power cut only once the folder that holds it is synced.
      for (Path each = folder; each != null && each.startsWith(root); each = each.getParent()) {
        try (FileChannel channel = FileChannel.open(each)) {
          channel.force(true);
        }
      }
    } catch (IOException e) {
      throw classify(e);
    }
  }

  @Override
  public byte[] get(String name) {
    try {
      return Files.readAllBytes(root.resolve(name));
    } catch (IOException e) {
      throw classify(e);
    }
  }

  @Override
  public List<String> list(String folder) {
    try {
      // So that the check at start-up finds a root that cannot be made.
      Files.createDirectories(root);
      try (Stream<Path> files = Files.list(root.resolve(folder))) {
        return files.map(file -> folder + file.getFileName()).toList();
      } catch (NoSuchFileException nothingWrittenYet) {
        return List.of();
      }
    } catch (IOException e) {
      throw classify(e);
    }
  }

  /** The message of these exceptions is only a path, so their class has to be put into words. */
  private static CloudException classify(IOException e) {
    if (e instanceof AccessDeniedException) {
      return new CloudException(Kind.DENIED, e.getMessage() + ": Permission denied")
          .withFix("Let the daemon's user read and write the archive's folder.");
    }
    if (e instanceof FileAlreadyExistsException) {
      return new CloudException(Kind.INVALID, e.getMessage() + " is not a folder");
    }
    return CloudException.of(e);
  }
}
