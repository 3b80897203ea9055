package io.triggerd.benchmarks.speed;

import io.triggerd.benchmarks.Clock;
import io.triggerd.benchmarks.DaemonProcess;
import io.triggerd.benchmarks.Options;
import io.triggerd.benchmarks.Report;
import io.triggerd.simulator.Calls;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.aws.AwsCloud;
import io.triggerd.simulator.gcs.Storage;
import io.triggerd.simulator.google.GoogleCloud;
import io.triggerd.simulator.s3.S3;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The requests and the bill of waits on objects in ten folders, with default settings. Each wait
 * polls every 10 s, and another object lies next to each wanted one.
 */
public final class ObjectWaits {
  private static final List<String> TYPES =
      List.of("s3.key", "gcs.object_updated", "gcs.object_exists");
  private static final String BUCKET = "bucket";
  private static final int POLL_SECONDS = 10;
  private static final int ROUNDS = 2;

  /** How many of the wanted objects are written at the end, to time their events. */
  private static final int ARRIVALS = 100;

  // In dollars, for Standard storage in one US region. Both vendors have the same prices.
  private static final double LIST_PRICE = 0.005 / 1000;
  private static final double GET_PRICE = 0.0004 / 1000;

  private ObjectWaits() {}

  /** Takes {@code sizes=10,10000}, {@code folders=10}, and {@code type=NAME} to run only one. */
  public static void run(Options options) throws Exception {
    for (int waits : options.sizes()) {
      for (String type : options.chosen("type", TYPES)) {
        try (Simulator simulator = Simulator.start()) {
          measure(simulator, type, waits, options.number("folders", 10));
        }
      }
    }
  }

  private static void measure(Simulator simulator, String type, int waits, int folders)
      throws Exception {
    GoogleCloud google = GoogleCloud.on(simulator);
    AwsCloud aws = AwsCloud.on(simulator);
    Storage storage = simulator.mount(new Storage(google));
    S3 s3 = simulator.mount(new S3());
    Consumer<String> write =
        type.equals("s3.key") ? key -> s3.put(BUCKET, key) : name -> storage.put(BUCKET, name, "");
    List<String> names =
        IntStream.range(0, waits)
            .mapToObj(n -> "in-%d/%06d.done".formatted(n % folders, n))
            .toList();
    names.forEach(name -> write.accept(name.replace(".done", ".csv")));
    if (type.equals("gcs.object_updated")) {
      names.forEach(write);
    }
    Family family = family(type, names, simulator.now());
    Map<String, String> connections =
        Map.of(
            "AIRFLOW_CONN_GOOGLE_CLOUD_DEFAULT", google.connection(),
            "AIRFLOW_CONN_AWS_DEFAULT", aws.connection());
    Report report =
        new Report("objects").put("type", type).put("waits", waits).put("folders", folders);
    DoubleAdder bill = new DoubleAdder();
    simulator.calls().observe(call -> bill.add(price(call)));
    try (DaemonProcess daemon = new DaemonProcess(connections).start();
        Receipts receipts = new Receipts(daemon.api(), waits)) {
      daemon.api().registerAll(waits, n -> family.spec(n, family.item().apply(n)));
      Clock.until(
          "every object has been read",
          () ->
              simulator.calls().count("s3.HeadObject")
                      + simulator.calls().count("storage.objects.get")
                  >= waits);
      // One and a half rounds, so that the waits are in step and the window holds whole rounds.
      Clock.sleep(POLL_SECONDS * 1.5);
      simulator.calls().clear();
      bill.reset();
      double cpu = daemon.usage().cpuSeconds();
      double polls = daemon.api().metric("triggerd_observations_total");
      double seconds = Clock.time(() -> Clock.sleep(ROUNDS * POLL_SECONDS));
      report
          .put("requests_per_s", simulator.calls().count("*") / seconds)
          .put("dollars_per_hour", bill.sum() / seconds * 3600)
          .put(
              "polls_per_s", (daemon.api().metric("triggerd_observations_total") - polls) / seconds)
          .put("cores", (daemon.usage().cpuSeconds() - cpu) / seconds)
          .put("memory_mib", daemon.usage().memoryMib());
      List<String> arriving = names.subList(waits - Math.min(waits, ARRIVALS), waits);
      arriving.forEach(write);
      report
          .put(
              "events_s",
              Clock.time(
                  () ->
                      Clock.until(
                          "their events have come", () -> receipts.count() == arriving.size())))
          .print();
    }
  }

  private static Family family(String type, List<String> names, Instant now) {
    String args =
        switch (type) {
          case "s3.key" -> "'bucket_name':'%s','bucket_key':'%s'";
          case "gcs.object_updated" ->
              "'bucket':'%s','object_name':'%s','target_date':'" + now + "'";
          default -> "'bucket':'%s','object_name':'%s'";
        };
    return new Family(
        type,
        n ->
            new Family.Item(
                args.formatted(BUCKET, names.get(n)) + ",'poke_interval':" + POLL_SECONDS, null));
  }

  private static double price(Calls.Call call) {
    return switch (call.operation()) {
      case "s3.ListObjectsV2", "storage.objects.list" -> LIST_PRICE;
      case "s3.HeadObject" -> GET_PRICE;
      case "storage.objects.get" -> call.status() == 404 ? 0 : GET_PRICE;
      default -> 0;
    };
  }
}
