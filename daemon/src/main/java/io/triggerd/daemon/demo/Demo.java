package io.triggerd.daemon.demo;

import static java.util.Objects.requireNonNull;

import io.triggerd.client.EventQueue;
import io.triggerd.client.TriggerdClient;
import io.triggerd.daemon.Config;
import io.triggerd.daemon.Daemon;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.simulator.Calls;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/** Runs the scenarios through the HTTP API, as a scheduler would, and checks their outcomes. */
public final class Demo implements AutoCloseable {
  /** Far more than a scenario needs. It makes a broken one fail instead of hanging. */
  private static final Duration SCENARIO_TIMEOUT = Duration.ofSeconds(20);

  private final DemoCloud cloud = new DemoCloud();
  private final Incident incident = cloud.newIncident();
  private final Consumer<String> out;
  private final Daemon daemon;
  private final TriggerdClient client;
  private boolean passed = true;

  /** Starts the daemon and the cloud. Output goes to {@code out}, a line at a time. */
  public Demo(Consumer<String> out) {
    this.out = out;
    // A home that does not exist holds none of the user's settings, plug-ins or credentials.
    Map<String, String> environment = new HashMap<>(cloud.connections());
    environment.putAll(incident.webhook());
    environment.put("HOME", "/nonexistent");
    daemon = Daemon.start(Config.load(environment, null, Map.of()).inMemoryWithWebhooks());
    client = TriggerdClient.builder(daemon.uri(), daemon.adminToken()).via("demo").build();
  }

  /** Returns whether every check passed. */
  public boolean run() throws InterruptedException {
    out.accept("A real triggerd, polling a simulated cloud. Nothing leaves this machine.");
    // All are registered first, so that they wait together. Each is then finished and reported in
    // turn.
    Registered chainedJob = register(cloud.chainedJob());
    Registered failingJob = register(cloud.failingJob());
    Registered glueRun = register(cloud.glueRun());
    Registered operator = register(cloud.operator());
    Registered fleet = register(cloud.fleet());

    verify(chainedJob);
    List<Calls.Call> calls = cloud.chainedCalls();
    long refused = calls.stream().filter(call -> call.status() == 503).count();
    check(refused == DemoCloud.FAULTS, refused + " reads met a 503 and were repeated");
    check(
        calls.stream().allMatch(cloud::madeAsReader),
        "every read was made as " + calls.get(0).identity());

    verify(failingJob);
    verify(glueRun);

    verify(operator);
    check(
        cloud.clustersCreated() == 1 && cloud.clustersLeft() == 0,
        "clusters created: " + cloud.clustersCreated() + ", left running: " + cloud.clustersLeft());

    // One poll at registration, one in each interval while the job ran, and one that finds it
    // ended.
    long polls =
        2
            + Duration.between(fleet.triggers().get(0).createdAt(), Instant.now())
                .dividedBy(DemoCloud.POLL);
    verify(fleet);
    check(
        cloud.fleetCalls() < polls * DemoCloud.FLEET,
        "%d calls, where polling each job would have taken %d"
            .formatted(cloud.fleetCalls(), polls * DemoCloud.FLEET));

    out.accept("");
    out.accept(passed ? "Every trigger fired once, with the right outcome." : "A check failed.");
    return passed;
  }

  /** Starts an incident, and says how to talk to the daemon while it stays up. */
  public void startIncident() throws InterruptedException {
    incident.begin(client);
    out.accept("");
    out.accept("The daemon stays up until Ctrl-C. This link signs in to its console:");
    out.accept("  " + daemon.uri().resolve("/#token=" + daemon.adminToken()));
    out.accept("In another terminal, try:");
    out.accept("  export TRIGGERD_URL=" + daemon.uri() + " TRIGGERD_TOKEN=" + daemon.adminToken());
    cloud.thingsToTry().forEach(command -> out.accept("  bin/triggerd " + command));
    out.accept("");
    out.accept(
        "An incident has begun: a lost permission, a throttled project, a refusing webhook.");
    out.accept("Find them in the console. Their causes lie outside triggerd; these repair them:");
    incident.repairCommands().forEach(command -> out.accept("  " + command));
    out.accept("Then retry the triggers that ended with error, and redeliver the dead letters.");
  }

  private record Registered(Scenario scenario, List<Trigger> triggers) {}

  private Registered register(Scenario scenario) throws InterruptedException {
    String queue = "demo-" + UUID.randomUUID();
    List<TriggerSpec> specs =
        scenario.triggers().stream().map(spec -> spec.withQueue(queue)).toList();
    return new Registered(scenario, client.registerAll(specs));
  }

  private void verify(Registered registered) throws InterruptedException {
    Scenario scenario = registered.scenario();
    List<Trigger> triggers = registered.triggers();
    out.accept("");
    out.accept(scenario.title());
    Trigger first = triggers.get(0);
    awaitFirstRead(client, first);
    scenario.finishJobs().run();
    List<TriggerEvent> events =
        collect(client.queue(requireNonNull(first.queue())), triggers.size());
    if (triggers.size() == 1) {
      for (HistoryEntry entry : client.history(first.id())) {
        double seconds = Duration.between(first.createdAt(), entry.at()).toMillis() / 1000.0;
        out.accept(
            String.format(
                Locale.ROOT,
                "  %4.1fs  %-10s  %s",
                seconds,
                entry.kind().wireName(),
                entry.message()));
      }
    }
    long right =
        events.stream()
            .filter(event -> event.outcome() == scenario.expected())
            .map(TriggerEvent::triggerId)
            .distinct()
            .count();
    check(
        right == triggers.size() && events.size() == right,
        "%d of %d fired with outcome %s"
            .formatted(right, triggers.size(), scenario.expected().wireName()));
  }

  static void awaitFirstRead(TriggerdClient client, Trigger registered)
      throws InterruptedException {
    Instant deadline = Instant.now().plus(SCENARIO_TIMEOUT);
    Trigger trigger = client.get(registered.id());
    while (trigger.observed().state() == null
        && trigger.event() == null
        && Instant.now().isBefore(deadline)) {
      trigger = client.get(trigger.id(), Duration.ofMillis(100));
    }
  }

  private static List<TriggerEvent> collect(EventQueue queue, int count)
      throws InterruptedException {
    Instant deadline = Instant.now().plus(SCENARIO_TIMEOUT);
    List<TriggerEvent> events = new ArrayList<>();
    while (events.size() < count && Instant.now().isBefore(deadline)) {
      List<TriggerEvent> batch = queue.read(0, 2 * count, DemoCloud.POLL);
      events.addAll(batch);
      queue.acknowledge(batch);
    }
    return events;
  }

  private void check(boolean holds, String finding) {
    out.accept((holds ? "  ok     " : "  WRONG  ") + finding);
    passed &= holds;
  }

  @Override
  public void close() {
    daemon.close();
    cloud.close();
  }
}
