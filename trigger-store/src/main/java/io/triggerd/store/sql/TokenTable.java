package io.triggerd.store.sql;

import io.triggerd.runtime.store.StoreException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The API's tokens, kept as hashes. Every method blocks, and throws {@link StoreException}. */
public record TokenTable(Database database) {
  private static final String SELECT = "SELECT name, hash, details FROM tokens";

  public record Row(String name, String hash, String details) {}

  /** Returns false if the name is taken. */
  public boolean add(String name, String hash, String details) {
    return change(
        "INSERT INTO tokens (name, hash, details) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        name,
        hash,
        details);
  }

  /** Replaces a token's hash and details in one transaction. Empty if there is no such token. */
  public Optional<Row> edit(String name, UnaryOperator<Row> change) {
    return database.write(
        session -> {
          Optional<Row> edited =
              session.first(SELECT + " WHERE name = ?", TokenTable::row, name).map(change);
          if (edited.isPresent()) {
            session.update(
                "UPDATE tokens SET hash = ?, details = ? WHERE name = ?",
                edited.get().hash,
                edited.get().details,
                name);
          }
          return edited;
        });
  }

  /** Returns false if there is no such token. */
  public boolean remove(String name) {
    return change("DELETE FROM tokens WHERE name = ?", name);
  }

  public List<Row> rows() {
    return database.read(session -> session.query(SELECT, TokenTable::row));
  }

  private static Row row(ResultSet row) throws SQLException {
    return new Row(row.getString(1), row.getString(2), row.getString(3));
  }

  private boolean change(String sql, Object... values) {
    return database.write(session -> session.update(sql, values)) > 0;
  }
}
