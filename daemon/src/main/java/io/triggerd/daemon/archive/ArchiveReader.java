package io.triggerd.daemon.archive;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.CloudException;
import io.triggerd.runtime.store.PageSize;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.zip.GZIPInputStream;

/**
 * Reads what {@link Batch} wrote. It holds one compressed file at a time, and parses only the line
 * that is wanted.
 */
record ArchiveReader(Destination destination) {
  private static final ObjectReader VALUES =
      Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  List<ArchiveFile> files(String folder) {
    return destination.objects().list(folder).stream()
        .flatMap(name -> ArchiveFile.parse(name).stream())
        .toList();
  }

  /**
   * Finds a trigger, with one page of the history that follows {@code after}.
   *
   * <p>The files of one pass have ranges of ids that do not overlap, so at most one file of each
   * pass is read. Most triggers end soon after they are registered, so the file whose range ends
   * first is the likeliest. A file that cannot be read fails the search only if no other has the
   * id.
   */
  Optional<ArchivedTrigger> find(String namespace, UUID id, long after) {
    List<ArchiveFile> candidates =
        files(ArchiveFile.folder(destination.prefix(), namespace, id)).stream()
            .filter(file -> file.mayHold(id))
            .sorted(Comparator.comparing(ArchiveFile::last))
            .toList();
    CloudException unreadable = null;
    for (ArchiveFile file : candidates) {
      try {
        List<ArchivedTrigger> found = new ArrayList<>();
        forEachLine(
            file,
            (lineId, rest) -> {
              if (lineId.equals(id)) {
                found.add(parse(id, rest, after));
              } else {
                skip(rest);
              }
            });
        if (!found.isEmpty()) {
          return Optional.of(found.get(0));
        }
      } catch (RuntimeException e) {
        unreadable = CloudException.of(e);
        if (unreadable.kind().isRetryable()) {
          break; // The next file would most likely wait for the same time-out.
        }
      }
    }
    if (unreadable != null) {
      throw unreadable;
    }
    return Optional.empty();
  }

  Set<UUID> ids(ArchiveFile file) {
    Set<UUID> ids = new HashSet<>();
    forEachLine(
        file,
        (id, rest) -> {
          ids.add(id);
          skip(rest);
        });
    return ids;
  }

  private interface LineReader {
    /** Must consume the fields that follow the id. */
    void read(UUID id, JsonParser rest) throws IOException;
  }

  /** Always reads to the end, which is where gzip has its checksum. */
  private void forEachLine(ArchiveFile file, LineReader reader) {
    byte[] content = destination.objects().get(file.name());
    try (JsonParser json =
        Json.MAPPER.createParser(new GZIPInputStream(new ByteArrayInputStream(content)))) {
      while (json.nextToken() != null) {
        if (!"id".equals(json.nextFieldName())) {
          throw new IOException("a line does not start with an id");
        }
        reader.read(UUID.fromString(String.valueOf(json.nextTextValue())), json);
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new CloudException(
              CloudException.Kind.INVALID, "The file " + file.name() + " is damaged (" + e + ")")
          .withFix("Restore the file, or move it out of the archive.");
    }
  }

  private static void skip(JsonParser fields) throws IOException {
    while (fields.nextFieldName() != null) {
      fields.nextToken();
      fields.skipChildren();
    }
  }

  private static ArchivedTrigger parse(UUID id, JsonParser fields, long after) throws IOException {
    ObjectNode trigger = Json.object().put("id", id.toString());
    List<HistoryEntry> history = List.of();
    for (String name = fields.nextFieldName(); name != null; name = fields.nextFieldName()) {
      fields.nextToken();
      if (name.equals(Batch.HISTORY)) {
        history = page(fields, after);
      } else {
        trigger.set(name, VALUES.readValue(fields, JsonNode.class));
      }
    }
    return new ArchivedTrigger(trigger, history);
  }

  private static List<HistoryEntry> page(JsonParser entries, long after) throws IOException {
    List<HistoryEntry> page = new ArrayList<>();
    long bytes = 0;
    while (entries.nextToken() == JsonToken.START_OBJECT) {
      HistoryEntry entry = VALUES.readValue(entries, HistoryEntry.class);
      if (entry.seq() > after && bytes < PageSize.MOST_BYTES) {
        page.add(entry);
        bytes += PageSize.of(entry);
      }
    }
    return page;
  }
}
