package io.triggerd.daemon.webhook;

import io.micrometer.core.instrument.MeterRegistry;
import io.triggerd.api.Http;
import io.triggerd.runtime.queues.Queues;
import io.triggerd.runtime.store.QueueId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** The queues that are pushed, each on its own so that a dead receiver delays no other. */
public final class Webhooks implements AutoCloseable {
  private final Map<QueueId, Pusher> pushers = new ConcurrentHashMap<>();
  private final Function<Receiver, Pusher> newPusher;

  public Webhooks(List<Receiver> receivers, Queues queues, Http http, MeterRegistry meters) {
    newPusher = receiver -> new Pusher(receiver, queues, http, meters);
    replace(receivers);
  }

  /** Pushes to these from now on. A queue whose receiver is the same is not interrupted. */
  public void replace(List<Receiver> receivers) {
    List<Pusher> outdated =
        pushers.values().stream()
            .filter(pusher -> receivers.stream().noneMatch(pusher.receiver()::isSameAs))
            .toList();
    stop(outdated);
    pushers.values().removeAll(outdated);
    for (Receiver receiver : receivers) {
      if (!pushers.containsKey(receiver.queue())) {
        Pusher pusher = newPusher.apply(receiver);
        pushers.put(receiver.queue(), pusher);
        pusher.start();
      }
    }
  }

  public Set<QueueId> queues() {
    return Set.copyOf(pushers.keySet());
  }

  @Override
  public void close() {
    stop(pushers.values());
  }

  /** Gives pushes under way a moment to be acknowledged, which spares the receiver repeats. */
  private static void stop(Collection<Pusher> stopped) {
    CompletableFuture.allOf(stopped.stream().map(Pusher::stop).toArray(CompletableFuture[]::new))
        .completeOnTimeout(null, 2, TimeUnit.SECONDS)
        .join();
  }
}
