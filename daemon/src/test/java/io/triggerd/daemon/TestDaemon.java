package io.triggerd.daemon;

import io.triggerd.daemon.http.ApiLimits;
import io.triggerd.daemon.http.ApiOperation;
import io.triggerd.runtime.catalog.Plugins;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.dataflow.Dataflow;
import io.triggerd.simulator.google.GoogleCloud;
import io.triggerd.store.sql.Database;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A real daemon in this process, with the built-in plug-ins and a {@link FakePlugin}. */
public final class TestDaemon implements AutoCloseable {
  public final FakePlugin fake = new FakePlugin();
  public final Daemon daemon;
  public final ApiCaller admin;

  /** One simulated cloud and one daemon, for tests that each keep to a namespace of their own. */
  public static final class Shared {
    public static final Simulator SIMULATOR = Simulator.start();
    public static final GoogleCloud GOOGLE = GoogleCloud.on(SIMULATOR);
    public static final Dataflow DATAFLOW = SIMULATOR.mount(new Dataflow(GOOGLE));
    public static final TestDaemon DAEMON =
        new TestDaemon(
            config(
                    Path.of("target/no-home"),
                    Map.of(
                        "AIRFLOW_CONN_GOOGLE_CLOUD_DEFAULT",
                        GOOGLE.connection(),
                        "AIRFLOW_CONN_OTHER",
                        GOOGLE.connection(),
                        "TRIGGERD_NAMESPACE_SMALL_TEAM_CAPACITY",
                        "2",
                        "TRIGGERD_NAMESPACE_SMALL_TEAM_ERRORS_GRACE",
                        "5m"))
                .inMemory());

    private Shared() {}
  }

  public TestDaemon(Path home, Map<String, String> environment) {
    this(config(home, environment));
  }

  public TestDaemon(Config config) {
    this(config, ApiLimits.forHeap(Runtime.getRuntime().maxMemory()));
  }

  public TestDaemon(Config config, ApiLimits limits) {
    Plugins plugins = Plugins.discover(config.pluginsFolder());
    daemon =
        new Daemon(
            config,
            new Plugins(
                Stream.concat(plugins.loaded().stream(), Stream.of(fake)).toList(),
                plugins.failures()),
            limits);
    admin = ApiCaller.of(daemon.uri(), daemon.adminToken());
  }

  /** The data folder is {@code home/data}, and the port is any free one. */
  public static Config config(Path home, Map<String, String> environment) {
    return Config.load(environment(home, environment), null, Map.of());
  }

  public static Map<String, String> environment(Path home, Map<String, String> more) {
    Map<String, String> all = new HashMap<>();
    all.put("HOME", home.toString());
    all.put("TRIGGERD_DATA", home.resolve("data").toString());
    all.put("TRIGGERD_PORT", "0");
    all.putAll(more);
    return all;
  }

  public static ConditionFactory eventually() {
    return Awaitility.await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofMinutes(1));
  }

  /** The admin, in a namespace that nobody else uses. */
  public ApiCaller inNewNamespace() {
    return admin.with("Triggerd-Namespace", UUID.randomUUID().toString());
  }

  /** Creates a token. {@code grants} are more fields of the request, such as its level. */
  public String token(String name, String namespace, String... grants) {
    String request =
        Stream.concat(
                Stream.of("'name': '%s', 'namespace': '%s'".formatted(name, namespace)),
                Stream.of(grants).filter(grant -> !grant.isEmpty()))
            .collect(Collectors.joining(", ", "{", "}"));
    return admin.post("/v1/tokens", request).ok().get("secret").asText();
  }

  /** The value of a metric that has no labels. */
  public double gauge(String name) {
    return admin
        .get("/metrics")
        .text()
        .lines()
        .filter(line -> line.startsWith(name + " "))
        .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
        .findFirst()
        .orElseThrow();
  }

  public void awaitLongPolls(int count) {
    eventually().until(() -> gauge("triggerd_http_long_polls") == count);
  }

  public List<ApiOperation> routes() {
    return daemon.operations();
  }

  /** Does now what the daemon does every few seconds. */
  public void runUpkeep() {
    daemon.upkeep().run();
  }

  public Database database() {
    return daemon.store().database();
  }

  @Override
  public void close() {
    daemon.close();
  }
}
