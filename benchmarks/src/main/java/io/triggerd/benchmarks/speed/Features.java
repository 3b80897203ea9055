package io.triggerd.benchmarks.speed;

import io.triggerd.benchmarks.DurablePostgres;
import io.triggerd.benchmarks.Options;
import io.triggerd.benchmarks.Report;
import io.triggerd.benchmarks.Scratch;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What each feature costs at each size, through each interface. Every part has a fresh daemon. */
public final class Features {
  private static final List<String> PARTS =
      Stream.concat(
              Stream.of(WaitKinds.Kind.values()).map(kind -> kind.name().toLowerCase(Locale.ROOT)),
              Stream.of("sqlite", "postgresql"))
          .toList();

  private Features() {}

  /** Takes {@code sizes=10,10000}, {@code python=PATH}, and {@code parts=a,b} to run only those. */
  public static void run(Options options) throws Exception {
    String python = options.text("python", "python3");
    try (Scratch scratch = Scratch.create()) {
      WaitKinds kinds = new WaitKinds(Certificate.createIn(scratch.path()), python);
      for (int size : options.sizes()) {
        for (String part : options.chosen("parts", PARTS)) {
          Report report = new Report("features").put("part", part).put("size", size);
          switch (part) {
            case "sqlite" -> Incident.measure(Map.of(), python, size, report);
            case "postgresql" -> {
              try (EmbeddedPostgres server = DurablePostgres.builder().start()) {
                Incident.measure(DurablePostgres.asStore(server), python, size, report);
              }
            }
            default ->
                kinds.measure(WaitKinds.Kind.valueOf(part.toUpperCase(Locale.ROOT)), size, report);
          }
          report.print();
        }
      }
    }
  }
}
