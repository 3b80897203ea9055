package io.triggerd.runtime.store;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Actor;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerState;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A trigger as the store holds it. The nested records are stored as JSON, so their components'
 * names are part of the format.
 *
 * @param spec null in a listing, if it is damaged, and in an assignment that had no room for it
 * @param context null in a listing and in an assignment, which need none
 * @param retriedAs the trigger that retries this one, and has taken over its key
 * @param damage which of its stored parts cannot be read, if any; placeholders stand in for those
 */
public record StoredTrigger(
    UUID id,
    String namespace,
    String type,
    @Nullable String key,
    @Nullable String queue,
    int shard,
    Instant createdAt,
    Summary summary,
    @Nullable Spec spec,
    @Nullable JsonNode context,
    TriggerState state,
    @Nullable String job,
    Progress progress,
    @Nullable Cancel cancel,
    @Nullable TriggerEvent event,
    @Nullable UUID retriedAs,
    @Nullable String damage) {

  /**
   * What was registered and is no secret.
   *
   * @param memory the heap that the trigger is estimated to take while it runs. It is 0 if 0.1.0
   *     stored the trigger, which then counts toward neither the memory nor the storage limit.
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Summary(
      @Nullable Duration timeout,
      Map<String, String> labels,
      Map<String, String> properties,
      Actor registeredBy,
      Access access,
      boolean stopOnCancel,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) long memory,
      @Nullable UUID retryOf) {}

  /**
   * What was registered and may be secret. Encrypted.
   *
   * @param args in normal form, with the defaults of the args that 0.1.0 has
   * @param pins what registration fixed for the trigger's life
   * @param defaults the type's defaults at registration, where they differ from those of 0.1.0
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Spec(JsonNode args, JsonNode pins, @Nullable ObjectNode defaults) {
    /** JSON has one kind of number, and a stored 10 may come back as another Java type. */
    private static final Comparator<JsonNode> BY_VALUE =
        (a, b) ->
            a.isNumber() && b.isNumber()
                ? a.decimalValue().compareTo(b.decimalValue())
                : a.equals(b) ? 0 : 1;

    public static boolean sameValue(JsonNode one, @Nullable JsonNode other) {
      return other != null && one.equals(BY_VALUE, other);
    }

    /** The args with all their defaults. */
    public JsonNode allArgs() {
      if (defaults == null) {
        return args;
      }
      ObjectNode all = Json.object();
      args.forEachEntry(all::set);
      defaults.forEachEntry(all::putIfAbsent);
      return all;
    }
  }

  /**
   * What the cancels so far ask for.
   *
   * @param at when the request last changed; each change has a later time than the one before
   * @param by who made that change
   * @param force ends the trigger at once, even in a stop or a clean-up. It excludes {@code
   *     stopJob}, so a 0.1.0 node, which ignores it, reads a cancel that leaves the job alone.
   * @param confirmsJobEnded whether a person has said, after a try fired, that its job has ended
   */
  public record Cancel(
      Instant at,
      Actor by,
      boolean stopJob,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean force,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean confirmsJobEnded) {
    public Cancel(Instant at, Actor by, boolean stopJob, boolean force) {
      this(at, by, stopJob, force, false);
    }
  }

  public StoredTrigger withCancel(Cancel request, TriggerState newState) {
    return new StoredTrigger(
        id, namespace, type, key, queue, shard, createdAt, summary, spec, context, newState, job,
        progress, request, event, retriedAs, damage);
  }

  /** Names the damage for a person. */
  public String damageMessage() {
    return "This trigger is damaged in the store (" + damage + ")";
  }
}
