package io.triggerd.triggers.dataproc;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Run;
import io.triggerd.api.Watch;
import io.triggerd.serialization.Durations;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/**
 * Dataproc's report that Compute Engine's quotas of CPUs, disks or addresses have no room for new
 * work.
 *
 * @param requested how much of each metric the work asked for, or NaN if the text does not say
 */
record QuotaShortage(Dataproc api, String text, Map<String, Double> requested) {
  static final String STATE = "WAITING_FOR_QUOTA";

  /** How long work waits when nothing shows that it can ever fit. */
  private static final Duration WAIT_WITHOUT_LIMITS = Duration.ofHours(1);

  private static final Pattern WORDING =
      Pattern.compile(
          "Insufficient '(\\w{1,80})' quota(?:\\. Requested (\\d{1,15}(?:\\.\\d{1,9})?))?");

  static Optional<QuotaShortage> in(Dataproc api, String text) {
    Map<String, Double> requested = new LinkedHashMap<>();
    WORDING
        .matcher(text)
        .results()
        .forEach(
            found ->
                requested.put(
                    found.group(1), Double.valueOf(requireNonNullElse(found.group(2), "NaN"))));
    return requested.isEmpty()
        ? Optional.empty()
        : Optional.of(new QuotaShortage(api, text, requested));
  }

  /** Turns a request's refusal for a full quota into another try, if the work can ever fit. */
  static CompletableFuture<Decision> waitOut(
      Dataproc api, Run run, Gate gate, CompletableFuture<Decision> sent) {
    return sent.exceptionallyCompose(
        CloudException.on(
            Kind.INVALID,
            refusal ->
                in(api, refusal.getMessage()).orElseThrow(() -> refusal).tryAgain(run, gate)));
  }

  Watch<Map<String, Double>> limits() {
    boolean global =
        requested.keySet().stream().anyMatch(metric -> metric.endsWith("_ALL_REGIONS"));
    return new ComputeQuotas(api).watch(global ? ComputeQuotas.ALL : ComputeQuotas.REGIONAL);
  }

  /** Why waiting any longer is pointless, if it is. {@code limits} are those that could be read. */
  Optional<String> reasonToGiveUp(Map<String, Double> limits, Run run) {
    boolean knownToFit = true;
    for (Map.Entry<String, Double> need : requested.entrySet()) {
      double limit = limits.getOrDefault(need.getKey(), Double.NaN);
      if (need.getValue() > limit) {
        return Optional.of(
            "It can never fit: it needs %d %s, and the limit is %d. Ask for less, or raise the quota."
                .formatted(need.getValue().longValue(), need.getKey(), (long) limit));
      }
      knownToFit &= need.getValue() <= limit;
    }
    return knownToFit || api.client().now().isBefore(run.createdAt().plus(WAIT_WITHOUT_LIMITS))
        ? Optional.empty()
        : Optional.of(
            "It found no room in "
                + Durations.format(WAIT_WITHOUT_LIMITS)
                + ", and the quota's limit could not be read to show that it can ever fit.");
  }

  private CompletableFuture<Decision> tryAgain(Run run, Gate gate) {
    return limits()
        .read(gate)
        .exceptionally(unreadable -> Map.of())
        .thenApply(
            known -> {
              reasonToGiveUp(known, run)
                  .ifPresent(
                      reason -> {
                        throw new CloudException(Kind.INVALID, text + " " + reason);
                      });
              return Decision.pending(STATE, text);
            });
  }
}
