package io.triggerd.runtime.store;

import io.triggerd.api.CloudException;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.serialization.TriggerState;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Which triggers to list. A null matches anything.
 *
 * @param problems the kinds of problem, of which a trigger must have one now
 * @param cause the id of a problem group
 * @param before only triggers older than this one
 * @param full whether the triggers come with their specs, contexts and payloads
 */
public record Filter(
    @Nullable TriggerState state,
    @Nullable Outcome outcome,
    @Nullable String type,
    @Nullable String queue,
    @Nullable String key,
    @Nullable String job,
    Map<String, String> labels,
    @Nullable List<CloudException.Kind> problems,
    @Nullable String cause,
    Search search,
    @Nullable Eligible eligible,
    @Nullable UUID before,
    int limit,
    boolean full) {

  /**
   * What the store's search index finds.
   *
   * @param text part of a key, a label's value or a cloud id, in any letter case
   * @param registeredBy a token's name
   */
  public record Search(
      @Nullable String text, @Nullable String connection, @Nullable String registeredBy) {
    public static final Search NONE = new Search(null, null, null);
  }

  /** The triggers that a change in bulk can apply to. */
  public enum Eligible {
    /** Those that have not fired. */
    FOR_CANCEL,
    /** Those that have fired without success, and have not been retried. */
    FOR_RETRY
  }

  /** A filter by what was registered, and by state. */
  public Filter(
      @Nullable TriggerState state,
      @Nullable Outcome outcome,
      @Nullable String type,
      @Nullable String queue,
      @Nullable String key,
      @Nullable String job,
      Map<String, String> labels,
      @Nullable UUID before,
      int limit) {
    this(
        state,
        outcome,
        type,
        queue,
        key,
        job,
        labels,
        null,
        null,
        Search.NONE,
        null,
        before,
        limit,
        false);
  }

  public static Filter newest(int limit) {
    return new Filter(null, null, null, null, null, null, Map.of(), null, limit);
  }

  /** The newest tries of a task. */
  public static Filter triesOf(String task, int limit) {
    Map<String, String> label = Map.of(TriggerSpec.TRY_OF_LABEL, task);
    return new Filter(null, null, null, null, null, null, label, null, limit);
  }

  public boolean matchesEverything() {
    return equals(newest(limit).page(before, limit));
  }

  public Filter withType(@Nullable String type) {
    return new Filter(
        state, outcome, type, queue, key, job, labels, problems, cause, search, eligible, before,
        limit, full);
  }

  public Filter withSearch(Search search) {
    return new Filter(
        state, outcome, type, queue, key, job, labels, problems, cause, search, eligible, before,
        limit, full);
  }

  public Filter only(Eligible eligible) {
    return new Filter(
        state, outcome, type, queue, key, job, labels, problems, cause, search, eligible, before,
        limit, full);
  }

  public Filter inFull() {
    return new Filter(
        state, outcome, type, queue, key, job, labels, problems, cause, search, eligible, before,
        limit, true);
  }

  public Filter page(@Nullable UUID before, int limit) {
    return new Filter(
        state, outcome, type, queue, key, job, labels, problems, cause, search, eligible, before,
        limit, full);
  }
}
