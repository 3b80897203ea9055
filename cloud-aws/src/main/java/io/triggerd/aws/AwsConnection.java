package io.triggerd.aws;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.Origin;
import io.triggerd.serialization.Booleans;
import io.triggerd.serialization.Connection;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.services.sts.model.AssumeRoleRequest;

/** The settings in an Airflow connection of type {@code aws}. Nothing here reads a file. */
record AwsConnection(Connection connection) {
  /**
   * Stands in for an undefined {@code aws_default}: it selects the daemon's default credentials.
   */
  static final AwsConnection UNDEFINED =
      new AwsConnection(
          new Connection(
              AwsArgs.DEFAULT_CONNECTION, "aws", null, null, null, null, null, Json.object()));

  static final String FIPS = "use_fips_endpoint";
  static final String DUAL_STACK = "use_dualstack_endpoint";

  private static final String WEB_IDENTITY = "assume_role_with_web_identity";

  /** The fields of assume_role_kwargs that a caller's role_chain uses, or that name no identity. */
  private static final Set<String> USABLE_WITHOUT_ROLE =
      Set.of("RoleSessionName", "ExternalId", "DurationSeconds");

  /** Refuses a connection that cannot be honoured as it is written. */
  static AwsConnection of(Connection connection) {
    return InvalidInputException.under(
        "connection." + connection.id(), () -> new AwsConnection(connection).checked());
  }

  AwsConnection checked() {
    require(
        Connection.Kind.AWS.accepts(connection.type()),
        "conn_type",
        "must be aws to be used with AWS");
    require(
        role().map(role -> role.matches(AwsArgs.ROLE)).orElse(true),
        has("role_arn") ? "role_arn" : "aws_account_id",
        has("role_arn")
            ? "must be a role's ARN, such as arn:aws:iam::123456789012:role/reader"
            : "must have 12 digits, and aws_iam_role must be a role's name");
    require(
        Set.of("assume_role", WEB_IDENTITY).contains(method()),
        "assume_role_method",
        "must be assume_role or " + WEB_IDENTITY);
    require(!usesWebIdentity() || role().isPresent(), "assume_role_method", "needs role_arn");
    require(
        !connection.extraText("verify").orElse("").equalsIgnoreCase("false"),
        "verify",
        "cannot turn certificate checks off; set it to the path of a CA bundle");
    for (String name : List.of("client_cert", "proxies_config")) {
      require(
          !object("config_kwargs").hasNonNull(name), "config_kwargs." + name, "is not supported");
    }
    refuseUnusedIdentity();
    proxies();
    isOn(FIPS);
    isOn(DUAL_STACK);
    endpoint("sts");
    object("service_config").fieldNames().forEachRemaining(this::endpoint);
    return this;
  }

  /**
   * Refuses an extra that asks for an identity, or narrows one, and would have no effect. Ignoring
   * it would send requests as someone other than its author meant.
   */
  private void refuseUnusedIdentity() {
    boolean hasKeys = keys().isPresent();
    require(
        has("role_arn") || has("aws_account_id") == has("aws_iam_role"),
        has("aws_iam_role") ? "aws_iam_role" : "aws_account_id",
        "names only half of a role; set role_arn, or both aws_account_id and aws_iam_role");
    require(
        hasKeys || sessionToken().isEmpty(),
        "aws_session_token",
        "needs the access key and secret key that were issued with it");
    require(
        hasKeys || !has("s3_config_file"),
        "s3_config_file",
        "is not supported; put its keys in the connection, or use profile_name");
    require(
        hasKeys || profile().isPresent() || !has("profile"),
        "profile",
        "is not read; write it as profile_name");
    require(
        !config("signature_version").asText().equalsIgnoreCase("unsigned"),
        "config_kwargs.signature_version",
        "cannot be unsigned, because these APIs take no anonymous requests");
    require(!has("assume_role_with_saml"), "assume_role_with_saml", "is not supported");
    require(
        connection.extraText(WEB_IDENTITY + "_federation").orElse("file").equals("file"),
        WEB_IDENTITY + "_federation",
        "must be file; a token from another source is not supported");
    for (String name : List.of(WEB_IDENTITY + "_federation", WEB_IDENTITY + "_token_file")) {
      require(
          !has(name) || usesWebIdentity(), name, "needs assume_role_method to be " + WEB_IDENTITY);
    }
    AssumeRoleRequest request = assumeRole();
    require(
        NewerSdkFields.in(object("assume_role_kwargs"), request).isEmpty(),
        "assume_role_kwargs",
        "cannot hold a field that is newer than triggerd");
    for (Map.Entry<String, JsonNode> field : SdkJson.json(request).properties()) {
      require(
          role().isPresent() || USABLE_WITHOUT_ROLE.contains(field.getKey()),
          "assume_role_kwargs." + field.getKey(),
          "has no effect without role_arn");
    }
  }

  private Optional<String> sessionToken() {
    return extraOrSession("aws_session_token");
  }

  Optional<AwsCredentials> keys() {
    JsonNode session = object("session_kwargs");
    Optional<String> token = sessionToken();
    return keys("login", nonEmpty(connection.login()), nonEmpty(connection.password()), token)
        .or(() -> keysIn(connection.extra(), token))
        .or(() -> keysIn(session, token));
  }

  private static Optional<AwsCredentials> keysIn(JsonNode extras, Optional<String> token) {
    return keys(
        "aws_access_key_id",
        text(extras.path("aws_access_key_id")),
        text(extras.path("aws_secret_access_key")),
        token);
  }

