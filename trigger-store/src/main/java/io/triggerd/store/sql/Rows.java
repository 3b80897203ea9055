package io.triggerd.store.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.github.benmanes.caffeine.cache.Cache;
import io.triggerd.runtime.store.Access;
import io.triggerd.runtime.store.Progress;
import io.triggerd.runtime.store.SecretKey;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.support.Caches;
import io.triggerd.serialization.Actor;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerState;
import io.triggerd.serialization.WireName;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns rows into records and values into columns, encrypting what may be secret. Decoding never
 * fails: a damaged row gives a record that names the damage, so it holds up no other row.
 */
public final class Rows {
  private static final String UNKNOWN = "unknown";

  /** Stands in for a damaged summary. Cancelling its trigger takes the level "change". */
  private static final StoredTrigger.Summary UNKNOWN_SUMMARY =
      new StoredTrigger.Summary(
          null,
          Map.of(),
          Map.of(),
          new Actor(UNKNOWN, UNKNOWN),
          new Access(null, List.of(), true),
          false,
          0,
          null);

  /** A trigger's status is its outcome, or its state until it has one. */
  static final List<WireName> STATUSES =
      Stream.<WireName>concat(
              Stream.of(TriggerState.WAITING, TriggerState.STOPPING), Stream.of(Outcome.values()))
          .toList();

  private static final Map<String, WireName> STATUS_BY_NAME =
      STATUSES.stream().collect(Collectors.toMap(WireName::wireName, status -> status));

  /** A summary and its JSON together take about this many times the length of the JSON. */
  private static final long SUMMARY_EXPANSION = 6;

  private final SecretKey key;
  private final Cache<String, StoredTrigger.Summary> summariesRead =
      Caches.small((json, summary) -> SUMMARY_EXPANSION * json.length());
  private final Cache<StoredTrigger.Summary, String> summariesWritten =
      Caches.small((summary, json) -> SUMMARY_EXPANSION * json.length());

  public Rows(SecretKey key) {
    this.key = key;
  }

  StoredTrigger trigger(TriggerRow row, TriggerRow.Columns columns) {
    byte[] owner = row.id();
    Damage damage = new Damage();
    damage.decode("status", row.status(), Rows::requireStatus);
    WireName status = status(row.status(), row.fired());
    StoredTrigger.Summary summary = damage.decode("summary", row.summary(), this::readSummary);
    StoredTrigger.Spec spec =
        columns.has("t.spec")
            ? damage.decode("args", row.spec(), bytes -> spec(owner, bytes))
            : null;
    Progress progress =
        row.progress() == null
            ? null
            : damage.decode("progress", row.progress(), bytes -> progress(owner, bytes));
    StoredTrigger.Cancel cancel =
        row.cancel() == null ? null : damage.decode("cancel", row.cancel(), Rows::readCancel);
    TriggerEvent event = null;
    JsonNode context = null;
    if (row.fired() && columns.has("e.message")) {
      event =
          event(
              new EventRow(
                  row.eventSeq(),
                  owner,
                  row.key(),
                  row.type(),
                  row.firedAt(),
                  row.context(),
                  row.status(),
                  row.message(),
                  row.payload()),
              columns.has("e.payload"));
      context = event.context();
    } else if (columns.has("t.context")) {
      context = json(damage, "context", owner, row.context());
    }
    return new StoredTrigger(
        Session.id(owner),
        row.namespace(),
        requireNonNullElse(row.type(), UNKNOWN),
        row.key(),
        row.queue(),
        row.shard(),
        row.createdAt(),
        requireNonNullElse(summary, UNKNOWN_SUMMARY),
        spec,
        context,
        state(status),
        row.job(),
        requireNonNullElse(progress, Progress.NONE),
        cancel,
        event,
        row.retriedAs() == null ? null : Session.id(row.retriedAs()),
        damage.description());
  }

  /** An event's columns as the database gave them. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record EventRow(
      long seq,
      byte[] triggerId,
      @Nullable String key,
      @Nullable String type,
      Instant firedAt,
      byte @Nullable [] context,
      String outcome,
      byte @Nullable [] message,
      byte @Nullable [] payload) {}

  /** An event with a damaged part has the outcome {@code error}, and keeps its other parts. */
  TriggerEvent event(EventRow row, boolean withContextAndPayload) {
    byte[] owner = row.triggerId;
    Damage damage = new Damage();
    Outcome outcome = damage.decode("outcome", row.outcome, name -> (Outcome) requireStatus(name));
    String message = damage.decode("message", row.message, bytes -> openText(owner, bytes));
    JsonNode context = withContextAndPayload ? json(damage, "context", owner, row.context) : null;
    JsonNode payload = withContextAndPayload ? json(damage, "payload", owner, row.payload) : null;
    if (damage.description() != null) {
      message =
          "This event is damaged in the store ("
              + damage.description()
              + ")"
              + (outcome == null ? "" : ". The trigger had ended with " + outcome.wireName())
              + (message == null ? "" : ": " + message);
      outcome = Outcome.ERROR;
      // A consumer that goes by the payload must not take the error for the earlier outcome.
      payload = payload == null ? null : NullNode.instance;
    }
    return new TriggerEvent(
        row.seq,
        Session.id(owner),
        row.key,
        requireNonNullElse(row.type, UNKNOWN),
        row.firedAt,
        context,
        requireNonNull(outcome),
        requireNonNull(message),
        payload);
  }

