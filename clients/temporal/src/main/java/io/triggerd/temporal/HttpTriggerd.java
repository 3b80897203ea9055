package io.triggerd.temporal;

import io.triggerd.client.RefusedException;
import io.triggerd.client.TriggerFilter;
import io.triggerd.client.TriggerPage;
import io.triggerd.client.TriggerdClient;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.serialization.TriggerState;
import io.triggerd.serialization.TypeInfo;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** One queue of a daemon, through the Java client. */
final class HttpTriggerd implements Triggerd {
  /** An event that a worker took and did not deliver comes again after this time. */
  private static final Duration LEASE = Duration.ofSeconds(15);

  private static final Duration LONG_POLL = Duration.ofSeconds(30);
  private static final int EVENTS_PER_LEASE = 100;
  private static final int TRIGGERS_PER_PAGE = 1_000;

  private final TriggerdClient client;
  private final String queue;
  private final Map<String, Boolean> operators = new ConcurrentHashMap<>();

  HttpTriggerd(TriggerdClient client, String queue) {
    this.client = client.withPatience(Duration.ZERO);
    this.queue = queue;
  }

  /** Throws unless the token may take events. */
  void checkAccess() throws InterruptedException {
    client.queue(queue).lease(Duration.ofSeconds(1), 1, Duration.ZERO);
  }

  @Override
  public boolean isOperator(String type) throws InterruptedException {
    // The daemon may have been restarted with more plug-ins.
    if (!operators.containsKey(type)) {
      for (TypeInfo info : client.types()) {
        Stream.of(
                Stream.of(info.name()),
                Stream.ofNullable(info.classpath()),
                info.aliases().stream())
            .flatMap(names -> names)
            .forEach(name -> operators.put(name, info.operator()));
      }
    }
    return operators.getOrDefault(type, false);
  }

  @Override
  public Trigger register(TriggerSpec spec) throws InterruptedException {
    return client.register(spec.withQueue(queue));
  }

  @Override
  public Optional<Trigger> findUnfired(UUID id) throws InterruptedException {
    try {
      return Optional.of(client.get(id)).filter(trigger -> trigger.event() == null);
    } catch (RefusedException e) {
      if (e.reason() == RefusedException.Reason.NOT_FOUND) {
        return Optional.empty();
      }
      throw e;
    }
  }

  @Override
  public Set<UUID> unfired() throws InterruptedException {
    Set<UUID> ids = new HashSet<>();
    for (TriggerState state : List.of(TriggerState.WAITING, TriggerState.STOPPING)) {
      TriggerFilter filter = new TriggerFilter(state, null, null, queue, null, null, Map.of());
      String cursor = null;
      do {
        TriggerPage page = client.list(filter, TRIGGERS_PER_PAGE, cursor);
        page.triggers().forEach(trigger -> ids.add(trigger.id()));
        cursor = page.nextCursor();
      } while (cursor != null);
    }
    return ids;
  }

  @Override
  public void cancel(UUID id) throws InterruptedException {
    client.cancel(id);
  }

  @Override
  public void abandon(UUID id) throws InterruptedException {
    client.cancel(id, false);
  }

  @Override
  public List<TriggerEvent> lease() throws InterruptedException {
    return client.queue(queue).lease(LEASE, EVENTS_PER_LEASE, LONG_POLL);
  }

  @Override
  public void acknowledge(List<TriggerEvent> events) throws InterruptedException {
    client.queue(queue).acknowledge(events);
  }
}
