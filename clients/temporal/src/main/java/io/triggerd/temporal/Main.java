package io.triggerd.temporal;

import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.triggerd.client.RefusedException;
import io.triggerd.client.UnreachableException;
import io.triggerd.serialization.InvalidInputException;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The command {@code triggerd-temporal}. */
public final class Main {
  private static final Logger log = LoggerFactory.getLogger(Main.class);
  private static final int BAD_SETTINGS = 2;

  private static final Set<Status.Code> REFUSALS =
      Set.of(
          Status.Code.NOT_FOUND,
          Status.Code.UNAUTHENTICATED,
          Status.Code.PERMISSION_DENIED,
          Status.Code.INVALID_ARGUMENT);

  private static final String USAGE =
      """
      Usage: triggerd-temporal

      Serves the activity triggerd.wait until it is stopped. It takes no arguments, and reads:
        TRIGGERD_URL, TRIGGERD_TOKEN   the daemon
        TEMPORAL_ADDRESS               by default 127.0.0.1:7233
        TEMPORAL_NAMESPACE             by default "default"
        TEMPORAL_TASK_QUEUE            by default "triggerd"
      docs/temporal.md has the variables for TLS and API keys.
      """;

  private Main() {}

  public static void main(String[] args) throws InterruptedException {
    if (args.length > 0) {
      boolean asked = Set.of("--help", "-h").contains(args[0]);
      (asked ? System.out : System.err).print(USAGE);
      System.exit(asked ? 0 : BAD_SETTINGS);
    }
    try {
      start(new Settings(System.getenv()));
    } catch (InvalidInputException e) {
      System.err.println("triggerd-temporal: " + e.getMessage());
      System.exit(BAD_SETTINGS);
    }
  }

  private static void start(Settings settings) throws InterruptedException {
    HttpTriggerd triggerd = new HttpTriggerd(settings.triggerd(), settings.queue());
    WorkflowServiceStubs stubs = WorkflowServiceStubs.newServiceStubs(settings.temporal());
    GrpcTemporal temporal =
        new GrpcTemporal(stubs.blockingStub(), settings.namespace(), settings.taskQueue());
    checkAccess(triggerd);
    checkAccess(temporal);

    Worker worker = new Worker(temporal, triggerd);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(worker)));
    worker.start();
    log.info(
        "Serving {} on the task queue {} of the namespace {}; its events go through the queue {}",
        Handover.ACTIVITY_TYPE,
        settings.taskQueue(),
        settings.namespace(),
        settings.queue());
  }

  /** A refusal stops the start. An outage does not, because the worker outlasts those. */
  private static void checkAccess(HttpTriggerd triggerd) throws InterruptedException {
    try {
      triggerd.checkAccess();
    } catch (RefusedException e) {
      throw new InvalidInputException("TRIGGERD_URL or TRIGGERD_TOKEN", ProblemLog.describe(e));
    } catch (UnreachableException e) {
      log.warn("Starting without the daemon: {}", ProblemLog.describe(e));
    }
  }

  private static void checkAccess(GrpcTemporal temporal) {
    try {
      temporal.checkAccess();
    } catch (StatusRuntimeException e) {
      if (REFUSALS.contains(e.getStatus().getCode())) {
        throw new InvalidInputException(
            "TEMPORAL_NAMESPACE or its credentials", ProblemLog.describe(e));
      }
      log.warn("Starting without {}", ProblemLog.describe(e));
    }
  }

  private static void stop(Worker worker) {
    try {
      worker.stop();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
