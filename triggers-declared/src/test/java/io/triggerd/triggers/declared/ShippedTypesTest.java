package io.triggerd.triggers.declared;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.triggerd.serialization.Json;
import io.triggerd.triggers.declared.format.DefinitionFile;
import io.triggerd.triggers.declared.format.TypeDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Compares the shipped types with their definitions. Run it with {@code -Drewrite} to write them.
 */
class ShippedTypesTest {
  @Test
  void theResourceHasTheTypesOfEveryDefinition() throws IOException {
    String current = lines(definitions().stream().flatMap(file -> file.types().stream()));
    if (System.getProperty("rewrite") != null) {
      Files.writeString(
          Path.of("src/main/resources/io/triggerd/triggers/declared", YamlDefinitions.SHIPPED),
          current);
      return;
    }
    assertThat(lines(YamlDefinitions.shipped().stream()))
        .as("run ShippedTypesTest with -Drewrite")
        .isEqualTo(current);
  }

  static List<DefinitionFile> definitions() throws IOException {
    List<DefinitionFile> files = new ArrayList<>();
    try (Stream<Path> paths = Files.list(Path.of("definitions"))) {
      for (Path path : paths.filter(each -> each.toString().endsWith(".yaml")).sorted().toList()) {
        files.add(new DefinitionFile(path.toString(), Files.readAllBytes(path)));
      }
    }
    return files;
  }

  /** A JSON array with one type to a line, so that a diff shows which types have changed. */
  private static String lines(Stream<TypeDefinition> types) {
    return types
        .map(type -> new String(Json.bytes(type), UTF_8))
        .collect(Collectors.joining(",\n", "[\n", "\n]\n"));
  }
}
