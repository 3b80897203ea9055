package io.triggerd.triggers.dataproc;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Act;
import io.triggerd.api.Arg;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.api.Wait;
import io.triggerd.google.GooglePins;
import io.triggerd.google.GoogleRequest;
import io.triggerd.support.LaunchMarker;
import io.triggerd.support.ServiceArgs;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs a serverless batch. */
public record CreateBatch(
    @Arg("The API's Batch, in camelCase or snake_case.") ObjectNode batch,
    @Arg(
            value = "The batch's id. If absent: one made for this trigger.",
            pattern = Names.BATCH,
            expects = Names.BATCH_EXPECTS)
        @Nullable String batchId,
    CommonArgs common)
    implements ServiceArgs<Dataproc, GooglePins> {
  private static final int MAX_ID_LENGTH = 63;

  @Override
  public void check() {
    Schemas.BATCH.requireKind("batch", batch);
  }

  @Override
  public Plan plan(Dataproc api) {
    return Plan.of(
            Relaunch.steps(
                new Step("create_batch", run -> create(api, run)),
                new Step("await_batch", run -> await(api, run))))
        .withPreview(run -> GoogleRequest.preview(request(api, run)));
  }

  private Act create(Dataproc api, Run run) {
    return Act.repeatable(
        "create " + new Batches(api).describe(id(run)),
        gate -> Relaunch.whenDue(api, run, gate, () -> send(api, run, gate)));
  }

  private CompletableFuture<Decision> send(Dataproc api, Run run, Gate gate) {
    Batches batches = new Batches(api);
    return Launches.launch(
        run,
        batches.describe(id(run)),
        api.change(gate, Dataproc.BATCH_CHANGES, request(api, run)),
        () -> batches.read(id(run), "labels", gate));
  }

  private Wait<?> await(Dataproc api, Run run) {
    return Relaunch.onShortage(
        api,
        run,
        new Batches(api).awaitEnd(id(run), common.interval()),
        Batches.Batch::startFailure);
  }

  private GoogleRequest request(Dataproc api, Run run) {
    return api.request("POST", Dataproc.LOCATIONS, "batches")
        .query("batchId", id(run))
        .query("requestId", LaunchMarker.of(run).requestId("create_batch" + Relaunch.suffix(run)))
        .body(Launches.labelled(body(), run));
  }

  private ObjectNode body() {
    return Schemas.BATCH.check("batch", batch);
  }

  private String id(Run run) {
    String first = requireNonNullElse(batchId, LaunchMarker.of(run).name());
    return Names.suffixed(first, Relaunch.suffix(run), MAX_ID_LENGTH);
  }
}
