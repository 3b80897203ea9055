package io.triggerd.store.sqlite;

import io.triggerd.store.IncidentContract;
import io.triggerd.store.sql.SqlStore;

class SqliteIncidentTest extends IncidentContract {
  @Override
  protected SqlStore open() {
    return SqliteStore.inMemory();
  }

  @Override
  protected long epoch() {
    return 0;
  }
}
