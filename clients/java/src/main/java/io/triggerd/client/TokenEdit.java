package io.triggerd.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes to a token. Each replaces the whole of the old value, and the others stay. */
public final class TokenEdit {
  private final ObjectNode fields = Json.object();

  public TokenEdit connections(List<String> ids) {
    return set("connections", ids);
  }

  public TokenEdit assumes(List<String> accountsOrRoles) {
    return set("assumes", accountsOrRoles);
  }

  /** Null allows every type, and an empty list allows none. */
  public TokenEdit types(@Nullable List<String> types) {
    return set("types", types);
  }

  /** Counted from now. Null removes the expiry. */
  public TokenEdit expiresIn(@Nullable Duration lifetime) {
    return set("expires_in", lifetime);
  }

  public boolean isEmpty() {
    return fields.isEmpty();
  }

  ObjectNode fields() {
    return fields;
  }

  private TokenEdit set(String name, @Nullable Object value) {
    fields.set(name, Json.tree(value));
    return this;
  }
}
