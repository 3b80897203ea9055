package io.triggerd.store.sql;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.runtime.intake.Ids;
import io.triggerd.runtime.store.Filter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.UUID;

/**
 * Finds the newest triggers of a filter that has a {@link Filter.Search}.
 *
 * <p>The candidates come from the rest of the filter if that leaves few, and otherwise from the
 * {@link SearchIndex}. Each is then checked against its own rows, so a stale index never gives a
 * false match.
 */
final class SearchQuery {
  /** Checking this many candidates takes about as long as scanning a million's signatures. */
  private static final int FEW = 5_000;

  private static final int IDS_PER_QUERY = 1_024;
  private static final int MAX_BLOCKS_PER_QUERY = 256;

  private final Session session;
  private final Rows rows;
  private final String namespace;
  private final Filter filter;
  private final ListQuery rest;
  private final String text;

  /** The best matches so far, and no more than the limit. */
  private final NavigableSet<UUID> found = new TreeSet<>(Ids.ORDER);

  /** What a candidate from the index must still be checked for, beside the search. */
  private Sql restChecks = Sql.EMPTY;

  private record Block(long id, UUID newest) {}

  SearchQuery(Session session, Rows rows, String namespace, Filter filter) {
    this.session = session;
    this.rows = rows;
    this.namespace = namespace;
    this.filter = filter;
    this.rest = new ListQuery(session, namespace, filter);
    this.text = SearchEntry.fold(requireNonNullElse(filter.search().text(), ""));
  }

  /** Newest first. */
  List<UUID> ids() throws SQLException {
    List<UUID> few = rest.isEverything() ? null : rest.ids(FEW);
    if (few != null && few.size() < FEW) {
      check(few);
    } else {
      restChecks = rest.checks("s.id");
      check(Ids.parse(text).stream().toList());
      searchUnpacked();
      searchBlocks();
    }
    return List.copyOf(found.descendingSet());
  }

  private void searchUnpacked() throws SQLException {
    SearchIndex index = new SearchIndex(session, rows);
    UUID before = rest.before();
    while (canImprove(before)) {
      List<UUID> ids = index.unpacked(namespace, before, IDS_PER_QUERY);
      check(ids);
      if (ids.size() < IDS_PER_QUERY) {
        return;
      }
      before = ids.get(ids.size() - 1);
    }
  }

  private void searchBlocks() throws SQLException {
    Filter.Search search = filter.search();
    List<Block> blocks =
        Sql.of(
                "SELECT id, newest FROM search_blocks WHERE namespace = ? AND oldest < ?",
                namespace,
                rest.before())
            .plus(Signature.mayMatch(text, search.connection(), search.registeredBy()))
            .query(session, row -> new Block(row.getLong(1), Session.id(row.getBytes(2))));
    blocks.sort(Comparator.comparing(Block::newest, Ids.ORDER.reversed()));
    // A common text fills the page from the first few blocks, so the queries start small.
    int from = 0;
    for (int size = 4;
        from < blocks.size() && canImprove(blocks.get(from).newest);
        size = Math.min(4 * size, MAX_BLOCKS_PER_QUERY)) {
      int to = Math.min(blocks.size(), from + size);
      List<UUID> candidates = new ArrayList<>();
      session
          .queryIn(
              "SELECT ids, lines FROM search_texts WHERE instr(lines, ?) > 0 AND block IN (...)",
              row -> containing(SearchIndex.lines(row)),
              blocks.subList(from, to).stream().map(Block::id).toList(),
              text)
          .forEach(candidates::addAll);
      candidates.sort(Ids.ORDER.reversed());
      check(candidates);
      from = to;
    }
  }

  private List<UUID> containing(Map<UUID, String> lines) {
    lines.values().removeIf(line -> !line.contains(text));
    return List.copyOf(lines.keySet());
  }

  /** Adds those of the candidates, which come newest first, that match the whole filter. */
  private void check(List<UUID> candidates) throws SQLException {
    Sql query =
        Sql.of(SearchEntry.SELECT + "WHERE s.namespace || '' = ?", namespace)
            .plus(restChecks)
            .plus(" AND s.id IN (...)");
    List<UUID> ids =
        candidates.stream().filter(id -> Ids.ORDER.compare(id, rest.before()) < 0).toList();
    for (int from = 0; from < ids.size() && canImprove(ids.get(from)); from += IDS_PER_QUERY) {
      session
          .queryIn(
              query.text(),
              row -> SearchEntry.read(row, rows),
              ids.subList(from, Math.min(ids.size(), from + IDS_PER_QUERY)),
              query.values().toArray())
          .stream()
          .filter(this::matches)
          .forEach(entry -> found.add(entry.id()));
      while (found.size() > filter.limit()) {
        found.pollFirst();
      }
    }
  }

  private boolean matches(SearchEntry entry) {
    Filter.Search search = filter.search();
    return (entry.line().contains(text) || text.equals(entry.id().toString()))
        && (search.connection() == null || search.connection().equalsIgnoreCase(entry.connection()))
        && (search.registeredBy() == null || search.registeredBy().equals(entry.registeredBy()));
  }

  /** Whether a trigger as new as this one would be among the results. */
  private boolean canImprove(UUID id) {
    return found.size() < filter.limit() || Ids.ORDER.compare(id, found.first()) > 0;
  }
}
