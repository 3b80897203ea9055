package io.triggerd.testkit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.triggerd.api.Doctor;
import io.triggerd.api.Host;
import io.triggerd.api.Http;
import io.triggerd.api.Plugin;
import io.triggerd.runtime.Caller;
import io.triggerd.runtime.Node;
import io.triggerd.runtime.Refusal;
import io.triggerd.runtime.Triggers;
import io.triggerd.runtime.Tuning;
import io.triggerd.runtime.Workers;
import io.triggerd.runtime.catalog.Catalog;
import io.triggerd.runtime.catalog.PluginHost;
import io.triggerd.runtime.catalog.Plugins;
import io.triggerd.runtime.cluster.Membership;
import io.triggerd.runtime.loop.Loop;
import io.triggerd.runtime.outbound.OutboundClient;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.serialization.Actor;
import io.triggerd.serialization.Connection;
import io.triggerd.serialization.Connections;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.serialization.TypeInfo;
import io.triggerd.store.sqlite.SqliteStore;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The real engine with a store in memory, real HTTP, and a clock that the test steps. Time stands
 * still while a request is out, so a test neither sleeps nor depends on the machine's speed.
 */
public final class TestEngine implements AutoCloseable {
  private static final Caller CALLER = Caller.unrestricted(new Actor("test", "testkit"));
  private static final Duration LONGEST_WAIT = Duration.ofHours(24);

  private final Builder setup;
  private final VirtualTime time;
  private final CrashingStore store;
  private final Membership membership;
  private final AtomicInteger requestsOut = new AtomicInteger();
  private final AtomicInteger asleep = new AtomicInteger();
  private VirtualTime.VirtualLoop loop;
  private PluginHost host;
  private Catalog catalog;
  private MeterRegistry meters;
  private Node node;
  private boolean crashed;
  private boolean down;

  public static Builder builder() {
    return new Builder();
  }

  /** What a start reads. Changing it later takes effect at the next {@link #restart}. */
  public static final class Builder {
    private final List<Plugin> plugins = new ArrayList<>();
    private final Map<String, Connection> connections = new HashMap<>();
    private final Map<String, String> environment =
        new HashMap<>(Map.of("NO_GCE_CHECK", "true", "AWS_EC2_METADATA_DISABLED", "true"));
    private final Map<String, String> settings = new HashMap<>();
    private UnaryOperator<Store> wrapper = store -> store;
    private UnaryOperator<Membership> peers = membership -> membership;
    private UnaryOperator<Http> network = http -> http;
    private Instant start = Instant.now();
    private long seed = 1;

    private Builder() {}

    public Builder plugin(Plugin plugin) {
      plugins.add(plugin);
      return this;
    }

    public Builder withoutPlugins() {
      plugins.clear();
      return this;
    }

    public Builder connection(String id, String jsonOrUri) {
      connections.put(id, Connection.parse(id, jsonOrUri));
      return this;
    }

    public Builder withoutConnection(String id) {
      connections.remove(id);
      return this;
    }

    public Builder environment(Map<String, String> variables) {
      environment.putAll(variables);
      return this;
    }

    public Builder setting(String key, String value) {
      settings.put(key, value);
      return this;
    }

    /** Wraps the store, to watch it or make it fail. */
    public Builder store(UnaryOperator<Store> wrapper) {
      this.wrapper = wrapper;
      return this;
    }

    /** Wraps the node's membership, to give it peers. */
    public Builder membership(UnaryOperator<Membership> peers) {
      this.peers = peers;
      return this;
    }

    /** Wraps the plug-ins' HTTP client, to hold requests back or alter their replies. */
    public Builder http(UnaryOperator<Http> network) {
      this.network = network;
      return this;
    }

    /** Where the clock starts; by default, at the real time. */
    public Builder startingAt(Instant start) {
      this.start = start;
      return this;
    }

    /** Decides jitter and ids. */
    public Builder seed(long seed) {
      this.seed = seed;
      return this;
    }

