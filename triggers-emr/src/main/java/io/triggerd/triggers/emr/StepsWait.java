package io.triggerd.triggers.emr;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Stop;
import io.triggerd.api.Wait;
import io.triggerd.api.Watch;
import io.triggerd.aws.WaiterPayload;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import software.amazon.awssdk.services.emr.model.FailureDetails;
import software.amazon.awssdk.services.emr.model.StepState;
import software.amazon.awssdk.services.emr.model.StepStateChangeReason;
import software.amazon.awssdk.services.emr.model.StepStatus;

/**
 * The wait for a set of steps: it succeeds when all have completed, and fails as soon as one
 * cannot.
 */
record StepsWait(Steps steps, List<String> ids, Supplier<WaiterPayload> payload) {
  private static final Duration STOP_TIMEOUT = Duration.ofMinutes(5);

  /**
   * In the order of reporting. FAILED is first, because it can be why other steps are CANCELLED.
   */
  static final List<StepState> UNSUCCESSFUL =
      List.of(StepState.FAILED, StepState.INTERRUPTED, StepState.CANCELLED);

  /** A stop cancels the steps. */
  Wait<List<StepStatus>> task(Duration interval) {
    return task(interval, this::cancel);
  }

  /** A stop terminates the steps' cluster, because CancelSteps does not always end a step. */
  Wait<List<StepStatus>> taskOnOwnCluster(Duration interval) {
    return task(
        interval, (all, gate) -> new Clusters(steps.client()).terminate(steps.cluster(), gate));
  }

  private Wait<List<StepStatus>> task(
      Duration interval, BiFunction<List<StepStatus>, Gate, CompletableFuture<?>> stop) {
    Watch<List<StepStatus>> watch = steps.watch(Steps.id(ids));
    return Wait.on(watch, interval, this::decide)
        .stoppedBy(
            new Stop<>(
                watch,
                StepsWait::state,
                all -> all.stream().allMatch(StepsWait::ended),
                stop,
                STOP_TIMEOUT));
  }

  private Decision decide(List<StepStatus> all) {
    for (StepState bad : UNSUCCESSFUL) {
      for (int i = 0; i < all.size(); i++) {
        if (all.get(i).state() == bad) {
          return payload
              .get()
              .failure(steps.describe(ids.get(i)), bad.toString(), reason(all.get(i)));
        }
      }
    }
    long completed = all.stream().filter(status -> status.state() == StepState.COMPLETED).count();
    if (completed == all.size()) {
      return payload.get().success("COMPLETED", steps.describe(Steps.id(ids)) + " COMPLETED");
    }
    return Decision.pending(
        state(all),
        all.size() == 1 ? null : completed + " of " + all.size() + " steps have completed");
  }

  private CompletableFuture<?> cancel(List<StepStatus> all, Gate gate) {
    List<String> open =
        IntStream.range(0, all.size())
            .filter(i -> !ended(all.get(i)) && all.get(i).state() != StepState.CANCEL_PENDING)
            .mapToObj(ids::get)
            .toList();
    return open.isEmpty() ? completedFuture(open) : steps.cancel(open, gate);
  }

  /** The state of the first step that has not completed. */
  private static String state(List<StepStatus> all) {
    return all.stream()
        .filter(status -> status.state() != StepState.COMPLETED)
        .map(StepStatus::stateAsString)
        .findFirst()
        .orElse("COMPLETED");
  }

  private static boolean ended(StepStatus status) {
    return switch (status.state()) {
      case COMPLETED, FAILED, CANCELLED, INTERRUPTED -> true;
      case PENDING, RUNNING, CANCEL_PENDING, UNKNOWN_TO_SDK_VERSION -> false;
    };
  }

  static String reason(StepStatus status) {
    Optional<FailureDetails> details = Optional.ofNullable(status.failureDetails());
    return Stream.of(
            details.map(FailureDetails::reason),
            details.map(FailureDetails::message),
            Optional.ofNullable(status.stateChangeReason()).map(StepStateChangeReason::message),
            details.map(FailureDetails::logFile).map(file -> "(log: " + file + ")"))
        .flatMap(Optional::stream)
        .collect(Collectors.joining(" "));
  }
}
