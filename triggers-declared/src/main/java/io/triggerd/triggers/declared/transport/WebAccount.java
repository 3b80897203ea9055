package io.triggerd.triggers.declared.transport;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.Origin;
import io.triggerd.serialization.Connection;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import io.triggerd.support.http.Headers;
import io.triggerd.support.http.HttpConnections;
import io.triggerd.triggers.declared.format.Auth;
import io.triggerd.triggers.declared.format.Values;
import io.triggerd.triggers.declared.format.Variable;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one version of a connection says, as a definition reads it.
 *
 * @param base the address, without a slash at its end
 * @param headers includes Authorization, unless that takes a token from {@code client}
 */
record WebAccount(
    String connection, String base, Map<String, String> headers, @Nullable OauthClient client) {

  /** The extras that say how to log in, and so are never sent as headers. */
  private static final Set<String> LOGIN_EXTRAS = Set.of("token", "token_url", "scope");

  /** Refuses a connection that cannot be honoured as it is written. */
  static WebAccount of(Connection connection, Auth.Web auth) {
    try {
      return read(connection, auth);
    } catch (InvalidInputException e) {
      throw new InvalidInputException(
          auth.connectionArg(), connection + " is unusable: " + e.getMessage());
    }
  }

  private static WebAccount read(Connection connection, Auth.Web auth) {
    checkType(connection, auth);
    boolean plainHttp = auth.connectionType().isEmpty();
    if (!plainHttp) {
      checkExtras(connection, auth);
    }
    // A service with a connection type of its own is one that is reached over TLS.
    String scheme = plainHttp ? HttpConnections.defaultScheme(connection) : "https";
    String base =
        HttpConnections.baseAddress(withHost(connection, auth), scheme, auth.defaultHost())
            .replaceFirst("/$", "");
    Map<String, String> headers =
        new HashMap<>(plainHttp ? HttpConnections.headers(connection, LOGIN_EXTRAS) : Map.of());
    OauthClient client = null;
    String login = loginKind(connection, auth);
    switch (login) {
      case "none" -> {}
      case "basic" -> headers.put("authorization", basic(connection));
      case "bearer" -> headers.putAll(bearer(connection));
      case "oauth" ->
          client =
              new OauthClient(
                  connection.id(),
                  tokenUrl(connection, auth, base),
                  basic(connection),
                  connection.extraText("scope").orElse(auth.scope()));
      default ->
          throw new InvalidInputException(
              "login", Text.quote(login) + " is not a supported way to log in");
    }
    return new WebAccount(connection.id(), base, Map.copyOf(headers), client);
  }

  /** Leaves out the headers, which hold credentials. */
  @Override
  public String toString() {
    return connection;
  }

  private static Connection withHost(Connection given, Auth.Web auth) {
    JsonNode host =
        auth.host()
            .render(
                Values.NONE
                    .with(Variable.HOST, requireNonNullElse(given.host(), ""))
                    .with(Variable.EXTRA, given.extra()));
    return host.isNull()
        ? given
        : new Connection(
            given.id(),
            given.type(),
            host.asText(),
            given.port(),
            given.schema(),
            given.login(),
            given.password(),
            given.extra());
  }

  private static void checkType(Connection connection, Auth.Web auth) {
    if (!Connection.Kind.HTTP.accepts(connection.type())
        && !auth.connectionType().equalsIgnoreCase(connection.type())) {
      throw new InvalidInputException(
          "conn_type",
          "must be http" + (auth.connectionType().isEmpty() ? "" : " or " + auth.connectionType()));
    }
  }

  /** An extra that the definition does not know may ask for another identity, so it is refused. */
  private static void checkExtras(Connection connection, Auth.Web auth) {
    connection
        .extra()
        .forEachEntry(
            (name, value) -> {
              if (Values.isSet(value) && !auth.extras().contains(name)) {
                throw new InvalidInputException("extra." + Text.field(name), "is not supported");
              }
            });
  }

  private static String loginKind(Connection connection, Auth.Web auth) {
    String login = requireNonNullElse(connection.login(), "");
    String kind =
        auth.login()
            .text(Values.NONE.with(Variable.LOGIN, login).with(Variable.EXTRA, connection.extra()));
    return !kind.isEmpty() ? kind : login.isEmpty() ? "none" : "basic";
  }

  private static String basic(Connection connection) {
    return HttpConnections.basic(required("login", connection.login()), connection.password());
  }

  private static Map<String, String> bearer(Connection connection) {
    String token =
        required("password", connection.extraText("token").orElse(connection.password()));
    return Headers.of(Map.of("authorization", "Bearer " + token.strip()));
  }

  private static URI tokenUrl(Connection connection, Auth.Web auth, String base) {
    String url =
        connection
            .extraText("token_url")
            .orElse(auth.tokenPath().isEmpty() ? "" : base + auth.tokenPath());
    try {
      URI uri = new URI(url);
      if (Origin.of(uri).isPresent()) {
        return uri;
      }
    } catch (URISyntaxException quotesTheAddress) {
      // Refused below, like any other text that is no address.
    }
    throw new InvalidInputException("extra.token_url", "must be the address that issues tokens");
  }

  private static String required(String field, @Nullable String value) {
    if (value == null || value.isBlank()) {
      throw new InvalidInputException(field, "is required to log in");
    }
    return value;
  }
}
