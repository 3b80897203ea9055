package io.triggerd.daemon.archive;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.runtime.Views;
import io.triggerd.runtime.store.PageSize;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Json;
import io.triggerd.store.sql.SqlStore.Acknowledged;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;

/**
 * The content of one file: gzipped JSON Lines, each a trigger as the API shows it, with its
 * history. A line starts with the id, so that a reader can skip the rest.
 */
record Batch(List<Acknowledged> triggers, byte[] content) {
  static final String HISTORY = "history";

  /** A file's triggers are pruned in one commit, which other writes have to wait for. */
  static final int MAX_TRIGGERS = 1_000;

  /** A file ends with the trigger that takes it past this size. */
  static final int MAX_COMPRESSED_BYTES = 1 << 20;

  /**
   * Takes as many of {@code due} as fit. They are compressed as they are read.
   *
   * @param triggers has one element for each of {@code due}
   */
  static Batch take(
      Iterator<Acknowledged> due,
      Iterator<Optional<StoredTrigger>> triggers,
      Store store,
      Instant now) {
    List<Acknowledged> taken = new ArrayList<>();
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    try (JsonGenerator json = Json.MAPPER.createGenerator(new GZIPOutputStream(content))) {
      json.setRootValueSeparator(null);
      while (due.hasNext()
          && taken.size() < MAX_TRIGGERS
          && content.size() < MAX_COMPRESSED_BYTES) {
        Acknowledged next = due.next();
        taken.add(next);
        // An event whose trigger is missing from a damaged store has no line, and is pruned too.
        Optional<StoredTrigger> trigger =
            triggers.next().filter(found -> found.namespace().equals(next.namespace()));
        if (trigger.isPresent()) {
          writeLine(json, trigger.get(), store, now);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Batch(taken, content.toByteArray());
  }

  private static void writeLine(JsonGenerator json, StoredTrigger trigger, Store store, Instant now)
      throws IOException {
    json.writeStartObject();
    for (Map.Entry<String, JsonNode> field : Json.tree(Views.trigger(trigger, null)).properties()) {
      json.writeObjectField(field.getKey(), field.getValue());
    }
    json.writeObjectField("archived_at", now);
    json.writeArrayFieldStart(HISTORY);
    long after = 0;
    List<HistoryEntry> page;
    do {
      page = store.history(trigger.id(), after);
      for (HistoryEntry entry : Views.history(trigger, page, after)) {
        json.writeObject(entry);
        after = entry.seq();
      }
    } while (PageSize.isFull(page, PageSize::of));
    json.writeEndArray();
    json.writeEndObject();
    json.writeRaw('\n');
  }
}
