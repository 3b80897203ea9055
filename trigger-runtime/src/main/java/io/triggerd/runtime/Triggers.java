package io.triggerd.runtime;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.Step;
import io.triggerd.runtime.catalog.InstalledType;
import io.triggerd.runtime.intake.AdmissionRefusals;
import io.triggerd.runtime.intake.Intake;
import io.triggerd.runtime.queues.LongPolls;
import io.triggerd.runtime.runner.Engine;
import io.triggerd.runtime.store.Committer;
import io.triggerd.runtime.store.Filter;
import io.triggerd.runtime.store.PageSize;
import io.triggerd.runtime.store.StoreException;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Secrets;
import io.triggerd.serialization.Trigger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Registers, reads and cancels triggers, for any thread. A future fails with a {@link Refusal}, or
 * with a {@link StoreException} when the store is away.
 */
public final class Triggers {
  private static final int SLICE = 8;

  private final Node.Parts parts;
  private final Intake intake;
  private final Committer committer;
  private final Engine engine;
  private final LongPolls longPolls;

  Triggers(Node.Parts parts, Committer committer, Engine engine, LongPolls longPolls) {
    this.parts = parts;
    this.intake = new Intake(parts.catalog(), parts.loop(), parts.loop().random().nextLong());
    this.committer = committer;
    this.engine = engine;
    this.longPolls = longPolls;
  }

  public sealed interface Registered {
    /** {@code created} is false if the key already had this trigger. */
    record Accepted(Trigger trigger, boolean created) implements Registered {}

    record Refused(Refusal refusal) implements Registered {}
  }

  /** {@code nextCursor} is the {@link Filter#before} of the next page, if there may be one. */
  public record Page(List<Trigger> triggers, @Nullable UUID nextCursor) {}

  /** What a registration would do; {@code cleanup} names its clean-up steps. */
  public record DryRun(String type, JsonNode args, JsonNode requests, List<String> cleanup) {}

  /** Completes once the trigger is on disk. */
  public CompletableFuture<Registered.Accepted> register(Caller caller, JsonNode spec) {
    return registerAll(caller, List.of(spec), false)
        .thenApply(
            results -> {
              if (results.get(0) instanceof Registered.Refused refused) {
                throw refused.refusal;
              }
              return (Registered.Accepted) results.get(0);
            });
  }

  /**
   * Answers in order. If {@code atomic}, the first refusal fails the future and nothing is stored.
   */
  public CompletableFuture<List<Registered>> registerAll(
      Caller caller, List<JsonNode> specs, boolean atomic) {
    Executor validators = parts.workers().validators();
    @Nullable Registered[] results = new Registered[specs.size()];
    // Each slice joins the back of the validators' queue, so a long batch keeps no thread to
    // itself.
    CompletableFuture<List<Intake.Checked>> checked = completedFuture(new ArrayList<>());
    for (int start = 0; start < specs.size(); start += SLICE) {
      int from = start;
      checked =
          checked.thenApplyAsync(
              valid -> checkSlice(caller, specs, from, atomic, valid, results), validators);
    }
    return checked
        .thenCompose(valid -> store(caller, valid, atomic))
        .thenApplyAsync(
            admissions -> {
              Iterator<Write.Admission> next = admissions.iterator();
              List<Registered> all = new ArrayList<>(results.length);
              for (Registered early : results) {
                all.add(
                    requireAccepted(
                        early != null ? early : outcome(next.next()), all.size(), atomic));
              }
              return all;
            },
            validators);
  }

  public CompletableFuture<DryRun> dryRun(Caller caller, JsonNode spec) {
    return CompletableFuture.supplyAsync(
        () -> {
          Intake.Checked checked = intake.check(caller, spec);
          return new DryRun(
              checked.trigger().type(),
              Secrets.mask(requireNonNull(checked.trigger().spec()).allArgs()),
              Secrets.mask(checked.plan().preview().apply(checked.run())),
              checked.plan().cleanup().stream().map(Step::name).toList());
        },
        parts.workers().validators());
  }

  public CompletableFuture<Optional<Trigger>> find(String namespace, UUID id) {
    return read(() -> parts.store().find(namespace, id).stream().toList())
        .thenCompose(this::view)
        .thenApply(found -> found.stream().findFirst());
  }

  /**
   * Like {@link #find}, but holds the answer until the trigger fires. Cancel it to stop waiting.
   */
  public CompletableFuture<Optional<Trigger>> await(String namespace, UUID id, Duration wait) {
    return longPolls.poll(
        id,
        wait,
        () -> find(namespace, id),
        found -> found.isEmpty() || found.get().event() != null);
  }

  /** The first page of the triggers that match. */
  public CompletableFuture<List<Trigger>> list(String namespace, Filter filter) {
    return page(namespace, filter).thenApply(Page::triggers);
  }

