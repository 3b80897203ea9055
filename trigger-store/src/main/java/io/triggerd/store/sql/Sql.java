package io.triggerd.store.sql;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** A part of a statement, with the values of its parameters. */
record Sql(String text, List<Object> values) {
  static final Sql EMPTY = new Sql("", List.of());

  static Sql of(String text, Object... values) {
    return new Sql(text, List.of(values));
  }

  Sql plus(String more, Object... moreValues) {
    return new Sql(text + more, Stream.concat(values.stream(), Stream.of(moreValues)).toList());
  }

  Sql plus(Sql more) {
    return plus(more.text, more.values.toArray());
  }

  <T> List<T> query(Session session, Session.Row<T> reader) throws SQLException {
    return session.query(text, reader, values.toArray());
  }
}
