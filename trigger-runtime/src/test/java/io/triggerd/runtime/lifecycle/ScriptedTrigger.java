package io.triggerd.runtime.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.NullNode;
import io.triggerd.api.Act;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Memo;
import io.triggerd.api.Pins;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Source;
import io.triggerd.api.Step;
import io.triggerd.api.Stop;
import io.triggerd.api.Task;
import io.triggerd.api.TriggerType;
import io.triggerd.api.Verdict;
import io.triggerd.api.Wait;
import io.triggerd.api.Watch;
import io.triggerd.runtime.catalog.InstalledType;
import io.triggerd.runtime.store.Progress;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.serialization.Actor;
import io.triggerd.serialization.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Gives {@link Lifecycle} inputs that are named by words, and notes the effects unperformed. */
final class ScriptedTrigger {
  private static final Instant CREATED = Instant.parse("2027-01-01T00:00:00Z");
  private static final Watch<String> JOB = new Unread().watch("j");
  private static final Set<Class<?>> BOOKKEEPING =
      Set.of(
          Effect.Release.class,
          Effect.Proceed.class,
          Effect.SetJob.class,
          Effect.MarkRead.class,
          Effect.AddHistory.class);

  private final Definition definition;
  private final List<Effect> effects = new ArrayList<>();
  private State state = State.of(Progress.NONE);
  private long ticks;

  record NoArgs() {}

  ScriptedTrigger(String kind) {
    Plan plan = plan(kind);
    TriggerType.Builder type =
        Set.of("wait", "timed", "sleep").contains(kind)
            ? TriggerType.trigger(kind, "")
            : TriggerType.operator(kind, "");
    definition =
        new Definition(
            new UUID(0, 1),
            "default",
            CREATED,
            kind.equals("timed") ? Duration.ofHours(1) : null,
            false,
            Policy.DEFAULT,
            new InstalledType.Bound<>(
                type.build(NoArgs.class, args -> plan), new NoArgs(), new Pins.None()),
            null);
  }

  /** A word in capitals is a state that was read, and one such as +10s lets time pass. */
  ScriptedTrigger given(String words) {
    for (String word : words.split(" ")) {
      effects.clear();
      if (word.startsWith("+")) {
        ticks += Durations.parse("", word.substring(1)).toMillis();
        continue;
      }
      if (word.equals("restart")) {
        state = State.of(state.toProgress(null, null, 1));
      }
      handle(input(word));
    }
    return this;
  }

  State state() {
    return state;
  }

  String phase() {
    return state.phase().getClass().getSimpleName();
  }

  List<String> lastEffects() {
    return effects.stream()
        .filter(effect -> !BOOKKEEPING.contains(effect.getClass()))
        .map(ScriptedTrigger::name)
        .toList();
  }

  Verdict event() {
    return ((Effect.EmitEvent) effects.get(effects.size() - 1)).verdict();
  }

  private void handle(Input input) {
    Transition next;
    try {
      next = Lifecycle.next(definition, state, input, new Now(CREATED.plusMillis(ticks), ticks));
    } catch (UnsupportedOperationException | IllegalStateException bug) {
      handle(Input.afterFailure(input, bug));
      return;
    }
    state = next.state();
    effects.addAll(next.effects());
    if (next.effects().contains(new Effect.Proceed())) {
      handle(new Input.Proceeded());
    }
  }

