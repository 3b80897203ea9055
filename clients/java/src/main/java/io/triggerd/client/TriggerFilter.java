package io.triggerd.client;

import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerState;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which triggers to list, retry or cancel. A null field matches all, and every label must match.
 */
public record TriggerFilter(
    @Nullable TriggerState state,
    @Nullable Outcome outcome,
    @Nullable String type,
    @Nullable String queue,
    @Nullable String key,
    @Nullable String job,
    Map<String, String> labels,
    @Nullable String problem,
    @Nullable String cause,
    @Nullable String connection,
    @Nullable String registeredBy,
    @Nullable String search) {

  public static final TriggerFilter ALL = labelled(Map.of());

  public TriggerFilter(
      @Nullable TriggerState state,
      @Nullable Outcome outcome,
      @Nullable String type,
      @Nullable String queue,
      @Nullable String key,
      @Nullable String job,
      Map<String, String> labels) {
    this(state, outcome, type, queue, key, job, labels, null, null, null, null, null);
  }

  public static TriggerFilter labelled(Map<String, String> labels) {
    return new TriggerFilter(null, null, null, null, null, null, labels);
  }

  public static TriggerFilter keyed(String key) {
    return new TriggerFilter(null, null, null, null, key, null, Map.of());
  }

  public TriggerFilter withState(@Nullable TriggerState state) {
    return new TriggerFilter(
        state,
        outcome,
        type,
        queue,
        key,
        job,
        labels,
        problem,
        cause,
        connection,
        registeredBy,
        search);
  }

  public TriggerFilter withOutcome(@Nullable Outcome outcome) {
    return new TriggerFilter(
        state,
        outcome,
        type,
        queue,
        key,
        job,
        labels,
        problem,
        cause,
        connection,
        registeredBy,
        search);
  }

  public TriggerFilter withType(@Nullable String type) {
    return new TriggerFilter(
        state,
        outcome,
        type,
        queue,
        key,
        job,
        labels,
        problem,
        cause,
        connection,
        registeredBy,
        search);
  }

  /** Unfinished triggers that have a problem now: {@code any}, or a kind such as {@code denied}. */
  public TriggerFilter withProblem(@Nullable String problem) {
    return new TriggerFilter(
        state,
        outcome,
        type,
        queue,
        key,
        job,
        labels,
        problem,
        cause,
        connection,
        registeredBy,
        search);
  }

  /** The triggers of the problem group with this id. */
  public TriggerFilter withCause(@Nullable String cause) {
    return new TriggerFilter(
        state,
        outcome,
        type,
        queue,
        key,
        job,
        labels,
        problem,
        cause,
        connection,
        registeredBy,
        search);
  }

  public TriggerFilter withConnection(@Nullable String connection) {
    return new TriggerFilter(
        state,
        outcome,
        type,
        queue,
        key,
        job,
        labels,
        problem,
        cause,
        connection,
        registeredBy,
        search);
  }

  /** Triggers that the token of this name registered. */
  public TriggerFilter withRegisteredBy(@Nullable String registeredBy) {
    return new TriggerFilter(
        state,
        outcome,
        type,
        queue,
        key,
        job,
        labels,
        problem,
        cause,
        connection,
        registeredBy,
        search);
  }

  /** Part of a key, a label's value or a cloud id, in any letter case. */
  public TriggerFilter withSearch(@Nullable String search) {
    return new TriggerFilter(
        state,
        outcome,
        type,
        queue,
        key,
        job,
        labels,
        problem,
        cause,
        connection,
        registeredBy,
        search);
  }

  Call narrow(Call list) {
    Call call =
        list.with("state", state)
            .with("outcome", outcome)
            .with("type", type)
            .with("queue", queue)
            .with("key", key)
            .with("job", job)
            .with("problem", problem)
            .with("cause", cause)
            .with("connection", connection)
            .with("registered_by", registeredBy)
            .with("q", search);
    for (Map.Entry<String, String> label : labels.entrySet()) {
      call = call.with("label", label.getKey() + "=" + label.getValue());
    }
    return call;
  }
}
