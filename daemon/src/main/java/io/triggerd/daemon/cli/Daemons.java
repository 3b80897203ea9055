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
public final class Daemons implements AutoCloseable {
  /** Long enough for a quick restart, and short enough for someone at a prompt. */
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

  private final Terminal terminal;
  private @Nullable Daemon inProcess;

  Daemons(Terminal terminal) {
    this.terminal = terminal;
  }

  /** The daemon at TRIGGERD_URL, else the local one. */
  public TriggerdClient running() {
    return named()
        .or(this::local)
        .orElseThrow(
            () ->
                new CommandException(
                    ExitCode.UNREACHABLE,
                    "no daemon is running here; start one with `triggerd serve`, or set TRIGGERD_URL"));
  }

  /** Like {@link #running}, but where there is neither, one in this process that stores nothing. */
  TriggerdClient runningOrInProcess() throws InterruptedException {
    Optional<TriggerdClient> named = named();
    if (named.isPresent()) {
      return named.get();
    }
    // A daemon that was killed leaves its address behind. One that is restarting answers soon.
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
    return variable("TRIGGERD_URL").map(Daemons::url).map(url -> client(url, tokenFor(url)));
  }

  private Optional<TriggerdClient> local() {
    return LocalDaemon.find(terminal.environment())
        .map(local -> client(local.uri(), local.token()));
  }

  /** The local daemon's token never leaves this machine. */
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
    variable("TRIGGERD_NAMESPACE").ifPresent(builder::namespace);
    variable("TRIGGERD_CA_FILE").map(Path::of).ifPresent(builder::trust);
    return builder.build();
  }

  private ClientBuilder builder(URI url, String token) {
    return TriggerdClient.builder(url, token)
        .via("cli")
        .patience(PATIENCE)
        .onOutage(outage -> terminal.note(outage.getMessage() + "; trying again"));
  }

  @Override
  public void close() {
    if (inProcess != null) {
      inProcess.close();
    }
  }
}
