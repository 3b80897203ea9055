package io.triggerd.temporal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A daemon whose triggers are numbered from 0, and fire when a test says so. */
final class FakeTriggerd implements Triggerd {
  final List<TriggerSpec> specs = new ArrayList<>();
  final List<TriggerEvent> queue = new ArrayList<>();
  final List<String> cancels = new ArrayList<>();
  private final Map<UUID, TriggerEvent> events = new HashMap<>();

  TriggerEvent fire(int number, Outcome outcome, JsonNode payload) {
    TriggerSpec spec = specs.get(number);
    TriggerEvent event =
        new TriggerEvent(
            number,
            id(number),
            spec.key(),
            spec.type(),
            Instant.EPOCH,
            spec.context(),
            outcome,
            "why",
            payload);
    events.put(id(number), event);
    queue.add(event);
    return event;
  }

  @Override
  public boolean isOperator(String type) {
    return type.equals("operator");
  }

  @Override
  public Trigger register(TriggerSpec spec) {
    if (specs.stream().noneMatch(known -> known.key().equals(spec.key()))) {
      specs.add(spec);
    }
    return trigger(id(specs.stream().map(TriggerSpec::key).toList().indexOf(spec.key())));
  }

  @Override
  public Optional<Trigger> findUnfired(UUID id) {
    return Optional.of(trigger(id)).filter(trigger -> trigger.event() == null);
  }

  @Override
  public Set<UUID> unfired() {
    return IntStream.range(0, specs.size())
        .mapToObj(FakeTriggerd::id)
        .filter(id -> !events.containsKey(id))
        .collect(Collectors.toSet());
  }

  @Override
  public void cancel(UUID id) {
    cancels.add("cancel");
  }

  @Override
  public void abandon(UUID id) {
    cancels.add("abandon");
  }

  @Override
  public List<TriggerEvent> lease() {
    return List.copyOf(queue);
  }

  @Override
  public void acknowledge(List<TriggerEvent> done) {
    queue.removeAll(done);
  }

  private static UUID id(int number) {
    return new UUID(0, number);
  }

  private Trigger trigger(UUID id) {
    ObjectNode json = (ObjectNode) Json.tree(specs.get((int) id.getLeastSignificantBits()));
    json.put("id", id.toString()).set("event", Json.tree(events.get(id)));
    return Json.convert(json, Trigger.class);
  }
}
