package io.triggerd.runtime.catalog;

import io.triggerd.api.Doctor;
import io.triggerd.api.Host;
import io.triggerd.api.Plugin;
import io.triggerd.api.Quota;
import io.triggerd.api.TriggerType;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.TypeInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The trigger types, quotas and doctors of the plug-ins that loaded. Immutable once built. */
public final class Catalog {
  private final Map<String, InstalledType<?, ?>> byName = new TreeMap<>();
  private final Map<String, InstalledType<?, ?>> byNameOrClasspath = new HashMap<>();
  private final Map<String, Quota> quotas = new TreeMap<>();
  private final Map<String, Doctor> doctors = new TreeMap<>();
  private final List<String> failures = new ArrayList<>();

  /** Installs each plug-in whole or not at all. One that fails is named, and the rest carry on. */
  public Catalog(Plugins plugins, Host host) {
    failures.addAll(plugins.failures());
    for (Plugin plugin : plugins.loaded()) {
      try {
        install(plugin, host);
      } catch (Throwable failure) {
        failures.add(plugin.describe(failure));
      }
    }
  }

  public Optional<InstalledType<?, ?>> find(String nameOrClasspath) {
    return Optional.ofNullable(byNameOrClasspath.get(nameOrClasspath));
  }

  public InstalledType<?, ?> require(String nameOrClasspath) {
    return find(nameOrClasspath)
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "type",
                    Text.quote(nameOrClasspath)
                        + " is not a known type; "
                        + Text.suggest(nameOrClasspath, byNameOrClasspath.keySet())
                        + " ('triggerd types' lists them)"));
  }

  public List<TypeInfo> types() {
    return byName.values().stream().map(InstalledType::info).toList();
  }

  public List<Quota> quotas() {
    return List.copyOf(quotas.values());
  }

  public List<Doctor> doctors() {
    return List.copyOf(doctors.values());
  }

  /** Each plug-in that did not load, and why. */
  public List<String> failures() {
    return List.copyOf(failures);
  }

  private void install(Plugin plugin, Host host) {
    Map<String, InstalledType<?, ?>> named = new HashMap<>();
    Map<String, InstalledType<?, ?>> spelt = new HashMap<>();
    for (TriggerType<?, ?> type : plugin.types(host)) {
      InstalledType<?, ?> installed = new InstalledType<>(type);
      named.put(type.name(), installed);
      for (String spelling :
          Stream.concat(Stream.of(type.name()), type.classpaths().stream()).toList()) {
        if (byNameOrClasspath.containsKey(spelling) || spelt.put(spelling, installed) != null) {
          throw new InvalidInputException(
              spelling.equals(type.name()) ? "name" : "airflow",
              "The type " + spelling + " is already installed");
        }
      }
    }
    List<Quota> itsQuotas = List.copyOf(plugin.quotas());
    plugin
        .doctors(host)
        .forEach(
            doctor ->
                doctors.putIfAbsent(
                    doctor.connectionType() + " " + doctor.defaultConnection(), doctor));
    itsQuotas.forEach(quota -> quotas.putIfAbsent(quota.name(), quota));
    byName.putAll(named);
    byNameOrClasspath.putAll(spelt);
  }
}
