package io.triggerd.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.triggerd.api.Memo;
import io.triggerd.api.Verdict;
import io.triggerd.runtime.store.Access;
import io.triggerd.runtime.store.Limit;
import io.triggerd.runtime.store.Progress;
import io.triggerd.runtime.store.QueueId;
import io.triggerd.runtime.store.SecretKey;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.Actor;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.TriggerState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Triggers and writes for the stores' tests. */
public final class Samples {
  public static final SecretKey KEY = SecretKey.generate();
  public static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");
  public static final String TEAM = "team";
  public static final QueueId QUEUE = new QueueId(TEAM, "default");
  public static final Actor ACTOR = new Actor("admin", "test");

  /** In every value that must be encrypted. */
  public static final String SECRET = "hunter2-swordfish";

  /** The heap that each trigger is counted for. */
  public static final long MEMORY = 1_000;

  private static final AtomicLong IDS = new AtomicLong();

  private Samples() {}

  public static Draft trigger() {
    return new Draft();
  }

  public static List<StoredTrigger> triggers(int count) {
    return Stream.generate(() -> trigger().build()).limit(count).toList();
  }

  public static final class Draft {
    private String namespace = TEAM;
    private String type = "toy.job";
    private String key;
    private String queue = QUEUE.name();
    private String job = "job";
    private int shard;
    private UUID retryOf;
    private boolean stopOnCancel;
    private Map<String, String> labels = Map.of();
    private JsonNode args = Json.object().put("password", SECRET);
    private JsonNode context = TextNode.valueOf(SECRET);

    public Draft namespace(String namespace) {
      this.namespace = namespace;
      return this;
    }

    public Draft type(String type) {
      this.type = type;
      return this;
    }

    public Draft key(String key) {
      this.key = key;
      return this;
    }

    public Draft queue(String queue) {
      this.queue = queue;
      return this;
    }

    public Draft job(String job) {
      this.job = job;
      return this;
    }

    public Draft retryOf(StoredTrigger retried) {
      this.retryOf = retried.id();
      return this;
    }

    public Draft stopOnCancel() {
      this.stopOnCancel = true;
      return this;
    }

    public Draft shard(int shard) {
      this.shard = shard;
      return this;
    }

    public Draft labels(Map<String, String> labels) {
      this.labels = labels;
      return this;
    }

    public Draft args(JsonNode args) {
      this.args = args;
      return this;
    }

    public Draft context(JsonNode context) {
      this.context = context;
      return this;
    }

    public StoredTrigger build() {
      return new StoredTrigger(
          new UUID(IDS.incrementAndGet(), -1),
          namespace,
          type,
          key,
          queue,
          shard,
          NOW,
          new StoredTrigger.Summary(
              Duration.ofHours(1),
              labels,
              Map.of(),
              ACTOR,
              new Access("conn", List.of(), false),
              stopOnCancel,
              MEMORY,
              retryOf),
          new StoredTrigger.Spec(args, Json.object().put("project", SECRET), null),
          context,
          TriggerState.WAITING,
          job,
          Progress.NONE,
          null,
          null,
          null,
          null);
    }
  }

  public static Write.Register register(StoredTrigger... triggers) {
    return register(List.of(triggers));
  }

  public static Write.Register register(List<StoredTrigger> triggers) {
    return register(triggers, true, Long.MAX_VALUE, Long.MAX_VALUE);
  }

  public static Write.Register register(
      List<StoredTrigger> triggers, boolean atomic, long capacity, long namespaceCapacity) {
    return new Write.Register(
        triggers,
        atomic,
        List.of(new Limit(Limit.Resource.CAPACITY, capacity, namespaceCapacity, false)),
        (asked, stored) -> StoredTrigger.Spec.sameValue(asked.spec().args(), stored.args()));
  }

  /** Progress with one history entry, number {@code seq}. */
  public static Write.Advance advance(StoredTrigger trigger, long epoch, long seq) {
    return advance(trigger, epoch, seq, null);
  }

  public static Write.Advance fire(StoredTrigger trigger, long epoch) {
    return fire(trigger, epoch, Verdict.success(SECRET, TextNode.valueOf(SECRET)));
  }

  public static Write.Advance fire(StoredTrigger trigger, long epoch, Verdict verdict) {
    return advance(
        trigger, epoch, 9, new Write.Ending(NOW, verdict, false, trigger.summary().memory()));
  }

  public static Write.Cancel cancel(StoredTrigger trigger, boolean stopJob) {
    return new Write.Cancel(
        trigger.namespace(),
        trigger.id(),
        new StoredTrigger.Cancel(NOW, ACTOR, stopJob, false),
        false);
  }

  @SuppressWarnings("unchecked") // A store answers each Write<R> with an R.
  public static <R> R commit(Store store, Write<R> write) {
    return (R) store.commit(List.of(write)).get(0);
  }

  private static Write.Advance advance(
      StoredTrigger trigger, long epoch, long seq, Write.Ending ending) {
    return new Write.Advance(
        trigger.id(),
        trigger.shard(),
        epoch,
        false,
        null,
        new Progress(
            "wait", Memo.of("id", SECRET), null, NOW, null, false, Progress.Sighting.NONE, seq),
        List.of(new HistoryEntry(seq, NOW, HistoryEntry.Kind.STATE, SECRET)),
        ending);
  }
}
