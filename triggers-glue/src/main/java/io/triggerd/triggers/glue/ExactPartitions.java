package io.triggerd.triggers.glue;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triggerd.api.Gate;
import io.triggerd.api.Listing;
import io.triggerd.api.Source;
import io.triggerd.aws.AwsReplies;
import io.triggerd.serialization.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.services.glue.GlueAsyncClient;
import software.amazon.awssdk.services.glue.model.BatchGetPartitionRequest;
import software.amazon.awssdk.services.glue.model.PartitionValueList;

/** Whether partitions of one table exist. An id is a partition's values as a JSON list. */
record ExactPartitions(Tables tables, String table) implements Source<Boolean> {
  private static final int BATCH_SIZE = 1_000;

  static String id(List<String> values) {
    return Json.tree(values).toString();
  }

  /**
   * Uses the batch call, because GetPartition gives the same error for a missing partition as for a
   * missing table.
   */
  @Override
  public CompletableFuture<Boolean> get(String id, Gate gate) {
    return read(List.of(id), gate).thenApply(known -> AwsReplies.present(known.get(id)));
  }

  @Override
  public Listing<Boolean> listing() {
    return Listing.batched(BATCH_SIZE, this::read);
  }

  /** AWS bills each request to the Data Catalog. */
  @Override
  public boolean allowsExtraPolls() {
    return false;
  }

  @Override
  public String describe(String id) {
    return "partition " + id + " of " + tables.describe(table);
  }

  @Override
  public String link(String id) {
    return tables.link(table);
  }

  /**
   * Leaves out the partitions that Glue reports as unprocessed, since those are not known to be
   * absent.
   */
  private CompletableFuture<Map<String, Boolean>> read(List<String> ids, Gate gate) {
    var request =
        BatchGetPartitionRequest.builder()
            .catalogId(tables.catalog())
            .databaseName(tables.database())
            .tableName(table)
            .partitionsToGet(ids.stream().map(ExactPartitions::values).toList());
    return tables
        .glue()
        .read(gate, request.build(), GlueAsyncClient::batchGetPartition)
        .thenApply(
            reply -> {
              Map<String, Boolean> known = new HashMap<>();
              ids.forEach(id -> known.put(id, false));
              reply.unprocessedKeys().forEach(key -> known.remove(id(key.values())));
              reply.partitions().forEach(partition -> known.put(id(partition.values()), true));
              return known;
            });
  }

  private static PartitionValueList values(String id) {
    return PartitionValueList.builder()
        .values(Json.read(id.getBytes(UTF_8), String[].class))
        .build();
  }
}
