package io.triggerd.triggers.declared;

import io.triggerd.api.Plugin;
import io.triggerd.api.PluginFormat;
import io.triggerd.serialization.Json;
import io.triggerd.triggers.declared.format.DefinitionFile;
import io.triggerd.triggers.declared.format.TypeDefinition;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;

/** Reads the YAML definitions in the plug-ins folder, and offers the types that are shipped. */
public final class YamlDefinitions implements PluginFormat {
  /**
   * The types of the module's folder {@code definitions}, as {@code ShippedTypesTest} has checked
   * and written them. A start then parses no YAML and checks nothing.
   */
  static final String SHIPPED = "shipped-types.json";

  @Override
  public boolean reads(String fileName) {
    return fileName.toLowerCase(Locale.ROOT).matches(".*\\.ya?ml");
  }

  @Override
  public Plugin read(String fileName, byte[] content) {
    DefinitionFile file = new DefinitionFile(fileName, content);
    return new DefinitionPlugin(file.types(), file);
  }

  @Override
  public List<Plugin> builtIn() {
    return List.of(new DefinitionPlugin(shipped(), null));
  }

  static List<TypeDefinition> shipped() {
    try (InputStream in = YamlDefinitions.class.getResourceAsStream(SHIPPED)) {
      return List.of(Json.MAPPER.readValue(in, TypeDefinition[].class));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
