package io.triggerd.triggers.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.triggerd.api.Http;
import io.triggerd.serialization.Connection;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.support.http.Headers;
import io.triggerd.support.http.HttpConnections;
import io.triggerd.support.http.RequestOptions;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The connection's part of a request: where it goes, and with which credentials. */
final class Site {
  private final String id;
  private final String base;
  private final Map<String, String> headers;
  private final boolean logsIn;
  private final @Nullable Boolean allowRedirects;

  private Site(Connection connection) {
    id = connection.id();
    if (!Connection.Kind.HTTP.accepts(connection.type())) {
      // Another kind of connection keeps keys in its extra, and they would leave as headers.
      throw new InvalidInputException("conn_type", "must be http");
    }
    base = HttpConnections.baseAddress(connection, HttpConnections.defaultScheme(connection), "");
    headers = HttpConnections.headers(connection, Set.of());
    String login = requireNonNullElse(connection.login(), "");
    logsIn = !login.isEmpty();
    if (logsIn) {
      headers.put("authorization", HttpConnections.basic(login, connection.password()));
    }
    allowRedirects = RequestOptions.allowRedirects(connection.extra());
  }

  static Site of(Connection connection) {
    try {
      return new Site(connection);
    } catch (InvalidInputException e) {
      throw new InvalidInputException(
          "http_conn_id", connection + " is unusable: " + e.getMessage());
    }
  }

  /**
   * @param bodyLimit how much of the reply's body is wanted
   */
  Http.Request request(Probe probe, int bodyLimit) {
    String target = probe.target();
    String address =
        target.isEmpty() || target.startsWith("?")
            ? base + target
            : base.replaceFirst("/$", "") + (target.startsWith("/") ? "" : "/") + target;
    String body = probe.body();
    Http.Options options = Http.Options.of(id).withBodyLimit(bodyLimit);
    return new Http.Request(
        probe.method(),
        URI.create(address),
        headers(probe),
        body == null ? null : body.getBytes(UTF_8),
        followsRedirects(probe) ? options.withRedirects(this::mayRedirectTo) : options);
  }

  private Map<String, String> headers(Probe probe) {
    if (logsIn && probe.headers().containsKey("authorization")) {
      throw new InvalidInputException(
          "headers", "cannot hold Authorization, because the connection has a login");
    }
    Map<String, String> all = Headers.merge(headers, probe.headers());
    if (probe.defaultContentType() != null) {
      all.putIfAbsent("content-type", probe.defaultContentType());
    }
    return all;
  }

  private boolean followsRedirects(Probe probe) {
    return requireNonNullElse(probe.allowRedirects(), requireNonNullElse(allowRedirects, true));
  }

  /**
   * Any of the connection's headers may be a credential, so they are sent only below its base path.
   */
  private boolean mayRedirectTo(String path) {
    String folder = URI.create(base).getRawPath().replaceFirst("/?$", "/");
    return headers.isEmpty() || ((path + "/").startsWith(folder) && !Probe.climbs(path));
  }
}
