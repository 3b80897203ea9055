package io.triggerd.store.sql;

import io.triggerd.runtime.store.StoreException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The API's tokens, kept as hashes. Every method blocks, and throws {@link StoreException}. */
public record TokenTable(Database database) {
  public record Row(String name, String hash, String details) {}

  /** Returns false if the name is taken. */
  public boolean add(String name, String hash, String details) {
    return change(
        "INSERT INTO tokens (name, hash, details) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        name,
        hash,
        details);
  }

  /** Replaces a token's details in one transaction, and returns them. Empty if there is none. */
  public Optional<String> edit(String name, UnaryOperator<String> change) {
    return database.write(
        session -> {
          Optional<String> details =
              session
                  .first("SELECT details FROM tokens WHERE name = ?", row -> row.getString(1), name)
                  .map(change);
          if (details.isPresent()) {
            session.update("UPDATE tokens SET details = ? WHERE name = ?", details.get(), name);
          }
          return details;
        });
  }

  /** Returns false if there is no such token. */
  public boolean remove(String name) {
    return change("DELETE FROM tokens WHERE name = ?", name);
  }

  public List<Row> rows() {
    return database.read(
        session ->
            session.query(
                "SELECT name, hash, details FROM tokens",
                row -> new Row(row.getString(1), row.getString(2), row.getString(3))));
  }

  private boolean change(String sql, Object... values) {
    return database.write(session -> session.update(sql, values)) > 0;
  }
}
