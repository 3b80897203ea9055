package io.triggerd.support;

import io.triggerd.api.Host;
import io.triggerd.serialization.Connection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * One vendor's connections in their parsed form. Each is parsed again only when its definition
 * changes, so a result can be part of a {@link CredentialCache}'s key. Safe to use from any thread.
 */
public final class ParsedConnections<T> {
  private record Entry<T>(Connection source, T parsed) {}

  private final Host host;
  private final String arg;
  private final String defaultId;
  private final T undefined;
  private final Function<Connection, T> parse;
  private final Map<String, Entry<T>> byId = new ConcurrentHashMap<>();

  /**
   * @param arg the arg that holds a connection's id, which a refusal names
   * @param undefined what {@code defaultId} stands for while nobody has defined it
   */
  public ParsedConnections(
      Host host, String arg, String defaultId, T undefined, Function<Connection, T> parse) {
    this.host = host;
    this.arg = arg;
    this.defaultId = defaultId;
    this.undefined = undefined;
    this.parse = parse;
  }

  /** False only for the default id, while it has no definition. Registration pins the answer. */
  public boolean isDefined(String id) {
    return !id.equalsIgnoreCase(defaultId) || host.connections().find(id).isPresent();
  }

  /**
   * The connection as it is defined now. It is refused if it is missing or malformed.
   *
   * @param defined what {@link #isDefined} answered at registration
   */
  @SuppressWarnings("ReferenceEquality") // The instance is the same until the connection changes.
  public T get(String id, boolean defined) {
    if (!defined) {
      return undefined;
    }
    Connection now = host.connections().require(arg, id);
    return byId.compute(
            now.id(),
            (same, known) ->
                known != null && known.source == now ? known : new Entry<>(now, parse.apply(now)))
        .parsed;
  }
}
