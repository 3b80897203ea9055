package io.triggerd.benchmarks.speed;

import io.triggerd.benchmarks.Api;
import io.triggerd.benchmarks.Clock;
import io.triggerd.benchmarks.DaemonProcess;
import io.triggerd.benchmarks.DurablePostgres;
import io.triggerd.benchmarks.Options;
import io.triggerd.benchmarks.Report;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServer;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** The most that one node does in a second, one path at a time. */
public final class Throughput {
  private Throughput() {}

  /** Dataflow waits with keys. Their first reads go on meanwhile, as they would in use. */
  public static void registration(Options options) throws Exception {
    int batched = options.number("waits", 400_000);
    int singles = batched / 4;
    try (FakeDataflow cloud = new FakeDataflow(batched + singles, 100);
        DaemonProcess daemon =
            new DaemonProcess(cloud.connection()).with(Triggerd.RAISED_QUOTA).start()) {
      Report report = new Report("registration");
      // The first quarter warms the JVM up.
      int cold = batched / 4;
      report.put(
          "batched_cold_per_s",
          cold / Clock.time(() -> daemon.api().registerAll(cold, n -> cloud.spec(n, n, 60, ""))));
      report.put(
          "batched_per_s",
          (batched - cold)
              / Clock.time(
                  () ->
                      daemon
                          .api()
                          .registerAll(
                              batched - cold, n -> cloud.spec(cold + n, cold + n, 60, ""))));
      oneByOne(daemon.api(), cloud, batched, batched + singles / 4);
      List<Double> millis = new ArrayList<>();
      double seconds =
          Clock.time(
              () ->
                  millis.addAll(
                      oneByOne(daemon.api(), cloud, batched + singles / 4, batched + singles)));
      report
          .put("single_per_s", millis.size() / seconds)
          .percentiles("single", "ms", millis)
          .print();
    }
  }

  private static Collection<Double> oneByOne(Api api, FakeDataflow cloud, int from, int to) {
    Collection<Double> millis = new ConcurrentLinkedQueue<>();
    AtomicInteger next = new AtomicInteger(from);
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    Runnable caller =
        new Runnable() {
          @Override
          public void run() {
            int n = next.getAndIncrement();
            double start = Clock.now();
            if (n < to) {
              api.send("/v1/triggers", cloud.spec(n, n, 60, ""))
                  .onComplete(
                      reply -> {
                        millis.add(1000 * (Clock.now() - start));
                        run();
                      },
                      done::completeExceptionally);
            } else if (n == to + Api.CONNECTIONS - 1) {
              done.complete(true);
            }
          }
        };
    IntStream.range(0, Api.CONNECTIONS).forEach(i -> caller.run());
    done.join();
    return millis;
  }

  /** Timers that are all due at one moment, from then until the last is acknowledged. */
  public static void events(Options options) throws Exception {
    events("sqlite", options.number("waits", 300_000), Map.of());
    try (EmbeddedPostgres postgres = DurablePostgres.builder().start()) {
      events("postgresql", options.number("waits", 300_000) / 2, DurablePostgres.asStore(postgres));
    }
  }

  private static void events(String store, int count, Map<String, String> variables)
      throws Exception {
    try (DaemonProcess daemon = new DaemonProcess(variables).start()) {
      Report report = new Report("events").put("store", store);
      double secondsEach = 1 / 4_000.0;
      for (String round : List.of("cold_per_s", "per_s")) {
        int size = round.startsWith("cold") ? count / 5 : count;
        double moment = Math.ceil(Clock.now() + 1 + size * secondsEach);
        secondsEach =
            1.2
                / size
                * Clock.time(
                    () ->
                        daemon
                            .api()
                            .registerAll(
                                size,
                                n ->
                                    "{\"type\":\"time.at\",\"context\":"
                                        + n
                                        + ",\"args\":{\"moment\":"
                                        + (long) moment
                                        + "}}"));
        if (Clock.now() > moment) {
          throw new IllegalStateException("Registration ran past the moment");
        }
        try (Receipts receipts = new Receipts(daemon.api(), size)) {
          Clock.until("every event is acknowledged", () -> receipts.count() == size);
          report.put(round, size / (Clock.now() - moment));
        }
        // Lets the closed consumer's last long poll end.
        Clock.sleep(round.startsWith("cold") ? 5 : 0);
      }
      report.print();
    }
  }

  /** From the registration of timers that are due at once, until the last push. */
  public static void webhook(Options options) throws Exception {
    int size = options.number("waits", 100_000);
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
      new Report("webhook").put("per_s", size / (Clock.now() - start)).print();
    } finally {
      receiver.close().await();
    }
  }

  /** One job a project, asked for more often than the node can manage. */
  public static void unsharedPolls(Options options) throws Exception {
    int waits = options.number("waits", 50_000);
    try (FakeDataflow cloud = new FakeDataflow(waits, 1);
        DaemonProcess daemon =
            new DaemonProcess(cloud.connection()).with(Triggerd.RAISED_QUOTA).start()) {
      daemon.api().registerAll(waits, n -> cloud.spec(n, n, 1, ""));
      Clock.sleep(20);
      long before = cloud.requests();
      double cpu = daemon.usage().cpuSeconds();
      double seconds = Clock.time(() -> Clock.sleep(10));
      new Report("unshared")
          .put("polls_per_s", (double) (cloud.requests() - before) / seconds)
          .put("cores", (daemon.usage().cpuSeconds() - cpu) / seconds)
          .put("memory_mib", daemon.usage().memoryMib())
          .print();
    }
  }

  /** From the cloud's first "done" to the event's arrival at a consumer that is already waiting. */
  public static void observationToConsumer(Options options) throws Exception {
    int waits = options.number("waits", 2_000);
    try (FakeDataflow cloud = new FakeDataflow(waits, 1);
        DaemonProcess daemon =
            new DaemonProcess(cloud.connection()).with(Triggerd.RAISED_QUOTA).start();
        Receipts receipts = new Receipts(daemon.api(), waits)) {
      // One at a time, so that the polls are spread out as they are in use.
      for (int n = 0; n < waits; n++) {
        cloud.finish(n, Clock.now() + 12);
        Future<?> unused = daemon.api().send("/v1/triggers", cloud.spec(n, n, 5, ""));
        Clock.sleep(0.01);
      }
      Clock.until("every event has come", () -> receipts.count() == waits);
      new Report("latency")
          .percentiles(
              "observation_to_consumer",
              "ms",
              IntStream.range(0, waits)
                  .mapToObj(n -> 1000 * (receipts.receivedAt(n) - cloud.seenDoneAt(n)))
                  .toList())
          .print();
    }
  }
}
