package io.triggerd.runtime;

import static java.util.Objects.requireNonNull;

import io.triggerd.runtime.intake.AdmissionRefusals;
import io.triggerd.runtime.intake.Ids;
import io.triggerd.runtime.intake.Intake;
import io.triggerd.runtime.store.Committer;
import io.triggerd.runtime.store.Filter;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.BulkCount;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Cancels and retries the triggers that match a filter, a page at a time, for any thread. Each
 * trigger is checked as if it had been asked for alone, and one refusal holds up no other.
 */
public final class BulkChanges {
  private final Node.Parts parts;
  private final Committer committer;
  private final Registrar registrar;

  /**
   * What one page did.
   *
   * @param done the triggers that were cancelled, or the new triggers of those that were retried
   * @param nextCursor the {@link Filter#before} of the next page, if there may be one
   */
  public record Result(List<UUID> done, Map<UUID, Refusal> refused, @Nullable UUID nextCursor) {}

  BulkChanges(Node.Parts parts, Committer committer, Registrar registrar) {
    this.parts = parts;
    this.committer = committer;
    this.registrar = registrar;
  }

  public CompletableFuture<BulkCount> countCancels(
      String namespace, Filter filter, @Nullable Boolean stopJob, boolean force) {
    CancelRequest.requireConsistent(stopJob, force);
    return count(namespace, filter.only(Filter.Eligible.FOR_CANCEL))
        .thenApply(
            count -> {
              long byDefault = stopJob == null && !force ? count.stoppedByDefault() : 0;
              return answer(count, Boolean.TRUE.equals(stopJob) ? count.total() : byDefault);
            });
  }

  public CompletableFuture<BulkCount> countRetries(String namespace, Filter filter) {
    return count(namespace, filter.only(Filter.Eligible.FOR_RETRY))
        .thenApply(count -> answer(count, 0));
  }

  public CompletableFuture<Result> cancel(
      Caller caller, Filter filter, @Nullable Boolean stopJob, boolean force) {
    CancelRequest.requireConsistent(stopJob, force);
    return page(caller, filter.only(Filter.Eligible.FOR_CANCEL))
        .thenCompose(
            page -> {
              Result result =
                  new Result(new ArrayList<>(), new LinkedHashMap<>(), page.nextCursor());
              List<CompletableFuture<Boolean>> stored = new ArrayList<>();
              for (StoredTrigger trigger : page.triggers()) {
                // It may have fired since the query. Cancelling a fired try would confirm that its
                // job has ended, which nobody has said.
                if (trigger.event() != null) {
                  continue;
                }
                try {
                  CancelRequest request = new CancelRequest(caller, trigger.id(), stopJob, force);
                  stored.add(committer.submit(request.authorize(trigger, parts.loop().instant())));
                  result.done.add(trigger.id());
                } catch (Refusal refusal) {
                  result.refused.put(trigger.id(), refusal);
                }
              }
              return CompletableFuture.allOf(stored.toArray(CompletableFuture[]::new))
                  .thenApply(unused -> result);
            });
  }

  public CompletableFuture<Result> retry(Caller caller, Filter filter) {
    return page(caller, filter.only(Filter.Eligible.FOR_RETRY).inFull())
        .thenComposeAsync(page -> retry(caller, page), parts.workers().validators());
  }

  private CompletableFuture<Result> retry(Caller caller, StoredPage page) {
    List<Intake.Checked> valid = new ArrayList<>();
    Map<UUID, Refusal> refused = new LinkedHashMap<>();
    for (StoredTrigger fired : page.triggers()) {
      try {
        valid.add(registrar.checkRetry(caller, fired));
      } catch (Refusal refusal) {
        refused.put(fired.id(), refusal);
      }
    }
    Result result = new Result(new ArrayList<>(), refused, page.nextCursor());
    return registrar
        .store(caller, valid, false)
        .thenApply(
            admissions -> {
              for (Write.Admission admission : admissions) {
                StoredTrigger retry = admission.trigger();
                if (admission.status().refused()) {
                  refused.put(
                      requireNonNull(retry.summary().retryOf()), AdmissionRefusals.of(admission));
                } else if (admission.status() == Write.Admission.Status.CREATED) {
                  result.done.add(retry.id());
                }
              }
              return result;
            });
  }

  private CompletableFuture<StoredPage> page(Caller caller, Filter filter) {
    return CompletableFuture.supplyAsync(
        () -> StoredPage.read(parts, caller.namespace(), filter), parts.workers().readers());
  }

  private CompletableFuture<Store.Count> count(String namespace, Filter filter) {
    return CompletableFuture.supplyAsync(
        () -> parts.store().count(namespace, StoredPage.withShortType(parts, filter)),
        parts.workers().readers());
  }

  private static BulkCount answer(Store.Count count, long stops) {
    return new BulkCount(
        count.total(), stops, count.newest() == null ? null : Ids.after(count.newest()));
  }
}
