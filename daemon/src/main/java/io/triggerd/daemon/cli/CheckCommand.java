package io.triggerd.daemon.cli;

import io.triggerd.runtime.catalog.Catalog;
import io.triggerd.runtime.catalog.PluginHost;
import io.triggerd.runtime.catalog.Plugins;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.TypeInfo;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Check type definitions or plug-in jars, without a daemon.")
final class CheckCommand extends CliCommand {
  @Parameters(paramLabel = "FILE", arity = "1..*", description = "A .yaml definition or a .jar.")
  List<Path> files = new ArrayList<>();

  /** Installs the files beside the built-in types, so that a name which is taken is found too. */
  @Override
  ExitCode run() {
    Plugins plugins = Plugins.discover(null);
    try (PluginHost host = PluginHost.offline()) {
      List<String> builtIn =
          new Catalog(plugins, host).types().stream().map(TypeInfo::name).toList();
      for (Path file : files) {
        if (!Files.isRegularFile(file)) {
          throw new InvalidInputException(file.toString(), "is not a file");
        } else if (!plugins.add(file)) {
          throw new InvalidInputException(
              file.toString(),
              "is not loaded, because its name does not end in .yaml, .yml or .jar");
        }
      }
      Catalog catalog = new Catalog(plugins, host);
      catalog.types().stream()
          .filter(type -> !builtIn.contains(type.name()))
          .forEach(type -> terminal().print("ok    " + type.name() + ": " + type.summary()));
      catalog.failures().forEach(failure -> terminal().print("FAIL  " + failure));
      return catalog.failures().isEmpty() ? ExitCode.SUCCESS : ExitCode.FAILURE;
    }
  }
}
