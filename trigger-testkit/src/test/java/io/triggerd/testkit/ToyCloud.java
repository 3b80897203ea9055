package io.triggerd.testkit;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.triggerd.api.Act;
import io.triggerd.api.Arg;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Host;
import io.triggerd.api.Listing;
import io.triggerd.api.Payloads;
import io.triggerd.api.Pins;
import io.triggerd.api.Plan;
import io.triggerd.api.Plugin;
import io.triggerd.api.Quota;
import io.triggerd.api.Run;
import io.triggerd.api.Source;
import io.triggerd.api.Step;
import io.triggerd.api.Stop;
import io.triggerd.api.Task;
import io.triggerd.api.TriggerType;
import io.triggerd.api.Verdict;
import io.triggerd.api.Wait;
import io.triggerd.api.Watch;
import io.triggerd.serialization.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A cloud in memory with its own plug-in, for testing the engine with no network in between. */
class ToyCloud implements Plugin {
  static final Quota QUOTA = Quota.perMinute("toy", 600_000);
  static final Set<String> ENDED = Set.of("DONE", "FAILED", "CANCELLED", "ENDED_AND_THROWS");

  /** A request: get, list, ended, logs, find, stop, launch, submit, create or delete. */
  record Call(String op, String who, String id, Instant at) {}

  /** What happens to a request, given the effect that it would have. */
  interface Weather {
    CompletableFuture<Object> on(Call call, Supplier<Object> effect);
  }

  static final Weather FINE = (call, effect) -> completedFuture(effect.get());

  private static final Function<Throwable, Decision> WAIT_FOR_ROOM =
      CloudException.on(Kind.CONFLICT, busy -> Decision.pending("FULL", "too many jobs"));

  final Map<String, String> jobs = new LinkedHashMap<>();
  final Map<String, String> logs = new HashMap<>();
  final Set<String> clusters = new HashSet<>();
  final List<String> launches = new ArrayList<>();
  final List<Call> calls = new ArrayList<>();
  Weather weather = FINE;
  String stateAfterStop = "CANCELLED";
  Consumer<String> beforeDecision = job -> {};
  Consumer<String> beforeWait = job -> {};
  boolean full;
  private InstantSource clock;

  static Weather failing(Kind kind, String... ops) {
    return failing(
        call -> ops.length == 0 || List.of(ops).contains(call.op),
        new CloudException(kind, "the cloud says " + kind));
  }

  static Weather failing(Predicate<Call> which, CloudException problem) {
    return (call, effect) -> which.test(call) ? failedFuture(problem) : FINE.on(call, effect);
  }

  long count(String... ops) {
    return calls.stream().filter(call -> ops.length == 0 || List.of(ops).contains(call.op)).count();
  }

  record WaitArgs(
      @Arg("The job.") String job,
      @Arg(value = "The identity.", orElse = "me") String who,
      @Arg(value = "The poll interval.", orElse = "10") Duration every,
      @Arg(value = "Whether a cancel stops it.", orElse = "false") boolean cancelOnKill,
      @Arg(value = "Whether to wait for a log line.", orElse = "false") boolean logs,
      @Arg("Anything.") @Nullable JsonNode extra) {}

  record LaunchArgs(@Arg(value = "The identity.", orElse = "me") String who) {}

  record SleepArgs(@Arg("How long.") Duration delta) {}

  record Who(String who) implements Pins {
    @Override
    public String connection() {
      return who;
    }
  }

  @Override
  public List<Quota> quotas() {
    return List.of(QUOTA);
  }

