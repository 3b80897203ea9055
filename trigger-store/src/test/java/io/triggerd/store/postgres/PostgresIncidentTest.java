package io.triggerd.store.postgres;

import io.triggerd.store.IncidentContract;
import io.triggerd.store.sql.SqlStore;

class PostgresIncidentTest extends IncidentContract {
  @Override
  protected SqlStore open() {
    return TestPostgres.open(TestPostgres.emptyStore());
  }

  @Override
  protected long epoch() {
    return 1;
  }
}
