package io.triggerd.store.sql;

import static java.util.Objects.requireNonNull;

import io.triggerd.runtime.intake.Ids;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps the blocks that let {@link SearchQuery} find part of a key among a million triggers. */
final class SearchIndex {
  /*
   * Design note.
   *
   * An index with an entry for each word or trigram would add dozens of inserts to a registration.
   * This one adds two inserts for about 70 registrations. It packs their search lines into one
   * block of 7 KB, and gives the block a Signature of 2 KB. A search tests a few bits of every
   * signature, and scans the text of only those blocks that pass.
   *
   * A commit packs the triggers that it registers, as far as they fill blocks. The rest have a null
   * search_block, as do the triggers that 0.1.0 stored. A search reads those row by row, and
   * packBacklog packs them later. So the results never depend on how far the packing has come.
   *
   * Invariants:
   *
   * 1. A trigger with a search_block has one line in that block, which holds all its search text.
   * 2. A block's signature and its range of ids cover all its lines. They may cover more, since
   *    neither shrinks when a trigger is pruned.
   * 3. Pruning dissolves a block that falls below a quarter of its size, so that the number of
   *    blocks stays in proportion to the triggers.
   */

  /** With the last line that it takes, a block still fits a page of PostgreSQL. */
  private static final int BLOCK_BYTES = 7_000;

  private static final int ID_BYTES = 16;

  /** This many triggers fill a block even if they have no text. */
  private static final int BACKLOG_WORTH_PACKING = BLOCK_BYTES / ID_BYTES + 1;

  private final Session session;
  private final Rows rows;

  SearchIndex(Session session, Rows rows) {
    this.session = session;
    this.rows = rows;
  }

  /** Stores full blocks of one namespace's triggers. Returns the block of each that is in one. */
  Map<UUID, Long> pack(String namespace, List<SearchEntry> entries) throws SQLException {
    List<List<SearchEntry>> full = new ArrayList<>();
    int bytes = 0;
    for (int from = 0, i = 0; i < entries.size(); i++) {
      bytes += size(entries.get(i).line());
      if (bytes >= BLOCK_BYTES) {
        full.add(entries.subList(from, i + 1));
        from = i + 1;
        bytes = 0;
      }
    }
    if (full.isEmpty()) {
      return Map.of();
    }
    long id =
        session.first("SELECT max(id) FROM search_blocks", row -> row.getLong(1)).orElseThrow();
    Map<UUID, Long> placed = new HashMap<>();
    List<@Nullable Object[]> blocks = new ArrayList<>();
    List<@Nullable Object[]> texts = new ArrayList<>();
    for (List<SearchEntry> members : full) {
      id++;
      NavigableMap<UUID, String> lines = new TreeMap<>(Ids.ORDER);
      Signature signature = new Signature();
      members.stream()
          .map(entry -> Arrays.asList(entry.connection(), entry.registeredBy()))
          .distinct()
          .forEach(names -> signature.addNames(names.get(0), names.get(1)));
      for (SearchEntry entry : members) {
        lines.put(entry.id(), entry.line());
        signature.addLine(entry.line());
        placed.put(entry.id(), id);
      }
      blocks.add(
          new Object[] {id, namespace, lines.firstKey(), lines.lastKey(), signature.bytes()});
      texts.add(new Object[] {ids(lines), text(lines), id});
    }
    session.batch(
        "INSERT INTO search_blocks (id, namespace, oldest, newest, signature) VALUES (?, ?, ?, ?, ?)",
        blocks);
    session.batch("INSERT INTO search_texts (ids, lines, block) VALUES (?, ?, ?)", texts);
    return placed;
  }

  /** The namespaces that have enough triggers outside blocks to fill one. */
  List<String> backlogs() throws SQLException {
    return session.query(
        """
        SELECT namespace FROM usage u WHERE (
          SELECT id FROM states s
          WHERE search_block IS NULL AND s.namespace >= u.namespace AND s.namespace <= u.namespace
          ORDER BY s.namespace, id LIMIT 1 OFFSET %d) IS NOT NULL
        """
            .formatted(BACKLOG_WORTH_PACKING),
        row -> row.getString(1));
  }

  /** Packs some of a namespace's triggers that are in no block, and returns how many. */
  int packBacklog(String namespace) throws SQLException {
    List<UUID> ids = unpacked(namespace, ListQuery.NEWEST, 2 * BACKLOG_WORTH_PACKING);
    List<SearchEntry> entries = new ArrayList<>(entries(ids));
    entries.sort(Comparator.comparing(SearchEntry::id, Ids.ORDER));
    List<@Nullable Object[]> placed = new ArrayList<>();
    new TreeMap<>(pack(namespace, entries))
        .forEach((id, block) -> placed.add(new Object[] {id, block}));
    session.updateRows(
        "UPDATE states SET search_block = column2 FROM (VALUES (...)) v WHERE id = column1",
        placed);
    return placed.size();
  }

