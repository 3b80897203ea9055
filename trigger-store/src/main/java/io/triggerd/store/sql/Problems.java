package io.triggerd.store.sql;

import static java.util.Objects.requireNonNull;

import io.triggerd.serialization.Observed;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the table of the triggers that have a problem now, and each cause's count. A row changes
 * only when its trigger's problem begins, ends or changes its kind.
 */
record Problems(Session session, Counts counts, Activity activity) {
  /**
   * One trigger's move from the cause {@code before} to {@code problem}; null is no problem.
   *
   * @param at when the earlier problem ended
   */
  record Change(
      UUID id,
      String namespace,
      @Nullable String before,
      Observed.@Nullable Problem problem,
      Instant at) {}

  /** The id of a problem's group: its kind, a dash, and a hash of its cause. */
  static String cause(Observed.Problem problem) {
    long hash =
        Rows.keyHash(problem.kind(), problem.cause() == null ? "" : Rows.plain(problem.cause()));
    return problem.kind() + "-" + HexFormat.of().toHexDigits(hash);
  }

  static String kindOf(String cause) {
    return cause.substring(0, Math.max(0, cause.lastIndexOf('-')));
  }

  void save(List<Change> changes) throws SQLException {
    List<UUID> ended = new ArrayList<>();
    List<@Nullable Object[]> begun = new ArrayList<>();
    for (Change change : changes) {
      Observed.Problem problem = change.problem;
      String cause = problem == null ? null : cause(problem);
      if (Objects.equals(cause, change.before)) {
        continue;
      }
      if (change.before != null) {
        ended.add(change.id);
        counts.addProblems(change.namespace, change.before, -1);
      }
      if (problem != null) {
        begun.add(
            new Object[] {change.id, change.namespace, problem.kind(), cause, problem.since()});
        counts.addProblems(change.namespace, requireNonNull(cause), 1);
      }
      if (problem == null) {
        activity.add(change.namespace, change.at, Activity.PROBLEMS, -1);
      } else if (change.before == null) {
        activity.add(change.namespace, problem.since(), Activity.PROBLEMS, 1);
      }
    }
    session.updateIn("DELETE FROM problems WHERE trigger_id IN (...)", ended);
    session.updateRows(
        "INSERT INTO problems (trigger_id, namespace, kind, cause, since) VALUES (...)", begun);
  }

  /** Removes the rows of triggers whose problems ended without an advance that said so. */
  void remove(List<UUID> ids, Instant at) throws SQLException {
    save(
        session.queryIn(
            "SELECT trigger_id, namespace, cause FROM problems WHERE trigger_id IN (...)",
            row ->
                new Change(
                    Session.id(row.getBytes(1)), row.getString(2), row.getString(3), null, at),
            ids));
  }
}
