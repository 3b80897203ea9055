package io.triggerd.daemon;

import io.triggerd.api.ObjectStore;
import io.triggerd.api.Quota;
import io.triggerd.api.SecretsBackend;
import io.triggerd.daemon.archive.Destination;
import io.triggerd.daemon.connections.ConnectionSettings;
import io.triggerd.daemon.http.Listener;
import io.triggerd.daemon.settings.Settings;
import io.triggerd.daemon.teams.Namespaces;
import io.triggerd.daemon.teams.Tokens;
import io.triggerd.daemon.webhook.Receiver;
import io.triggerd.runtime.Tuning;
import io.triggerd.runtime.outbound.OutboundClient;
import io.triggerd.runtime.store.SecretKey;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.WireName;
import io.triggerd.store.sql.SqlStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A daemon's configuration, from its settings file, its environment and its flags. */
public final class Config {
  private static final String CA_FILE = "outbound.ca_file";

  static final Set<String> KEYS = Set.of("data", "database", "log.format", CA_FILE, "plugins");

  /** How the keys start that {@link Daemon#reload} applies. */
  private static final List<String> RELOADED =
      List.of("connection.", "connections.", "log.format", "namespace.", CA_FILE, "queue.", "tls.");

  private final Settings settings;
  private final Map<String, String> environment;
  private final Mode mode;

  private enum Mode {
    STORED,
    IN_MEMORY,
    IN_MEMORY_WITH_WEBHOOKS
  }

  private Config(Settings settings, Map<String, String> environment, Mode mode) {
    this.settings = settings;
    this.environment = environment;
    this.mode = mode;
  }

  /**
   * Reads the settings. They are checked when a daemon starts, because plug-ins add some.
   *
   * @param file null for {@link #defaultFile}
   * @param flags settings by key, which override all others
   */
  public static Config load(
      Map<String, String> environment, @Nullable Path file, Map<String, String> flags) {
    boolean named = file != null || variable(environment, "TRIGGERD_CONFIG").isPresent();
    Path path = file != null ? file : defaultFile(environment);
    return new Config(
        Settings.load(path, named, environment, flags), Map.copyOf(environment), Mode.STORED);
  }

  /** For a command that will create {@code file} if it does not exist. */
  public static Config loadIfPresent(Map<String, String> environment, Path file) {
    return new Config(
        Settings.load(file, false, environment, Map.of()), Map.copyOf(environment), Mode.STORED);
  }

  public static Path defaultFile(Map<String, String> environment) {
    return variable(environment, "TRIGGERD_CONFIG")
        .map(Path::of)
        .orElseGet(
            () -> xdg(environment, "XDG_CONFIG_HOME", ".config").resolve("triggerd.properties"));
  }

  /**
   * The same connections, plug-ins and tuning, for a daemon that writes nothing: a store in memory,
   * a free loopback port, a token of its own, no webhooks and no archive.
   */
  public Config inMemory() {
    return new Config(settings, environment, Mode.IN_MEMORY);
  }

  /** The same, but it pushes the queues that have webhooks. */
  public Config inMemoryWithWebhooks() {
    return new Config(settings, environment, Mode.IN_MEMORY_WITH_WEBHOOKS);
  }

  public DataFolder dataFolder() {
    return new DataFolder(
        settings.path("data").orElseGet(() -> xdg(environment, "XDG_DATA_HOME", ".local/share")));
  }

  /** PostgreSQL's URL, which may hold a password. Empty for SQLite in the data folder. */
  public Optional<String> database() {
    return settings.get("database");
  }

  public Logging.Format logFormat() {
    return settings.withOrigins(
        () ->
            WireName.parse(
                Logging.Format.class, "log.format", settings.get("log.format").orElse("text")));
  }

  /** The key of a store that exists already. */
  public SecretKey secretKey() {
    if (database().isPresent()) {
      return givenKey()
          .orElseThrow(
              () ->
                  new InvalidInputException(
                      "TRIGGERD_SECRET_KEY",
                      "is required with PostgreSQL, and must be the same on every node; make one with 'openssl rand -base64 32'"));
    }
    return sqliteKey();
  }

