package io.triggerd.temporal;

import com.google.common.base.Throwables;
import io.grpc.StatusRuntimeException;
import io.triggerd.client.TriggerdException;
import io.triggerd.serialization.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs each kind of problem once a minute at most, because an outage makes thousands of them. */
final class ProblemLog {
  private static final Logger log = LoggerFactory.getLogger(ProblemLog.class);
  private static final Duration QUIET = Duration.ofMinutes(1);

  private final InstantSource clock;
  private final Map<String, Instant> quietUntil = new HashMap<>();

  ProblemLog(InstantSource clock) {
    this.clock = clock;
  }

  /** {@code what} must be a constant. */
  synchronized void report(String what, RuntimeException failure) {
    Instant now = clock.instant();
    if (now.isBefore(quietUntil.getOrDefault(what, now))) {
      return;
    }
    quietUntil.put(what, now.plus(QUIET));
    if (failure instanceof StatusRuntimeException || failure instanceof TriggerdException) {
      log.warn("{}, and will try again: {}", what, describe(failure));
    } else {
      log.error("{}, and will try again", what, failure);
    }
  }

  static String describe(RuntimeException failure) {
    String text = String.valueOf(failure.getMessage());
    if (failure instanceof StatusRuntimeException) {
      // gRPC's own message for a refused connection or certificate is only "io exception".
      String cause =
          failure.getCause() == null ? "" : " (" + Throwables.getRootCause(failure) + ")";
      text = "Temporal: " + text.lines().findFirst().orElse("") + cause;
    }
    return Text.reason(text);
  }
}
