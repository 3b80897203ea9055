package io.triggerd.daemon.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.client.TypeCatalog;
import io.triggerd.daemon.cli.input.SpecReader;
import io.triggerd.serialization.TypeInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "types", description = "List the trigger types, or the args of one.")
final class TypesCommand extends ClientCommand {
  @Parameters(paramLabel = "TYPE", arity = "0..1", description = "A name or an Airflow classpath.")
  @Nullable String name;

  @Override
  ExitCode run(DaemonFinder finder) throws InterruptedException {
    TypeCatalog catalog = finder.runningOrInProcess().catalog();
    catalog.failedPlugins().forEach(why -> terminal().note("A plug-in was not loaded: " + why));
    List<TypeInfo> types = catalog.types();
    if (name == null) {
      printAll(
          types,
          List.of("TYPE", "KIND", "SUMMARY"),
          type -> List.of(type.name(), type.operator() ? "operator" : "trigger", type.summary()));
    } else if (json) {
      terminal().printJson(SpecReader.type(types, name));
    } else {
      describe(SpecReader.type(types, name));
    }
    return ExitCode.SUCCESS;
  }

  private void describe(TypeInfo type) {
    terminal().print(type.name() + ": " + type.summary());
    if (type.classpath() != null) {
      terminal().print("In Airflow: " + type.classpath());
    }
    terminal().print("");
    JsonNode schema = type.argsSchema();
    List<String> required = schema.path("required").valueStream().map(JsonNode::asText).toList();
    printAll(
        List.copyOf(schema.path("properties").properties()),
        List.of("ARG", "DEFAULT", "MEANING"),
        arg ->
            List.of(
                arg.getKey(),
                required.contains(arg.getKey()) ? "(required)" : defaultOf(arg.getValue()),
                arg.getValue().path("description").asText()));
  }

  private static String defaultOf(JsonNode arg) {
    JsonNode value = arg.path("default");
    return value.isContainerNode() ? value.toString() : value.asText("-");
  }
}
