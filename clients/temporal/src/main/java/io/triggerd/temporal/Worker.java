package io.triggerd.temporal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.grpc.StatusRuntimeException;
import io.temporal.api.workflowservice.v1.PollActivityTaskQueueResponse;
import io.triggerd.client.UnreachableException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/**
 * The worker's threads, whose number does not depend on how many activities are open.
 *
 * <p>{@link Handover} takes an attempt, registers its trigger and lets go of it. {@link Delivery}
 * later ends the attempt with the trigger's event. In between, {@link Monitor} sends heartbeats and
 * passes cancels on. The worker stores nothing: a trigger's context names its {@link Activity}, and
 * the activity's {@link Progress} names the trigger. Every step is safe to repeat, so a worker may
 * die at any point, and any number may serve one task queue.
 */
final class Worker {
  private static final int HANDOVER_THREADS = 8;
  private static final int DELIVERY_THREADS = 4;
  private static final int CHECK_THREADS = 8;
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
  private static final Duration DISCOVERY_INTERVAL = Duration.ofMinutes(1);
  private static final long STOP_SECONDS = 10;

  private final GrpcTemporal temporal;
  private final ProblemLog problems;
  private final Monitor monitor;
  private final Handover handover;
  private final Delivery delivery;
  private final ExecutorService handovers = Executors.newFixedThreadPool(HANDOVER_THREADS);
  private final CountDownLatch stopping = new CountDownLatch(1);

  private interface Step {
    void run() throws InterruptedException;
  }

  Worker(GrpcTemporal temporal, Triggerd triggerd) {
    InstantSource clock = InstantSource.system();
    ScheduledExecutorService checks = Executors.newScheduledThreadPool(CHECK_THREADS);
    Monitor.Timer timer =
        (delay, task) -> {
          var unused = checks.schedule(task, delay.toNanos(), NANOSECONDS);
        };
    this.temporal = temporal;
    problems = new ProblemLog(clock);
    monitor = new Monitor(temporal, triggerd, clock, timer, problems);
    handover = new Handover(temporal, triggerd, monitor::watch);
    delivery = new Delivery(temporal, triggerd, monitor::forget, problems);
  }

  void start() {
    for (int i = 0; i < HANDOVER_THREADS; i++) {
      handovers.execute(() -> repeat("Cannot serve the task queue", this::serveNext));
    }
    for (int i = 0; i < DELIVERY_THREADS; i++) {
      new Thread(() -> repeat("Cannot read events", delivery::deliverNext)).start();
    }
    Step discover =
        () -> {
          monitor.discover();
          pause(DISCOVERY_INTERVAL);
        };
    new Thread(() -> repeat("Cannot list the waiting triggers", discover)).start();
  }

  /** Takes no more attempts, and lets those that it has taken be handed over. Cancels nothing. */
  void stop() throws InterruptedException {
    stopping.countDown();
    temporal.stopPolling();
    handovers.shutdown();
    handovers.awaitTermination(STOP_SECONDS, SECONDS);
  }

  /** An outage of the daemon holds the attempt here, so that it uses up none of the retries. */
  private void serveNext() throws InterruptedException {
    Optional<PollActivityTaskQueueResponse> task = temporal.poll();
    long pause = RETRY_PAUSE.toMillis();
    while (task.isPresent()) {
      try {
        handover.serve(task.get());
        return;
      } catch (UnreachableException | StatusRuntimeException e) {
        problems.report("Cannot hand an activity over", e);
        // Each try sends a heartbeat, which is billed and which must come within the timeout.
        long timeout = Protos.duration(task.get().getHeartbeatTimeout()).toMillis();
        Thread.sleep(timeout == 0 ? pause : Math.min(pause, timeout / 4));
        pause = Math.min(2 * pause, Monitor.MIN_INTERVAL.toMillis());
      }
    }
  }

  private void repeat(String problem, Step step) {
    try {
      while (stopping.getCount() > 0) {
        try {
          step.run();
        } catch (RuntimeException e) {
          if (!pause(RETRY_PAUSE)) {
            problems.report(problem, e);
          }
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns true, and early, if the worker is stopping. */
  private boolean pause(Duration time) throws InterruptedException {
    return stopping.await(time.toMillis(), MILLISECONDS);
  }
}
