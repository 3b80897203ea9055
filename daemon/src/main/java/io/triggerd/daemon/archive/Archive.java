package io.triggerd.daemon.archive;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.triggerd.api.CloudException;
import io.triggerd.runtime.cluster.Membership;
import io.triggerd.runtime.loop.Threads;
import io.triggerd.runtime.store.StoreException;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Observed.Problem;
import io.triggerd.serialization.Text;
import io.triggerd.store.sql.SqlStore;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A node's archive: it runs the {@link Archiver}, knows whether that is failing, and finds archived
 * triggers. It has threads of its own, so a bucket that hangs delays nothing else.
 *
 * <p>Of a cluster's nodes, the one with the lowest id writes. The others see in the store whether
 * it keeps up.
 */
public final class Archive implements AutoCloseable {
  /** How many searches run at once. */
  public static final int SEARCHES = 2;

  private static final Logger log = LoggerFactory.getLogger(Archive.class);
  private static final long MIN_INTERVAL_MILLIS = 1_000;
  private static final long MAX_INTERVAL_MILLIS = 60_000;

  /** How late a pass must be for a node that does not write to report it. */
  private static final Duration OVERDUE = Duration.ofMinutes(10);

  private final Destination destination;
  private final Supplier<List<Membership.Member>> members;
  private final InstantSource clock;
  private final Archiver archiver;
  private final ScheduledExecutorService writer = Threads.timer("triggerd-archiver");
  private final ExecutorService searchers = Threads.upTo(SEARCHES, "triggerd-archive-reader");
  private boolean reached;
  private volatile @Nullable Problem problem;

  /**
   * The archive as the overview shows it.
   *
   * @param url null for all but the admin
   */
  public record Status(@Nullable String url, @Nullable Problem problem) {}

  public Archive(
      Destination destination,
      SqlStore store,
      Duration retention,
      InstantSource clock,
      MeterRegistry meters) {
    this(destination, store, store.membership()::members, retention, clock, meters);
  }

  Archive(
      Destination destination,
      SqlStore store,
      Supplier<List<Membership.Member>> members,
      Duration retention,
      InstantSource clock,
      MeterRegistry meters) {
    this.destination = destination;
    this.members = members;
    this.clock = clock;
    Counter archived =
        Counter.builder("triggerd.archive.triggers")
            .description("Triggers that this node has archived and pruned")
            .register(meters);
    Gauge.builder("triggerd.archive.failing", () -> problem == null ? 0 : 1)
        .description("1 while the archive fails or is overdue, so that nothing is pruned")
        .register(meters);
    archiver =
        new Archiver(store, destination, retention, clock, this::isWriter, archived::increment);
  }

  /** Looks for due triggers now, and then each minute, or each retention if that is shorter. */
  public Archive start() {
    long retention = archiver.retention().toMillis();
    long interval = Math.max(MIN_INTERVAL_MILLIS, Math.min(MAX_INTERVAL_MILLIS, retention));
    var unused = writer.scheduleWithFixedDelay(this::runOnce, 0, interval, MILLISECONDS);
    return this;
  }

  /**
   * Finds a trigger, with the page of its history that follows {@code after}. Fails with a {@link
   * CloudException} if the archive cannot say whether it has the trigger.
   */
  public CompletableFuture<Optional<ArchivedTrigger>> find(String namespace, UUID id, long after) {
    if (id.version() != 7) {
      return CompletableFuture.completedFuture(Optional.empty());
    }
    return CompletableFuture.supplyAsync(
            () -> new ArchiveReader(destination).find(namespace, id, after), searchers)
        .exceptionally(
            failure -> {
              throw classify(failure.getCause() == null ? failure : failure.getCause());
            });
  }

  /** The URL and the cause may name buckets, files and accounts, so only the admin sees them. */
  public Status status(boolean forAdmin) {
    Problem now = problem;
    if (forAdmin) {
      return new Status(destination.url(), now);
    }
    String summary = "The archive is failing, so nothing is pruned; the admin token is told why";
    return new Status(
        null, now == null ? null : new Problem(now.kind(), summary, null, now.since()));
  }

  void runOnce() {
    try {
      if (!reached) {
        // Shows a wrong bucket or connection now, and not a retention after the first start.
        // No namespace has an empty name, so the list is empty.
        destination.objects().list(destination.prefix() + "namespace=/");
        reached = true;
      }
      archiver.archiveWhatIsDue();
      report(overdue());
    } catch (RuntimeException | Error e) { // One that escaped would end the schedule in silence.
      if (!writer.isShutdown()) {
        CloudException cause = classify(e);
        Problem earlier = problem;
        Instant since = earlier == null ? clock.instant() : earlier.since();
        report(
            new Problem(
                cause.kind().wireName(), Text.reason(cause.getMessage()), cause.fix(), since));
      }
    }
  }

  private @Nullable Problem overdue() {
    return archiver
        .nextPassAt()
        .filter(at -> at.plus(OVERDUE).isBefore(clock.instant()) && !isWriter())
        .map(
            at ->
                new Problem(
                    "overdue",
                    "The node that writes the archive is failing or behind",
                    "Check that the node with the lowest id has archive.url, and read its overview or log.",
                    at))
        .orElse(null);
  }

  /** Logs a change, and not each repeat. */
  private void report(@Nullable Problem next) {
    Problem earlier = problem;
    problem = next;
    if (next == null && earlier != null) {
      log.info("The archive works again");
    } else if (next != null && (earlier == null || !earlier.kind().equals(next.kind()))) {
      log.error(
          "Nothing is pruned while the archive at {} fails: {}{}",
          destination.url(),
          next.message(),
          next.fix() == null ? "" : " (" + next.fix() + ")");
    }
  }

  private boolean isWriter() {
    return !writer.isShutdown()
        && members.get().stream()
            .min(Comparator.comparing(Membership.Member::id))
            .filter(Membership.Member::self)
            .isPresent();
  }

  private static CloudException classify(Throwable failure) {
    if (failure instanceof InvalidInputException connection) {
      return new CloudException(
          CloudException.Kind.INVALID,
          "archive.connection cannot be used: " + connection.getMessage());
    }
    if (failure instanceof StoreException store) {
      return new CloudException(CloudException.Kind.TRANSIENT, String.valueOf(store.getMessage()));
    }
    return CloudException.of(failure);
  }

  /** Waits briefly for a write under way. If that ends later, the next pass finds its file. */
  @Override
  public void close() throws InterruptedException {
    searchers.shutdown();
    writer.shutdown();
    writer.awaitTermination(2, SECONDS);
  }
}
