package io.triggerd.aws;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Host;
import io.triggerd.api.SecretsBackend;
import io.triggerd.serialization.Connection;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerAsyncClient;
import software.amazon.awssdk.services.secretsmanager.model.GetSecretValueRequest;
import software.amazon.awssdk.services.secretsmanager.model.GetSecretValueResponse;

/**
 * Reads connections from AWS Secrets Manager, under the names and in the formats that Airflow uses.
 */
final class SecretsManagerReader implements SecretsBackend.Reader {
  private static final AwsApi<SecretsManagerAsyncClient> API =
      new AwsApi<>("secretsmanager", "secretsmanager", SecretsManagerAsyncClient::builder);
  private static final Pattern BEING_DELETED = Pattern.compile("marked (for deletion|deleted)");
  private static final Pattern SECRET_NAME = Pattern.compile("[\\w/+=.@-]{1,512}");

  /** The id that Airflow gives its own connection, which goes into a role's session name. */
  private static final String CONNECTION_ID = "SecretsManagerBackend__connection";

  /** The keys that Airflow accepts in a JSON secret, for each field of a connection. */
  private static final Map<String, List<String>> KEYS =
      Map.of(
          "conn_type", List.of("conn_type", "conn_id", "connection_type", "engine"),
          "host", List.of("host", "remote_host", "server"),
          "port", List.of("port"),
          "schema", List.of("schema", "database"),
          "login", List.of("login", "user", "username", "user_name"),
          "password", List.of("password", "pass", "key"),
          "extra", List.of("extra"));

  private final Host host;
  private final AwsIdentity identity;
  private final @Nullable String namePrefix;
  private final Pattern lookupPattern;
  private final Map<String, Set<String>> keysByField;

  /**
   * @param kwargs Airflow's {@code backend_kwargs}: the backend's settings, mixed with the extras
   *     of the connection that reads the secrets
   */
  SecretsManagerReader(Host host, ObjectNode kwargs) {
    AwsConnection connection =
        new AwsConnection(
                new Connection(CONNECTION_ID, "aws", null, null, null, null, null, kwargs))
            .checked();
    String region = AwsArgs.region(null, connection, host);
    AwsPins pins =
        new AwsPins(CONNECTION_ID, true, connection.role().orElse(null), List.of(), region);
    this.host = host;
    this.identity = new AwsIdentity(new SdkClients(connection, host), pins);
    this.namePrefix = namePrefix(kwargs);
    this.lookupPattern = lookupPattern(kwargs);
    this.keysByField = keysByField(kwargs.path("extra_conn_words"));
  }

  @Override
  public CompletableFuture<Optional<String>> read(String id) {
    String name = namePrefix + id;
    if (namePrefix == null
        || !SECRET_NAME.matcher(name).matches()
        || !lookupPattern.matcher(id).lookingAt()) {
      return completedFuture(Optional.empty());
    }
    var request = GetSecretValueRequest.builder().secretId(name).build();
    return Aws.of(host)
        .as(
            identity,
            (self, credentials) ->
                self.send(API, credentials, request, SecretsManagerAsyncClient::getSecretValue))
        .thenApply(secret -> Optional.of(connectionText(name, secret)))
        .exceptionally(SecretsManagerReader::emptyIfAbsent);
  }

  private String connectionText(String name, GetSecretValueResponse secret) {
    if (secret.secretBinary() != null) {
      throw new CloudException(
          Kind.INVALID, "Secret " + Text.quote(name) + " is binary; store it as text");
    }
    String text = AwsReplies.present(secret.secretString());
    if (!(Json.valueOrText(text) instanceof ObjectNode json)) {
      return text;
    }
    // The first key that names a field sets it, and keys that name none are dropped.
    ObjectNode connection = Json.object();
    json.forEachEntry(
        (key, value) ->
            keysByField.forEach(
                (field, keys) -> {
                  if (keys.contains(key)) {
                    connection.putIfAbsent(field, value);
                  }
                }));
    return connection.toString();
  }

  private static Optional<String> emptyIfAbsent(Throwable failure) {
    CloudException problem = CloudException.of(failure);
    if (problem.kind() == Kind.NOT_FOUND
        || (problem.reason().equals("InvalidRequestException")
            && BEING_DELETED.matcher(problem.getMessage()).find())) {
      return Optional.empty();
    }
    throw problem;
  }

  /** What goes before an id. Null if the settings turn the look-up of connections off. */
  private static @Nullable String namePrefix(ObjectNode kwargs) {
    if (kwargs.path("connections_prefix").isNull()) {
      return null;
    }
    String separator = kwargs.path("sep").asText("/");
    String prefix = kwargs.path("connections_prefix").asText("airflow/connections");
    while (!prefix.isEmpty() && separator.indexOf(prefix.charAt(prefix.length() - 1)) >= 0) {
      prefix = prefix.substring(0, prefix.length() - 1);
    }
    if (!SECRET_NAME.matcher(prefix + separator + "id").matches()) {
      throw new InvalidInputException(
          "connections_prefix", "and sep may hold only letters, digits and / _ + = . @ -");
    }
    return prefix.isEmpty() ? "" : prefix + separator;
  }

  private static Pattern lookupPattern(ObjectNode kwargs) {
    try {
      return Pattern.compile(
          kwargs.path("connections_lookup_pattern").asText(""), Pattern.CASE_INSENSITIVE);
    } catch (PatternSyntaxException e) {
      throw new InvalidInputException(
          "connections_lookup_pattern", "is not a regular expression: " + e.getDescription());
    }
  }

  private static Map<String, Set<String>> keysByField(JsonNode extraWords) {
    Map<String, Set<String>> all = new HashMap<>();
    KEYS.forEach((field, keys) -> all.put(field, new HashSet<>(keys)));
    extraWords.forEachEntry(
        (field, words) -> {
          Set<String> keys = all.get(field.equals("user") ? "login" : field);
          if (keys == null || !words.isArray()) {
            throw new InvalidInputException(
                "extra_conn_words." + Text.field(field),
                "must be a list of keys for one of "
                    + String.join(", ", new TreeSet<>(KEYS.keySet())));
          }
          words.forEach(word -> keys.add(word.asText()));
        });
    return all;
  }
}
