package io.triggerd.daemon;

import static java.util.Objects.requireNonNull;

import io.triggerd.serialization.ProblemGroup;
import io.triggerd.serialization.Text;
import io.triggerd.store.sql.Reports;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;

/** Logs when a group of problems begins and when it ends. Not safe for several threads. */
final class ProblemLog {
  private static final Logger log = LoggerFactory.getLogger(ProblemLog.class);

  /** An outage can hit thousands of projects at once. The smaller groups wait for later checks. */
  private static final int BEGUN_PER_CHECK = 20;

  private final Reports reports;
  private final Map<Key, ProblemGroup> logged = new HashMap<>();

  private record Key(String namespace, String cause) {}

  ProblemLog(Reports reports) {
    this.reports = reports;
  }

  void check() {
    Map<Key, Reports.GroupSize> present = new LinkedHashMap<>();
    reports
        .groupSizes(null)
        .forEach(size -> present.put(new Key(size.namespace(), size.cause()), size));
    for (Key key : List.copyOf(logged.keySet())) {
      if (present.remove(key) == null) {
        ProblemGroup group = requireNonNull(logged.remove(key));
        line(log.atInfo(), group)
            .log("Ended: no trigger has the problem {} any longer", describe(group));
      }
    }
    for (ProblemGroup group :
        reports.describe(present.values().stream().limit(BEGUN_PER_CHECK).toList())) {
      logged.put(new Key(group.namespace(), group.id()), group);
      line(log.atWarn(), group)
          .log(
              "Began: {} the problem {}: {} (fix: {})",
              group.count() == 1 ? "1 trigger has" : group.count() + " triggers have",
              describe(group),
              Text.excerpt(group.message(), 500),
              group.fix());
    }
  }

  private static LoggingEventBuilder line(LoggingEventBuilder start, ProblemGroup group) {
    return start.addKeyValue("namespace", group.namespace()).addKeyValue("cause", group.id());
  }

  /** As in "denied, with the connection aws_default, in region us-east-1". */
  private static String describe(ProblemGroup group) {
    return group.kind()
        + (group.connection() == null ? "" : ", with the connection " + group.connection())
        + (group.identity() == null ? "" : ", as " + group.identity())
        + (group.place() == null ? "" : ", in " + group.place());
  }
}
