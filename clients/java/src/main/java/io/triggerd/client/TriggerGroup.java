package io.triggerd.client;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Waits for several triggers on one thread and one connection. It changes nothing in the daemon,
 * and acknowledges nothing. A group is for one wait, by one thread.
 *
 * <p>It first reads every trigger, so that an unknown id is refused at once. Each later round holds
 * a long poll on one unfinished trigger, and then {@linkplain IdScan scans} for others that have
 * fired. The long poll paces the rounds. It goes to each trigger in turn, which reveals a trigger's
 * problems, and one that has been pruned.
 *
 * <p>A scan also passes over other people's triggers, so it leaves out payloads. A second scan
 * fetches them for the triggers that the first found fired.
 */
public final class TriggerGroup {
  private static final Duration SHORTEST_ROUND = Duration.ofSeconds(1);

  /** A round waits this many times as long as its scan took, so a large group polls less often. */
  private static final int WAIT_PER_SCAN = 4;

  private static final TriggerFilter FIRED = TriggerFilter.ALL.withState(TriggerState.FIRED);

  private final TriggerdClient client;
  private final List<UUID> ids;
  private final NavigableSet<UUID> unfinished = new TreeSet<>(IdScan.ID_ORDER);
  private final Map<UUID, TriggerEvent> events = new HashMap<>();
  private Consumer<List<Trigger>> listener = read -> {};
  private boolean payloads = true;
  private Duration scanCost = Duration.ZERO;
  private UUID lastPolled;

  TriggerGroup(TriggerdClient client, Collection<UUID> ids) {
    if (ids.isEmpty()) {
      throw new InvalidInputException("ids", "must name at least one trigger");
    }
    this.client = client;
    this.ids = ids.stream().distinct().toList();
    unfinished.addAll(ids);
    lastPolled = unfinished.last();
  }

  /**
   * After each round, the listener gets the triggers that were read: the unfinished ones, and then
   * those that have fired, oldest event first. The first round reads all. Each event is reported
   * once.
   */
  public TriggerGroup onRead(Consumer<List<Trigger>> listener) {
    this.listener = listener;
    return this;
  }

  /**
   * Lets events lack their payload and context, which saves reading each fired trigger a second
   * time.
   */
  public TriggerGroup withoutPayloads() {
    payloads = false;
    return this;
  }

  /** Blocks until all have succeeded, or until the first that does not. */
  public GroupResult awaitAll() throws InterruptedException {
    return awaitFirst(outcome -> outcome != Outcome.SUCCESS);
  }

  /** Blocks until the first success, or until the last has ended without one. */
  public GroupResult awaitAny() throws InterruptedException {
    return awaitFirst(outcome -> outcome == Outcome.SUCCESS);
  }

  private GroupResult awaitFirst(Predicate<Outcome> decisive) throws InterruptedException {
    for (List<Trigger> read = readAll(); ; read = nextRound()) {
      List<TriggerEvent> fired = record(read);
      Optional<TriggerEvent> first =
          fired.stream().filter(event -> decisive.test(event.outcome())).findFirst();
      if (first.isPresent() || unfinished.isEmpty()) {
        return result(first.orElse(fired.get(fired.size() - 1)));
      }
    }
  }

  private List<Trigger> readAll() throws InterruptedException {
    Map<UUID, Trigger> listed = new HashMap<>();
    withPayloads(IdScan.run(client, TriggerFilter.ALL, unfinished).found())
        .forEach(trigger -> listed.put(trigger.id(), trigger));
    List<Trigger> read = new ArrayList<>();
    for (UUID id : ids) {
      // One that is not listed is either archived or unknown, and reading it tells which.
      Trigger trigger = listed.get(id);
      read.add(trigger == null ? client.get(id) : trigger);
    }
    return read;
  }

  private List<Trigger> nextRound() throws InterruptedException {
    lastPolled = requireNonNullElse(unfinished.higher(lastPolled), unfinished.first());
    Duration wait = SHORTEST_ROUND.plus(scanCost.multipliedBy(WAIT_PER_SCAN));
    List<Trigger> read = new ArrayList<>();
    read.add(client.get(lastPolled, Collections.min(List.of(wait, TriggerdClient.LONG_POLL))));

    NavigableSet<UUID> others = new TreeSet<>(unfinished);
    others.remove(lastPolled);
    IdScan scan = IdScan.run(client, FIRED, others);
    scanCost = scan.cost();
    read.addAll(withPayloads(scan.found()));
    return read;
  }

  private List<Trigger> withPayloads(List<Trigger> listed) throws InterruptedException {
    List<Trigger> read = new ArrayList<>();
    NavigableSet<UUID> toReadAgain = new TreeSet<>(IdScan.ID_ORDER);
    for (Trigger trigger : listed) {
      if (payloads && trigger.event() != null) {
        toReadAgain.add(trigger.id());
      } else {
        read.add(trigger);
      }
    }
    read.addAll(IdScan.run(client, FIRED.inFull(), toReadAgain).found());
    return read;
  }

  /** Returns the new events, oldest first. */
  private List<TriggerEvent> record(List<Trigger> read) {
    List<Trigger> inOrder = new ArrayList<>(read.stream().filter(t -> t.event() == null).toList());
    List<Trigger> fired =
        read.stream()
            .filter(trigger -> trigger.event() != null)
            .sorted(
                comparing(
                    TriggerGroup::event,
                    comparing(TriggerEvent::firedAt).thenComparing(TriggerEvent::seq)))
            .toList();
    for (Trigger trigger : fired) {
      unfinished.remove(trigger.id());
      events.put(trigger.id(), event(trigger));
    }
    inOrder.addAll(fired);
    listener.accept(inOrder);
    return fired.stream().map(TriggerGroup::event).toList();
  }

  private static TriggerEvent event(Trigger fired) {
    return requireNonNull(fired.event());
  }

  private GroupResult result(TriggerEvent decidedBy) {
    Map<UUID, TriggerEvent> inOrder = new LinkedHashMap<>();
    ids.stream().filter(events::containsKey).forEach(id -> inOrder.put(id, events.get(id)));
    return new GroupResult(decidedBy, inOrder, ids.stream().filter(unfinished::contains).toList());
  }
}
