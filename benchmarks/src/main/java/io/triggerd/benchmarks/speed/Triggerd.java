package io.triggerd.benchmarks.speed;

import static java.util.Objects.requireNonNull;

import io.triggerd.benchmarks.Clock;
import io.triggerd.benchmarks.DaemonProcess;
import io.triggerd.benchmarks.Usage;
import java.io.IOException;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The daemon as a contender. A result counts when a consumer has it, which is after its commit. */
final class Triggerd implements Contender {
  /** For runs that measure the daemon and not a vendor's limits. */
  static final Map<String, String> RAISED_QUOTA =
      Map.of("TRIGGERD_QUOTA_DATAFLOW_READS", "1000000/s");

  final DaemonProcess daemon;
  private final int waits;
  private @Nullable Receipts receipts;

  /** Stores the waits through a first daemon, which is then stopped. */
  Triggerd(Workload workload, Map<String, String> variables, IntFunction<String> moreArgs)
      throws Exception {
    waits = workload.waits();
    daemon = new DaemonProcess(workload.cloud().connection()).with(variables).start();
    daemon
        .api()
        .registerAll(
            waits,
            n ->
                workload
                    .cloud()
                    .spec(
                        n,
                        workload.jobOf().applyAsInt(n),
                        workload.pollSeconds(),
                        moreArgs.apply(n)));
    Clock.until("every job has been read", () -> workload.cloud().seen() >= workload.watched());
    daemon.stop();
  }

  @Override
  public void launch() throws IOException {
    daemon.launch();
  }

  @Override
  public Usage usage() {
    return daemon.usage();
  }

  @Override
  public int finished() {
    if (receipts == null) {
      receipts = new Receipts(daemon.api(), waits);
    }
    return receipts.count();
  }

  @Override
  public double finishedAt(int n) {
    return requireNonNull(receipts).receivedAt(n);
  }

  @Override
  public void close() throws IOException {
    if (receipts != null) {
      receipts.close();
    }
    daemon.close();
  }
}