    public TestEngine start() {
      return new TestEngine(this);
    }
  }

  @SuppressWarnings("NullAway.Init") // boot() sets the rest.
  private TestEngine(Builder setup) {
    this.setup = setup;
    this.time = new VirtualTime(setup.start, setup.seed);
    SqliteStore sqlite = SqliteStore.inMemory();
    this.store = new CrashingStore(setup.wrapper.apply(sqlite), this::crash);
    this.membership = sqlite.membership();
    boot();
    advance(Duration.ZERO);
  }

  /** Registers, and runs the first poll. Throws {@link InvalidInputException} for bad input. */
  public UUID register(String type, String args) {
    return register(TriggerSpec.of(type, Json.parseInput("args", args)));
  }

  public UUID register(TriggerSpec spec) {
    return result(
        node.triggers()
            .register(CALLER, Json.tree(spec))
            .thenApply(accepted -> accepted.trigger().id()));
  }

  /** Registers in one batch, so that the first polls are shared. */
  public List<UUID> registerAll(List<TriggerSpec> specs) {
    return result(
            node.triggers().registerAll(CALLER, specs.stream().map(Json::tree).toList(), true))
        .stream()
        .map(registered -> ((Triggers.Registered.Accepted) registered).trigger().id())
        .toList();
  }

  /** The requests that a dry run shows. */
  public JsonNode preview(String type, String args) {
    return result(
            node.triggers()
                .dryRun(CALLER, Json.tree(TriggerSpec.of(type, Json.parseInput("args", args)))))
        .requests();
  }

  /** A null {@code stopJob} means the trigger's default. */
  public Trigger cancel(UUID id, @Nullable Boolean stopJob) {
    return cancel(id, stopJob, false);
  }

  /** Ends the trigger at once, even in a stop or a clean-up. */
  public Trigger forceCancel(UUID id) {
    return cancel(id, null, true);
  }

  private Trigger cancel(UUID id, @Nullable Boolean stopJob, boolean force) {
    CompletableFuture<Optional<Trigger>> reply = node.triggers().cancel(CALLER, id, stopJob, force);
    advance(Duration.ZERO);
    // A crash may swallow the reply, and then the caller asks again.
    return result(reply.isDone() ? reply : node.triggers().cancel(CALLER, id, stopJob, force))
        .orElseThrow();
  }

  /** Registers anew a trigger that did not succeed, and answers with the new one. */
  public Trigger retry(UUID id) {
    return result(node.triggers().retry(CALLER, id)).orElseThrow().trigger();
  }

  public Trigger trigger(UUID id) {
    return result(node.triggers().find(CALLER.namespace(), id)).orElseThrow();
  }

  public List<HistoryEntry> history(UUID id) {
    return result(node.triggers().history(CALLER.namespace(), id, 0)).orElseThrow();
  }

  public Optional<TriggerEvent> event(UUID id) {
    return store.find(CALLER.namespace(), id).map(StoredTrigger::event);
  }

  /** Advances until the trigger fires, and fails if it has not within a day. */
  public TriggerEvent awaitEvent(UUID id) {
    // Reads the store only after a commit that could have fired the trigger.
    AtomicLong checkedAt = new AtomicLong(-1);
    advance(
        LONGEST_WAIT,
        () -> {
          long commits = store.progressCommits();
          return checkedAt.getAndSet(commits) != commits && event(id).isPresent();
        });
    return event(id)
        .orElseThrow(() -> new AssertionError("No event after a day: " + trigger(id).observed()));
  }

  public List<Doctor.Finding> examine(Doctor.Question question) {
    return result(node.examine(catalog.doctors().get(0), question, host.blocking()));
  }

  public void advance(Duration duration) {
    advance(duration, () -> false);
  }

  /** Like kill -9 and a new start on the same store. */
  public void restart() {
    kill();
    advance(Duration.ZERO);
  }

  /** Like kill -9, a time during which nothing runs, and a new start. */
  public void restartAfter(Duration downtime) {
    kill();
    time.advance(downtime, this::busy, () -> false);
    advance(Duration.ZERO);
  }

