package io.triggerd.testkit;

import io.triggerd.runtime.store.Filter;
import io.triggerd.runtime.store.QueueId;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.HistoryEntry;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A store that passes everything on, so that a test can override one method with a fault. */
public class ForwardingStore implements Store {
  private final Store store;

  public ForwardingStore(Store store) {
    this.store = store;
  }

  @Override
  public Optional<String> outage() {
    return store.outage();
  }

  @Override
  public List<Object> commit(List<? extends Write<?>> writes) {
    return store.commit(writes);
  }

  @Override
  public List<Assignment> unfired(int shard, @Nullable UUID after, int limit) {
    return store.unfired(shard, after, limit);
  }

  @Override
  public Optional<StoredTrigger> find(String namespace, UUID id) {
    return store.find(namespace, id);
  }

  @Override
  public List<StoredTrigger> list(String namespace, Filter filter) {
    return store.list(namespace, filter);
  }

  @Override
  public Count count(String namespace, Filter filter) {
    return store.count(namespace, filter);
  }

  @Override
  public List<HistoryEntry> history(UUID id, long after) {
    return store.history(id, after);
  }

  @Override
  public Page events(QueueId queue, long after, int limit, Instant now) {
    return store.events(queue, after, limit, now);
  }

  @Override
  public List<Backlog> backlogs() {
    return store.backlogs();
  }

  @Override
  public Census census(String namespace) {
    return store.census(namespace);
  }

  @Override
  public void close() {
    store.close();
  }
}
