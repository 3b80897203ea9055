package io.triggerd.triggers.glue;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.Act;
import io.triggerd.api.Arg;
import io.triggerd.api.Decision;
import io.triggerd.api.Payloads;
import io.triggerd.api.Plan;
import io.triggerd.api.Step;
import io.triggerd.aws.AwsArgs;
import io.triggerd.aws.AwsErrors;
import io.triggerd.aws.AwsPins;
import io.triggerd.aws.AwsReplies;
import io.triggerd.aws.WaiterArgs;
import io.triggerd.aws.WaiterPayload;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.support.ServiceArgs;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import software.amazon.awssdk.services.glue.GlueAsyncClient;
import software.amazon.awssdk.services.glue.model.RegisterSchemaVersionRequest;

/** A definition that the schema already has returns its version, so the call is safe to repeat. */
record RegisterSchemaVersion(
    SchemaName schema,
    @Arg("The definition: text, or for Avro and JSON Schema the JSON itself.")
        JsonNode schemaDefinition,
    WaiterArgs waiter,
    AwsArgs common)
    implements ServiceArgs<Glue, AwsPins> {
  private static final int DEFINITION_LIMIT = 170_000;
  private static final String VERSION = "schema_version_id";

  @Override
  public void check() {
    if (!schema.isGiven()) {
      throw new InvalidInputException("schema_name", "is required, unless schema_arn is given");
    }
    if (definition().isBlank() || definition().length() > DEFINITION_LIMIT) {
      throw new InvalidInputException("schema_definition", "must have 1 to 170,000 characters");
    }
  }

  @Override
  public Plan plan(Glue glue) {
    Duration interval = waiter.interval(SchemaVersions.INTERVAL);
    return Plan.of(
            List.of(
                new Step("register", run -> register(glue)),
                new Step(
                    "wait",
                    run ->
                        new SchemaVersions(glue, null)
                            .available(run.memo().text(VERSION), interval))))
        .withDeadline(waiter.deadline(interval))
        .withErrorPayload(Payloads::error)
        .withPreview(run -> glue.preview(request()));
  }

  private String definition() {
    return schemaDefinition.isContainerNode()
        ? schemaDefinition.toString()
        : schemaDefinition.asText();
  }

  private RegisterSchemaVersionRequest request() {
    return RegisterSchemaVersionRequest.builder()
        .schemaId(schema.id())
        .schemaDefinition(definition())
        .build();
  }

  private Act register(Glue glue) {
    return Act.repeatable(
        "register a version of " + glue.describe("schema", schema.describe()),
        gate ->
            glue.change(gate, request(), GlueAsyncClient::registerSchemaVersion)
                .thenApply(reply -> AwsReplies.present(reply.schemaVersionId()))
                .thenApply(
                    id ->
                        WaiterPayload.of(VERSION, id)
                            .success("REGISTERED", "Registered version " + id)
                            .remembering(VERSION, id))
                .exceptionally(
                    AwsErrors.on(
                        Set.of("ConcurrentModificationException"),
                        busy -> Decision.pending("BUSY", "another version is being checked"))));
  }
}
