package io.triggerd.daemon.cli;

import io.triggerd.client.TokenEdit;
import io.triggerd.client.TokenInfo;
import io.triggerd.client.TokenSpec;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "token",
    description = "Create, list, edit and revoke the teams' tokens, as the admin.",
    subcommands = {
      TokenCommand.Create.class,
      TokenCommand.ListAll.class,
      TokenCommand.Edit.class,
      TokenCommand.Revoke.class
    })
final class TokenCommand extends CliCommand {
  private static final List<String> HEADER =
      List.of("NAME", "NAMESPACE", "LEVEL", "CONNECTIONS", "ASSUMES", "TYPES", "EXPIRES");

  @Override
  ExitCode run() {
    throw new CommandException(
        ExitCode.USAGE, "`token` needs one of create, list, edit and revoke");
  }

  private static List<String> row(TokenInfo token) {
    return List.of(
        token.name(),
        token.namespace(),
        token.level() + (token.metrics() ? ",metrics" : ""),
        cell(token.connections()),
        cell(token.assumes()),
        token.types() == null ? "all" : cell(token.types()),
        expiry(token.expiresAt()));
  }

  private static String cell(List<String> names) {
    return names.isEmpty() ? "-" : String.join(",", names);
  }

  private static String expiry(@Nullable Instant moment) {
    if (moment == null) {
      return "never";
    }
    return TriggerText.time(moment) + (moment.isBefore(Instant.now()) ? " (expired)" : "");
  }

  @Command(
      name = "create",
      description = "Print a new token for the namespace that --namespace names.",
      sortOptions = false)
  static final class Create extends ClientCommand {
    @Parameters(paramLabel = "NAME", description = "Recorded on the triggers that it registers.")
    String name = "";

    @Option(
        names = "--level",
        paramLabel = "LEVEL",
        description = "read (the default), wait, or change the cloud.")
    String level = "read";

    @Option(
        names = "--connection",
        paramLabel = "ID",
        split = ",",
        description = "A connection that it may use. May repeat.")
    List<String> connections = new ArrayList<>();

    // A role's name may hold a comma, so only one before a role or an account separates two.
    @Option(
        names = "--assume",
        paramLabel = "NAME",
        split = ",(?=arn:|[^,]+\\.gserviceaccount\\.com)",
        splitSynopsisLabel = ",",
        description = "A service account or role that it may act as. May repeat.")
    List<String> assumes = new ArrayList<>();

    @Option(
        names = "--type",
        paramLabel = "TYPE",
        split = ",",
        description =
            "A type that it may register, or a service as 'glue.*'. May repeat. Default: all.")
    @Nullable List<String> types;

    @Option(
        names = "--expires-in",
        paramLabel = "TIME",
        description = "How long it works, such as 90d. Default: for ever.")
    @Nullable Duration expiresIn;

    @Option(names = "--metrics", description = "Let it read the metrics of all namespaces.")
    boolean metrics;

    @Override
    ExitCode run(DaemonFinder finder) throws InterruptedException {
      if (namespace == null) {
        throw new InvalidInputException(
            "--namespace", "is required, and names where the token's triggers live");
      }
      String secret =
          finder
              .running()
              .tokens()
              .create(
                  new TokenSpec(
                      name, namespace, level, connections, assumes, metrics, types, expiresIn));
      if (json) {
        terminal().printJson(Json.object().put("name", name).put("secret", secret));
      } else {
        terminal().print(secret);
        terminal().note("Keep it now: it cannot be shown again.");
      }
      return ExitCode.SUCCESS;
    }
  }

  @Command(name = "list", description = "List the tokens and what they allow.")
  static final class ListAll extends ClientCommand {
    @Override
    ExitCode run(DaemonFinder finder) throws InterruptedException {
      List<TokenInfo> tokens =
          finder.running().tokens().list().stream()
              .filter(token -> namespace == null || token.namespace().equals(namespace))
              .toList();
      printAll(tokens, HEADER, TokenCommand::row);
      return ExitCode.SUCCESS;
    }
  }

  @Command(
      name = "edit",
      description = {
        "Change a token, and keep its secret.",
        "Each option replaces the whole list, and '' empties it."
      },
      sortOptions = false)
  static final class Edit extends ClientCommand {
    @Parameters(paramLabel = "NAME", description = "The token's name.")
    String name = "";

    @Option(
        names = "--connections",
        paramLabel = "ID",
        split = ",",
        description = "All the connections that it may use.")
    @Nullable List<String> connections;

    @Option(
        names = "--assumes",
        paramLabel = "NAME",
        split = ",",
        description = "All the service accounts and roles that it may act as.")
    @Nullable List<String> assumes;

    @Option(
        names = "--types",
        paramLabel = "TYPE",
        split = ",",
        description = "All the types that it may register, or `all`.")
    @Nullable List<String> types;

    @Option(
        names = "--expires-in",
        paramLabel = "TIME",
        description = "How long it works from now, such as 90d, or `never`.")
    @Nullable String expiresIn;

    @Override
    ExitCode run(DaemonFinder finder) throws InterruptedException {
      TokenEdit edit = new TokenEdit();
      if (connections != null) {
        edit.connections(names(connections));
      }
      if (assumes != null) {
        edit.assumes(names(assumes));
      }
      if (types != null) {
        edit.types(types.equals(List.of("all")) ? null : names(types));
      }
      if (expiresIn != null) {
        edit.expiresIn(
            expiresIn.equals("never") ? null : Durations.parse("--expires-in", expiresIn));
      }
      if (edit.isEmpty()) {
        throw new CommandException(
            ExitCode.USAGE,
            "say what to change: --connections, --assumes, --types or --expires-in");
      }
      TokenInfo token = finder.running().tokens().edit(name, edit);
      if (json) {
        terminal().printJson(token);
      } else {
        terminal().printTable(List.of(HEADER, row(token)));
      }
      return ExitCode.SUCCESS;
    }

    private static List<String> names(List<String> given) {
      return given.stream().map(String::strip).filter(name -> !name.isEmpty()).toList();
    }
  }

  @Command(name = "revoke", description = "Revoke a token. Its triggers carry on.")
  static final class Revoke extends ClientCommand {
    @Parameters(paramLabel = "NAME", description = "The token's name.")
    String name = "";

    @Override
    ExitCode run(DaemonFinder finder) throws InterruptedException {
      finder.running().tokens().revoke(name);
      if (json) {
        terminal().printJson(Map.of("revoked", name));
      }
      return ExitCode.SUCCESS;
    }
  }
}
