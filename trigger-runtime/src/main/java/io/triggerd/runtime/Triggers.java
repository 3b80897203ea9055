package io.triggerd.runtime;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.Step;
import io.triggerd.runtime.intake.Intake;
import io.triggerd.runtime.queues.LongPolls;
import io.triggerd.runtime.runner.Engine;
import io.triggerd.runtime.store.Committer;
import io.triggerd.runtime.store.Filter;
import io.triggerd.runtime.store.PageSize;
import io.triggerd.runtime.store.StoreException;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Secrets;
import io.triggerd.serialization.Trigger;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Registers, reads, cancels and retries triggers, for any thread. A future fails with a {@link
 * Refusal}, or with a {@link StoreException} when the store is away.
 */
public final class Triggers {
  private final Node.Parts parts;
  private final Registrar registrar;
  private final Committer committer;
  private final Engine engine;
  private final LongPolls longPolls;

  Triggers(Node.Parts parts, Committer committer, Engine engine, LongPolls longPolls) {
    this.parts = parts;
    this.registrar = new Registrar(parts, committer, engine);
    this.committer = committer;
    this.engine = engine;
    this.longPolls = longPolls;
  }

  public sealed interface Registered {
    /** {@code changesCloud} says whether the trigger is new and may change the cloud. */
    record Accepted(Trigger trigger, boolean changesCloud) implements Registered {
      /** False if the key, or the trigger to retry, already had this trigger. */
      public boolean created() {
        return !trigger.existing();
      }
    }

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
    return registrar.registerAll(caller, specs, atomic);
  }

  /**
   * Registers a trigger that did not succeed anew, and moves its key to the new one. Empty if there
   * is no such trigger.
   */
  public CompletableFuture<Optional<Registered.Accepted>> retry(Caller caller, UUID id) {
    return read(() -> parts.store().find(caller.namespace(), id))
        .thenComposeAsync(
            found ->
                found.isEmpty()
                    ? completedFuture(Optional.empty())
                    : registrar.retry(caller, found.get()).thenApply(Optional::of),
            parts.workers().validators());
  }

  public BulkChanges inBulk() {
    return new BulkChanges(parts, committer, registrar);
  }

  public CompletableFuture<DryRun> dryRun(Caller caller, JsonNode spec) {
    return CompletableFuture.supplyAsync(
        () -> {
          Intake.Checked checked = registrar.check(caller, spec);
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
    return read(() -> StoredPage.read(parts, namespace, filter))
        .thenCompose(
            page -> view(page.triggers()).thenApply(shown -> new Page(shown, page.nextCursor())));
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
