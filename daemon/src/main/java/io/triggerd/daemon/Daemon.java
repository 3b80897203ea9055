package io.triggerd.daemon;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.triggerd.api.Host;
import io.triggerd.api.ObjectStore;
import io.triggerd.api.SecretsBackend;
import io.triggerd.daemon.archive.Archive;
import io.triggerd.daemon.archive.Destination;
import io.triggerd.daemon.audit.Audit;
import io.triggerd.daemon.connections.ConnectionRegistry;
import io.triggerd.daemon.connections.ConnectionSettings;
import io.triggerd.daemon.http.ApiLimits;
import io.triggerd.daemon.http.ApiOperation;
import io.triggerd.daemon.http.ApiServer;
import io.triggerd.daemon.http.AsyncReports;
import io.triggerd.daemon.teams.Tokens;
import io.triggerd.daemon.webhook.Webhooks;
import io.triggerd.runtime.Node;
import io.triggerd.runtime.Workers;
import io.triggerd.runtime.catalog.Catalog;
import io.triggerd.runtime.catalog.PluginHost;
import io.triggerd.runtime.catalog.Plugins;
import io.triggerd.runtime.loop.Heartbeat;
import io.triggerd.runtime.loop.Loop;
import io.triggerd.runtime.loop.VertxLoop;
import io.triggerd.runtime.outbound.OutboundClient;
import io.triggerd.runtime.outbound.Proxies;
import io.triggerd.runtime.store.SecretKey;
import io.triggerd.serialization.Connections;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import io.triggerd.store.postgres.PostgresStore;
import io.triggerd.store.sql.SqlStore;
import io.triggerd.store.sqlite.SqliteStore;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running triggerd: one node of the engine, with its API and its webhooks. */
public final class Daemon implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(Daemon.class);

  /**
   * The engine stops within ten seconds unless its loop is stalled. This limit covers that case.
   */
  private static final long STOP_SECONDS = 12;

  /** Closed in the reverse of the order in which they were opened. */
  private final Deque<AutoCloseable> parts = new ArrayDeque<>();

  private final ConnectionRegistry connections;
  private final Config startedWith;
  private Config current;
  private final Plugins plugins;
  private final Host host;
  private final Catalog catalog;
  private final ApiServer server;
  private final OutboundClient http;
  private final Webhooks webhooks;
  private final Upkeep upkeep;
  private final SqlStore store;
  private final String adminToken;
  private final URI uri;
  private final List<ApiOperation> operations;

  /**
   * Returns once the API answers. Stored triggers resume in the background.
   *
   * @throws RuntimeException with one line that says why it cannot start
   */
  public static Daemon start(Config config) {
    return new Daemon(
        config,
        Plugins.discover(config.pluginsFolder()),
        ApiLimits.forHeap(Runtime.getRuntime().maxMemory()));
  }

  /** Starts the engine last, so that a start which fails has sent nothing to any cloud. */
  Daemon(Config config, Plugins plugins, ApiLimits limits) {
    this.startedWith = config;
    this.current = config;
    this.plugins = plugins;
    try {
      // The engine and the API each have a loop, so health is answered while polling is frozen.
      Vertx polling = oneEventLoop("polling");
      Vertx serving = oneEventLoop("HTTP");
      Loop loop = VertxLoop.on(polling);
      PrometheusMeterRegistry meters = Metrics.registry();
      http = new OutboundClient(polling, Proxies.from(config.environment()));
      config.applyTrust(http);
      connections = own(new ConnectionRegistry(loop));
      host =
          own(
              new PluginHost(
                  new Connections(connections), config.environment(), http, loop, meters));
      connections.use(config.connections(this::secretsBackends));
      catalog = new Catalog(plugins, host);
      for (String failure : catalog.failures()) {
        log.error("A plug-in did not load: {}", Text.printable(failure));
      }
      Config.Checked settings = config.check(catalog.quotas());
      Optional<Destination> destination = config.archive(this::objectStores);
      Optional<String> givenToken = config.givenToken();

      store = own(openStore(config));
      adminToken =
          config.isInMemory()
              ? Tokens.generate()
              : givenToken.orElseGet(config.dataFolder()::tokenOrNew);
      settings.listener().requireStrongEnough(adminToken);
      Tokens tokens = own(new Tokens(adminToken, store.tokens()));
      Audit audit = new Audit(host.clock());
      server =
          own(
              new ApiServer(
                  serving, tokens, settings.namespaces(), limits, audit, host.clock(), meters));
      uri = server.listen(settings.listener());
      if (!config.isInMemory()) {
        config.recordArchive(store, destination);
        own(config.dataFolder().announce(uri));
      }

      Node.Parts engine =
          new Node.Parts(
              loop,
              store,
              store.membership(),
              catalog,
              settings.tuning(),
              Workers.threads(),
              meters);
      Node node = destination.isEmpty() ? Node.start(engine) : Node.startWithoutPruning(engine);
      own(() -> node.stop().get(STOP_SECONDS, TimeUnit.SECONDS));
      Duration retention = settings.tuning().retention();
      Optional<Archive> archive =
          destination.map(
              to -> own(new Archive(to, store, retention, host.clock(), meters).start()));
      webhooks = own(new Webhooks(settings.receivers(), node.queues(), http, meters));
      upkeep = own(new Upkeep(store, audit, meters, host.clock()).start());
      AsyncReports reports = new AsyncReports(store.reports(), engine.workers().readers());
      Metrics metrics = own(new Metrics(meters, node, reports, catalog, settings.tuning()));
      operations =
          server.serve(
              new ApiServer.Services(
                  node, catalog, host, webhooks, archive, reports, audit, meters, metrics::scrape));
      own(server::refuseNewWork);
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  /**
   * Reads the settings file and the certificates again, and logs the result. Everything is checked
   * before anything is applied, so a fault changes nothing.
   */
  public synchronized void reload() {
    if (parts.isEmpty()) {
      return;
    }
    List<String> changed;
    try {
      Config next = current.reread();
      ConnectionSettings nextConnections = next.connections(this::secretsBackends);
      connections.requireNoNewFault(nextConnections);
      Config.Checked checked = next.check(catalog.quotas());
      next.archive(this::objectStores);
      Logging.Format logFormat = next.logFormat();
      server.checkCertificate(checked.listener());

      // This comes first because it checks its file as it applies it.
      next.applyTrust(http);
      server.reload(checked.listener(), checked.namespaces());
      webhooks.replace(checked.receivers());
      connections.use(nextConnections);
      Logging.use(logFormat);
      changed = next.changedSince(current);
      current = next;
    } catch (InvalidInputException e) {
      log.error("Nothing was reloaded: {}", e.getMessage());
      return;
    }
    Audit.changedOnHost(
        "settings.reload",
        "Reloaded the settings and certificates"
            + (changed.isEmpty() ? "" : ", with changes to " + String.join(", ", changed)));
    List<String> pending = current.needingRestart(startedWith);
    if (!pending.isEmpty()) {
      log.warn("These settings change only at a restart: {}", String.join(", ", pending));
    }
  }

  public URI uri() {
    return uri;
  }

  public String adminToken() {
    return adminToken;
  }

  List<ApiOperation> operations() {
    return operations;
  }

  Upkeep upkeep() {
    return upkeep;
  }

  SqlStore store() {
    return store;
  }

  /** Finishes the requests in flight, commits pending writes and stops. It cancels nothing. */
  @Override
  public synchronized void close() {
    while (!parts.isEmpty()) {
      try {
        parts.pop().close();
      } catch (Exception e) {
        log.warn("A part of the daemon did not stop cleanly", e);
      }
    }
  }

  private List<SecretsBackend> secretsBackends() {
    return plugins.loaded().stream()
        .flatMap(plugin -> plugin.secretsBackends(host).stream())
        .toList();
  }

  private Map<String, ObjectStore.Provider> objectStores() {
    Map<String, ObjectStore.Provider> byScheme = new HashMap<>();
    plugins.loaded().forEach(plugin -> plugin.objectStores(host).forEach(byScheme::putIfAbsent));
    return byScheme;
  }

  private static SqlStore openStore(Config config) {
    if (config.isInMemory()) {
      return SqliteStore.inMemory();
    }
    if (config.database().isPresent()) {
      return PostgresStore.open(config.database().get(), config.secretKey());
    }
    DataFolder folder = config.dataFolder();
    SecretKey key =
        folder.hasStore() ? config.secretKey() : config.givenKey().orElseGet(folder::keyOrNew);
    folder.prepareStore();
    return SqliteStore.open(folder.path(), key);
  }

  private Vertx oneEventLoop(String name) {
    Vertx vertx =
        Vertx.vertx(
            new VertxOptions()
                .setEventLoopPoolSize(1)
                .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
    own(() -> vertx.close().await(2, TimeUnit.SECONDS));
    own(Watchdog.on(name, task -> vertx.runOnContext(unused -> task.run()), Heartbeat.STALL));
    return vertx;
  }

  private <T extends AutoCloseable> T own(T part) {
    parts.push(part);
    return part;
  }
}