  /** A page of large triggers ends before the filter's limit. Its type may also be a classpath. */
  public CompletableFuture<Page> page(String namespace, Filter filter) {
    String type =
        filter.type() == null
            ? null
            : parts.catalog().find(filter.type()).map(InstalledType::name).orElse(filter.type());
    Filter named =
        new Filter(
            filter.state(),
            filter.outcome(),
            type,
            filter.queue(),
            filter.key(),
            filter.job(),
            filter.labels(),
            filter.before(),
            filter.limit() + 1); // The extra one tells whether there is another page.
    return read(() -> parts.store().list(namespace, named))
        .thenCompose(
            found -> {
              List<StoredTrigger> shown = found.subList(0, Math.min(found.size(), filter.limit()));
              boolean more = found.size() > shown.size() || PageSize.isFull(found, PageSize::of);
              UUID next = more ? shown.get(shown.size() - 1).id() : null;
              return view(shown).thenApply(triggers -> new Page(triggers, next));
            });
  }

  /** More entries may follow a list that {@link PageSize#isFull}. */
  public CompletableFuture<Optional<List<HistoryEntry>>> history(
      String namespace, UUID id, long after) {
    return read(
        () ->
            parts
                .store()
                .find(namespace, id)
                .map(stored -> Views.history(stored, parts.store().history(id, after), after)));
  }

  public CompletableFuture<Optional<Trigger>> cancel(
      Caller caller, UUID id, @Nullable Boolean stopJob) {
    return cancel(caller, id, stopJob, false);
  }

  /**
   * Completes once the request is on disk.
   *
   * @param stopJob null keeps what an earlier cancel asked for, or else the trigger's default
   * @param force ends the trigger at once, even in a stop or a clean-up
   */
  public CompletableFuture<Optional<Trigger>> cancel(
      Caller caller, UUID id, @Nullable Boolean stopJob, boolean force) {
    CancelRequest request = new CancelRequest(caller, id, stopJob, force);
    return read(() -> request.toWrite(parts.store(), parts.loop().instant()))
        .thenCompose(write -> write.map(committer::submit).orElse(completedFuture(false)))
        .thenCompose(unused -> read(() -> parts.store().find(caller.namespace(), id)))
        .thenCompose(
            found ->
                view(found.stream().toList())
                    .thenApplyAsync(
                        views ->
                            found.map(
                                trigger ->
                                    views
                                        .get(0)
                                        .withWarning(request.warning(trigger, parts.store()))),
                        parts.workers().readers()));
  }

  /**
   * Adds each valid trigger to {@code valid}, and puts a refusal in {@code results} for the rest.
   */
  private List<Intake.Checked> checkSlice(
      Caller caller,
      List<JsonNode> specs,
      int from,
      boolean atomic,
      List<Intake.Checked> valid,
      @Nullable Registered[] results) {
    for (int i = from; i < Math.min(specs.size(), from + SLICE); i++) {
      try {
        valid.add(intake.check(caller, specs.get(i)));
      } catch (Refusal refusal) {
        results[i] = requireAccepted(new Registered.Refused(refusal), i, atomic);
      }
    }
    return valid;
  }

  private CompletableFuture<List<Write.Admission>> store(
      Caller caller, List<Intake.Checked> valid, boolean atomic) {
    if (valid.isEmpty()) {
      return completedFuture(List.of());
    }
    Map<UUID, Predicate<StoredTrigger.Spec>> matchers = new HashMap<>();
    valid.forEach(checked -> matchers.put(checked.trigger().id(), checked.matches()));
    return committer.submit(
        new Write.Register(
            valid.stream().map(Intake.Checked::trigger).toList(),
            atomic,
            parts
                .tuning()
                .limits(caller.capacity(), engine.unloaded().hasNoRoomFor(caller.namespace())),
            (asked, stored) -> requireNonNull(matchers.get(asked.id())).test(stored)));
  }

  private static Registered requireAccepted(Registered result, int index, boolean atomic) {
    if (atomic && result instanceof Registered.Refused refused) {
      throw refused.refusal.under("triggers[" + index + "]");
    }
    return result;
  }

  private static Registered outcome(Write.Admission admission) {
    return admission.status().refused()
        ? new Registered.Refused(AdmissionRefusals.of(admission))
        : new Registered.Accepted(
            Views.trigger(admission.trigger(), null),
            admission.status() == Write.Admission.Status.CREATED);
  }

  /** Only asking the engine happens on the loop, since masking large args takes time. */
  private CompletableFuture<List<Trigger>> view(List<StoredTrigger> stored) {
    return parts
        .loop()
        .call(() -> stored.stream().map(engine::live).toList())
        .thenApplyAsync(
            live ->
                IntStream.range(0, stored.size())
                    .mapToObj(i -> Views.trigger(stored.get(i), live.get(i).orElse(null)))
                    .toList(),
            parts.workers().readers());
  }

  private <T> CompletableFuture<T> read(Supplier<T> query) {
    return CompletableFuture.supplyAsync(query, parts.workers().readers());
  }
}