  /** The newest triggers that are in no block. {@link ListQuery} explains the comparisons. */
  List<UUID> unpacked(String namespace, UUID before, int limit) throws SQLException {
    return session.query(
        """
        SELECT id FROM states
        WHERE search_block IS NULL AND (namespace, id) > (?, ?) AND (namespace, id) < (?, ?)
        ORDER BY namespace DESC, id DESC LIMIT ?
        """,
        row -> Session.id(row.getBytes(1)),
        namespace,
        ListQuery.OLDEST,
        namespace,
        before,
        limit);
  }

  /** Rewrites the lines of triggers that have gained a cloud id. Each is given with its block. */
  void refresh(Map<UUID, Long> changed) throws SQLException {
    Map<Long, Map<UUID, String>> blocks = read(changed.values());
    Map<Long, Signature> signatures = new HashMap<>();
    session
        .queryIn(
            "SELECT id, signature FROM search_blocks WHERE id IN (...)",
            row -> Map.entry(row.getLong(1), new Signature(row.getBytes(2))),
            blocks.keySet())
        .forEach(block -> signatures.put(block.getKey(), block.getValue()));
    for (SearchEntry entry : entries(changed.keySet())) {
      Long block = changed.get(entry.id());
      Signature signature = signatures.get(block);
      if (signature != null) {
        signature.addLine(entry.line());
        requireNonNull(blocks.get(block)).put(entry.id(), entry.line());
      }
    }
    List<@Nullable Object[]> updates = new ArrayList<>();
    signatures.forEach((id, signature) -> updates.add(new Object[] {signature.bytes(), id}));
    session.batch("UPDATE search_blocks SET signature = ? WHERE id = ?", updates);
    write(blocks);
  }

  /** Takes out triggers that are being pruned. Each is given with its block. */
  void remove(Map<UUID, Long> pruned) throws SQLException {
    Map<Long, Map<UUID, String>> kept = new HashMap<>();
    List<Long> dissolved = new ArrayList<>();
    List<UUID> unpacked = new ArrayList<>();
    read(pruned.values())
        .forEach(
            (id, lines) -> {
              lines.keySet().removeIf(pruned::containsKey);
              if (lines.values().stream().mapToInt(SearchIndex::size).sum() >= BLOCK_BYTES / 4) {
                kept.put(id, lines);
              } else {
                dissolved.add(id);
                unpacked.addAll(lines.keySet());
              }
            });
    write(kept);
    session.updateIn("UPDATE states SET search_block = NULL WHERE id IN (...)", unpacked);
    session.updateIn("DELETE FROM search_texts WHERE block IN (...)", dissolved);
    session.updateIn("DELETE FROM search_blocks WHERE id IN (...)", dissolved);
  }

  /** The lines of a row of {@code search_texts}, by trigger. */
  static Map<UUID, String> lines(ResultSet row) throws SQLException {
    ByteBuffer ids = ByteBuffer.wrap(row.getBytes("ids"));
    Iterator<String> texts = List.of(row.getString("lines").split("\n", -1)).iterator();
    Map<UUID, String> lines = new LinkedHashMap<>();
    while (ids.remaining() >= ID_BYTES && texts.hasNext()) {
      lines.put(new UUID(ids.getLong(), ids.getLong()), texts.next());
    }
    return lines;
  }

  private List<SearchEntry> entries(Collection<UUID> ids) throws SQLException {
    return session.queryIn(
        SearchEntry.SELECT + "WHERE s.id IN (...)", row -> SearchEntry.read(row, rows), ids);
  }

  private Map<Long, Map<UUID, String>> read(Collection<Long> blocks) throws SQLException {
    return session
        .queryIn(
            "SELECT block, ids, lines FROM search_texts WHERE block IN (...)",
            row -> Map.entry(row.getLong(1), lines(row)),
            blocks)
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private void write(Map<Long, Map<UUID, String>> blocks) throws SQLException {
    List<@Nullable Object[]> updates = new ArrayList<>();
    blocks.forEach((id, lines) -> updates.add(new Object[] {ids(lines), text(lines), id}));
    session.batch("UPDATE search_texts SET ids = ?, lines = ? WHERE block = ?", updates);
  }

  private static byte[] ids(Map<UUID, String> lines) {
    ByteBuffer ids = ByteBuffer.allocate(ID_BYTES * lines.size());
    lines.keySet().forEach(id -> ids.put(Session.bytes(id)));
    return ids.array();
  }

  private static String text(Map<UUID, String> lines) {
    return String.join("\n", lines.values());
  }

  private static int size(String line) {
    return ID_BYTES + line.length() + 1;
  }
}