  /** Half a pair is refused, because falling back would run as someone else. */
  static Optional<AwsCredentials> keys(
      String field, Optional<String> id, Optional<String> secret, Optional<String> token) {
    require(id.isPresent() == secret.isPresent(), field, "and its secret key must be set together");
    return id.map(
        key ->
            token.isPresent()
                ? AwsSessionCredentials.create(key, secret.orElseThrow(), token.orElseThrow())
                : AwsBasicCredentials.create(key, secret.orElseThrow()));
  }

  Optional<String> profile() {
    return extraOrSession("profile_name");
  }

  Optional<String> region() {
    return extraOrSession("region_name").or(() -> text(config("region_name")));
  }

  /** Older providers also take the role as an account and a name. */
  Optional<String> role() {
    return connection
        .extraText("role_arn")
        .or(
            () ->
                connection
                    .extraText("aws_account_id")
                    .flatMap(
                        account ->
                            connection
                                .extraText("aws_iam_role")
                                .map(name -> "arn:aws:iam::" + account + ":role/" + name)));
  }

  /** Whether it names a role, and has no keys or profile of its own to act with. */
  boolean isNothingButItsRole() {
    return usesWebIdentity() || (role().isPresent() && keys().isEmpty() && profile().isEmpty());
  }

  boolean usesWebIdentity() {
    return method().equals(WEB_IDENTITY);
  }

  /** Empty unless the method is web identity. As in Airflow, a variable may name the file. */
  Optional<String> webIdentityTokenFile(Map<String, String> environment) {
    if (!usesWebIdentity()) {
      return Optional.empty();
    }
    Optional<String> file =
        connection
            .extraText(WEB_IDENTITY + "_token_file")
            .or(() -> nonEmpty(environment.get("AWS_WEB_IDENTITY_TOKEN_FILE")));
    require(
        file.isPresent(),
        WEB_IDENTITY + "_token_file",
        "is required, unless the daemon has AWS_WEB_IDENTITY_TOKEN_FILE");
    return file;
  }

  /** The connection's {@code assume_role_kwargs}, over the session name that Airflow would use. */
  AssumeRoleRequest assumeRole() {
    String name = ("Airflow_" + connection.id()).replaceAll("[^\\w+=,.@-]", "");
    AssumeRoleRequest.Builder request =
        AssumeRoleRequest.builder()
            .roleSessionName(name.substring(0, Math.min(name.length(), 64)))
            .externalId(connection.extraText("external_id").orElse(null));
    return SdkJson.read("assume_role_kwargs", object("assume_role_kwargs"), request).build();
  }

  Optional<URI> endpoint(String service) {
    return text(object("service_config").path(service).path("endpoint_url"))
        .or(() -> connection.extraText("endpoint_url"))
        .or(() -> connection.extraText("host")) // The name that older providers use.
        .map(AwsConnection::endpointAddress);
  }

  Optional<String> caBundle() {
    return connection.extraText("verify").filter(verify -> !verify.equalsIgnoreCase("true"));
  }

  /** The proxy for each scheme that has one. */
  Map<String, URI> proxies() {
    Map<String, URI> proxies = new HashMap<>();
    config("proxies")
        .forEachEntry(
            (scheme, value) ->
                text(value)
                    .map(url -> url.contains("://") ? url : "http://" + url)
                    .map(AwsConnection::proxyAddress)
                    .ifPresent(url -> proxies.put(scheme, url)));
    return proxies;
  }

  /** A flag in {@code config_kwargs}. It is off unless it is set. */
  boolean isOn(String option) {
    return Booleans.parse("config_kwargs." + option, text(config(option)).orElse("false"));
  }

  JsonNode config(String name) {
    return object("config_kwargs").path(name);
  }

  private boolean has(String extra) {
    return connection.extra(extra).isPresent();
  }

  private String method() {
    return connection.extraText("assume_role_method").orElse("assume_role");
  }

  private Optional<String> extraOrSession(String name) {
    return connection.extraText(name).or(() -> text(object("session_kwargs").path(name)));
  }

  private JsonNode object(String name) {
    JsonNode value = connection.extra(name).orElseGet(Json::object);
    require(value.isObject(), name, "must be a JSON object");
    return value;
  }

  private static URI proxyAddress(String url) {
    return address(url)
        .filter(uri -> url.matches("http://[^/?#]+/?"))
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "config_kwargs.proxies",
                    "must be http:// addresses, with any login percent-encoded"));
  }

  /** The SDK needs {@link URI#getHost}, which is null for a name with an underscore. */
  private static URI endpointAddress(String url) {
    return address(url.strip())
        .filter(uri -> uri.getHost() != null && uri.getUserInfo() == null)
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "endpoint_url",
                    "must be an http:// or https:// address with a valid port, no login, and no underscore in its host"));
  }

  /**
   * Empty unless it is an HTTP address. The parser's error is dropped, as it may quote a password.
   */
  private static Optional<URI> address(String url) {
    try {
      return Optional.of(new URI(url)).filter(uri -> Origin.of(uri).isPresent());
    } catch (URISyntaxException malformed) {
      return Optional.empty();
    }
  }

  private static Optional<String> text(JsonNode value) {
    return nonEmpty(value.asText(""));
  }

  static Optional<String> nonEmpty(@Nullable String text) {
    return Optional.ofNullable(text).map(String::strip).filter(value -> !value.isEmpty());
  }

  private static void require(boolean holds, String field, String problem) {
    if (!holds) {
      throw new InvalidInputException(field, problem);
    }
  }
}
