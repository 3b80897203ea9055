package io.triggerd.daemon.teams;

import static java.util.Objects.requireNonNull;

import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.TypeInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The entries of a token's {@code types}: a type's name, or {@code glue.*} for a whole service. */
final class TypePatterns {
  private static final String WHOLE_SERVICE = ".*";

  private TypePatterns() {}

  static boolean matches(String pattern, String type) {
    return pattern.endsWith(WHOLE_SERVICE)
        ? type.startsWith(pattern.substring(0, pattern.length() - 1))
        : type.equals(pattern);
  }

  /** Refuses an entry that names nothing installed, and turns a classpath into its short name. */
  static List<String> parse(List<String> entries, List<TypeInfo> installed) {
    Map<String, String> known = new HashMap<>();
    for (TypeInfo type : installed) {
      String service = type.name().replaceFirst("\\..*", "") + WHOLE_SERVICE;
      known.put(service, service);
      known.put(type.name(), type.name());
      Stream.concat(Stream.ofNullable(type.classpath()), type.aliases().stream())
          .forEach(classpath -> known.put(classpath, type.name()));
    }
    for (String entry : entries) {
      if (!known.containsKey(entry)) {
        throw new InvalidInputException(
            "types",
            Text.quote(entry)
                + " is not a type, or a service such as 'glue.*'; "
                + Text.suggest(entry, Set.copyOf(known.values())));
      }
    }
    return entries.stream().map(entry -> requireNonNull(known.get(entry))).distinct().toList();
  }
}
