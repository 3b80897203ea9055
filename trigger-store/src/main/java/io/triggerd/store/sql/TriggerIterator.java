package io.triggerd.store.sql;

import io.triggerd.runtime.store.PageSize;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.store.sql.TriggerRow.Columns;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.UUID;

/**
 * Gives the whole trigger for each of some distinct ids, or an empty result if it is not stored. It
 * reads one page ahead, and holds no connection between its reads.
 */
final class TriggerIterator implements Iterator<Optional<StoredTrigger>> {
  private static final int IDS_PER_READ = 256;

  private final Database database;
  private final Rows rows;
  private final List<UUID> ids;
  private final Deque<StoredTrigger> page = new ArrayDeque<>();
  private int position;

  TriggerIterator(Database database, Rows rows, List<UUID> ids) {
    this.database = database;
    this.rows = rows;
    this.ids = ids;
  }

  @Override
  public boolean hasNext() {
    return position < ids.size();
  }

  @Override
  public Optional<StoredTrigger> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    if (page.isEmpty()) {
      List<UUID> ahead = ids.subList(position, Math.min(ids.size(), position + IDS_PER_READ));
      page.addAll(
          database.read(
              session ->
                  new TriggerReader(session, rows, Columns.WHOLE, PageSize.MOST_BYTES)
                      .read(ahead)));
    }
    UUID id = ids.get(position++);
    boolean stored = !page.isEmpty() && page.getFirst().id().equals(id);
    return stored ? Optional.of(page.removeFirst()) : Optional.empty();
  }
}
