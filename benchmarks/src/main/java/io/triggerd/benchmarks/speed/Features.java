package io.triggerd.benchmarks.speed;

import io.triggerd.benchmarks.Api;
import io.triggerd.benchmarks.Clock;
import io.triggerd.benchmarks.DaemonProcess;
import io.triggerd.benchmarks.DurablePostgres;
import io.triggerd.benchmarks.Options;
import io.triggerd.benchmarks.Report;
import io.triggerd.benchmarks.Scratch;
import io.vertx.core.http.HttpServer;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** What each feature costs at each size, through each interface. Every part has a fresh daemon. */
public final class Features {
  private static final List<String> PARTS =
      Stream.concat(
              Stream.of(WaitKinds.Kind.values()).map(kind -> kind.name().toLowerCase(Locale.ROOT)),
              Stream.of("sqlite", "postgresql", "webhook"))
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
            case "webhook" -> webhook(size, report);
            default ->
                kinds.measure(WaitKinds.Kind.valueOf(part.toUpperCase(Locale.ROOT)), size, report);
          }
          report.print();
        }
      }
    }
  }

  /** From the registration of timers that are due at once, until the last push. */
  private static void webhook(int size, Report report) throws Exception {
    Set<String> pushed = ConcurrentHashMap.newKeySet();
    HttpServer receiver =
        Api.VERTX
            .createHttpServer()
            .requestHandler(
                request ->
                    request.endHandler(
                        unused -> {
                          pushed.add(request.getHeader("webhook-id"));
                          request.response().end();
                        }))
            .listen(0, "127.0.0.1")
            .await();
    Map<String, String> settings =
        Map.of(
            "TRIGGERD_QUEUE_DEFAULT_WEBHOOK_URL",
            "http://127.0.0.1:" + receiver.actualPort(),
            "TRIGGERD_QUEUE_DEFAULT_WEBHOOK_SECRET",
            "whsec_" + Base64.getEncoder().encodeToString(new byte[32]));
    try (DaemonProcess daemon = new DaemonProcess(settings).start()) {
      double start = Clock.now();
      daemon.api().registerAll(size, n -> "{\"type\":\"time.after\",\"args\":{\"delta\":0}}");
      Clock.until("every event is pushed", () -> pushed.size() == size);
      report.put("all_pushed_s", Clock.now() - start);
    } finally {
      receiver.close().await();
    }
  }
}
