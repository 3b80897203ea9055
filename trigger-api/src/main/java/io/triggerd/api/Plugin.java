package io.triggerd.api;

import io.triggerd.serialization.Connection;
import java.util.List;
import java.util.Map;

/** A family of trigger types, found with {@link java.util.ServiceLoader}. */
public interface Plugin {
  /** Called once at start-up. Keep it cheap: build clients when they are first used. */
  List<TriggerType<?, ?>> types(Host host);

  /** Every quota that these types draw on, so that each gets a {@code quota.<name>} setting. */
  default List<Quota> quotas() {
    return List.of();
  }

  /** Says which plug-in could not be installed, and why. */
  default String describe(Throwable failure) {
    return getClass().getName() + ": " + failure;
  }

  default List<Doctor> doctors(Host host) {
    return List.of();
  }

  default List<SecretsBackend> secretsBackends(Host host) {
    return List.of();
  }

  /** Where the daemon can keep its archive, by the scheme of the setting {@code archive.url}. */
  default Map<String, ObjectStore.Provider> objectStores(Host host) {
    return Map.of();
  }

  /**
   * Tells {@code triggerd connections import} whether to take a connection. It makes no request.
   *
   * @throws io.triggerd.serialization.InvalidInputException if the connection is of this plug-in's
   *     type, and a registration with it would be refused
   */
  default ConnectionUse check(Connection connection, Host host) {
    return ConnectionUse.NONE;
  }
}
