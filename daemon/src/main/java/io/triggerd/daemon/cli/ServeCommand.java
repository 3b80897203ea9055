package io.triggerd.daemon.cli;

import io.triggerd.daemon.Config;
import io.triggerd.daemon.Daemon;
import io.triggerd.daemon.Logging;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Run the daemon.", sortOptions = false)
final class ServeCommand extends CliCommand {
  private final Map<String, String> flags = new HashMap<>();

  @Mixin StoreOptions store = new StoreOptions();

  @Option(names = "--port", paramLabel = "PORT", order = 1, description = "Default: 8790.")
  void port(String port) {
    flags.put("port", port);
  }

  @Option(
      names = "--host",
      paramLabel = "HOST",
      order = 2,
      description = "The address to listen on. Default: 127.0.0.1.")
  void host(String host) {
    flags.put("host", host);
  }

  @Override
  ExitCode run() {
    Config config = store.load(terminal(), flags);
    Logging.use(config.logFormat());
    // A signal that comes during the start waits for it, instead of ending the process.
    CompletableFuture<Daemon> started = new CompletableFuture<>();
    Sighup.handle(() -> started.join().reload());
    Daemon daemon = Daemon.start(config);
    started.complete(daemon);
    terminal().print("triggerd is listening on " + daemon.uri());
    OnExit.await(daemon::close);
    return ExitCode.SUCCESS;
  }
}
