package io.triggerd.triggers.glue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Act;
import io.triggerd.api.Arg;
import io.triggerd.api.CloudException;
import io.triggerd.api.Decision;
import io.triggerd.api.Plan;
import io.triggerd.api.Step;
import io.triggerd.aws.AwsArgs;
import io.triggerd.aws.AwsErrors;
import io.triggerd.aws.AwsPins;
import io.triggerd.aws.AwsReplies;
import io.triggerd.aws.NewerSdkFields;
import io.triggerd.aws.SdkJson;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.support.ServiceArgs;
import java.util.List;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.glue.GlueAsyncClient;
import software.amazon.awssdk.services.glue.model.BatchCreatePartitionRequest;
import software.amazon.awssdk.services.glue.model.ErrorDetail;
import software.amazon.awssdk.services.glue.model.PartitionError;
import software.amazon.awssdk.services.glue.model.PartitionInput;

/** A partition that exists already is left as it is, so each batch is safe to repeat. */
record AddPartitions(
    TableName name,
    @Arg("The partitions, each a PartitionInput with its Values and StorageDescriptor.")
        List<ObjectNode> partitions,
    AwsArgs common)
    implements ServiceArgs<Glue, AwsPins> {
  private static final int BATCH_SIZE = 100;

  AddPartitions {
    if (partitions.isEmpty()) {
      throw new InvalidInputException("partitions", "must have at least one partition");
    }
  }

  @Override
  public void check() {
    for (int i = 0; i < partitions.size(); i++) {
      if (partition(i).values().isEmpty()) {
        throw new InvalidInputException("partitions[" + i + "].Values", "is required");
      }
    }
  }

  @Override
  public Plan plan(Glue glue) {
    Tables tables = name.tables(glue);
    List<Integer> batches =
        IntStream.iterate(0, from -> from < partitions.size(), from -> from + BATCH_SIZE)
            .boxed()
            .toList();
    return Plan.of(
            batches.stream()
                .map(from -> new Step("add_" + from, run -> add(tables, from)))
                .toList())
        .withErrorPayload(message -> name.payload().error(message))
        .withPreview(
            run ->
                Json.tree(
                    batches.stream().map(from -> glue.client().preview(request(from))).toList()));
  }

  private PartitionInput partition(int index) {
    return SdkJson.read(
            "partitions[" + index + "]", partitions.get(index), PartitionInput.builder())
        .build();
  }

  private int end(int from) {
    return Math.min(from + BATCH_SIZE, partitions.size());
  }

  private BatchCreatePartitionRequest request(int from) {
    var request =
        BatchCreatePartitionRequest.builder()
            .catalogId(name.catalogId())
            .databaseName(name.database())
            .tableName(name.table())
            .partitionInputList(
                IntStream.range(from, end(from)).mapToObj(this::partition).toList());
    return NewerSdkFields.attach(
        request.build(),
        Json.object().set("PartitionInputList", Json.tree(partitions.subList(from, end(from)))));
  }

  private Act add(Tables tables, int from) {
    String table = tables.describe(name.table());
    return Act.repeatable(
        "add " + (end(from) - from) + " partitions to " + table,
        gate ->
            tables
                .glue()
                .change(gate, request(from), GlueAsyncClient::batchCreatePartition)
                .thenApply(reply -> decide(table, end(from), reply.errors())));
  }

  private Decision decide(String table, int count, List<PartitionError> errors) {
    for (PartitionError error : errors) {
      ErrorDetail detail = AwsReplies.present(error.errorDetail());
      CloudException problem = AwsErrors.ofItem(detail.errorCode(), detail.errorMessage());
      if (problem.kind().isRetryable()) {
        throw problem;
      }
      if (!problem.reason().equals("AlreadyExistsException")) {
        return name.payload()
            .failure(
                "Partition " + error.partitionValues() + " of " + table,
                "REFUSED",
                problem.getMessage());
      }
    }
    return name.payload()
        .and("partitions", count)
        .success("ADDED", table + " has all " + count + " partitions");
  }
}
