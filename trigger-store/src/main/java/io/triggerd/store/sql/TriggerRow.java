package io.triggerd.store.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A trigger's columns as the database gave them. Those of a table whose row is missing are null.
 *
 * @param size the total length of the values that can be large
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record TriggerRow(
    byte[] id,
    String namespace,
    @Nullable String type,
    @Nullable String key,
    @Nullable String queue,
    int shard,
    Instant createdAt,
    String status,
    @Nullable String job,
    @Nullable String cancel,
    long eventSeq,
    Instant firedAt,
    @Nullable String summary,
    byte @Nullable [] spec,
    byte @Nullable [] context,
    byte @Nullable [] progress,
    byte @Nullable [] message,
    byte @Nullable [] payload,
    long size,
    byte @Nullable [] retriedAs) {

  /** A query for many rows leaves out the values of a row that is larger than this. */
  static final int LARGE_BYTES = 4 << 10;

  /** What a read needs of the values that can be large. */
  @SuppressWarnings("ImmutableEnumChecker") // The list is immutable.
  enum Columns {
    WHOLE("t.summary", "t.spec", "t.context", "s.progress", "e.message", "e.payload"),
    TO_LIST("t.summary", "s.progress", "e.message"),
    TO_RUN("t.summary", "t.spec", "s.progress"),
    TO_CANCEL("t.summary");

    private final String selectOne;
    private final String selectMany;
    private final List<String> read;

    Columns(String... read) {
      this.read = List.of(read);
      String size =
          this.read.stream()
              .map(column -> "coalesce(octet_length(" + column + "), 0)")
              .collect(Collectors.joining(" + "));
      selectOne = select("%s", size) + "WHERE s.id = ?";
      selectMany = select("CASE WHEN " + size + " <= " + LARGE_BYTES + " THEN %s END", size);
    }

    boolean has(String column) {
      return read.contains(column);
    }

    /** Takes the trigger's id. */
    String selectOne() {
      return selectOne;
    }

    /** Needs a WHERE clause. */
    String selectMany() {
      return selectMany;
    }

    private String select(String value, String size) {
      String values =
          List.of("t.summary", "t.spec", "t.context", "s.progress", "e.message", "e.payload")
              .stream()
              .map(column -> has(column) ? value.formatted(column) : "NULL")
              .collect(Collectors.joining(", "));
      return """
          SELECT s.id, s.namespace, t.type, t.key, s.queue, s.shard, t.created_at, s.status, s.job,
                 s.cancel, s.event_seq, e.fired_at, %s, %s, s.retried_as
          FROM states s LEFT JOIN triggers t ON t.id = s.id LEFT JOIN events e ON e.seq = s.event_seq
          """
          .formatted(values, size);
    }
  }

  static TriggerRow read(ResultSet row) throws SQLException {
    return new TriggerRow(
        row.getBytes(1),
        row.getString(2),
        row.getString(3),
        row.getString(4),
        row.getString(5),
        row.getInt(6),
        Instant.ofEpochMilli(row.getLong(7)),
        row.getString(8),
        row.getString(9),
        row.getString(10),
        row.getLong(11),
        Instant.ofEpochMilli(row.getLong(12)),
        row.getString(13),
        row.getBytes(14),
        row.getBytes(15),
        row.getBytes(16),
        row.getBytes(17),
        row.getBytes(18),
        row.getLong(19),
        row.getBytes(20));
  }

  boolean fired() {
    return eventSeq != 0;
  }
}
