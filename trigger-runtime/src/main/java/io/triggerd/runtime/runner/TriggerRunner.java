package io.triggerd.runtime.runner;

import static java.util.Objects.requireNonNull;

import io.triggerd.api.CloudException;
import io.triggerd.api.Plan;
import io.triggerd.api.Source;
import io.triggerd.api.Verdict;
import io.triggerd.api.Watch;
import io.triggerd.runtime.calls.CallerStats;
import io.triggerd.runtime.calls.CloudCall;
import io.triggerd.runtime.calls.CloudCalls;
import io.triggerd.runtime.calls.Delay;
import io.triggerd.runtime.catalog.InstalledType;
import io.triggerd.runtime.lifecycle.Definition;
import io.triggerd.runtime.lifecycle.Effect;
import io.triggerd.runtime.lifecycle.Input;
import io.triggerd.runtime.lifecycle.Lifecycle;
import io.triggerd.runtime.lifecycle.Now;
import io.triggerd.runtime.lifecycle.Policy;
import io.triggerd.runtime.lifecycle.State;
import io.triggerd.runtime.lifecycle.Transition;
import io.triggerd.runtime.loop.Alarms;
import io.triggerd.runtime.loop.Loop;
import io.triggerd.runtime.polling.Polling;
import io.triggerd.runtime.store.Committer;
import io.triggerd.runtime.store.Progress;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.serialization.TriggerState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one trigger. It gives each input to {@link Lifecycle#next}, keeps the state that comes back,
 * and performs the effects. It makes no decision of its own, and it is the only class that catches
 * an exception from a plug-in's plan and saves a trigger's progress.
 *
 * <p>A node may hold a million of these, so each field counts.
 */
final class TriggerRunner implements Polling.Observer<Object> {
  private static final Logger log = LoggerFactory.getLogger(TriggerRunner.class);
  private static final Input PROCEEDED = new Input.Proceeded();
  private static final Input WOKEN = new Input.Woken();
  private static final long NOT_READ = 0;

  /** Hears what becomes of the runners. */
  interface Owner {
    void stateChanged(TriggerRunner runner, TriggerState before);

    /** The trigger's event is stored. */
    void fired(TriggerRunner runner, Outcome outcome);

    /** The store refused a write, because the trigger has fired or belongs to another node. */
    void disowned(TriggerRunner runner);
  }

  /** What all the runners of a node work with. */
  record Services(
      Loop loop,
      Alarms alarms,
      Polling polling,
      CloudCalls calls,
      Committer committer,
      EarlierTries earlierTries,
      Owner owner) {}

  private final Services services;
  private final UUID id;
  private final String namespace;
  private final int shard;
  private final int memory;

  /** False for a trigger of 0.1.0, whose memory the store never counted. */
  private final boolean countedInStore;

  private final long epoch;
  private final long createdAtMillis;
  private final @Nullable Duration timeout;
  private final boolean isTry;
  private final Policy policy;
  private final InstalledType.Bound<?, ?> bound;

  private State state;
  private boolean shownAsStopping;
  private boolean released;
  private @Nullable Source<?> jobSource;
  private String jobId = "";
  private long readAtMillis;
  private long historySeq;
  private List<HistoryEntry> unsavedHistory = List.of();

  private Polling.@Nullable Subscription subscription;
  private Polling.@Nullable Subscription followUp;
  private @Nullable CloudCall<Object> call;
  private Loop.Timer wakeUp = Loop.Timer.NONE;
  private Loop.Timer deadline = Loop.Timer.NONE;

  TriggerRunner(
      Services services,
      Store.Assignment assignment,
      InstalledType.Bound<?, ?> bound,
      Policy policy,
      long memory) {
    StoredTrigger stored = assignment.trigger();
    Instant readAt = stored.progress().sighting().at();
    this.services = services;
    this.id = stored.id();
    this.namespace = stored.namespace().intern();
    this.shard = stored.shard();
    this.epoch = assignment.epoch();
    this.memory = (int) Math.min(memory, Integer.MAX_VALUE);
    this.countedInStore = stored.summary().memory() > 0;
    this.createdAtMillis = stored.createdAt().toEpochMilli();
    this.timeout = stored.summary().timeout();
    this.isTry = stored.summary().labels().containsKey(TriggerSpec.TRY_OF_LABEL);
    this.policy = policy;
    this.bound = bound;
    this.state = State.of(stored.progress());
    this.readAtMillis = readAt == null ? NOT_READ : readAt.toEpochMilli();
    this.historySeq = stored.progress().historySeq();
  }

  UUID id() {
    return id;
  }

  int shard() {
    return shard;
  }

  String namespace() {
    return namespace;
  }

  /** The bytes of heap that the trigger is counted for. */
  int memory() {
    return memory;
  }

  long epoch() {
    return epoch;
  }

  String type() {
    return bound.type().name();
  }

  TriggerState visibleState() {
    return shownAsStopping ? TriggerState.STOPPING : TriggerState.WAITING;
  }

  /** {@code plan} is the trigger's own, which the caller has had to build already. */
  void start(StoredTrigger stored, Plan plan) {
    handle(definition(plan), new Input.Started(stored.cancel(), stored.progress().interrupted()));
  }

  /** The trigger as it is now, which may be ahead of the store. */
  LiveTrigger live() {
    Optional<Delay> delay =
        Optional.ofNullable(call)
            .flatMap(CloudCall::delay)
            .or(() -> Optional.ofNullable(followUp).flatMap(Polling.Subscription::delay))
            .or(() -> Optional.ofNullable(subscription).flatMap(Polling.Subscription::delay));
    OptionalLong nextPollTicks =
        subscription == null ? OptionalLong.empty() : OptionalLong.of(subscription.nextPollTicks());
    return LiveTrigger.of(progress(), nextPollTicks, delay, now());
  }

  /** Stops running the trigger here, and changes nothing about it. */
  void release() {
    released = true;
    deadline.cancel();
    releasePhase();
  }

  @Override
  public void observed(Object value) {
    handle(new Input.Observed(value, requireNonNull(subscription).nextPollTicks()));
  }

  @Override
  public void failed(CloudException problem, boolean inferred) {
    handle(new Input.ReadFailed(problem, inferred, requireNonNull(subscription).nextPollTicks()));
  }

  void handle(Input input) {
    handle(definition(null), input);
  }

  /** Handles the input, and each one that follows from it at once. */
  private void handle(Definition definition, Input first) {
    Input input = first;
    while (input != null && !released) {
      try {
        input = transition(definition, input);
      } catch (Throwable failure) {
        log.atError()
            .addKeyValue("trigger_id", id)
            .setCause(failure)
            .log("The plug-in of {} failed", type());
        if (input instanceof Input.PlanUnusable) {
          throw failure;
        }
        input = Input.afterFailure(input, failure);
      }
    }
  }

  /** Returns the input that must follow at once, if there is one. */
  @SuppressWarnings("ReferenceEquality")
  private @Nullable Input transition(Definition definition, Input input) {
    Transition next = Lifecycle.next(definition, state, input, now());
    // Writing the same state back would make the collector scan this runner again after each poll.
    if (next.state() != state) {
      state = next.state().shared();
    }
    Input following = null;
    for (Effect effect : next.effects()) {
      if (effect instanceof Effect.Proceed) {
        following = PROCEEDED;
      } else {
        perform(effect);
      }
    }
    if (following == null && !released && shownAsStopping != state.isStopping()) {
      TriggerState before = visibleState();
      shownAsStopping = state.isStopping();
      services.owner.stateChanged(this, before);
    }
    return following;
  }

  private void perform(Effect effect) {
    Loop loop = services.loop;
    if (effect instanceof Effect.MarkRead) {
      readAtMillis = loop.millis();
    } else if (effect instanceof Effect.Release) {
      releasePhase();
    } else if (effect instanceof Effect.SetJob setJob) {
      setJob(setJob.watch());
    } else if (effect instanceof Effect.Subscribe subscribe) {
      subscribe(subscribe);
    } else if (effect instanceof Effect.ReadFollowUp read) {
      followUp =
          services.polling.subscribe(namespace, read.watch(), read.interval(), new FollowUpRead());
    } else if (effect instanceof Effect.Call toMake) {
      call(toMake);
    } else if (effect instanceof Effect.ReplaceEarlierTries) {
      services.earlierTries.replace(namespace, id, tries -> handle(new Input.TriesChecked(tries)));
    } else if (effect instanceof Effect.WakeAt wake) {
      wakeUp = replace(wakeUp, services.alarms.at(wake.moment(), () -> handle(WOKEN)));
    } else if (effect instanceof Effect.WakeAfter wake) {
      wakeAfter(wake.delay().toMillis());
    } else if (effect instanceof Effect.WakeForRetry retry) {
      wakeAfter(retry.backoff().delayMillis(retry.failures(), loop.random()));
    } else if (effect instanceof Effect.SetDeadline set) {
      Runnable passed = () -> handle(new Input.DeadlinePassed());
      deadline = replace(deadline, services.alarms.at(set.moment(), passed));
    } else if (effect instanceof Effect.SetTimeLimit set) {
      Runnable passed = () -> handle(new Input.TimeLimitPassed());
      deadline = replace(deadline, loop.after(set.limit().toMillis(), passed));
    } else if (effect instanceof Effect.AddHistory entry) {
      addHistory(entry);
    } else if (effect instanceof Effect.Save) {
      save(null, () -> {});
    } else if (effect instanceof Effect.SaveThenSend intent) {
      save(null, intent.send());
    } else {
      emit(((Effect.EmitEvent) effect).verdict());
    }
  }

  private void subscribe(Effect.Subscribe effect) {
    subscription = cancel(subscription);
    subscription = services.polling.subscribe(namespace, effect.watch(), effect.interval(), this);
    if (effect.watch().source().equals(jobSource)) {
      jobSource = subscription.source(); // An equal source, which the scope's triggers all share.
    }
  }

  /** Kept as two fields, which take less memory than the watch. */
  private void setJob(Watch<?> job) {
    jobSource = job.source();
    jobId = job.id();
  }

  private void call(Effect.Call effect) {
    CloudCall<Object> made =
        services.calls.changing(
            new CallerStats(namespace),
            this,
            effect.changes(),
            (memo, send) -> handle(new Input.ReadyToChange(memo, send)));
    call = made;
    made.run(
        effect.work(),
        value -> handle(new Input.CallAnswered(value, made.mayHaveChanged())),
        problem -> handle(new Input.CallFailed(problem, made.mayHaveChanged())));
  }

  private void wakeAfter(long delayMillis) {
    wakeUp = replace(wakeUp, services.loop.after(delayMillis, () -> handle(WOKEN)));
  }

  private void releasePhase() {
    subscription = cancel(subscription);
    followUp = cancel(followUp);
    wakeUp = replace(wakeUp, Loop.Timer.NONE);
    if (call != null) {
      call.abandon();
      call = null;
    }
  }

  private void addHistory(Effect.AddHistory entry) {
    if (unsavedHistory.isEmpty()) {
      unsavedHistory = new ArrayList<>(2);
    }
    unsavedHistory.add(
        new HistoryEntry(++historySeq, services.loop.instant(), entry.kind(), entry.message()));
  }

  private void emit(Verdict verdict) {
    release();
    save(
        new Write.Ending(
            services.loop.instant(), verdict, state.wantsJobStopped(), countedInStore ? memory : 0),
        () -> services.owner.fired(this, verdict.outcome()));
  }

  private void save(Write.@Nullable Ending ending, Runnable onStored) {
    String job = jobSource == null ? null : JobIds.of(jobSource.watch(jobId));
    Write.Advance advance =
        new Write.Advance(
            id, shard, epoch, state.isStopping(), job, progress(), unsavedHistory, ending);
    unsavedHistory = List.of();
    services.committer.submitWithRetry(
        namespace(),
        advance,
        accepted -> {
          if (accepted) {
            onStored.run();
          } else {
            services.owner.disowned(this);
          }
        });
  }

  private Progress progress() {
    Instant readAt = readAtMillis == NOT_READ ? null : Instant.ofEpochMilli(readAtMillis);
    return state.toProgress(readAt, link(), historySeq);
  }

  /** A plug-in's bug here costs the link, and does not end the trigger. */
  private @Nullable String link() {
    try {
      return jobSource == null ? null : jobSource.link(jobId);
    } catch (RuntimeException | LinkageError failure) {
      log.debug("The plug-in of {} gave no link", type(), failure);
      return null;
    }
  }

  private Definition definition(@Nullable Plan plan) {
    return new Definition(
        id, namespace, Instant.ofEpochMilli(createdAtMillis), timeout, isTry, policy, bound, plan);
  }

  private Now now() {
    return new Now(services.loop.instant(), services.loop.ticks());
  }

  private static Loop.Timer replace(Loop.Timer old, Loop.Timer timer) {
    old.cancel();
    return timer;
  }

  private static Polling.@Nullable Subscription cancel(Polling.@Nullable Subscription old) {
    if (old != null) {
      old.cancel();
    }
    return null;
  }

  /** Hears of one read, and then cancels its subscription. */
  private final class FollowUpRead implements Polling.Observer<Object> {
    @Override
    public void observed(Object value) {
      followUp = cancel(followUp);
      handle(new Input.FollowUpObserved(value));
    }

    @Override
    public void failed(CloudException problem, boolean inferred) {
      followUp = cancel(followUp);
      handle(new Input.FollowUpFailed(problem));
    }
  }
}
