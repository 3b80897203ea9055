package io.triggerd.client;

import io.triggerd.serialization.Durations;
import io.triggerd.serialization.QueuedEvent;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One of the daemon's queues. An event stays in it until it is acknowledged. */
public final class EventQueue {
  private static final int CONSUMER_BATCH = 100;

  private final Transport transport;
  private final String name;
  private final String path;

  EventQueue(Transport transport, String name) {
    this.transport = transport;
    this.name = name;
    this.path = "/v1/queues/" + TriggerSpec.requireQueue(name);
  }

  /** What a consumer does with an event. */
  @FunctionalInterface
  public interface Handler<E extends Exception> {
    void handle(TriggerEvent event) throws E;
  }

  /**
   * Unacknowledged events, oldest first.
   *
   * @param after only events with a greater {@code seq}; 0 for all
   * @param wait how long to wait if there are none
   */
  public List<TriggerEvent> read(long after, int limit, Duration wait) throws InterruptedException {
    return transport.send(events(limit, wait).with("after", after), Events.class).events();
  }

  /**
   * Like {@link #read}, for competing consumers: the events stay hidden from the others until they
   * are acknowledged or the lease ends.
   */
  public List<TriggerEvent> lease(Duration lease, int limit, Duration wait)
      throws InterruptedException {
    return transport.send(events(limit, wait).with("lease", lease), Events.class).events();
  }

  /** Takes up to 10,000 events off the queue, and says how many of them were still on it. */
  public int acknowledge(Collection<TriggerEvent> events) throws InterruptedException {
    return acknowledgeSeqs(events.stream().map(TriggerEvent::seq).toList());
  }

  /** Like {@link #acknowledge}, by the events' {@code seq}. It gives up a dead event too. */
  public int acknowledgeSeqs(Collection<Long> seqs) throws InterruptedException {
    if (seqs.isEmpty()) {
      return 0;
    }
    return transport.send(Call.post(path + "/ack", Map.of("seqs", seqs)), Ack.class).acknowledged();
  }

  /**
   * All unacknowledged events, oldest first, with the leased, failing and dead ones that {@link
   * #read} hides. They have no payload or context.
   *
   * @param state null for every state
   * @param after only events with a greater {@code seq}; 0 for all
   * @param limit at most 1,000
   */
  public List<QueuedEvent> backlog(QueuedEvent.@Nullable State state, long after, int limit)
      throws InterruptedException {
    Call call =
        Call.get(path + "/backlog").with("state", state).with("after", after).with("limit", limit);
    return transport.send(call, Backlog.class).events();
  }

  /** Has the webhook push every dead and failing event again now, and says how many there were. */
  public int redeliverAll() throws InterruptedException {
    return redeliver(Map.of());
  }

  /** Like {@link #redeliverAll}, for the events with these {@code seq}s. */
  public int redeliver(Collection<Long> seqs) throws InterruptedException {
    return seqs.isEmpty() ? 0 : redeliver(Map.of("seqs", seqs));
  }

  private int redeliver(Map<String, ?> body) throws InterruptedException {
    return transport.send(Call.post(path + "/redeliver", body), Redelivered.class).redelivered();
  }

  /**
   * Hands over each event in order and acknowledges it once the handler has returned, through any
   * outage, until the thread is interrupted or the handler throws. A crash between the two delivers
   * that event again, so the handler should recognise its {@code triggerId}.
   */
  public <E extends Exception> void consume(Handler<E> handler) throws E, InterruptedException {
    EventQueue patient = new EventQueue(transport.withPatience(Durations.MAX), name);
    while (true) {
      for (TriggerEvent event : patient.read(0, CONSUMER_BATCH, TriggerdClient.LONG_POLL)) {
        handler.handle(event);
        patient.acknowledge(List.of(event));
      }
    }
  }

  private Call events(int limit, Duration wait) {
    return Call.get(path + "/events").with("limit", limit).holding(wait);
  }

  private record Events(List<TriggerEvent> events) {}

  private record Backlog(List<QueuedEvent> events) {}

  private record Redelivered(int redelivered) {}

  private record Ack(int acknowledged) {}
}
