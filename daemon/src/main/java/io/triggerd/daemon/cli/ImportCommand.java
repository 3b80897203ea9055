package io.triggerd.daemon.cli;

import io.triggerd.api.ConnectionUse;
import io.triggerd.daemon.Config;
import io.triggerd.daemon.ConnectionChecks;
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
    description =
        "Add the usable connections of `airflow connections export` to the settings file.",
    sortOptions = false)
final class ImportCommand extends CliCommand {
  @Parameters(paramLabel = "FILE", description = "JSON, YAML or env; - is standard input.")
  String export = "";

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "ID",
      description = "Import just these, even if they have no credentials.")
  List<String> only = new ArrayList<>();

  @Option(names = "--overwrite", description = "Replace a connection that is defined differently.")
  boolean overwrite;

  @Option(names = "--config", paramLabel = "FILE", description = "The settings file to write.")
  @Nullable Path file;

  @Override
  ExitCode run() {
    List<AirflowExport.Entry> entries =
        chosen(AirflowExport.read(InputFile.read(export, terminal().in())));
    Path path = file != null ? file : Config.defaultFile(terminal().environment());
    SettingsFile settings = SettingsFile.read(path);
    List<List<String>> report = new ArrayList<>();
    ExitCode code = ExitCode.SUCCESS;
    try (ConnectionChecks checks =
        new ConnectionChecks(Config.loadIfPresent(terminal().environment(), path))) {
      for (AirflowExport.Entry entry : entries) {
        try {
          report.add(List.of(entry.id(), importOne(entry, checks, settings)));
        } catch (InvalidInputException e) {
          // An export holds all of an Airflow's connections, so a bad one must not block the rest.
          report.add(List.of(entry.id(), "skipped: " + e.getMessage()));
          code = ExitCode.FAILURE;
        }
      }
    }
    boolean changed = settings.save();
    terminal().printTable(report);
    terminal()
        .note(
            changed
                ? "Wrote " + path + ". SIGHUP makes a running daemon read it."
                : "Nothing was written.");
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

  /** Returns what was done. Throws for a connection that was wanted and cannot be used. */
  private String importOne(
      AirflowExport.Entry entry, ConnectionChecks checks, SettingsFile settings) {
    Connection connection = Connection.parse(entry.id(), entry.text());
    boolean named = !only.isEmpty();
    String type = connection.type();
    if (type == null || type.equals("generic")) {
      // It could be a database's as well as a cloud's or a web site's.
      return named
          ? add(entry, connection, settings)
          : "left out: its type does not say what it is for; --only imports it";
    }
    ConnectionUse use = check(connection, checks);
    if (use == ConnectionUse.NONE) {
      String reason = "no trigger uses the type " + Text.quote(type);
      if (named) {
        throw new InvalidInputException("", reason);
      }
      return "left out: " + reason;
    }
    return use == ConnectionUse.USABLE || named
        ? add(entry, connection, settings)
        : "left out: it has no credentials, so the daemon's own account would act; --only imports it";
  }

  private static ConnectionUse check(Connection connection, ConnectionChecks checks) {
    try {
      return checks.check(connection);
    } catch (InvalidInputException e) {
      throw new InvalidInputException("", "a trigger would be refused: " + e.getMessage());
    }
  }

  private String add(AirflowExport.Entry entry, Connection connection, SettingsFile settings) {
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