  private Input input(String word) {
    return switch (word) {
      case "start", "restart" -> new Input.Started(null, false);
      case "read-503" -> new Input.ReadFailed(problem(Kind.TRANSIENT), false, ticks);
      case "read-403" -> new Input.ReadFailed(problem(Kind.DENIED), false, ticks);
      case "neighbour-403" -> new Input.ReadFailed(problem(Kind.DENIED), true, ticks);
      case "log" -> new Input.FollowUpObserved("DONE");
      case "ready" -> new Input.ReadyToChange(Memo.EMPTY, () -> {});
      case "ok" -> new Input.CallAnswered(Decision.success("OK", "", NullNode.instance), true);
      case "full", "unseen" -> new Input.CallAnswered(Decision.pending(word), false);
      case "lost" -> new Input.CallFailed(problem(Kind.TRANSIENT), true);
      case "denied" -> new Input.CallFailed(problem(Kind.DENIED), false);
      case "refused" -> new Input.CallFailed(problem(Kind.INVALID), false);
      case "wake" -> new Input.Woken();
      case "deadline" -> new Input.DeadlinePassed();
      case "limit" -> new Input.TimeLimitPassed();
      case "cancel", "cancel-stop", "force" ->
          new Input.Cancelled(
              new StoredTrigger.Cancel(
                  CREATED.plusMillis(++ticks),
                  new Actor("test", "table"),
                  word.equals("cancel-stop"),
                  word.equals("force")));
      default -> {
        assertThat(word).isUpperCase();
        yield new Input.Observed(word, ticks + 10_000);
      }
    };
  }

  private static Plan plan(String kind) {
    Function<Gate, CompletableFuture<Decision>> call = gate -> new CompletableFuture<>();
    Wait<String> wait =
        Wait.on(JOB, Duration.ofSeconds(10), ScriptedTrigger::decide)
            .stoppedBy(
                new Stop<>(
                    JOB,
                    state -> state,
                    Set.of("DONE", "FAILED", "ENDED_AND_THROWS")::contains,
                    (state, gate) -> call.apply(gate),
                    Duration.ofMinutes(5)));
    Act launch =
        kind.equals("repeat") ? Act.repeatable("launch", call) : Act.once("launch", call, call);
    Function<Run, Task> delete =
        run -> kind.equals("broken-cleanup") ? bug() : Act.repeatable("delete the cluster", call);
    return switch (kind) {
      case "wait", "timed" -> Plan.of(wait);
      case "sleep" ->
          Plan.of(
              new Task.Sleep(CREATED.plusSeconds(3600), Verdict.success("", NullNode.instance)));
      case "patient" -> Plan.of(launch.searchingFor(Duration.ofMinutes(20)));
      case "relaunch", "bad-loop" ->
          Plan.of(
              List.of(
                  new Step("launch", run -> launch),
                  new Step("wait", run -> wait),
                  new Step(
                      "again",
                      run -> new Task.Repeat(kind.equals("relaunch") ? "launch" : "again"))));
      default ->
          Plan.of(List.of(new Step("launch", run -> launch), new Step("wait", run -> wait)))
              .withCleanup(List.of(new Step("delete", delete)));
    };
  }

  private static Decision decide(String state) {
    return switch (state) {
      case "DONE" -> Decision.success(state, "Done", NullNode.instance);
      case "FAILED" -> Decision.failure(state, "Failed", NullNode.instance);
      case "NEEDS_LOG" -> Decision.look(new Unread().watch("log"), ScriptedTrigger::decide);
      case "GARBLED" -> throw problem(Kind.TRANSIENT);
      case "THROWS", "ENDED_AND_THROWS" -> bug();
      default -> Decision.pending(state);
    };
  }

  @SuppressWarnings({"TypeParameterUnusedInFormals", "DoNotCallSuggester"})
  private static <T> T bug() {
    throw new UnsupportedOperationException("a bug");
  }

  private static CloudException problem(Kind kind) {
    return new CloudException(kind, "the cloud says " + kind);
  }

  private static String name(Effect effect) {
    if (effect instanceof Effect.EmitEvent emit) {
      return "Emit:" + emit.verdict().outcome().wireName();
    }
    String name = effect.getClass().getSimpleName();
    return effect instanceof Effect.Call call ? name + ":" + call.changes() : name;
  }

  private record Unread() implements Source<String> {
    @Override
    public CompletableFuture<String> get(String id, Gate gate) {
      throw new AssertionError("The state machine must not read");
    }

    @Override
    public String describe(String id) {
      return "job " + id;
    }
  }
}
