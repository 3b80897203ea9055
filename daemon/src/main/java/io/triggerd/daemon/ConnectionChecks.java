package io.triggerd.daemon;

import io.triggerd.api.ConnectionUse;
import io.triggerd.api.Plugin;
import io.triggerd.runtime.catalog.PluginHost;
import io.triggerd.runtime.catalog.Plugins;
import io.triggerd.serialization.Connection;
import io.triggerd.serialization.InvalidInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Asks the installed plug-ins what they can do with a connection, without starting a daemon. */
public final class ConnectionChecks implements AutoCloseable {
  private final List<Plugin> plugins;
  private final PluginHost host = PluginHost.offline();

  public ConnectionChecks(Config config) {
    plugins = Plugins.discover(config.pluginsFolder()).loaded();
  }

  /** The most that any plug-in can do with it. Throws if all that know its type refuse it. */
  public ConnectionUse check(Connection connection) {
    List<ConnectionUse> uses = new ArrayList<>(List.of(ConnectionUse.NONE));
    List<InvalidInputException> refusals = new ArrayList<>();
    for (Plugin plugin : plugins) {
      try {
        uses.add(plugin.check(connection, host));
      } catch (InvalidInputException e) {
        refusals.add(e);
      }
    }
    ConnectionUse best = Collections.max(uses);
    if (best == ConnectionUse.NONE && !refusals.isEmpty()) {
      throw refusals.get(0);
    }
    return best;
  }

  @Override
  public void close() {
    host.close();
  }
}
