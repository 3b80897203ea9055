package io.triggerd.triggers.glue;

import static java.util.Objects.requireNonNull;

import io.triggerd.api.Arg;
import io.triggerd.aws.WaiterPayload;
import io.triggerd.serialization.InvalidInputException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The args that name a table. Glue folds both names to lower case. As in Airflow, a database in
 * {@code table_name} overrides {@code database_name}.
 */
record TableName(
    @Arg(
            value = "The database; not needed if table_name gives it.",
            pattern = Glue.NAME,
            expects = Glue.A_NAME)
        @Nullable String databaseName,
    @Arg(
            value = "The table, or database.table.",
            pattern = "([^.\\p{Cc}]{1,255}\\.)?[^.\\p{Cc}]{1,255}",
            expects = "a table's name, or database.table")
        String tableName,
    @Arg(
            value = "The catalog; by default that of the caller's account.",
            pattern = Glue.CATALOG,
            expects = Glue.A_CATALOG)
        @Nullable String catalogId) {
  TableName {
    if (databaseName == null && !tableName.contains(".")) {
      throw new InvalidInputException(
          "database_name", "is required, unless table_name is database.table");
    }
  }

  String database() {
    int dot = tableName.indexOf('.');
    return (dot < 0 ? requireNonNull(databaseName) : tableName.substring(0, dot))
        .toLowerCase(Locale.ROOT);
  }

  Tables tables(Glue glue) {
    return new Tables(glue, catalogId, database());
  }

  String table() {
    return tableName.substring(tableName.indexOf('.') + 1).toLowerCase(Locale.ROOT);
  }

  WaiterPayload payload() {
    return WaiterPayload.of("database_name", database()).and("table_name", table());
  }
}