  HistoryEntry historyEntry(UUID id, ResultSet row) throws SQLException {
    Damage damage = new Damage();
    HistoryEntry.Kind kind =
        damage.decode(
            "kind",
            row.getString(3),
            name -> HistoryEntry.Kind.valueOf(name.toUpperCase(Locale.ROOT)));
    String message =
        damage.decode("message", row.getBytes(4), bytes -> openText(Session.bytes(id), bytes));
    Instant at = Instant.ofEpochMilli(row.getLong(2));
    return kind != null && message != null
        ? new HistoryEntry(row.getLong(1), at, kind, message)
        : new HistoryEntry(
            row.getLong(1),
            at,
            HistoryEntry.Kind.PROBLEM,
            "This entry is damaged in the store (" + damage.description() + ")");
  }

  /** The heap that a trigger with this summary was counted for; 0 if the summary is damaged. */
  long memory(@Nullable String summary) {
    return summaryOrUnknown(summary).memory();
  }

  StoredTrigger.Summary summaryOrUnknown(@Nullable String column) {
    return requireNonNullElse(new Damage().decode("", column, this::readSummary), UNKNOWN_SUMMARY);
  }

  /** The column {@code cloud_ids} for a trigger that 0.1.0 stored without it. */
  String cloudIdsInArgs(byte[] owner, byte @Nullable [] sealedSpec, @Nullable String job) {
    StoredTrigger.Spec spec = new Damage().decode("", sealedSpec, bytes -> spec(owner, bytes));
    return spec == null
        ? CloudIds.NONE
        : CloudIds.plus(CloudIds.NONE, spec.args().properties(), job);
  }

  /** Null if there is none, or it is damaged. */
  static StoredTrigger.@Nullable Cancel cancel(@Nullable String column) {
    return column == null ? null : new Damage().decode("", column, Rows::readCancel);
  }

  /** A damaged status counts as "error" if the trigger has an event, and else as "waiting". */
  static WireName status(String column, boolean fired) {
    WireName status = STATUS_BY_NAME.get(column);
    if (fired) {
      return status instanceof Outcome ? status : Outcome.ERROR;
    }
    return status instanceof TriggerState ? status : TriggerState.WAITING;
  }

  private static WireName requireStatus(String column) {
    return requireNonNull(STATUS_BY_NAME.get(column));
  }

  private StoredTrigger.Summary readSummary(String column) {
    return summariesRead.get(
        column,
        json -> {
          StoredTrigger.Summary summary =
              Json.read(json.getBytes(UTF_8), StoredTrigger.Summary.class);
          requireNonNull(summary.labels());
          requireNonNull(summary.properties());
          requireNonNull(summary.registeredBy());
          requireNonNull(summary.access().assumes());
          return summary;
        });
  }

  private static StoredTrigger.Cancel readCancel(String json) {
    StoredTrigger.Cancel cancel = Json.read(json.getBytes(UTF_8), StoredTrigger.Cancel.class);
    requireNonNull(cancel.at());
    requireNonNull(cancel.by());
    return cancel;
  }

  private StoredTrigger.Spec spec(byte[] owner, byte[] sealed) {
    return Json.read(key.open(owner, sealed), StoredTrigger.Spec.class);
  }

  private Progress progress(byte[] owner, byte[] sealed) {
    return Json.read(key.open(owner, sealed), Progress.class);
  }

  private JsonNode json(Damage damage, String part, byte[] owner, byte @Nullable [] column) {
    JsonNode json =
        damage.decode(
            part,
            column,
            bytes ->
                bytes.length == 0
                    ? NullNode.instance
                    : Json.read(key.open(owner, bytes), JsonNode.class));
    return requireNonNullElse(json, NullNode.instance);
  }

  static TriggerState state(WireName status) {
    return status instanceof TriggerState state ? state : TriggerState.FIRED;
  }

  /** No caller can make many keys with one hash, which would slow everyone's look-ups. */
  static long keyHash(String namespace, String key) {
    try {
      byte[] named = (namespace + "/" + key).getBytes(UTF_8);
      return ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(named)).getLong();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  String summary(StoredTrigger.Summary summary) {
    return summariesWritten.get(summary, Rows::plain);
  }

  static String plain(Object value) {
    return new String(Json.bytes(value), UTF_8);
  }

  /** An empty column stands for JSON's null, which most contexts are. */
  byte[] seal(UUID owner, Object value) {
    return value instanceof NullNode
        ? new byte[0]
        : key.seal(Session.bytes(owner), Json.bytes(value));
  }

  byte[] sealText(UUID owner, String text) {
    return key.seal(Session.bytes(owner), text.getBytes(UTF_8));
  }

  private String openText(byte[] owner, byte[] sealed) {
    return new String(key.open(owner, sealed), UTF_8);
  }
}
