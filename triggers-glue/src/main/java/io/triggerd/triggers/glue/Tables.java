package io.triggerd.triggers.glue;

import io.triggerd.api.Gate;
import io.triggerd.api.Http;
import io.triggerd.api.Listing;
import io.triggerd.api.Source;
import io.triggerd.aws.AwsReplies;
import io.triggerd.support.Paging;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.GlueAsyncClient;
import software.amazon.awssdk.services.glue.model.GetTableRequest;
import software.amazon.awssdk.services.glue.model.GetTablesRequest;
import software.amazon.awssdk.services.glue.model.Table;

/**
 * The tables of one database.
 *
 * @param catalog null for the catalog of the caller's account
 */
record Tables(Glue glue, @Nullable String catalog, String database) implements Source<Table> {
  private static final int PAGE_SIZE = 100;

  @Override
  public CompletableFuture<Table> get(String name, Gate gate) {
    var request =
        GetTableRequest.builder().catalogId(catalog).databaseName(database).name(name).build();
    return glue.read(gate, request, GlueAsyncClient::getTable)
        .thenApply(reply -> AwsReplies.present(reply.table()));
  }

  @Override
  public Listing<Table> listing() {
    return (names, token, gate) -> {
      var request =
          GetTablesRequest.builder()
              .catalogId(catalog)
              .databaseName(database)
              .maxResults(PAGE_SIZE)
              .nextToken(token);
      return glue.read(gate, request.build(), GlueAsyncClient::getTables)
          .thenApply(page -> Paging.page(page.tableList(), Table::name, page.nextToken()));
    };
  }

  /** AWS bills each request to the Data Catalog. */
  @Override
  public boolean allowsExtraPolls() {
    return false;
  }

  @Override
  public String describe(String name) {
    return glue.describe(
        "table", database + "." + name + (catalog == null ? "" : " in catalog " + catalog));
  }

  @Override
  public String link(String name) {
    return glue.link("tables/view/" + Http.encode(name)) + "?database=" + Http.encode(database);
  }
}
