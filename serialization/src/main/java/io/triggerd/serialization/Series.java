package io.triggerd.serialization;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The last hour, oldest point first. The last point is the minute that is under way. */
public record Series(Duration step, List<Point> points) {
  /**
   * The minute that starts {@code at}. {@code waiting} and {@code problems} are numbers of triggers
   * at its end, and the others count what happened during it.
   *
   * @param outcomes by the outcome's name
   */
  public record Point(
      Instant at,
      long waiting,
      long problems,
      long registered,
      Map<String, Long> outcomes,
      long throttles,
      long webhookFailures) {}
}
