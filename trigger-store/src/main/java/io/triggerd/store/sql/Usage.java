package io.triggerd.store.sql;

import static java.util.Objects.requireNonNull;

import io.triggerd.runtime.store.Limit;
import io.triggerd.runtime.store.Limit.Resource;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What each namespace holds of each limited resource. A commit reads each counter at most once, and
 * writes it at most once.
 *
 * <p>The counters of bytes are rows of {@code counts} that 0.1.0 ignores. They leave out the
 * triggers that it stores, and stay too high for those that it ends or prunes until {@link
 * #resetIdle} clears them.
 */
final class Usage {
  /** What a trigger's fixed columns and index entries take in the store, roughly. */
  static final int ROW_BYTES = 512;

  private final Session session;
  private final Map<Resource, Totals> stored = new EnumMap<>(Resource.class);
  private final Map<Resource, Totals> changes = new EnumMap<>(Resource.class);
  private final Map<Limit, Long> excesses = new HashMap<>();

  private static final class Totals {
    final Map<String, Long> byNamespace = new TreeMap<>();
    long all;

    void add(String namespace, long amount) {
      byNamespace.merge(namespace, amount, Long::sum);
      all += amount;
    }

    long of(String namespace) {
      return byNamespace.getOrDefault(namespace, 0L);
    }
  }

  Usage(Session session) {
    this.session = session;
  }

  long of(Resource resource, String namespace) throws SQLException {
    return stored(resource).of(namespace) + changes(resource).of(namespace);
  }

  /**
   * What all namespaces hold. One that holds more than it could be given, as after the limit was
   * lowered, counts only for the largest share, so that the reserve stays open to the others.
   */
  long total(Limit limit) throws SQLException {
    Totals before = stored(limit.resource());
    long excess =
        excesses.computeIfAbsent(
            limit,
            unused ->
                before.byNamespace.values().stream()
                    .mapToLong(own -> Math.max(0, own - limit.largestShare()))
                    .sum());
    return before.all - excess + changes(limit.resource()).all;
  }

  void add(Resource resource, String namespace, long change) {
    changes(resource).add(namespace, change);
  }

  /** Leaves the counters of bytes to be saved with {@code counts}. */
  void save(Counts counts) throws SQLException {
    for (Map.Entry<String, Long> change : changes(Resource.CAPACITY).byNamespace.entrySet()) {
      session.update(
          "INSERT INTO usage (namespace, held) VALUES (?, ?) ON CONFLICT (namespace) DO UPDATE SET held = usage.held + excluded.held",
          change.getKey(),
          change.getValue());
    }
    for (Resource resource : List.of(Resource.MEMORY, Resource.STORAGE)) {
      changes(resource)
          .byNamespace
          .forEach((namespace, change) -> counts.addBytes(namespace, resource.wireName(), change));
    }
  }

  /** Clears the memory of a namespace without unfired triggers, and the storage of an empty one. */
  void resetIdle() throws SQLException {
    session.update(
        """
        DELETE FROM counts WHERE kind = 'bytes' AND NOT EXISTS (
          SELECT 1 FROM counts c WHERE c.kind = 'status' AND c.namespace = counts.namespace
          AND (counts.name = 'storage' OR c.name IN ('waiting', 'stopping')))
        """);
  }

  private Totals changes(Resource resource) {
    return changes.computeIfAbsent(resource, unused -> new Totals());
  }

  private Totals stored(Resource resource) throws SQLException {
    if (stored.isEmpty()) {
      Map<String, Totals> byName = new HashMap<>();
      for (Resource each : Resource.values()) {
        Totals totals = new Totals();
        stored.put(each, totals);
        byName.put(each.wireName(), totals);
      }
      session.query(
          """
          SELECT 'capacity', namespace, held FROM usage
          UNION ALL SELECT name, namespace, total FROM counts WHERE kind = 'bytes'
          """,
          row -> {
            byName
                .getOrDefault(row.getString(1), new Totals())
                .add(row.getString(2), row.getLong(3));
            return true;
          });
    }
    return requireNonNull(stored.get(resource));
  }
}
