package io.triggerd.daemon.teams;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.runtime.Caller;
import io.triggerd.runtime.store.Access;
import org.jspecify.annotations.Nullable;

/** The holder of a valid token. Methods that check something throw a {@link Refusal}. */
public sealed interface Principal permits Principal.Admin, Token {
  Principal ADMIN = new Admin();

  String name();

  void require(Permission permission);

  /** Checks that it may use the connection and identities, and change the cloud if asked to. */
  void require(Access access);

  /** Checks that it may register triggers of this type, and have them change the cloud. */
  void requireType(String type);

  boolean mayUse(String connection);

  /** The namespace that it works in, given the one that a request asks for. */
  String resolveNamespace(@Nullable String namespace);

  /** May do anything, in any namespace. */
  record Admin() implements Principal {
    @Override
    public String name() {
      return "admin";
    }

    @Override
    public void require(Permission permission) {}

    @Override
    public void require(Access access) {}

    @Override
    public void requireType(String type) {}

    @Override
    public boolean mayUse(String connection) {
      return true;
    }

    @Override
    public String resolveNamespace(@Nullable String namespace) {
      return requireNonNullElse(namespace, Caller.DEFAULT_NAMESPACE);
    }
  }
}
