package io.triggerd.daemon.teams;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.runtime.Refusal;
import io.triggerd.runtime.store.Access;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.Fields;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.TypeInfo;
import io.triggerd.serialization.WireName;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a team's token allows, which is no connection or identity that it does not list. It is
 * stored as JSON, and does not hold the secret.
 *
 * @param assumes the accounts that it may impersonate and the roles that it may assume
 * @param types the {@link TypePatterns} that it may register; null for every type
 * @param expiresAt null if it never expires
 * @param metrics whether it may read the metrics of all namespaces
 */
public record Token(
    String name,
    String namespace,
    Level level,
    List<String> connections,
    List<String> assumes,
    @Nullable List<String> types,
    boolean metrics,
    Instant createdAt,
    @Nullable Instant expiresAt)
    implements Principal {
  private static final Set<String> FIELDS =
      Set.of(
          "name", "namespace", "level", "connections", "assumes", "types", "metrics", "expires_in");
  private static final Set<String> EDITABLE =
      Set.of("connections", "assumes", "types", "expires_in");
  private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_.-]{0,63}");
  private static final int MAX_LISTED = 1_000;

  /** Reads a request for a new token. */
  public static Token parse(JsonNode json, List<TypeInfo> installed, Instant now) {
    Fields fields = Fields.of(json, FIELDS);
    fields.required("name");
    fields.required("namespace");
    String name = requireNonNull(fields.text("name"));
    if (!isName(name) || name.equals(ADMIN.name())) {
      throw new InvalidInputException(
          "name", "must be up to 64 lower-case letters, digits, '_', '.' and '-', and not 'admin'");
    }
    return new Token(
        name,
        Namespaces.requireName("namespace", requireNonNull(fields.text("namespace"))),
        WireName.parse(Level.class, "level", requireNonNullElse(fields.text("level"), "read")),
        names(fields, "connections"),
        names(fields, "assumes"),
        types(fields, installed),
        Boolean.TRUE.equals(fields.flag("metrics")),
        now,
        expiry(fields, now));
  }

  /** Reads a request to edit a token. Each field that it has replaces the token's. */
  public static UnaryOperator<Token> parseEdit(
      JsonNode json, List<TypeInfo> installed, Instant now) {
    Fields fields = Fields.of(json, EDITABLE);
    if (json.isEmpty()) {
      throw new InvalidInputException("", "must have connections, assumes, types or expires_in");
    }
    List<String> connections = names(fields, "connections");
    List<String> assumes = names(fields, "assumes");
    List<String> types = types(fields, installed);
    Instant expiresAt = expiry(fields, now);
    return old ->
        new Token(
            old.name,
            old.namespace,
            old.level,
            json.has("connections") ? connections : old.connections,
            json.has("assumes") ? assumes : old.assumes,
            json.has("types") ? types : old.types,
            old.metrics,
            old.createdAt,
            json.has("expires_in") ? expiresAt : old.expiresAt);
  }

  public boolean hasExpired(Instant now) {
    return expiresAt != null && !now.isBefore(expiresAt);
  }

  static boolean isName(String text) {
    return NAME.matcher(text).matches();
  }

  @Override
  public void require(Permission permission) {
    switch (permission) {
      case NONE, READ -> {}
      case WAIT -> allow(level != Level.READ, "may only read; this takes the level 'wait'");
      case METRICS -> allow(metrics, "may not read metrics; create one with --metrics");
      case ADMIN -> allow(false, "may not do this; it takes the admin token");
    }
  }

  @Override
  public void require(Access access) {
    String connection = access.connection();
    if (connection != null && !mayUse(connection)) {
      throw refusal("does not list the connection " + Text.quote(connection));
    }
    for (String identity : access.assumes()) {
      if (!assumes.contains(identity)) {
        throw refusal("does not list the account or role " + Text.quote(identity));
      }
    }
    allow(
        level == Level.CHANGE || !access.changesCloud(),
        "may not change the cloud; an operator, a stop, cancel_on_kill and delete_on_error take the level 'change'");
  }

  @Override
  public void requireType(String type) {
    if (types != null && types.stream().noneMatch(pattern -> TypePatterns.matches(pattern, type))) {
      throw refusal("does not list the type " + Text.quote(type));
    }
  }

  @Override
  public boolean mayUse(String connection) {
    return connections.stream().anyMatch(connection::equalsIgnoreCase);
  }

  @Override
  public String resolveNamespace(@Nullable String asked) {
    if (asked != null && !asked.equals(namespace)) {
      throw refusal("belongs to the namespace " + Text.quote(namespace));
    }
    return namespace;
  }

  private void allow(boolean allowed, String otherwise) {
    if (!allowed) {
      throw refusal(otherwise);
    }
  }

  private Refusal refusal(String why) {
    return new Refusal(Refusal.Reason.FORBIDDEN, "", "The token '" + name + "' " + why);
  }

  private static @Nullable List<String> types(Fields fields, List<TypeInfo> installed) {
    return fields.value("types") == null
        ? null
        : TypePatterns.parse(fields.textList("types"), installed);
  }

  private static @Nullable Instant expiry(Fields fields, Instant now) {
    JsonNode value = fields.value("expires_in");
    if (value == null) {
      return null;
    }
    Duration life = Durations.parse("expires_in", value);
    if (life.isZero() || life.isNegative()) {
      throw new InvalidInputException(
          "expires_in", "must be more than 0; leave it out for no expiry");
    }
    return now.plus(life);
  }

  private static List<String> names(Fields fields, String field) {
    List<String> names = fields.textList(field);
    if (names.size() > MAX_LISTED
        || !names.stream().allMatch(name -> name.matches("[!-~&&[^*]]{1,2048}"))) {
      throw new InvalidInputException(
          field,
          "must list up to " + MAX_LISTED + " names, each in full, without spaces or wildcards");
    }
    return names;
  }
}
