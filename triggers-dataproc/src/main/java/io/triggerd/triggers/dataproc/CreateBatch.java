package io.triggerd.triggers.dataproc;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Act;
import io.triggerd.api.Arg;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.google.GooglePins;
import io.triggerd.google.GoogleRequest;
import io.triggerd.support.LaunchMarker;
import io.triggerd.support.ServiceArgs;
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
    Batches batches = new Batches(api);
    return Plan.of(
            Relaunch.steps(
                new Step("create_batch", run -> create(batches, run)),
                new Step(
                    "await_batch",
                    run ->
                        Relaunch.onShortage(
                            api,
                            run,
                            batches.awaitEnd(id(run), common.interval()),
                            Batches.Batch::startFailure))))
        .withPreview(run -> Launches.preview(request(api, run)));
  }

  private Act create(Batches batches, Run run) {
    String described = batches.describe(id(run));
    return Act.repeatable(
        "create " + described,
        gate ->
            Relaunch.whenDue(
                batches.api(),
                run,
                gate,
                () ->
                    Launches.launch(
                        run,
                        described,
                        batches
                            .api()
                            .change(gate, Dataproc.BATCH_CHANGES, request(batches.api(), run)),
                        () -> batches.read(id(run), "labels", gate))));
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
