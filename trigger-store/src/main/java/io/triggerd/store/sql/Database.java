package io.triggerd.store.sql;

import io.triggerd.runtime.store.StoreException;
import java.sql.SQLException;

/** Lends connections. Both methods turn an {@link SQLException} into a {@link StoreException}. */
public interface Database {
  <T> T read(Work<T> work);

  /** Runs {@code work} in one durable transaction, with no other write under way on any node. */
  <T> T write(Work<T> work);

  interface Work<T> {
    T run(Session session) throws SQLException;
  }
}
