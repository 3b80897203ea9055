package io.triggerd.benchmarks.speed;

import static java.util.Objects.requireNonNull;

import io.triggerd.benchmarks.Options;
import io.triggerd.benchmarks.Report;
import io.triggerd.benchmarks.Scratch;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;

/** The reference measurements on other shapes of work, with default settings. */
public final class Shapes {
  private static final int WAITS = 10_000;

  private Shapes() {}

  /** Takes {@code shape=NAME} to run only one. */
  public static void run(Options options) throws Exception {
    Map<String, Shape> shapes = new LinkedHashMap<>();
    shapes.put(
        "1-a-project", report -> onEachJob(new FakeDataflow(WAITS, 1), Map.of(), n -> "", report));
    shapes.put(
        "1-a-project-raised-quota",
        report -> onEachJob(new FakeDataflow(WAITS, 1), Triggerd.RAISED_QUOTA, n -> "", report));
    shapes.put(
        "25-a-project",
        report -> onEachJob(new FakeDataflow(WAITS, 25), Map.of(), n -> "", report));
    shapes.put(
        "1000-chains",
        report -> onEachJob(new FakeDataflow(WAITS, 10), Map.of(), n -> chain(n / 10), report));
    shapes.put("one-job", Shapes::oneJob);
    shapes.put(
        "100ms-latency",
        report -> onEachJob(new FakeDataflow(WAITS, 100, 100, null), Map.of(), n -> "", report));
    shapes.put("tls", Shapes::tls);
    shapes.put("2-of-5000", report -> Families.crowdedRegion(2, report));
    shapes.put("all-of-5000", report -> Families.crowdedRegion(5_000, report));
    for (String name : options.chosen("shape", shapes.keySet())) {
      requireNonNull(shapes.get(name)).measure(new Report("shapes").put("shape", name));
    }
  }

  private interface Shape {
    void measure(Report report) throws Exception;
  }

  private static String chain(int n) {
    return ",\"impersonation_chain\":[\"hop@p-0.iam.gserviceaccount.com\",\"reader-"
        + n
        + "@p-0.iam.gserviceaccount.com\"]";
  }

  private static void onEachJob(
      FakeDataflow cloud,
      Map<String, String> variables,
      IntFunction<String> moreArgs,
      Report report)
      throws Exception {
    measure(Workload.onEachJob(cloud, WAITS), variables, moreArgs, report);
  }

  private static void oneJob(Report report) throws Exception {
    measure(new Workload(new FakeDataflow(1, 1), WAITS, 1, n -> 0, 10), Map.of(), n -> "", report);
  }

  private static void tls(Report report) throws Exception {
    try (Scratch scratch = Scratch.create()) {
      Certificate certificate = Certificate.createIn(scratch.path());
      FakeDataflow cloud = new FakeDataflow(WAITS, 100, 0, certificate.forServer());
      onEachJob(cloud, certificate.trust(), n -> "", report);
    }
  }

  private static void measure(
      Workload workload, Map<String, String> variables, IntFunction<String> moreArgs, Report report)
      throws Exception {
    try (FakeDataflow unused = workload.cloud();
        Triggerd triggerd = new Triggerd(workload, variables, moreArgs)) {
      workload.measure(triggerd, report);
    }
  }
}
