package io.triggerd.daemon.connections;

import io.triggerd.api.CloudException;
import io.triggerd.daemon.audit.Audit;
import io.triggerd.serialization.Connection;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a source says about one id. A bad definition is kept, and fails only when it is used.
 * Dropping it would let default credentials, or another source's definition, take its place.
 */
sealed interface ConnectionDefinition {
  Logger log = LoggerFactory.getLogger(ConnectionDefinition.class);

  /** Throws what {@link io.triggerd.serialization.Connections#find} throws. */
  Connection connection();

  record Valid(Connection connection) implements ConnectionDefinition {}

  /** The {@code place} is for the log alone, because it can be a path on the daemon's machine. */
  record Malformed(String id, String place, String problem) implements ConnectionDefinition {
    @Override
    public Connection connection() {
      throw new InvalidInputException(
          "", "connection " + Text.quote(id) + " is malformed: " + problem);
    }
  }

  /** It may or may not exist, because its source cannot be read now. */
  record Unavailable(String id, String cause, @Nullable String fix)
      implements ConnectionDefinition {
    @Override
    public Connection connection() {
      throw new CloudException(
              CloudException.Kind.TRANSIENT,
              "Connection " + Text.quote(id) + " cannot be looked up: " + cause)
          .withFix(fix)
          .asUnsent();
    }
  }

  static ConnectionDefinition parse(String id, String place, String text) {
    try {
      return new Valid(Connection.parse(id, text));
    } catch (InvalidInputException e) {
      String part = e.field().replaceFirst("^" + Pattern.quote("connection." + id) + "\\.?", "");
      return new Malformed(id, place, (part.isEmpty() ? "it" : part) + " " + e.problem());
    }
  }

  /**
   * Returns {@code previous} if it is equal, so that the credentials that were cached for its
   * connection stay in use. Otherwise logs the change, and returns this.
   */
  default ConnectionDefinition replacing(@Nullable ConnectionDefinition previous) {
    if (previous != null && equals(previous)) {
      return previous;
    }
    if (this instanceof Malformed bad) {
      log.warn("{} cannot be used: {}", Text.printable(bad.place()), Text.printable(bad.problem()));
    } else if (this instanceof Unavailable away) {
      log.warn("Connection {} cannot be looked up: {}", Text.quote(away.id()), away.cause());
    } else if (previous != null) {
      Audit.changedOnHost(
          "connection.change", "The definition of " + connection() + " has changed");
    }
    return this;
  }
}
