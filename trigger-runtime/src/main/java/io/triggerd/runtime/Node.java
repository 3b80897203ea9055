package io.triggerd.runtime;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.triggerd.api.Doctor;
import io.triggerd.runtime.calls.BucketUse;
import io.triggerd.runtime.calls.CloudCalls;
import io.triggerd.runtime.catalog.Catalog;
import io.triggerd.runtime.cluster.Membership;
import io.triggerd.runtime.cluster.QuotaShares;
import io.triggerd.runtime.loop.FairScheduler;
import io.triggerd.runtime.loop.Heartbeat;
import io.triggerd.runtime.loop.Loop;
import io.triggerd.runtime.polling.ScopeUse;
import io.triggerd.runtime.queues.LongPolls;
import io.triggerd.runtime.queues.Queues;
import io.triggerd.runtime.runner.EarlierTries;
import io.triggerd.runtime.runner.Engine;
import io.triggerd.runtime.store.Committer;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.Write;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** One engine over one store. Whoever made the parts closes them, after {@link #stop}. */
public final class Node {
  private static final long DRAIN_MILLIS = 10_000;
  private static final long DRAIN_CHECK_MILLIS = 10;

  private final Loop loop;
  private final Store store;
  private final Membership membership;
  private final Executor readers;
  private final Committer committer;
  private final CloudCalls calls;
  private final Engine engine;
  private final Loader loader;
  private final LongPolls longPolls;
  private final Heartbeat heartbeat;
  private final Triggers triggers;
  private final Queues queues;
  private volatile boolean stopping;

  public record Parts(
      Loop loop,
      Store store,
      Membership membership,
      Catalog catalog,
      Tuning tuning,
      Workers workers,
      MeterRegistry meters) {}

  private Node(Parts parts) {
    loop = parts.loop;
    store = parts.store;
    membership = parts.membership;
    readers = parts.workers.readers();
    committer = new Committer(loop, parts.store, parts.workers.writer(), parts.meters);
    // While a namespace's commits are behind, its decisions and requests wait, or results would
    // pile up.
    FairScheduler scheduler = new FairScheduler(loop, committer::congested);
    calls =
        new CloudCalls(
            loop,
            parts.tuning.quotas(),
            namespace -> committer.congested(namespace) || scheduler.isBehind(namespace),
            parts.meters);
    engine =
        new Engine(
            loop,
            scheduler,
            parts.catalog,
            calls,
            committer,
            new EarlierTries(loop, store, readers, committer),
            parts.tuning,
            parts.meters);
    loader = new Loader(parts, engine);
    longPolls = new LongPolls(loop);
    heartbeat = new Heartbeat(loop, parts.meters);
    triggers = new Triggers(parts, committer, engine, longPolls);
    queues = new Queues(loop, store, readers, committer, longPolls);
  }

  /** Returns at once. Stored triggers resume in the background. */
  public static Node start(Parts parts) {
    Node node = startWithoutPruning(parts);
    parts.loop.execute(() -> node.queues.keepPruning(parts.tuning.retention()));
    return node;
  }

  /** Like {@link #start}, for a store whose triggers are pruned by whoever archives them. */
  public static Node startWithoutPruning(Parts parts) {
    Node node = new Node(parts);
    Gauge.builder("triggerd.cluster.deaf", () -> parts.membership.problem().isPresent() ? 1 : 0)
        .description("1 while this node does not hear the database's notifications")
        .register(parts.meters);
    parts.membership.join(node.new News());
    return node;
  }

  public Triggers triggers() {
    return triggers;
  }

  public Queues queues() {
    return queues;
  }

  public LongPolls longPolls() {
    return longPolls;
  }

  public CompletableFuture<Store.Census> census(String namespace) {
    return CompletableFuture.supplyAsync(() -> store.census(namespace), readers);
  }

  public CompletableFuture<List<Membership.Member>> members() {
    return CompletableFuture.supplyAsync(membership::members, readers);
  }

  /** This node's largest scopes and fullest quota buckets, up to {@code limit} of each. */
  public CompletableFuture<Use> use(int limit) {
    return loop.call(() -> new Use(engine.largestScopes(limit), calls.fullest(limit)));
  }

  public record Use(List<ScopeUse> scopes, List<BucketUse> buckets) {}

  /** Why the node should be restarted, if it should. Needs nothing from the loop. */
  public Optional<String> whyNotLive() {
    return heartbeat.stall();
  }

  /** Why the node should get no requests, if it should not. Needs nothing from the loop. */
  public Optional<String> whyNotReady() {
    if (stopping) {
      return Optional.of("Shutting down");
    }
    return whyNotLive()
        .or(committer::problem)
        .or(membership::problem)
        .or(() -> loader.loadedOnce() ? Optional.empty() : Optional.of("Loading stored triggers"));
  }

  /** Has a doctor examine a connection, on one of {@code blocking}'s threads. */
  public CompletableFuture<List<Doctor.Finding>> examine(
      Doctor doctor, Doctor.Question question, Executor blocking) {
    return new Examination(doctor, question, blocking).run(loop, calls);
  }

  /** How many calls wait for a plug-in or a cloud to answer. Only for the loop's thread. */
  public long callsAwaitingAnswer() {
    return calls.awaitingAnswer();
  }

  /**
   * Stops polling, and completes when the changes under way have been answered and everything is
   * stored, or after ten seconds. It cancels nothing.
   */
  public CompletableFuture<Boolean> stop() {
    stopping = true;
    CompletableFuture<Boolean> drained = new CompletableFuture<>();
    loop.execute(
        () -> {
          engine.stop();
          membership.leave();
          longPolls.close();
          drain(loop.ticks() + DRAIN_MILLIS, drained);
        });
    return drained;
  }

  private void drain(long limit, CompletableFuture<Boolean> drained) {
    boolean quiet = committer.idle() && !calls.hasChangeInFlight();
    if (quiet || loop.ticks() >= limit) {
      engine.lose(Store.allShards());
      drained.complete(quiet);
    } else {
      loop.after(DRAIN_CHECK_MILLIS, () -> drain(limit, drained));
    }
  }

  /** Brings the membership's news to the loop. */
  private final class News implements Membership.Listener {
    @Override
    public void gained(Set<Integer> shards) {
      loop.execute(
          () -> {
            engine.gain(stopping ? Set.of() : shards);
            loader.load(shards);
          });
    }

    @Override
    public void lost(Set<Integer> shards) {
      loop.execute(() -> engine.lose(shards));
    }

    @Override
    public CompletableFuture<Set<Integer>> release(Set<Integer> shards, int most) {
      CompletableFuture<Set<Integer>> stored = new CompletableFuture<>();
      loop.execute(
          () -> {
            Set<Integer> released = engine.release(shards, most);
            committer.submitWithRetry(new Write.Barrier(), committed -> stored.complete(released));
          });
      return stored;
    }

    @Override
    public boolean responsive() {
      return whyNotLive().isEmpty();
    }

    @Override
    public CompletableFuture<Map<String, Double>> quotaDemand() {
      return loop.call(calls::demand);
    }

    @Override
    public void quotaShares(QuotaShares shares) {
      loop.execute(() -> calls.limitTo(shares));
    }

    @Override
    public void assigned(List<Store.Assignment> assignments) {
      loop.execute(() -> loader.assign(assignments));
    }

    @Override
    public void fired(List<Store.Fired> fired) {
      loop.execute(
          () -> {
            fired.forEach(trigger -> longPolls.announce(trigger.id()));
            fired.stream()
                .map(Store.Fired::queue)
                .filter(Objects::nonNull)
                .distinct()
                .forEach(longPolls::announce);
          });
    }

    @Override
    public void missed() {
      loop.execute(
          () -> {
            longPolls.announceAll();
            loader.reload();
          });
    }
  }
}
