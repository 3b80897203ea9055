package io.triggerd.store.sql;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.runtime.store.Filter;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.WireName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;

/**
 * Lists the triggers that match a {@link Filter}, newest first.
 *
 * <p>Each part of a filter has an index in order of id, and a planner with stale statistics cannot
 * tell which is best. So this class chooses: it walks the index of the part with the fewest
 * triggers, and looks up the other parts for each id that it finds. A part that allows several
 * values, such as the statuses of "fired", merges the newest triggers of each value.
 *
 * <p>Two spellings leave the planner no other choice. Only the intended index can serve a
 * comparison of rows, such as {@code (type, id) < (?, ?)}. No index can serve {@code namespace ||
 * ''}, so a look-up goes by the primary key.
 */
record ListQuery(Session session, String namespace, Filter filter) {
  /** The store does not count triggers by label, so each label is assumed to be on this many. */
  private static final long LABELLED = 10_000;

  static final UUID OLDEST = new UUID(0, 0);
  static final UUID NEWEST = new UUID(-1, -1);

  /** A table with an index on ({@code scope}, some column, {@code id}). */
  private record Table(String name, String scope, String id) {
    static final Table TRIGGERS = new Table("triggers", "namespace", "id");
    static final Table STATES = new Table("states", "namespace", "id");
    static final Table LABELS = new Table("labels", "name", "trigger_id");
    static final Table PROBLEMS = new Table("problems", "namespace", "trigger_id");
  }

  /** Within {@code scope}, {@code column} has one of {@code values}. About {@code size} do. */
  private record Part(Table table, String scope, String column, List<?> values, long size) {}

  /** Leaves out the filter's search. */
  List<StoredTrigger> read(TriggerReader reader) throws SQLException {
    Sql sql = Sql.of("WHERE s.id IN (").plus(select(filter.limit())).plus(") ORDER BY s.id DESC");
    return reader.read(sql.text(), sql.values().toArray());
  }

  /** Leaves out the filter's search. */
  List<UUID> ids(int limit) throws SQLException {
    return select(limit).query(session, row -> Session.id(row.getBytes(1)));
  }

  /** Whether every trigger of the namespace matches, apart from the filter's search. */
  boolean isEverything() {
    return filter.withSearch(Filter.Search.NONE).matchesEverything();
  }

  /** Conditions, each starting with AND, that the trigger with this id matches. */
  Sql checks(String id) throws SQLException {
    return isEverything() ? Sql.EMPTY : checks(parts(), id);
  }

  private Sql select(int limit) throws SQLException {
    List<Part> parts = parts();
    if (parts.stream().anyMatch(part -> part.values.isEmpty())) {
      return Sql.of("SELECT id FROM states WHERE 1 = 0");
    }
    return filter.key() != null ? byKey(filter.key(), parts) : newest(parts, limit);
  }

  private Sql byKey(String key, List<Part> parts) {
    return new Sql(
            "SELECT id FROM triggers x WHERE key_hash = ? AND key = ? AND namespace || '' = ? AND id < ?",
            List.of(Rows.keyHash(namespace, key), key, namespace, before()))
        .plus(checks(parts, "x.id"));
  }

  private Sql newest(List<Part> parts, int limit) {
    Part lead = parts.get(0);
    Table table = lead.table;
    Sql checks = checks(parts.subList(1, parts.size()), "x." + table.id);
    String range =
        "SELECT id FROM (SELECT %3$s AS id FROM %1$s x WHERE %2$s = ? AND %4$s IS NOT NULL AND (%4$s, %3$s) > (?, ?) AND (%4$s, %3$s) < (?, ?)"
            .formatted(table.name, table.scope, table.id, lead.column);
    String order = " ORDER BY %s DESC, %s DESC LIMIT ?) r".formatted(lead.column, table.id);
    return lead.values.stream()
        .map(
            value ->
                new Sql(range, List.of(lead.scope, value, OLDEST, value, before()))
                    .plus(checks)
                    .plus(order, limit))
        .reduce((one, other) -> one.plus(" UNION ALL ").plus(other))
        .orElseThrow()
        .plus(" ORDER BY id DESC LIMIT ?", limit);
  }

  private Sql checks(List<Part> parts, String id) {
    Sql checks =
        filter.eligible() == Filter.Eligible.FOR_RETRY
            ? Sql.of(" AND (SELECT retried_as FROM states WHERE id = %s) IS NULL".formatted(id))
            : Sql.EMPTY;
    for (Part part : parts) {
      Table table = part.table;
      checks =
          checks
              .plus(
                  " AND (SELECT %s FROM %s WHERE %s = %s AND %s || '' = ?) IN (?"
                      .formatted(part.column, table.name, table.id, id, table.scope),
                  part.scope)
              .plus(",?".repeat(part.values.size() - 1) + ")", part.values.toArray());
    }
    return checks;
  }

  /** The narrowest first. One of them always keeps to the namespace. */
  private List<Part> parts() throws SQLException {
    List<Part> parts = new ArrayList<>();
    if (filter.job() != null) {
      parts.add(new Part(Table.STATES, namespace, "job", List.of(filter.job()), 1));
    }
    if (filter.type() != null) {
      parts.add(counted(Table.TRIGGERS, "type", List.of(filter.type())));
    }
    if (filter.queue() != null) {
      parts.add(counted(Table.TRIGGERS, "queue", List.of(filter.queue())));
    }
    if (filter.problems() != null || filter.cause() != null) {
      long size = new Counts(session).problems(namespace);
      if (filter.cause() != null) {
        parts.add(new Part(Table.PROBLEMS, namespace, "cause", List.of(filter.cause()), size));
      }
      if (filter.problems() != null) {
        parts.add(new Part(Table.PROBLEMS, namespace, "kind", filter.problems(), size));
      }
    }
    if (parts.isEmpty() || statuses().size() < Rows.STATUSES.size()) {
      parts.add(counted(Table.STATES, "status", statuses()));
    }
    filter
        .labels()
        .forEach(
            (name, value) ->
                parts.add(new Part(Table.LABELS, name, "value", List.of(value), LABELLED)));
    parts.sort(Comparator.comparingLong(Part::size));
    return parts;
  }

  private List<String> statuses() {
    return Rows.STATUSES.stream()
        .filter(status -> filter.state() == null || filter.state() == Rows.state(status))
        .filter(status -> filter.outcome() == null || filter.outcome() == status)
        .filter(this::isEligible)
        .map(WireName::wireName)
        .toList();
  }

  private boolean isEligible(WireName status) {
    boolean fired = status instanceof Outcome;
    if (filter.eligible() == Filter.Eligible.FOR_RETRY && (!fired || status == Outcome.SUCCESS)) {
      return false;
    }
    boolean onlyUnfired =
        filter.eligible() == Filter.Eligible.FOR_CANCEL
            || filter.problems() != null
            || filter.cause() != null;
    return !(fired && onlyUnfired);
  }

  private Part counted(Table table, String column, List<String> values) throws SQLException {
    return new Part(
        table, namespace, column, values, new Counts(session).of(namespace, column, values));
  }

  UUID before() {
    return requireNonNullElse(filter.before(), NEWEST);
  }
}
