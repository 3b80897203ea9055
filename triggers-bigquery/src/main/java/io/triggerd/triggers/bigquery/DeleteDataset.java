package io.triggerd.triggers.bigquery;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Act;
import io.triggerd.api.Arg;
import io.triggerd.api.CloudException;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Memo;
import io.triggerd.api.Payloads;
import io.triggerd.api.Plan;
import io.triggerd.api.Step;
import io.triggerd.api.Task;
import io.triggerd.api.Wait;
import io.triggerd.google.GoogleArgs;
import io.triggerd.google.GooglePins;
import io.triggerd.google.GoogleRequest;
import io.triggerd.support.ServiceArgs;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * {@code bigquery.delete_dataset}. A dataset has no UUID for a delete to name, so the first step
 * stores its creation time and every attempt checks that first. A repeat after a lost reply thus
 * spares a dataset that someone has made under the same name since.
 */
record DeleteDataset(
    @Arg(value = "The dataset.", pattern = Names.DATASET, expects = Names.DATASET_EXPECTS)
        String datasetId,
    @Arg(value = "Whether to delete its tables too. If false, it must be empty.", orElse = "false")
        boolean deleteContents,
    GoogleArgs common)
    implements ServiceArgs<BigQueryApi, GooglePins> {

  private static final String CREATED_MEMO = "creation_time";
  private static final Duration RETRY = Duration.ofSeconds(4);

  @Override
  public Plan plan(BigQueryApi api) {
    DatasetSource datasets = new DatasetSource(api);
    return Plan.of(
            List.of(
                new Step("find", run -> find(datasets)),
                new Step("delete", run -> delete(datasets, run.memo()))))
        .withErrorPayload(Payloads::error)
        .withPreview(run -> GoogleRequest.preview(request(api)));
  }

  private Task find(DatasetSource datasets) {
    return Wait.on(
            datasets.watch(datasetId),
            RETRY,
            found ->
                end(datasets, "EXISTS", "exists").remembering(CREATED_MEMO, found.creationTime()))
        .whenMissing(() -> end(datasets, "ABSENT", "does not exist"));
  }

  private Task delete(DatasetSource datasets, Memo memo) {
    if (!memo.has(CREATED_MEMO)) {
      return new Task.Skip();
    }
    Decision deleted = end(datasets, "DELETED", "is deleted");
    return Act.repeatable(
        "delete " + datasets.describe(datasetId),
        gate ->
            datasets
                .get(datasetId, gate)
                .thenCompose(
                    found ->
                        found.creationTime().equals(memo.text(CREATED_MEMO))
                            ? send(datasets.api(), gate).thenApply(empty -> deleted)
                            : completedFuture(
                                end(
                                    datasets,
                                    "DELETED",
                                    "is deleted; a newer one of that name was left alone")))
                .exceptionally(CloudException.on(CloudException.Kind.NOT_FOUND, gone -> deleted)));
  }

  private CompletableFuture<ObjectNode> send(BigQueryApi api, Gate gate) {
    return DatasetSource.absence(datasetId)
        .confirm(api.change(gate, "datasets.delete", request(api), ObjectNode.class));
  }

  private GoogleRequest request(BigQueryApi api) {
    return api.request("DELETE", "/datasets/{}", datasetId)
        .query("deleteContents", deleteContents)
        .needs("roles/bigquery.dataOwner");
  }

  private Decision end(DatasetSource datasets, String state, String predicate) {
    String message = datasets.describe(datasetId) + " " + predicate;
    ObjectNode payload = datasets.payload(datasetId, message);
    return Decision.success(state, message, payload.put("deleted", state.equals("DELETED")));
  }
}
