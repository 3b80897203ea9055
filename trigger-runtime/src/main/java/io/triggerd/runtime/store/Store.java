package io.triggerd.runtime.store;

import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerState;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The durable state. Every method blocks, is safe from any thread, and throws {@link
 * StoreException} when the database cannot do what is asked. No method reads a clock.
 */
public interface Store extends AutoCloseable {
  /** Triggers with equal pins share a shard, and a node runs whole shards. Part of the format. */
  int SHARDS = 256;

  static Set<Integer> allShards() {
    return IntStream.range(0, SHARDS).boxed().collect(Collectors.toCollection(TreeSet::new));
  }

  /** Why the database is known to be out of reach, if it is. Does not block. */
  Optional<String> outage();

  /**
   * Makes all of {@code writes} durable in one transaction, and answers with their results in
   * order. After a failure, which may have hidden a success, the same writes can be sent again.
   */
  List<Object> commit(List<? extends Write<?>> writes);

  /**
   * The unfired triggers of a shard that this node owns, in order of id. Like every list that the
   * store returns, it ends early if it reaches {@link PageSize#MOST_BYTES}.
   */
  List<Assignment> unfired(int shard, @Nullable UUID after, int limit);

  Optional<StoredTrigger> find(String namespace, UUID id);

  /** Newest first. Specs, contexts and payloads are left out unless {@link Filter#full}. */
  List<StoredTrigger> list(String namespace, Filter filter);

  /** Counts all that match, whatever the filter's limit. The time grows with their number. */
  Count count(String namespace, Filter filter);

  /** The entries that the engine wrote, oldest first. */
  List<HistoryEntry> history(UUID id, long after);

  /**
   * Unacknowledged events that no reader has leased at {@code now}, oldest first. None with a lower
   * {@code seq} can commit later.
   */
  Page events(QueueId queue, long after, int limit, Instant now);

  /**
   * The queues that have unacknowledged events. Of each namespace, those past the 1,000 that have
   * waited longest are added up as one named "(others)", which no real queue can be.
   */
  List<Backlog> backlogs();

  /** How many triggers a namespace has stored. It costs the same however many that is. */
  Census census(String namespace);

  @Override
  void close();

  /**
   * A trigger for this node to run.
   *
   * @param epoch goes back with each write, so that a node that has lost the shard is refused
   */
  record Assignment(StoredTrigger trigger, long epoch) {}

  /**
   * {@code stoppedByDefault} of them stop their jobs at a cancel, if the filter is for a cancel.
   */
  record Count(long total, long stoppedByDefault, @Nullable UUID newest) {}

  record Fired(UUID id, @Nullable QueueId queue) {}

  /**
   * What a read of a queue found.
   *
   * @param hiddenUntil if there are no events but some are leased, when the first lease ends
   */
  record Page(List<TriggerEvent> events, @Nullable Instant hiddenUntil) {}

  /** What has no triggers is left out. */
  record Census(Map<TriggerState, Long> unfired, Map<Outcome, Long> fired) {}

  record Backlog(QueueId queue, long events, Instant oldestFiredAt) {}
}