  @Override
  public List<TriggerType<?, ?>> types(Host host) {
    clock = host.clock();
    return List.of(
        TriggerType.trigger("toy.job", "Waits for a job.")
            .airflow("toy.JobTrigger")
            .build(
                WaitArgs.class,
                Who.class,
                args -> new Who(args.who),
                (args, pins) ->
                    Plan.of(
                            run -> {
                              beforeWait.accept(args.job);
                              return await(pins.who, args.job, args.every, args.logs);
                            })
                        .withStopOnCancel(args.cancelOnKill)
                        .withErrorPayload(Payloads::error)),
        TriggerType.operator("toy.launch", "Runs a job on a cluster of its own.")
            .build(
                LaunchArgs.class,
                Who.class,
                args -> new Who(args.who),
                (args, pins) -> launchPlan(pins.who)),
        TriggerType.operator("toy.submit", "Runs a job, by a request that is safe to repeat.")
            .build(
                LaunchArgs.class,
                Who.class,
                args -> new Who(args.who),
                (args, pins) -> submitPlan(pins.who)),
        TriggerType.operator("toy.pooled", "Finds a cluster, and runs a job that it cannot stop.")
            .build(
                LaunchArgs.class,
                Who.class,
                args -> new Who(args.who),
                (args, pins) -> pooledPlan(pins.who)),
        TriggerType.trigger("toy.sleep", "Sleeps.")
            .build(
                SleepArgs.class,
                args ->
                    Plan.of(
                        run ->
                            new Task.Sleep(
                                run.createdAt().plus(args.delta),
                                Verdict.success("Woke", NullNode.instance)))));
  }

  private Plan launchPlan(String who) {
    Step create =
        new Step(
            "create",
            run ->
                Act.repeatable(
                    "create the cluster",
                    gate ->
                        change(
                                gate,
                                "create",
                                who,
                                run.id().toString(),
                                () -> clusters.add(run.id().toString()))
                            .thenApply(unused -> ok().remembering("cluster", run.id()))));
    Step launch =
        new Step(
            "launch",
            run ->
                Act.once(
                    "launch the job",
                    gate ->
                        change(
                                gate,
                                "launch",
                                who,
                                run.id().toString(),
                                () -> launch(run.id().toString()))
                            .thenApply(unused -> ok())
                            .exceptionally(WAIT_FOR_ROOM),
                    gate ->
                        read(
                                gate,
                                "find",
                                who,
                                run.id().toString(),
                                () -> jobs.containsKey(run.id().toString()))
                            .thenApply(found -> found ? ok() : Decision.pending("UNSEEN"))));
    Step wait =
        new Step("wait", run -> await(who, run.id().toString(), Duration.ofSeconds(10), false));
    Step delete =
        new Step(
            "delete",
            run ->
                !run.memo().has("cluster")
                    ? new Task.Skip()
                    : Act.repeatable(
                        "delete the cluster",
                        gate ->
                            change(
                                    gate,
                                    "delete",
                                    who,
                                    run.id().toString(),
                                    () -> clusters.remove(run.memo().text("cluster")))
                                .thenApply(unused -> ok())));
    return Plan.of(List.of(create, launch, wait)).withCleanup(List.of(delete));
  }

  private Plan submitPlan(String who) {
    Function<Run, Task> submit =
        run -> {
          String job = run.id().toString();
          return Act.repeatable(
              "submit the job",
              gate ->
                  change(gate, "submit", who, job, () -> launch(job))
                      .thenApply(unused -> ok())
                      .exceptionally(WAIT_FOR_ROOM));
        };
    return Plan.of(
        List.of(
            new Step("submit", submit),
            new Step(
                "wait", run -> await(who, run.id().toString(), Duration.ofSeconds(10), false))));
  }

  private Plan pooledPlan(String who) {
    Function<String, Task> unstoppable =
        job -> await(who, job, Duration.ofSeconds(10), false).stoppedBy(null);
    return Plan.of(
        List.of(
            new Step("find", run -> unstoppable.apply("pool")),
            submitPlan(who).steps().get(0),
            new Step("wait", run -> unstoppable.apply(run.id().toString()))));
  }

  Object launch(String job) {
    if (full) {
      throw new CloudException(Kind.CONFLICT, "too many jobs");
    }
    launches.add(job);
    jobs.put(job, "RUNNING");
    return job;
  }

  private static Decision ok() {
    return Decision.success("OK", "Done", NullNode.instance);
  }

