package io.triggerd.daemon.http;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.core.instrument.MeterRegistry;
import io.triggerd.daemon.archive.Archive;
import io.triggerd.runtime.Node;
import io.triggerd.runtime.calls.BucketUse;
import io.triggerd.runtime.catalog.Catalog;
import io.triggerd.serialization.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Says what is wrong with this node. Causes can name files and accounts, so only the admin is told.
 */
record Faults(Node node, Catalog catalog, Optional<Archive> archive, MeterRegistry meters) {
  /** From this share of its limit on, a quota is why requests wait. */
  private static final double SPENT = 0.9;

  List<Fault> forTeam() {
    String message = "This node is not ready; the admin token is told why";
    return node
        .whyNotReady()
        .map(cause -> new Fault("not_ready", message, "Tell whoever runs triggerd"))
        .stream()
        .toList();
  }

  List<Fault> forAdmin(List<BucketUse> buckets) {
    List<Fault> faults = new ArrayList<>();
    node.whyNotReady()
        .ifPresent(
            cause ->
                faults.add(
                    new Fault(
                        "not_ready",
                        cause,
                        "If it lasts, check the disk or the database, and read this node's log. Nothing that was accepted is lost.")));
    long unloaded = (long) meters.get("triggerd.unloaded").gauge().value();
    if (unloaded > 0) {
      faults.add(
          new Fault(
              "not_loaded",
              "The heap has no room for " + unloaded + " stored triggers, which are not running",
              "Cancel triggers that are not needed, or give triggerd a larger heap"));
    }
    for (String failure : catalog.failures()) {
      faults.add(
          new Fault(
              "plugin",
              "A plug-in did not load: " + failure,
              "Repair or remove it, and restart triggerd"));
    }
    archive
        .map(each -> each.status(true).problem())
        .ifPresent(
            problem ->
                faults.add(
                    new Fault(
                        "archive",
                        "Nothing is pruned while the archive fails: " + problem.message(),
                        requireNonNullElse(
                            problem.fix(), "Check archive.url and its connection"))));
    buckets.stream().filter(Faults::holdsBackRequests).map(Faults::ofQuota).forEach(faults::add);
    return faults;
  }

  private static boolean holdsBackRequests(BucketUse bucket) {
    return bucket.waiting() > 0
        && (bucket.paused() || bucket.usedPerMinute() >= SPENT * bucket.limitPerMinute());
  }

  private static Fault ofQuota(BucketUse bucket) {
    return new Fault(
        "quota",
        "Polls are late, because the quota %s of %s is %s"
            .formatted(
                bucket.quota(),
                bucket.holder(),
                bucket.paused()
                    ? "paused after the cloud throttled or failed requests"
                    : "used up"),
        bucket.paused()
            ? "If it lasts, find what else uses the quota, or check the vendor's status page"
            : "Poll less often, or raise the setting quota."
                + bucket.quota()
                + " if the vendor allows more");
  }
}
