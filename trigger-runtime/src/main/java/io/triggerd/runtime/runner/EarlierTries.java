package io.triggerd.runtime.runner;

import static java.util.Objects.requireNonNull;

import io.triggerd.runtime.lifecycle.JobEnd;
import io.triggerd.runtime.lifecycle.OtherTries;
import io.triggerd.runtime.loop.Loop;
import io.triggerd.runtime.store.Committer;
import io.triggerd.runtime.store.Filter;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.TriggerSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Finds the other tries of a trigger's task, and cancels the earlier ones.
 *
 * <p>It goes through the store, so it works whichever nodes run them. Each try looks only after it
 * is stored itself. Of two tries, at least one therefore sees the other: either the later one
 * waits, or the earlier one never starts.
 */
public record EarlierTries(Loop loop, Store store, Executor readers, Committer committer) {
  private static final int PAGE = 1_000;

  /** Answers once, on the loop. */
  void replace(String namespace, UUID id, Consumer<OtherTries> then) {
    readers.execute(
        () -> {
          try {
            StoredTrigger self = store.find(namespace, id).orElseThrow();
            List<StoredTrigger> others = others(self);
            loop.execute(() -> then.accept(replace(self, others)));
          } catch (RuntimeException e) {
            String reason = "the other tries could not be read: " + e.getMessage();
            loop.execute(() -> then.accept(new OtherTries.Pending(reason)));
          }
        });
  }

  /** Newest first. */
  private List<StoredTrigger> others(StoredTrigger self) {
    String task = requireNonNull(self.summary().labels().get(TriggerSpec.TRY_OF_LABEL));
    List<StoredTrigger> tries = new ArrayList<>();
    List<StoredTrigger> page;
    do {
      UUID before = tries.isEmpty() ? null : tries.get(tries.size() - 1).id();
      page = store.list(self.namespace(), Filter.triesOf(task, PAGE).page(before, PAGE));
      tries.addAll(page);
    } while (page.size() == PAGE);
    tries.removeIf(other -> other.id().equals(self.id()));
    return tries;
  }

  private OtherTries replace(StoredTrigger self, List<StoredTrigger> others) {
    List<StoredTrigger> running = others.stream().filter(other -> other.event() == null).toList();
    if (!running.isEmpty() && running.get(0).id().compareTo(self.id()) > 0) {
      return new OtherTries.Later(running.get(0).id());
    }
    running.stream()
        .filter(earlier -> earlier.cancel() == null && mayStop(self, earlier))
        .forEach(earlier -> cancel(self, earlier));
    if (!running.isEmpty()) {
      StoredTrigger earlier = running.get(0);
      return new OtherTries.Pending(
          "waiting for the earlier try "
              + earlier.id()
              + (mayStop(self, earlier) ? " to stop" : " to end, which this token may not stop"));
    }
    for (StoredTrigger earlier : others) {
      boolean vouchedFor = earlier.cancel() != null && earlier.cancel().confirmsJobEnded();
      if (!vouchedFor && !JobEnd.isConfirmed(earlier)) {
        return new OtherTries.Unconfirmed(earlier.id(), requireNonNull(earlier.event()).message());
      }
    }
    return new OtherTries.Ended();
  }

  /** The name of a task must not let a token stop a job that it could not stop with a cancel. */
  private static boolean mayStop(StoredTrigger self, StoredTrigger earlier) {
    StoredTrigger.Summary ours = self.summary();
    StoredTrigger.Summary theirs = earlier.summary();
    return ours.registeredBy().token().equals(theirs.registeredBy().token())
        || (self.type().equals(earlier.type()) && ours.access().equals(theirs.access()));
  }

  private void cancel(StoredTrigger self, StoredTrigger earlier) {
    StoredTrigger.Cancel request =
        new StoredTrigger.Cancel(loop.instant(), self.summary().registeredBy(), true, false);
    committer.submitWithRetry(
        new Write.Cancel(self.namespace(), earlier.id(), request, false), changed -> {});
  }
}
