package io.triggerd.daemon.archive;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.store.sql.SqlStore;
import io.triggerd.store.sql.SqlStore.Acknowledged;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;

/**
 * Moves triggers from the store to the archive. A trigger is due once its event has been
 * acknowledged for the retention.
 *
 * <p>A pass takes the triggers that have been due longest, sorts them into folders and by id, and
 * writes one file after another. It prunes each file's triggers in one commit, after the file is
 * durable. It remembers nothing, so any node can make the next pass.
 *
 * <p>A crash between a write and its commit, or a write whose answer is lost, leaves a file whose
 * triggers are all still in the store. They are still the longest due, so the next pass takes them,
 * sees the first one's id in a file's name, and prunes what that file holds without writing it
 * again.
 *
 * @param mayWrite is asked before each file, so that a node stops when another takes over
 * @param archived is told how many triggers each commit pruned
 */
record Archiver(
    SqlStore store,
    Destination destination,
    Duration retention,
    InstantSource clock,
    BooleanSupplier mayWrite,
    IntConsumer archived) {

  /** A pass holds about 200 bytes for each of its triggers. */
  static final int MAX_PER_PASS = 20_000;

  /** Fewer passes make fewer files, both for a query and for a search by id. */
  private static final Duration MAX_GATHERING = Duration.ofHours(1);

  /** When a pass should have taken the trigger that has been due longest. Empty if none is due. */
  Optional<Instant> nextPassAt() {
    return due(1).stream().findFirst().map(this::passAt);
  }

  /** Makes passes while a whole one has gathered, or a trigger has waited long enough for one. */
  void archiveWhatIsDue() {
    while (mayWrite.getAsBoolean()) {
      List<Acknowledged> due = due(MAX_PER_PASS);
      if (due.isEmpty()
          || (due.size() < MAX_PER_PASS && passAt(due.get(0)).isAfter(clock.instant()))) {
        return;
      }
      Map<String, Set<Acknowledged>> byFolder =
          due.stream()
              .collect(
                  groupingBy(
                      each -> ArchiveFile.folder(destination.prefix(), each.namespace(), each.id()),
                      TreeMap::new,
                      toCollection(() -> new TreeSet<>(Comparator.comparing(Acknowledged::id)))));
      byFolder.forEach(this::archive);
    }
  }

  private void archive(String folder, Set<Acknowledged> due) {
    pruneWhatIsWritten(folder, due);
    Iterator<Acknowledged> rest = due.iterator();
    Iterator<Optional<StoredTrigger>> triggers =
        store.findEach(due.stream().map(Acknowledged::id).toList());
    while (rest.hasNext() && mayWrite.getAsBoolean()) {
      Batch batch = Batch.take(rest, triggers, store, Instant.ofEpochMilli(clock.millis()));
      List<UUID> ids = batch.triggers().stream().map(Acknowledged::id).toList();
      destination.objects().put(ArchiveFile.of(folder, ids).name(), batch.content());
      prune(batch.triggers());
    }
  }

  /** Also removes those triggers from {@code due}. */
  private void pruneWhatIsWritten(String folder, Set<Acknowledged> due) {
    ArchiveReader reader = new ArchiveReader(destination);
    Set<UUID> dueIds = Set.copyOf(due.stream().map(Acknowledged::id).toList());
    for (ArchiveFile file : reader.files(folder)) {
      if (dueIds.contains(file.first())) {
        Set<UUID> ids = reader.ids(file);
        List<Acknowledged> written = due.stream().filter(each -> ids.contains(each.id())).toList();
        prune(written);
        written.forEach(due::remove);
      }
    }
  }

  private void prune(List<Acknowledged> triggers) {
    List<Long> seqs = triggers.stream().map(Acknowledged::seq).toList();
    archived.accept((Integer) store.commit(List.of(new Write.PruneArchived(seqs))).get(0));
  }

  private List<Acknowledged> due(int limit) {
    return store.acknowledged(clock.instant().minus(retention), limit);
  }

  private Instant passAt(Acknowledged oldest) {
    Duration gathering = retention.compareTo(MAX_GATHERING) < 0 ? retention : MAX_GATHERING;
    return oldest.at().plus(retention).plus(gathering);
  }
}
