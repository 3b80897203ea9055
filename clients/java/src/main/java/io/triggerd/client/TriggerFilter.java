package io.triggerd.client;

import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerState;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which triggers to list, retry or cancel. A null matches all, and every label must match.
 *
 * @param others the API's other parameters by name, which methods such as {@link #withProblem} set
 */
public record TriggerFilter(
    @Nullable TriggerState state,
    @Nullable Outcome outcome,
    @Nullable String type,
    @Nullable String queue,
    @Nullable String key,
    @Nullable String job,
    Map<String, String> labels,
    Map<String, String> others) {

  public static final TriggerFilter ALL = labelled(Map.of());

  public TriggerFilter(
      @Nullable TriggerState state,
      @Nullable Outcome outcome,
      @Nullable String type,
      @Nullable String queue,
      @Nullable String key,
      @Nullable String job,
      Map<String, String> labels) {
    this(state, outcome, type, queue, key, job, labels, Map.of());
  }

  public static TriggerFilter labelled(Map<String, String> labels) {
    return new TriggerFilter(null, null, null, null, null, null, labels);
  }

  public static TriggerFilter keyed(String key) {
    return new TriggerFilter(null, null, null, null, key, null, Map.of());
  }

  public TriggerFilter withState(@Nullable TriggerState state) {
    return new TriggerFilter(state, outcome, type, queue, key, job, labels, others);
  }

  public TriggerFilter withOutcome(@Nullable Outcome outcome) {
    return new TriggerFilter(state, outcome, type, queue, key, job, labels, others);
  }

  public TriggerFilter withType(@Nullable String type) {
    return new TriggerFilter(state, outcome, type, queue, key, job, labels, others);
  }

  /** Unfinished triggers that have a problem now: {@code any}, or a kind such as {@code denied}. */
  public TriggerFilter withProblem(@Nullable String kind) {
    return with("problem", kind);
  }

  /** The triggers of the problem group with this id. */
  public TriggerFilter withCause(@Nullable String id) {
    return with("cause", id);
  }

  public TriggerFilter withConnection(@Nullable String id) {
    return with("connection", id);
  }

  /** Triggers that the token of this name registered. */
  public TriggerFilter withRegisteredBy(@Nullable String token) {
    return with("registered_by", token);
  }

  /** Part of a key, a label's value or a cloud id, in any letter case. */
  public TriggerFilter withSearch(@Nullable String text) {
    return with("q", text);
  }

  /** Only for a listing: its triggers then come with their args, context and payloads. */
  public TriggerFilter inFull() {
    return with("full", "true");
  }

  private TriggerFilter with(String name, @Nullable String value) {
    Map<String, String> changed = new TreeMap<>(others);
    changed.compute(name, (same, old) -> value);
    return new TriggerFilter(state, outcome, type, queue, key, job, labels, changed);
  }

  Call addTo(Call unfiltered) {
    Call call =
        unfiltered
            .with("state", state)
            .with("outcome", outcome)
            .with("type", type)
            .with("queue", queue)
            .with("key", key)
            .with("job", job);
    for (Map.Entry<String, String> label : labels.entrySet()) {
      call = call.with("label", label.getKey() + "=" + label.getValue());
    }
    for (Map.Entry<String, String> other : others.entrySet()) {
      call = call.with(other.getKey(), other.getValue());
    }
    return call;
  }
}