  /**
   * Kills and restarts the engine at the nth point from now. There is a point just before and just
   * after each commit of a trigger's progress, so counting up from 1 tries them all.
   */
  public void crashAt(int point) {
    store.crashAt(point);
    crashed = false;
  }

  /** Whether the point given to {@link #crashAt} was reached. */
  public boolean crashed() {
    return crashed;
  }

  /** Completes when the clock has moved on, for a stand-in cloud that answers slowly. */
  public CompletableFuture<Boolean> later(Duration delay) {
    CompletableFuture<Boolean> passed = new CompletableFuture<>();
    asleep.incrementAndGet();
    loop.after(delay.toMillis(), () -> passed.complete(asleep.decrementAndGet() >= 0));
    return passed;
  }

  public InstantSource clock() {
    return time;
  }

  /** The running node, for what the shorthands here do not cover. See {@link #result}. */
  public Node node() {
    return node;
  }

  public VirtualTime.VirtualLoop loop() {
    return loop;
  }

  public Host host() {
    return host;
  }

  public List<TypeInfo> types() {
    return catalog.types();
  }

  public MeterRegistry meters() {
    return meters;
  }

  /** Runs the engine until the future completes, and throws what it failed with. */
  public <T> T result(CompletableFuture<T> future) {
    advance(LONGEST_WAIT, future::isDone);
    try {
      return requireNonNull(future.getNow(null), "No answer after a day");
    } catch (CompletionException e) {
      if (e.getCause() instanceof Refusal refusal && refusal.reason() == Refusal.Reason.INVALID) {
        throw refusal.fault();
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  @Override
  public void close() {
    kill();
    time.settle(this::busy);
    store.close();
  }

  private void advance(Duration duration, BooleanSupplier done) {
    Instant end = time.instant().plus(duration);
    do {
      if (down) {
        // What the dead process had sent arrives before the next one starts.
        time.settle(this::busy);
        boot();
      }
      time.advance(
          Duration.between(time.instant(), end), this::busy, () -> down || done.getAsBoolean());
    } while (down);
  }

  private boolean busy() {
    return requestsOut.get() > 0 || (!down && node.callsAwaitingAnswer() > asleep.get());
  }

  private void crash() {
    crashed = true;
    kill();
  }

  private void kill() {
    if (!down) {
      down = true;
      loop.kill();
      host.close();
    }
  }

  private void boot() {
    down = false;
    asleep.set(0);
    loop = time.newLoop();
    meters = new SimpleMeterRegistry();
    host =
        new PluginHost(
            new Connections(setup.connections.values()),
            setup.environment,
            setup.network.apply(this::send),
            time,
            meters);
    catalog = new Catalog(new Plugins(List.copyOf(setup.plugins), List.of()), host);
    if (!catalog.failures().isEmpty()) {
      throw new AssertionError("A plug-in did not load: " + catalog.failures());
    }
    Set<String> known = Tuning.keys(catalog.quotas());
    setup.settings.keySet().stream()
        .filter(key -> !known.contains(key))
        .findAny()
        .ifPresent(
            key -> {
              throw new InvalidInputException(key, "is not a setting; " + Text.suggest(key, known));
            });
    node =
        Node.start(
            new Node.Parts(
                loop,
                store,
                setup.peers.apply(membership),
                catalog,
                Tuning.parse(setup.settings, catalog.quotas()),
                Workers.on(loop),
                meters));
  }

  private CompletableFuture<Http.Reply> send(Http.Request request) {
    CompletableFuture<Http.Reply> reply = Network.HTTP.send(request);
    Loop current = loop;
    requestsOut.incrementAndGet();
    return reply.whenComplete(
        (value, failure) -> {
          requestsOut.decrementAndGet();
          current.execute(() -> {});
        });
  }

  /** One client for all tests, made when the first needs it. */
  private static final class Network {
    static final Http HTTP =
        new OutboundClient(
            Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setUseDaemonThread(true)));
  }
}
