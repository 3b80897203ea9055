package io.triggerd.triggers.glue;

import io.triggerd.api.Gate;
import io.triggerd.api.Source;
import io.triggerd.serialization.Text;
import io.triggerd.support.Paging;
import io.triggerd.support.Paging.Part;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.services.glue.GlueAsyncClient;
import software.amazon.awssdk.services.glue.model.GetPartitionsRequest;
import software.amazon.awssdk.services.glue.model.Partition;

/** Whether a table has a partition that matches an expression. The id is the table's name. */
record MatchingPartitions(Tables tables, String expression) implements Source<Boolean> {
  private static final int PAGE_SIZE = 100;

  @Override
  public CompletableFuture<Boolean> get(String table, Gate gate) {
    var request =
        GetPartitionsRequest.builder()
            .catalogId(tables.catalog())
            .databaseName(tables.database())
            .tableName(table)
            .expression(expression.isEmpty() ? null : expression)
            .excludeColumnSchema(true)
            .maxResults(PAGE_SIZE);
    // A filtered page may be empty although a later one is not.
    return Paging.<Partition>collect(
            token ->
                tables
                    .glue()
                    .read(gate, request.nextToken(token).build(), GlueAsyncClient::getPartitions)
                    .thenApply(
                        page ->
                            new Part<>(
                                page.partitions(),
                                page.partitions().isEmpty() ? page.nextToken() : null)))
        .thenApply(found -> !found.isEmpty());
  }

  /** AWS bills each request to the Data Catalog. */
  @Override
  public boolean allowsExtraPolls() {
    return false;
  }

  @Override
  public String describe(String table) {
    String matching = expression.isEmpty() ? "" : " matching " + Text.quote(expression);
    return "a partition" + matching + " of " + tables.describe(table);
  }

  @Override
  public String link(String table) {
    return tables.link(table);
  }
}
