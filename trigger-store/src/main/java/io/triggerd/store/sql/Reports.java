package io.triggerd.store.sql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.triggerd.runtime.Advice;
import io.triggerd.runtime.store.PageSize;
import io.triggerd.runtime.store.QueueId;
import io.triggerd.runtime.store.StoreException;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.serialization.NamespaceSummary;
import io.triggerd.serialization.Observed;
import io.triggerd.serialization.ProblemGroup;
import io.triggerd.serialization.QueuedEvent;
import io.triggerd.serialization.Series;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What someone on call asks of the store, which is the same on every node. Every method blocks, and
 * throws {@link StoreException}. A null namespace stands for all of them.
 */
public record Reports(Database database, Rows rows) {
  private static final int OLDEST_READ = 100;

  /** How many triggers a problem group has. {@code cause} is the group's id. */
  public record GroupSize(String namespace, String cause, long count) {
    public String kind() {
      return Problems.kindOf(cause);
    }
  }

  /** The events of one queue whose pushes have failed, and the latest of those failures. */
  public record FailedPushes(
      long failing, long dead, Instant since, Instant lastErrorAt, String lastError) {}

  /** Largest first. */
  public List<GroupSize> groupSizes(@Nullable String namespace) {
    return database.read(
        session ->
            Sql.of("SELECT namespace, name, total FROM counts WHERE kind = 'problem'")
                .plus(namespace == null ? Sql.EMPTY : Sql.of(" AND namespace = ?", namespace))
                .plus(" ORDER BY total DESC, namespace, name")
                .query(
                    session,
                    row -> new GroupSize(row.getString(1), row.getString(2), row.getLong(3))));
  }

  public ProblemGroup.Listing problems(@Nullable String namespace, int limit) {
    List<GroupSize> sizes = groupSizes(namespace);
    return new ProblemGroup.Listing(
        sizes.stream().mapToLong(GroupSize::count).sum(),
        sizes.size(),
        describe(sizes.subList(0, Math.min(limit, sizes.size()))));
  }

  /** Leaves out a group that has ended meanwhile. */
  public List<ProblemGroup> describe(List<GroupSize> sizes) {
    List<ProblemGroup> groups = new ArrayList<>();
    for (GroupSize size : sizes) {
      database
          .read(session -> firstWithProblem(session, oldest(session, size)))
          .flatMap(trigger -> describe(size, trigger))
          .ifPresent(groups::add);
    }
    return groups;
  }

  /**
   * A 0.1.0 node that ends a trigger or its problem leaves the problem's row behind. This removes
   * such rows from the old end of each group, which every row reaches before its group can end. It
   * writes only if there are any.
   */
  public void removeStaleProblems(Instant now) {
    for (GroupSize group : groupSizes(null)) {
      while (!database.read(session -> stale(session, group)).isEmpty()) {
        database.write(
            session -> {
              Counts counts = new Counts(session);
              Activity activity = new Activity(session);
              new Problems(session, counts, activity).remove(stale(session, group), now);
              counts.save();
              activity.save();
              return true;
            });
      }
    }
  }

  public Series series(@Nullable String namespace, Instant now) {
    return database.read(session -> new Activity(session).series(namespace, now));
  }

  /** Adds to the series the requests of each namespace that a cloud has throttled. */
  public void addThrottles(Map<String, Long> byNamespace, Instant at) {
    database.write(
        session -> {
          Activity activity = new Activity(session);
          byNamespace.forEach(
              (namespace, count) -> activity.add(namespace, at, Activity.THROTTLES, count));
          activity.save();
          return true;
        });
  }

  /** Only the queues that have such events. */
  public Map<QueueId, FailedPushes> failedPushes() {
    return database.read(session -> new Deliveries(session, rows).failures());
  }

  /** A queue's unacknowledged events, hidden or not, oldest first. */
  public List<QueuedEvent> backlog(
      QueueId queue, QueuedEvent.@Nullable State state, long after, int limit, Instant now) {
    return database.read(
        session -> new Deliveries(session, rows).backlog(queue, state, after, limit, now));
  }

  /** The namespaces that have triggers. Their numbers of tokens are left at 0. */
  public List<NamespaceSummary> namespaces() {
    Map<QueueId, FailedPushes> failed = failedPushes();
    return database.read(
        session ->
            session.query(
                """
                SELECT namespace,
                  sum(CASE WHEN kind = 'status' AND name IN ('waiting', 'stopping') THEN total END),
                  sum(CASE WHEN kind = 'problem' THEN total END),
                  sum(CASE WHEN kind = 'status' AND name = 'error' THEN total END),
                  sum(CASE WHEN kind = 'backlog' THEN total END)
                FROM counts WHERE kind IN ('status', 'problem', 'backlog') GROUP BY namespace
                """,
                row -> {
                  String name = row.getString(1);
                  List<FailedPushes> own =
                      failed.entrySet().stream()
                          .filter(queue -> queue.getKey().namespace().equals(name))
                          .map(Map.Entry::getValue)
                          .toList();
                  return new NamespaceSummary(
                      name,
                      row.getLong(2),
                      row.getLong(3),
                      row.getLong(4),
                      row.getLong(5),
                      own.stream().mapToLong(FailedPushes::failing).sum(),
                      own.stream().mapToLong(FailedPushes::dead).sum(),
                      0);
                }));
  }

  private static List<UUID> oldest(Session session, GroupSize group) throws SQLException {
    return session.query(
        "SELECT trigger_id FROM problems WHERE namespace = ? AND cause = ? ORDER BY since, trigger_id LIMIT ?",
        row -> Session.id(row.getBytes(1)),
        group.namespace,
        group.cause,
        OLDEST_READ);
  }

  private Optional<StoredTrigger> firstWithProblem(Session session, List<UUID> ids)
      throws SQLException {
    for (UUID id : ids) {
      List<StoredTrigger> found =
          new TriggerReader(session, rows, TriggerRow.Columns.TO_LIST, PageSize.MOST_BYTES)
              .read(List.of(id));
      if (!found.isEmpty()
          && found.get(0).event() == null
          && found.get(0).progress().sighting().problem() != null) {
        return Optional.of(found.get(0));
      }
    }
    return Optional.empty();
  }

  /** Those of the group's oldest rows that come before the first whose trigger has a problem. */
  private List<UUID> stale(Session session, GroupSize group) throws SQLException {
    List<UUID> ids = oldest(session, group);
    return firstWithProblem(session, ids)
        .map(first -> ids.subList(0, ids.indexOf(first.id())))
        .orElse(ids);
  }

  private static Optional<ProblemGroup> describe(GroupSize size, StoredTrigger example) {
    return Optional.ofNullable(example.progress().sighting().problem())
        .map(stored -> Advice.complete(stored, example))
        .map(
            problem -> {
              Observed.Cause cause =
                  requireNonNullElse(problem.cause(), new Observed.Cause(null, null, null));
              return new ProblemGroup(
                  size.cause,
                  size.namespace,
                  problem.kind(),
                  cause.connection(),
                  cause.identity(),
                  cause.place(),
                  size.count,
                  problem.since(),
                  problem.message(),
                  requireNonNull(problem.action()),
                  problem.givesUpAt(),
                  requireNonNull(problem.fix()),
                  example.id());
            });
  }
}
