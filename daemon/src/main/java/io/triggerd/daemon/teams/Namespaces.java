package io.triggerd.daemon.teams;

import io.triggerd.daemon.settings.SettingGroup;
import io.triggerd.daemon.settings.Settings;
import io.triggerd.runtime.Caller;
import io.triggerd.runtime.Tuning;
import io.triggerd.runtime.lifecycle.Policy;
import io.triggerd.serialization.Actor;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each namespace's capacity and default properties. A namespace needs no settings to exist. */
public final class Namespaces {
  private static final String CAPACITY = "capacity";

  public static final SettingGroup SETTINGS =
      new SettingGroup(
          "namespace",
          Stream.concat(Stream.of(CAPACITY), Policy.KEYS.stream())
              .collect(Collectors.toUnmodifiableSet()));

  private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_-]{0,62}");
  private static final Limits NONE = new Limits(Long.MAX_VALUE, Map.of());

  private final Map<String, Limits> byName = new HashMap<>();

  private record Limits(long capacity, Map<String, String> defaults) {}

  private Namespaces() {}

  public static Namespaces parse(Settings settings) {
    Namespaces namespaces = new Namespaces();
    for (String name : settings.names(SETTINGS)) {
      String prefix = SETTINGS.prefix() + "." + name;
      requireName(prefix, name);
      Map<String, String> defaults = new HashMap<>();
      for (String key : Policy.KEYS) {
        settings.get(SETTINGS.key(name, key)).ifPresent(value -> defaults.put(key, value));
      }
      InvalidInputException.under(prefix, () -> Policy.DEFAULT.with(defaults));
      String key = SETTINGS.key(name, CAPACITY);
      long capacity =
          settings.get(key).map(value -> Tuning.count(key, value)).orElse(NONE.capacity);
      namespaces.byName.put(name, new Limits(capacity, Map.copyOf(defaults)));
    }
    return namespaces;
  }

  public static String requireName(String field, String name) {
    if (!NAME.matcher(name).matches()) {
      throw new InvalidInputException(
          field,
          Text.quote(name)
              + " is not a namespace's name; use up to 63 lower-case letters, digits, '_' and '-'");
    }
    return name;
  }

  public Caller caller(Principal principal, String namespace, String via) {
    // An environment variable can spell a dash only as an underscore.
    Limits limits =
        byName.getOrDefault(namespace, byName.getOrDefault(namespace.replace('-', '_'), NONE));
    return new Caller(
        namespace,
        new Actor(principal.name(), via),
        limits.capacity,
        limits.defaults,
        principal::require,
        principal::requireType);
  }

  /** Those that have settings. */
  public Set<String> names() {
    return Set.copyOf(byName.keySet());
  }
}
