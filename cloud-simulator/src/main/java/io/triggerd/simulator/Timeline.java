package io.triggerd.simulator;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;

/**
 * The states that a resource has been in and is scripted to reach. The current one is worked out
 * from the clock at each read, so no timer runs.
 */
public final class Timeline<S> {
  public record Entry<S>(S state, Instant since) {}

  private final InstantSource clock;
  private final List<Entry<S>> entries = new ArrayList<>();

  public Timeline(InstantSource clock, S first) {
    this.clock = clock;
    entries.add(new Entry<>(first, clock.instant()));
  }

  /** Enters a state now, and forgets what was scripted. */
  public synchronized Timeline<S> set(S state) {
    entries.subList(reached(), entries.size()).clear();
    entries.add(new Entry<>(state, clock.instant()));
    return this;
  }

  /** Scripts a state to follow the last scripted one, or now if there is none, after a delay. */
  public synchronized Timeline<S> then(Duration delay, S state) {
    Instant last = entries.get(entries.size() - 1).since();
    Instant now = clock.instant();
    entries.add(new Entry<>(state, (last.isAfter(now) ? last : now).plus(delay)));
    return this;
  }

  public synchronized Entry<S> current() {
    return entries.get(reached() - 1);
  }

  public S state() {
    return current().state();
  }

  public Instant since() {
    return current().since();
  }

  public synchronized Instant created() {
    return entries.get(0).since();
  }

  /** The states reached so far, oldest first, the current one included. */
  public synchronized List<Entry<S>> history() {
    return List.copyOf(entries.subList(0, reached()));
  }

  private int reached() {
    Instant now = clock.instant();
    int reached = entries.size();
    while (reached > 1 && entries.get(reached - 1).since().isAfter(now)) {
      reached--;
    }
    return reached;
  }
}
