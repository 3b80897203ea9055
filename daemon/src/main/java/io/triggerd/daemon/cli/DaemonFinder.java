package io.triggerd.daemon.cli;

import io.triggerd.client.ClientBuilder;
import io.triggerd.client.TriggerdClient;
import io.triggerd.daemon.Config;
import io.triggerd.daemon.Daemon;
import io.triggerd.daemon.LocalDaemon;
import io.triggerd.serialization.InvalidInputException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the daemon that a command talks to, or starts one inside the command. */
final class DaemonFinder implements AutoCloseable {
  /** How long calls are retried: enough for a quick restart, without keeping a person waiting. */
  private static final Duration RETRY_FOR = Duration.ofSeconds(3);

  private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

  private final Terminal terminal;
  private final @Nullable String namespace;
  private @Nullable Daemon inProcess;

  DaemonFinder(Terminal terminal, @Nullable String namespace) {
    this.terminal = terminal;
    this.namespace = namespace;
  }

  /** The daemon at TRIGGERD_URL, else the local one. */
  TriggerdClient running() {
    return named()
        .or(this::local)
        .orElseThrow(
            () ->
                new CommandException(
                    ExitCode.UNREACHABLE,
                    "no daemon is running here; start one with `triggerd serve`, or set TRIGGERD_URL"));
  }

  /** Like {@link #running}, for the admin token in another namespace. */
  TriggerdClient runningIn(String other) {
    return new DaemonFinder(terminal, other).running();
  }

  /**
   * Like {@link #running}, but if no daemon runs, starts one in this process with a store in
   * memory.
   */
  TriggerdClient runningOrInProcess() throws InterruptedException {
    Optional<TriggerdClient> named = named();
    if (named.isPresent()) {
      return named.get();
    }
    // A daemon that was killed leaves its address behind. The check retries, in case it is
    // restarting.
    Optional<TriggerdClient> local = local();
    return local.isPresent() && local.get().ready() ? local.get() : startInProcess();
  }

  TriggerdClient startInProcess() {
    quietLogs();
    inProcess = Daemon.start(config().inMemory());
    return builder(inProcess.uri(), inProcess.adminToken()).build();
  }

  boolean isInProcess() {
    return inProcess != null;
  }

  /** Whether a daemon has been set up here, even if it is down just now. */
  boolean hasLocalStore() {
    Config config = config();
    return config.database().isPresent() || config.dataFolder().hasStore();
  }

  private Config config() {
    return Config.load(terminal.environment(), null, Map.of());
  }

  /** A daemon inside a command reports through that command, not through its log. */
  static void quietLogs() {
    System.getProperties().putIfAbsent("triggerd.log.level", "ERROR");
  }

  private Optional<TriggerdClient> named() {
    return variable("TRIGGERD_URL").map(DaemonFinder::url).map(url -> client(url, tokenFor(url)));
  }

  private Optional<TriggerdClient> local() {
    return LocalDaemon.find(terminal.environment())
        .map(local -> client(local.uri(), local.token()));
  }

  /** Uses the local daemon's token only for a loopback address. */
  private String tokenFor(URI url) {
    return variable("TRIGGERD_TOKEN")
        .or(
            () ->
                LocalDaemon.find(terminal.environment())
                    .filter(local -> LOOPBACK.contains(url.getHost()))
                    .map(LocalDaemon::token))
        .orElseThrow(
            () -> new InvalidInputException("TRIGGERD_TOKEN", "must be set with TRIGGERD_URL"));
  }

  private static URI url(String text) {
    try {
      URI url = new URI(text);
      if (url.getHost() != null) {
        return url;
      }
    } catch (URISyntaxException e) {
      // Refused below, without the exception's copy of the text.
    }
    throw new InvalidInputException("TRIGGERD_URL", "must have the form http://host:port");
  }

  private Optional<String> variable(String name) {
    return Config.variable(terminal.environment(), name);
  }

  private TriggerdClient client(URI url, String token) {
    ClientBuilder builder = builder(url, token);
    Optional.ofNullable(namespace).ifPresent(builder::namespace);
    variable("TRIGGERD_CA_FILE").map(Path::of).ifPresent(builder::trust);
    return builder.build();
  }

  private ClientBuilder builder(URI url, String token) {
    return TriggerdClient.builder(url, token)
        .via("cli")
        .patience(RETRY_FOR)
        .onOutage(outage -> terminal.note(outage.getMessage() + "; trying again"));
  }

  @Override
  public void close() {
    if (inProcess != null) {
      inProcess.close();
    }
  }
}
