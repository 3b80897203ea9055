package io.triggerd.store.sql;

import io.triggerd.serialization.WireName;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * A connection that keeps its prepared statements, for one thread at a time. Ids are bound as 16
 * bytes, times as epoch milliseconds, and enums by their wire names.
 */
public final class Session implements AutoCloseable {
  private static final int MOST_STATEMENTS = 200;
  private static final int MOST_KEYS = 1_024;
  private static final int MOST_ROWS = 64;

  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  public Session(Connection connection) {
    this.connection = connection;
  }

  public Connection connection() {
    return connection;
  }

  public interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Returns how many rows changed. */
  public int update(String sql, @Nullable Object... values) throws SQLException {
    return bind(prepared(sql), values).executeUpdate();
  }

  /** Runs one statement for each list of values, and returns how many rows each changed. */
  public int[] batch(String sql, List<@Nullable Object[]> rows) throws SQLException {
    if (rows.isEmpty()) {
      return new int[0];
    }
    PreparedStatement statement = prepared(sql);
    for (@Nullable Object[] values : rows) {
      bind(statement, values).addBatch();
    }
    return statement.executeBatch();
  }

  /** Runs a statement that has {@code VALUES (...)} for all of {@code rows}, dozens at a time. */
  public void updateRows(String sql, List<@Nullable Object[]> rows) throws SQLException {
    int done = 0;
    for (int size = MOST_ROWS; done < rows.size(); size /= 4) {
      List<@Nullable Object[]> chunks = new ArrayList<>();
      int width = rows.get(0).length;
      for (; done + size <= rows.size(); done += size) {
        @Nullable Object[] chunk = new Object[size * width];
        for (int i = 0; i < size; i++) {
          System.arraycopy(rows.get(done + i), 0, chunk, i * width, width);
        }
        chunks.add(chunk);
      }
      if (!chunks.isEmpty()) {
        batch(expand(sql, size, width), chunks);
      }
    }
  }

  public <T> List<T> query(String sql, Row<T> reader, @Nullable Object... values)
      throws SQLException {
    List<T> rows = new ArrayList<>();
    try (ResultSet results = bind(prepared(sql), values).executeQuery()) {
      while (results.next()) {
        rows.add(reader.read(results));
      }
    }
    return rows;
  }

  /**
   * Runs a query that has {@code IN (...)} for all of {@code keys}, hundreds at a time. Its other
   * parameters, {@code values}, come first.
   */
  public <T> List<T> queryIn(String sql, Row<T> reader, Collection<?> keys, Object... values)
      throws SQLException {
    List<T> rows = new ArrayList<>();
    for (Object[] chunk : chunks(keys)) {
      rows.addAll(query(expand(sql, 1, chunk.length), reader, ArrayUtils.addAll(values, chunk)));
    }
    return rows;
  }

  /** Like {@link #queryIn}. Returns how many rows changed. */
  public int updateIn(String sql, Collection<?> keys, Object... values) throws SQLException {
    int changed = 0;
    for (Object[] chunk : chunks(keys)) {
      changed += update(expand(sql, 1, chunk.length), ArrayUtils.addAll(values, chunk));
    }
    return changed;
  }

  public <T> Optional<T> first(String sql, Row<T> reader, @Nullable Object... values)
      throws SQLException {
    return query(sql, reader, values).stream().findFirst();
  }

  /** Drops the prepared statements, which a driver may have spoilt when one of them failed. */
  public void forgetStatements() throws SQLException {
    List<PreparedStatement> all = List.copyOf(statements.values());
    statements.clear();
    for (PreparedStatement statement : all) {
      statement.close();
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  public static byte[] bytes(UUID id) {
    return ByteBuffer.allocate(16)
        .putLong(id.getMostSignificantBits())
        .putLong(id.getLeastSignificantBits())
        .array();
  }

  /** A damaged id of another length is cut or padded, so that it cannot fail a read of others. */
  public static UUID id(byte[] bytes) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes.length == 16 ? bytes : Arrays.copyOf(bytes, 16));
    return new UUID(buffer.getLong(), buffer.getLong());
  }

  /** A chunk repeats its last key up to a power of four, so that a few statements fit them all. */
  private static List<Object[]> chunks(Collection<?> keys) {
    Object[] all = keys.stream().distinct().toArray();
    List<Object[]> chunks = new ArrayList<>();
    for (int from = 0; from < all.length; from += MOST_KEYS) {
      int count = Math.min(MOST_KEYS, all.length - from);
      int size = 1;
      while (size < count) {
        size *= 4;
      }
      Object[] chunk = Arrays.copyOfRange(all, from, from + size);
      Arrays.fill(chunk, count, size, all[all.length - 1]);
      chunks.add(chunk);
    }
    return chunks;
  }

  private static String expand(String sql, int rows, int width) {
    String row = "(?" + ",?".repeat(width - 1) + ")";
    return sql.replace("(...)", row + ("," + row).repeat(rows - 1));
  }

  private PreparedStatement prepared(String sql) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      if (statements.size() >= MOST_STATEMENTS) {
        forgetStatements();
      }
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    return statement;
  }

  private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] values)
      throws SQLException {
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      if (value instanceof UUID id) {
        statement.setBytes(i + 1, bytes(id));
      } else if (value instanceof Instant time) {
        statement.setLong(i + 1, time.toEpochMilli());
      } else if (value instanceof String text) {
        // PostgreSQL fails the whole transaction over a NUL.
        statement.setString(i + 1, text.replace('\0', '\uFFFD'));
      } else {
        statement.setObject(i + 1, value instanceof WireName name ? name.wireName() : value);
      }
    }
    return statement;
  }
}