  private Wait<String> await(String who, String job, Duration every, boolean needsLog) {
    Watch<String> watch = new Jobs(this, who).watch(job);
    Function<String, Decision> decide =
        needsLog
            ? state ->
                Decision.look(
                    new Logs(this, who).watch(job),
                    line ->
                        line.isEmpty()
                            ? Decision.pending(state)
                            : Decision.success(state, line, NullNode.instance))
            : state -> decide(job, state);
    return Wait.on(watch, every, decide)
        .stoppedBy(
            new Stop<>(
                watch,
                state -> state,
                ENDED::contains,
                (state, gate) ->
                    change(
                        gate,
                        "stop",
                        who,
                        job,
                        () ->
                            jobs.compute(
                                job, (id, now) -> ENDED.contains(now) ? now : stateAfterStop)),
                Duration.ofMinutes(5)));
  }

  private Decision decide(String job, String state) {
    beforeDecision.accept(job);
    return switch (state) {
      case "DONE" -> Decision.success(state, job + " is done", Json.object().put("job", job));
      case "FAILED", "CANCELLED", "ENDLESS" ->
          Decision.failure(state, job + " is " + state, NullNode.instance);
      case "THROWS", "ENDED_AND_THROWS" -> throw new NoClassDefFoundError("a bug");
      case "GARBLED" -> throw new CloudException(Kind.TRANSIENT, "the reply lacks a field");
      case "UNENCODABLE" -> Decision.success(state, "", Json.object().putPOJO("x", new Object()));
      default -> Decision.pending(state);
    };
  }

  private <T> CompletableFuture<T> read(
      Gate gate, String op, String who, String id, Supplier<T> effect) {
    return gate.read(QUOTA.of("all"), () -> request(op, who, id, effect));
  }

  private <T> CompletableFuture<T> change(
      Gate gate, String op, String who, String id, Supplier<T> effect) {
    return gate.change(QUOTA.of("all"), () -> request(op, who, id, effect));
  }

  @SuppressWarnings("unchecked")
  private <T> CompletableFuture<T> request(String op, String who, String id, Supplier<T> effect) {
    Call call = new Call(op, who, id, clock.instant());
    calls.add(call);
    return (CompletableFuture<T>) weather.on(call, effect::get);
  }

  /** An identity sees the jobs whose names start with it, and "me" sees all. */
  record Jobs(ToyCloud cloud, String who) implements Source<String> {
    @Override
    public CompletableFuture<String> get(String id, Gate gate) {
      return cloud.read(
          gate,
          "get",
          who,
          id,
          () -> {
            if (!cloud.jobs.containsKey(id)) {
              throw new CloudException(Kind.NOT_FOUND, "no such job");
            }
            return cloud.jobs.get(id);
          });
    }

    @Override
    public Listing<String> listing() {
      return (ids, token, gate) -> cloud.read(gate, "list", who, "", () -> page(false, token));
    }

    @Override
    public Listing<String> endedListing() {
      return (ids, token, gate) -> cloud.read(gate, "ended", who, "", () -> page(true, token));
    }

    private Listing.Page<String> page(boolean ended, String token) {
      int from = token == null ? 0 : Integer.parseInt(token);
      List<Map.Entry<String, String>> rest =
          cloud.jobs.entrySet().stream()
              .filter(
                  job ->
                      (who.equals("me") || job.getKey().startsWith(who))
                          && ENDED.contains(job.getValue()) == ended)
              .skip(from)
              .limit(101)
              .toList();
      return new Listing.Page<>(
          rest.stream()
              .limit(100)
              .collect(
                  Collectors.toMap(
                      Map.Entry::getKey, Map.Entry::getValue, (a, b) -> a, LinkedHashMap::new)),
          rest.size() > 100 ? "" + (from + 100) : null);
    }

    @Override
    public String describe(String id) {
      return "job " + id;
    }
  }

  record Logs(ToyCloud cloud, String who) implements Source<String> {
    @Override
    public CompletableFuture<String> get(String id, Gate gate) {
      return cloud.read(gate, "logs", who, id, () -> cloud.logs.getOrDefault(id, ""));
    }

    @Override
    public String describe(String id) {
      return "the logs of job " + id;
    }
  }
}
