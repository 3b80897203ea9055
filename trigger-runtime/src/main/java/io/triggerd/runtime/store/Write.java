package io.triggerd.runtime.store;

import io.triggerd.api.Verdict;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.JsonSize;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** One change to the store, whose result is an {@code R}. */
public sealed interface Write<R> {
  /** Roughly how many rows it touches, so that a commit can be bounded. */
  default int weight() {
    return 1;
  }

  /** Roughly how much heap its values take, which bounds a commit too. */
  default long bytes() {
    return 0;
  }

  /**
   * Stores new triggers of one namespace. One that is a retry takes over the key of the trigger
   * that it retries, or finds the retry which that trigger already has.
   *
   * @param atomic whether one refusal keeps all of them out
   * @param sameArgs whether one of {@code triggers} asks for the args stored under its key
   */
  record Register(
      List<StoredTrigger> triggers,
      boolean atomic,
      List<Limit> limits,
      BiPredicate<StoredTrigger, StoredTrigger.Spec> sameArgs)
      implements Write<List<Admission>> {
    @Override
    public int weight() {
      return triggers.size();
    }

    @Override
    public long bytes() {
      return triggers.stream().mapToLong(PageSize::of).sum();
    }
  }

  /**
   * Records what a running trigger has seen or done. The result is false if the trigger has fired
   * or belongs to another node.
   *
   * @param job replaces the stored one, unless null
   * @param ending if present, the trigger fires with it
   */
  record Advance(
      UUID id,
      int shard,
      long epoch,
      boolean stopping,
      @Nullable String job,
      Progress progress,
      List<HistoryEntry> history,
      @Nullable Ending ending)
      implements Write<Boolean> {
    @Override
    public int weight() {
      return 1 + history.size() / 2;
    }

    @Override
    public long bytes() {
      long bytes = PageSize.of(progress);
      for (HistoryEntry entry : history) {
        bytes += PageSize.of(entry);
      }
      return bytes + (ending == null ? 0 : JsonSize.parsedBytes(ending.verdict().payload()));
    }
  }

  /**
   * How a trigger ends.
   *
   * @param stopRequestSeen whether the engine knew of a request to stop the job. If it did not and
   *     one is stored, the store adds to the event's message that the job was not stopped.
   * @param countedMemory the memory in the trigger's stored summary, which its end gives back
   */
  record Ending(Instant at, Verdict verdict, boolean stopRequestSeen, long countedMemory) {
    public static final String STOP_MISSED =
        "The job was not stopped: the trigger ended before the request to stop it arrived";
  }

  /**
   * Asks an unfired trigger to end. The result says whether the stored request changed.
   *
   * @param replacesStopJob whether the request's {@code stopJob} also replaces an earlier cancel's
   */
  record Cancel(String namespace, UUID id, StoredTrigger.Cancel request, boolean replacesStopJob)
      implements Write<Boolean> {
    /** The request to store, given the one stored so far. Once set, {@code force} stays. */
    public StoredTrigger.Cancel appliedTo(StoredTrigger.@Nullable Cancel earlier) {
      if (earlier == null) {
        return request;
      }
      boolean force = earlier.force() || request.force();
      boolean stopJob = !force && (replacesStopJob ? request.stopJob() : earlier.stopJob());
      if (force == earlier.force() && stopJob == earlier.stopJob()) {
        return earlier;
      }
      // The earlier request may have come through a node whose clock is ahead.
      Instant at = request.at().isAfter(earlier.at()) ? request.at() : earlier.at().plusNanos(1);
      return new StoredTrigger.Cancel(at, request.by(), stopJob, force);
    }
  }

  /** The result counts the events that were not acknowledged before. */
  record Acknowledge(QueueId queue, List<Long> seqs, Instant at) implements Write<Integer> {
    @Override
    public int weight() {
      return seqs.size();
    }
  }

  /** Takes the oldest events that are visible at {@code now}, and hides them {@code until}. */
  record Lease(QueueId queue, int limit, Instant now, Instant until) implements Write<Store.Page> {
    @Override
    public int weight() {
      return limit;
    }
  }

  /** Moves the ends of leases, given by {@code seq}, to sooner or later. */
  record Postpone(QueueId queue, Map<Long, Instant> until) implements Write<Boolean> {
    @Override
    public int weight() {
      return until.size();
    }
  }

  /**
   * Records pushes to a webhook that failed. The result is the {@code seq} of each event that has
   * now been refused for {@code retryFor}, and so has become a dead letter.
   */
  record PushesFailed(QueueId queue, Instant at, Duration retryFor, List<PushFailure> failures)
      implements Write<List<Long>> {
    @Override
    public int weight() {
      return failures.size();
    }
  }

  /** {@code refused} is false if the receiver was down or busy, which says nothing of the event. */
  record PushFailure(long seq, String error, boolean refused, Duration retryAfter) {}

  /** Makes these dead and failing events, or all given null, due now. The result counts them. */
  record Redeliver(QueueId queue, @Nullable List<Long> seqs) implements Write<Integer> {
    @Override
    public int weight() {
      return seqs == null ? 1 : seqs.size();
    }
  }

  /** Changes nothing. Once it has committed, so has every write before it. */
  record Barrier() implements Write<Boolean> {}

  /** Deletes triggers whose events were acknowledged before a time. The result counts them. */
  record Prune(Instant before, int limit) implements Write<Integer> {
    @Override
    public int weight() {
      return limit;
    }
  }

  /** Deletes the triggers of these acknowledged events. The result counts them. */
  record PruneArchived(List<Long> seqs) implements Write<Integer> {
    @Override
    public int weight() {
      return seqs.size();
    }
  }

  /**
   * What became of one registration.
   *
   * @param trigger the new trigger, or the one that already has its key
   * @param limit the one that left no room, if that is why it was refused
   */
  record Admission(Status status, StoredTrigger trigger, @Nullable Limit limit) {
    public enum Status {
      CREATED,
      EXISTING,
      CONFLICT,
      STORE_FULL,
      NAMESPACE_FULL,
      /** The room that is left is the reserve for other namespaces. */
      SHARE_USED,
      /** Its key exists, but the commit had no memory left to read that trigger. */
      NOT_READ,
      /** The trigger that it retries, or the retry which that one had, has been pruned. */
      PRUNED;

      public boolean refused() {
        return this != CREATED && this != EXISTING;
      }
    }
  }
}