  /** The key of the store in the data folder, even if PostgreSQL is configured. */
  public SecretKey sqliteKey() {
    return givenKey().or(dataFolder()::key).orElseThrow(dataFolder()::missingKey);
  }

  Optional<SecretKey> givenKey() {
    return variable(environment, "TRIGGERD_SECRET_KEY")
        .map(text -> SecretKey.parse("TRIGGERD_SECRET_KEY", text));
  }

  Optional<String> givenToken() {
    return variable(environment, "TRIGGERD_TOKEN")
        .map(text -> Tokens.requireWellFormed("TRIGGERD_TOKEN", text));
  }

  boolean isInMemory() {
    return mode != Mode.STORED;
  }

  Map<String, String> environment() {
    return environment;
  }

  ConnectionSettings connections(Supplier<List<SecretsBackend>> installedBackends) {
    return settings.withOrigins(
        () -> new ConnectionSettings(settings, environment, installedBackends));
  }

  Optional<Destination> archive(Supplier<Map<String, ObjectStore.Provider>> installedStores) {
    return isInMemory()
        ? Optional.empty()
        : settings.withOrigins(() -> Destination.parse(settings, installedStores));
  }

  /** See {@link Destination#recordIn}. */
  void recordArchive(SqlStore store, Optional<Destination> archive) {
    Destination.recordIn(store, archive, settings);
  }

  /** Reads the settings file again. One that existed before must still exist. */
  Config reread() {
    return new Config(settings.reread(), environment, mode);
  }

  /** The keys of the settings that differ from those in {@code earlier}. */
  List<String> changedSince(Config earlier) {
    return settings.changedSince(earlier.settings);
  }

  /** The settings that differ from those in {@code running} and that only a restart applies. */
  List<String> needingRestart(Config running) {
    boolean tlsSwitched =
        settings.get("tls.key").isPresent() != running.settings.get("tls.key").isPresent();
    return changedSince(running).stream()
        .filter(
            key ->
                RELOADED.stream().noneMatch(key::startsWith)
                    || (tlsSwitched && key.startsWith("tls.")))
        .toList();
  }

  /** Has the client trust the private CA of the settings, if they name one. */
  void applyTrust(OutboundClient client) {
    settings.withOrigins(
        () ->
            InvalidInputException.under(
                CA_FILE,
                () -> {
                  client.trust(settings.path(CA_FILE).orElse(null));
                  return client;
                }));
  }

  Path pluginsFolder() {
    return settings.withOrigins(
        () -> {
          Optional<Path> chosen = settings.path("plugins");
          if (chosen.isPresent() && !Files.isDirectory(chosen.get())) {
            throw new InvalidInputException("plugins", chosen.get() + " is not a folder");
          }
          return chosen.orElseGet(() -> dataFolder().path().resolve("plugins"));
        });
  }

  record Checked(
      Tuning tuning, Listener listener, Namespaces namespaces, List<Receiver> receivers) {}

  /** Refuses an unknown or bad setting. The plug-ins' {@code quotas} each have one. */
  Checked check(List<Quota> quotas) {
    Set<String> tuning = Tuning.keys(quotas);
    settings.requireKnown(
        Stream.of(KEYS, Destination.KEYS, ConnectionSettings.KEYS, Listener.KEYS, tuning)
            .flatMap(Set::stream)
            .collect(Collectors.toSet()),
        List.of(Namespaces.SETTINGS, Receiver.SETTINGS));
    return settings.withOrigins(
        () ->
            new Checked(
                Tuning.parse(settings.all(tuning), quotas),
                isInMemory() ? Listener.anyLoopbackPort() : Listener.parse(settings),
                Namespaces.parse(settings),
                mode == Mode.IN_MEMORY ? List.of() : Receiver.parseAll(settings)));
  }

  private static Path xdg(Map<String, String> environment, String variable, String underHome) {
    return variable(environment, variable)
        .map(Path::of)
        .orElseGet(() -> Settings.home(environment).resolve(underHome))
        .resolve("triggerd")
        .toAbsolutePath();
  }

  /** An empty variable counts as unset. */
  public static Optional<String> variable(Map<String, String> environment, String name) {
    return Optional.ofNullable(environment.get(name))
        .map(String::strip)
        .filter(text -> !text.isEmpty());
  }
}
