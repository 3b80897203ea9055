package io.triggerd.temporal;

import static java.util.Objects.requireNonNull;

import io.temporal.api.workflow.v1.PendingActivityInfo;
import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import io.temporal.worker.WorkerFactory;
import io.triggerd.client.TriggerdClient;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.aws.AwsCloud;
import io.triggerd.simulator.glue.Glue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Temporal's server, a daemon and workers as real processes, with a simulated Glue. */
final class Rig implements AutoCloseable {
  private static final String TOKEN = "temporal-test-token-0123456789abcdef";
  private static final String WORKFLOWS = "workflows";

  private final Simulator simulator = Simulator.start();
  private final AwsCloud aws = AwsCloud.on(simulator);
  private final int temporalPort = freePort();
  private final int daemonPort = freePort();
  private final Path home;
  private final List<Process> processes = new ArrayList<>();
  private final WorkflowClient temporal;
  private final WorkerFactory workflowWorkers;

  final Glue glue = simulator.mount(new Glue(aws));
  final int metricsPort = freePort();
  final TriggerdClient triggerd =
      TriggerdClient.builder(URI.create("http://127.0.0.1:" + daemonPort), TOKEN)
          .patience(Duration.ofMinutes(2))
          .build();

  /** Starts only Temporal, and a worker for {@code workflows} in this process. */
  Rig(Path home, Class<?>... workflows) throws IOException {
    this.home = home;
    // So that nothing is left running if the start fails or the run is interrupted.
    Runtime.getRuntime().addShutdownHook(new Thread(this::killAll));
    start(
        "temporal",
        Map.of("TEMPORAL_VERSION_CHECK_DISABLED", "true"),
        requireNonNull(System.getenv("TEMPORAL_CLI"), "Run this through .ci/temporal"),
        "server",
        "start-dev",
        "--headless",
        "--ip=127.0.0.1",
        "--port=" + temporalPort,
        "--metrics-port=" + metricsPort,
        "--dynamic-config-value=frontend.enableServerVersionCheck=false");
    WorkflowServiceStubs stubs =
        WorkflowServiceStubs.newServiceStubs(
            WorkflowServiceStubsOptions.newBuilder()
                .setTarget("127.0.0.1:" + temporalPort)
                .build());
    var namespace = DescribeNamespaceRequest.newBuilder().setNamespace("default").build();
    eventually()
        .ignoreExceptions()
        .until(() -> stubs.blockingStub().describeNamespace(namespace).hasNamespaceInfo());
    temporal = WorkflowClient.newInstance(stubs);
    workflowWorkers = WorkerFactory.newInstance(temporal);
    workflowWorkers.newWorker(WORKFLOWS).registerWorkflowImplementationTypes(workflows);
    workflowWorkers.start();
  }

  static ConditionFactory eventually() {
    return Awaitility.await().pollInterval(Duration.ofMillis(200)).atMost(Duration.ofMinutes(2));
  }

  static void kill(Process process) {
    process.destroyForcibly().onExit().join();
  }

  /** Returns once it is ready. Each daemon has the same port and store. */
  Process startDaemon() throws IOException {
    Map<String, String> settings =
        Map.of(
            "TRIGGERD_TOKEN", TOKEN,
            "TRIGGERD_PORT", Integer.toString(daemonPort),
            "TRIGGERD_DATA", home.resolve("data").toString(),
            "XDG_CONFIG_HOME", home.toString(),
            "AIRFLOW_CONN_AWS_DEFAULT", aws.connection());
    Process daemon = start("daemon", settings, "../../bin/triggerd", "serve");
    eventually().until(triggerd::ready);
    return daemon;
  }

  /** Starts the packaged worker, and returns at once. */
  Process startWorker(String log, Map<String, String> overrides) throws IOException {
    Map<String, String> settings = new HashMap<>();
    settings.put("TRIGGERD_URL", "http://127.0.0.1:" + daemonPort);
    settings.put("TRIGGERD_TOKEN", TOKEN);
    settings.put("TEMPORAL_ADDRESS", "127.0.0.1:" + temporalPort);
    settings.putAll(overrides);
    return start(log, settings, "target/worker/bin/triggerd-temporal");
  }

  static Path log(String name) {
    return Path.of("target/logs", name + ".log");
  }

  WorkflowStub startWorkflow(String type, Object... args) {
    WorkflowStub workflow =
        temporal.newUntypedWorkflowStub(
            type,
            WorkflowOptions.newBuilder()
                .setTaskQueue(WORKFLOWS)
                .setWorkflowId(UUID.randomUUID().toString())
                .build());
    workflow.start(args);
    return workflow;
  }

  static List<PendingActivityInfo> pending(WorkflowStub workflow) {
    return workflow.describe().getRawDescription().getPendingActivitiesList();
  }

  /** Passes on none of this process's own settings for either program. */
  private Process start(String log, Map<String, String> environment, String... command)
      throws IOException {
    Files.createDirectories(log(log).getParent());
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log(log).toFile()));
    builder.environment().keySet().removeIf(name -> name.matches("(TRIGGERD|TEMPORAL|AIRFLOW)_.*"));
    builder.environment().putAll(environment);
    Process process = builder.start();
    processes.add(process);
    return process;
  }

  private static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void killAll() {
    processes.forEach(Rig::kill);
  }

  @Override
  public void close() {
    workflowWorkers.shutdownNow();
    temporal.getWorkflowServiceStubs().shutdownNow();
    killAll();
    simulator.close();
  }
}
