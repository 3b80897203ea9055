package io.triggerd.daemon.cli;

import io.triggerd.daemon.Config;
import io.triggerd.daemon.cli.input.AirflowExport;
import io.triggerd.daemon.cli.input.InputFile;
import io.triggerd.daemon.settings.SettingsFile;
import io.triggerd.serialization.Connection;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Add the connections from `airflow connections export` to the settings file.",
    sortOptions = false)
final class ImportCommand extends CliCommand {
  @Parameters(paramLabel = "FILE", description = "JSON, YAML or env; - is standard input.")
  String export = "";

  @Option(names = "--only", split = ",", paramLabel = "ID", description = "Import just these.")
  List<String> only = new ArrayList<>();

  @Option(names = "--overwrite", description = "Replace a connection that is defined differently.")
  boolean overwrite;

  @Option(names = "--config", paramLabel = "FILE", description = "The settings file to write.")
  @Nullable Path file;

  @Override
  protected ExitCode run() {
    List<AirflowExport.Entry> entries =
        chosen(AirflowExport.read(InputFile.read(export, terminal().in())));
    Path path = file != null ? file : Config.defaultFile(terminal().environment());
    SettingsFile settings = SettingsFile.read(path);
    List<List<String>> report = new ArrayList<>();
    ExitCode code = ExitCode.SUCCESS;
    for (AirflowExport.Entry entry : entries) {
      try {
        report.add(List.of(entry.id(), add(entry, settings)));
      } catch (InvalidInputException e) {
        // An export holds all of an Airflow's connections, so a bad one must not block the rest.
        report.add(List.of(entry.id(), "skipped: " + e.getMessage()));
        code = ExitCode.FAILURE;
      }
    }
    boolean changed = settings.save();
    terminal().printTable(report);
    terminal()
        .note(
            changed ? "Wrote " + path + ". Restart the daemon to use it." : "Nothing was written.");
    return code;
  }

  private List<AirflowExport.Entry> chosen(List<AirflowExport.Entry> entries) {
    List<String> ids = entries.stream().map(AirflowExport.Entry::id).toList();
    List<String> wanted = only.stream().map(id -> id.toLowerCase(Locale.ROOT)).toList();
    for (String id : wanted) {
      if (!ids.contains(id)) {
        throw new InvalidInputException(
            "--only", Text.quote(id) + " is not in the export; " + Text.suggest(id, ids));
      }
    }
    return entries.stream()
        .filter(entry -> wanted.isEmpty() || wanted.contains(entry.id()))
        .toList();
  }

  private String add(AirflowExport.Entry entry, SettingsFile settings) {
    // What the daemon could not read would keep it from starting.
    Connection connection = Connection.parse(entry.id(), entry.text());
    String key = "connection." + entry.id();
    Optional<String> existing = settings.get(key);
    if (existing.isPresent() && !overwrite) {
      if (Connection.parse(entry.id(), existing.get()).equals(connection)) {
        return "unchanged";
      }
      throw new InvalidInputException("", "it is defined differently; --overwrite replaces it");
    }
    settings.put(key, entry.text());
    return existing.isPresent() ? "replaced" : "added";
  }
}
