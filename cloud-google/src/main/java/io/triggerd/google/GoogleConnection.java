package io.triggerd.google;

import io.triggerd.api.Host;
import io.triggerd.api.Origin;
import io.triggerd.serialization.Booleans;
import io.triggerd.serialization.Connection;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The checked content of a Google connection.
 *
 * @param credentials null for an anonymous connection
 * @param endpoint replaces the scheme and host of every Google API
 */
record GoogleConnection(
    String id,
    @Nullable CredentialSource credentials,
    List<String> scopes,
    List<String> chain,
    @Nullable String project,
    @Nullable String quotaProject,
    @Nullable String endpoint) {

  static final String TYPE = "google_cloud_platform";
  static final String CLOUD_PLATFORM = "https://www.googleapis.com/auth/cloud-platform";

  private static final String UNIVERSE_VARIABLE = "GOOGLE_CLOUD_UNIVERSE_DOMAIN";
  private static final String OLD_PREFIX = "extra__" + TYPE + "__";
  private static final List<String> SOURCES =
      List.of("key_path", "keyfile_dict", "key_secret_name", "credential_config_file");
  private static final Set<String> EXTRAS =
      Set.of(
          "key_path",
          "keyfile_dict",
          "key_secret_name",
          "key_secret_project_id",
          "credential_config_file",
          "is_anonymous",
          "scope",
          "project",
          "quota_project_id",
          "impersonation_chain",
          "endpoint_url",
          "universe_domain");

  /**
   * What Airflow's forms and hooks for these types keep in a connection, and that affects neither
   * identity nor address. Any other unknown extra is refused, since it may be a misspelt key.
   */
  private static final Set<String> WITHOUT_EFFECT =
      Set.of(
          "num_retries",
          // gcpbigquery
          "use_legacy_sql",
          "location",
          "priority",
          "api_resource_configs",
          "labels",
          // gcpssh
          "instance_name",
          "zone",
          "use_internal_ip",
          "use_iap_tunnel",
          "use_oslogin",
          "expire_time",
          "cmd_timeout");

  /** The default connection when nobody has defined it. */
  static GoogleConnection undefined(Host host) {
    return parse(Connection.parse(GoogleArgs.DEFAULT_CONNECTION, "{}"), host);
  }

  static GoogleConnection parse(Connection given, Host host) {
    if (given.type() != null && !Connection.Kind.GOOGLE.accepts(given.type())) {
      throw new InvalidInputException(
          "conn_type", "is " + Text.quote(given.type()) + ", and must be " + TYPE);
    }
    Connection connection =
        new Connection(given.id(), TYPE, null, null, null, null, null, given.extra());
    connection.extra().fieldNames().forEachRemaining(name -> refuseUnsupported(connection, name));
    requirePublicUniverse("universe_domain", connection.extraText("universe_domain").orElse(""));
    requirePublicUniverse(
        UNIVERSE_VARIABLE, host.environment().getOrDefault(UNIVERSE_VARIABLE, ""));
    List<String> scopes = list(connection, "scope");
    String endpoint =
        connection.extraText("endpoint_url").map(GoogleConnection::endpoint).orElse(null);
    return new GoogleConnection(
        connection.id(),
        credentials(connection, endpoint, host),
        scopes.isEmpty() ? List.of(CLOUD_PLATFORM) : scopes,
        GoogleNames.chain("impersonation_chain", list(connection, "impersonation_chain")),
        project(connection, "project"),
        project(connection, "quota_project_id"),
        endpoint);
  }

  /** Another universe has its own hosts, and its credentials must not go to googleapis.com. */
  static void requirePublicUniverse(String field, String domain) {
    if (!domain.isEmpty() && !domain.equals("googleapis.com")) {
      throw new InvalidInputException(
          field, "is " + Text.quote(domain) + ", and only googleapis.com is supported");
    }
  }

  @Override
  public String toString() {
    return "connection " + Text.quote(id);
  }

  private static void refuseUnsupported(Connection connection, String name) {
    String extra = name.startsWith(OLD_PREFIX) ? name.substring(OLD_PREFIX.length()) : name;
    if (!EXTRAS.contains(extra)
        && !WITHOUT_EFFECT.contains(extra)
        && connection.extra(extra).isPresent()) {
      throw new InvalidInputException(
          Text.field(extra), "is not a supported extra; " + Text.suggest(extra, EXTRAS));
    }
  }

  private static @Nullable CredentialSource credentials(
      Connection connection, @Nullable String endpoint, Host host) {
    List<String> given = new ArrayList<>(SOURCES);
    given.removeIf(name -> connection.extra(name).isEmpty());
    if (isAnonymous(connection)) {
      given.add("is_anonymous");
    }
    if (given.size() > 1) {
      throw new InvalidInputException(String.join(" and ", given), "exclude one another; keep one");
    }
    if (given.isEmpty()) {
      if (connection.extra("key_secret_project_id").isPresent()) {
        throw new InvalidInputException("key_secret_project_id", "needs key_secret_name");
      }
      return new DefaultCredentials(host);
    }
    String extra = given.get(0);
    String value = connection.extraText(extra).orElseThrow().strip();
    return switch (extra) {
      case "is_anonymous" -> null;
      case "key_secret_name" ->
          new SecretKeySource(host, value, project(connection, "key_secret_project_id"), endpoint);
      case "keyfile_dict" -> CredentialSource.inline(extra, value);
      default ->
          value.startsWith("{")
              ? CredentialSource.inline(extra, value)
              : CredentialSource.file(extra, value);
    };
  }

  private static boolean isAnonymous(Connection connection) {
    return Booleans.parse("is_anonymous", connection.extraText("is_anonymous").orElse("false"));
  }

  /** A JSON list, or text with commas. */
  private static List<String> list(Connection connection, String extra) {
    return connection.extra(extra).stream()
        .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
        .flatMap(
            value ->
                Stream.of((value.isTextual() ? value.textValue() : value.toString()).split(",")))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  private static @Nullable String project(Connection connection, String extra) {
    return connection
        .extraText(extra)
        .map(name -> GoogleNames.project(extra, name.strip()))
        .orElse(null);
  }

  private static String endpoint(String url) {
    if (!url.strip().matches("https?://([\\w.-]+|\\[[\\p{XDigit}:]+])(:\\d{1,5})?(/[\\w./~-]*)?")) {
      throw new InvalidInputException(
          "endpoint_url", "must be a URL such as https://host:port, with no login or query");
    }
    try {
      if (Origin.of(new URI(url.strip())).isPresent()) {
        return url.strip().replaceAll("/+$", "");
      }
    } catch (URISyntaxException e) {
      // Refused below, without the exception's copy of the text.
    }
    throw new InvalidInputException("endpoint_url", "must have a valid host and port");
  }
}
