package io.triggerd.triggers.dataproc;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.node.NullNode;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.api.Task;
import io.triggerd.api.Verdict;
import io.triggerd.api.Wait;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Launches a batch or a workflow again when it found no room in a quota. Dataproc accepts both and
 * fails them a moment later, before any of their code has run, so a new attempt repeats no work.
 * Each attempt has its own ids, which makes each safe to repeat in the usual way.
 */
final class Relaunch {
  private static final String FAILED_ATTEMPTS = "quota_failures";
  private static final String DUE = "relaunch_due";
  private static final String NOT_BEFORE = "relaunch_at";
  private static final String REASON = "quota_reason";

  /** The pause after the nth failed attempt is n minutes, up to this. */
  private static final int MAX_PAUSE_MINUTES = 10;

  private Relaunch() {}

  /** The steps that launch, wait, and go back to the launch after a shortage. */
  static List<Step> steps(Step launch, Step await) {
    return List.of(
        launch,
        await,
        new Step(
            "relaunch",
            run ->
                run.memo().find(DUE, Boolean.class).orElse(false)
                    ? new Task.Repeat(launch.name())
                    : new Task.Skip()));
  }

  static String suffix(Run run) {
    return Names.retrySuffix(failedAttempts(run));
  }

  /** Sends a launch once the pause after the last attempt is over. */
  static CompletableFuture<Decision> whenDue(
      Dataproc api, Run run, Gate gate, Supplier<CompletableFuture<Decision>> send) {
    Instant notBefore = run.memo().find(NOT_BEFORE, Instant.class).orElse(Instant.MIN);
    return api.client().now().isBefore(notBefore)
        ? completedFuture(Decision.pending(QuotaShortage.STATE, run.memo().text(REASON)))
        : QuotaShortage.waitOut(api, run, gate, send.get());
  }

  /**
   * The same wait, except that a shortage ends the step with another attempt due.
   *
   * @param startFailure why the work failed before it began to run, or empty text
   */
  static <T> Wait<T> onShortage(
      Dataproc api, Run run, Wait<T> wait, Function<T, String> startFailure) {
    return wait.revising(
        (seen, usual) -> {
          if (!(usual instanceof Decision.Done done)) {
            return usual;
          }
          return QuotaShortage.in(api, startFailure.apply(seen))
              .<Decision>map(
                  shortage ->
                      Decision.look(shortage.limits(), limits -> after(shortage, limits, run, done))
                          .orElse(unreadable -> after(shortage, Map.of(), run, done)))
              .orElseGet(() -> failedAttempts(run) == 0 ? done : done.remembering(DUE, false));
        });
  }

  private static Decision after(
      QuotaShortage shortage, Map<String, Double> limits, Run run, Decision.Done failed) {
    Verdict verdict = failed.verdict();
    Optional<String> reason = shortage.reasonToGiveUp(limits, run);
    if (reason.isPresent()) {
      return Decision.failure(
          failed.state(), verdict.message() + " " + reason.get(), verdict.payload());
    }
    int failures = failedAttempts(run) + 1;
    Duration pause = Duration.ofMinutes(Math.min(failures, MAX_PAUSE_MINUTES));
    return Decision.success(QuotaShortage.STATE, verdict.message(), NullNode.instance)
        .logging(
            List.of(
                verdict.message()
                    + " Nothing ran, so it is launched again in "
                    + Durations.format(pause)
                    + "."))
        .remembering(DUE, true)
        .remembering(FAILED_ATTEMPTS, failures)
        .remembering(NOT_BEFORE, shortage.api().client().now().plus(pause))
        .remembering(REASON, Text.reason(shortage.text()));
  }

  private static int failedAttempts(Run run) {
    return run.memo().find(FAILED_ATTEMPTS, Integer.class).orElse(0);
  }
}
