package io.triggerd.triggers.bigquery;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.api.services.bigquery.model.Dataset;
import io.triggerd.api.Act;
import io.triggerd.api.Arg;
import io.triggerd.api.CloudException;
import io.triggerd.api.Decision;
import io.triggerd.api.Payloads;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.google.GoogleArgs;
import io.triggerd.google.GooglePins;
import io.triggerd.google.GoogleRequest;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.support.LaunchMarker;
import io.triggerd.support.ServiceArgs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code bigquery.create_dataset}. A label tells its own dataset from one that was there before.
 */
record CreateDataset(
    @Arg(value = "The dataset.", pattern = Names.DATASET, expects = Names.DATASET_EXPECTS)
        String datasetId,
    @Arg(
            value = "Where its data lives. BigQuery's default is US.",
            pattern = Names.LOCATION,
            expects = Names.LOCATION_EXPECTS)
        @Nullable String location,
    @Arg(
            value = "Further fields of the API's Dataset, such as description or labels.",
            orElse = "{}",
            aliases = "dataset_reference")
        ObjectNode dataset,
    @Arg(
            value =
                "Whether a dataset that already exists, in the location asked for, is a success.",
            orElse = "true")
        boolean existsOk,
    GoogleArgs common)
    implements ServiceArgs<BigQueryApi, GooglePins> {

  CreateDataset {
    dataset = Models.check("dataset", dataset, Dataset.class);
    JsonNode reference = dataset.path("datasetReference");
    if (!reference.isMissingNode()
        && !(reference.path("datasetId").asText().equals(datasetId)
            && (!reference.has("projectId")
                || reference.path("projectId").asText().equals(common.projectId())))) {
      throw new InvalidInputException(
          "dataset.datasetReference",
          "must name what project_id and dataset_id name, or be left out");
    }
    if (location != null) {
      if (!dataset.path("location").asText(location).equalsIgnoreCase(location)) {
        throw new InvalidInputException("dataset.location", "differs from location; give only one");
      }
      dataset.put("location", location);
    }
  }

  @Override
  public Plan plan(BigQueryApi api) {
    return Plan.of(List.of(new Step("create", run -> create(new DatasetSource(api), run))))
        .withErrorPayload(Payloads::error)
        .withPreview(run -> GoogleRequest.preview(request(api, run)));
  }

  private Act create(DatasetSource datasets, Run run) {
    BigQueryApi api = datasets.api();
    return Act.repeatable(
        "create " + datasets.describe(datasetId),
        gate ->
            api.change(gate, "datasets.insert", request(api, run), DatasetSource.Dataset.class)
                .exceptionallyCompose(
                    CloudException.on(
                        CloudException.Kind.CONFLICT, exists -> datasets.get(datasetId, gate)))
                .thenApply(found -> decide(datasets, found, run)));
  }

  private GoogleRequest request(BigQueryApi api, Run run) {
    ObjectNode body = Models.forSending("dataset", dataset, Dataset.class);
    body.putObject("datasetReference").put("projectId", api.project()).put("datasetId", datasetId);
    body.withObjectProperty("labels").put(LaunchMarker.KEY, LaunchMarker.of(run).value());
    // BigQuery refuses an access entry with a condition under the default policy version.
    boolean conditional =
        body.path("access").valueStream().anyMatch(entry -> entry.has("condition"));
    return api.request("POST", "/datasets")
        .query("accessPolicyVersion", conditional ? 3 : null)
        .body(body)
        .fields(DatasetSource.FIELDS)
        .needs("roles/bigquery.user");
  }

  private Decision decide(DatasetSource datasets, DatasetSource.Dataset found, Run run) {
    boolean ours =
        found.labels() != null
            && LaunchMarker.of(run).matches(found.labels().get(LaunchMarker.KEY));
    String state = ours ? "CREATED" : "EXISTS";
    String message =
        datasets.describe(datasetId)
            + (ours ? " was created in " : " already exists in ")
            + found.location();
    String wanted = dataset.path("location").asText(found.location());
    if (!ours && !wanted.equalsIgnoreCase(found.location())) {
      return failure(message + ", not in " + wanted);
    }
    if (!ours && !existsOk) {
      return failure(message);
    }
    ObjectNode payload = datasets.payload(datasetId, message);
    return Decision.success(
        state, message, payload.put("location", found.location()).put("created", ours));
  }

  private static Decision failure(String message) {
    return Decision.failure("EXISTS", message, Payloads.error(message));
  }
}
