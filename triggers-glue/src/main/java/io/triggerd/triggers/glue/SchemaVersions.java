package io.triggerd.triggers.glue;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Source;
import io.triggerd.api.Wait;
import io.triggerd.aws.AwsReplies;
import io.triggerd.aws.WaiterPayload;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.GlueAsyncClient;
import software.amazon.awssdk.services.glue.model.GetSchemaRequest;
import software.amazon.awssdk.services.glue.model.GetSchemaVersionRequest;
import software.amazon.awssdk.services.glue.model.GetSchemaVersionResponse;

/**
 * Versions in the schema registry, and the wait for one to become available.
 *
 * @param schema if null, an id is a version's UUID; otherwise it is a number in this schema
 */
record SchemaVersions(Glue glue, @Nullable SchemaName schema)
    implements Source<Optional<GetSchemaVersionResponse>> {
  static final Duration INTERVAL = Duration.ofSeconds(5);

  /**
   * Empty for a number that the schema has not reached. Glue uses one error code for a missing
   * version, schema and registry, so "not found" is followed by a read of the schema, which fails
   * unless it exists.
   */
  @Override
  public CompletableFuture<Optional<GetSchemaVersionResponse>> get(String id, Gate gate) {
    var request = GetSchemaVersionRequest.builder();
    if (schema == null) {
      return read(request.schemaVersionId(id).build(), gate);
    }
    request
        .schemaId(schema.id())
        .schemaVersionNumber(number -> number.versionNumber(Long.valueOf(id)));
    return read(request.build(), gate)
        .exceptionally(CloudException.on(Kind.NOT_FOUND, missing -> Optional.empty()))
        .thenCompose(
            version ->
                version.isPresent()
                    ? completedFuture(version)
                    : glue.read(
                            gate,
                            GetSchemaRequest.builder().schemaId(schema.id()).build(),
                            GlueAsyncClient::getSchema)
                        .thenApply(exists -> version));
  }

  @Override
  public String describe(String id) {
    String of = schema == null ? "" : " of " + schema.describe();
    return glue.describe("schema version", id + of);
  }

  Wait<?> available(String id, Duration interval) {
    return Wait.on(
        watch(id),
        interval,
        read ->
            read.map(version -> decide(id, version))
                .orElseGet(() -> Decision.pending("NOT_REGISTERED")));
  }

  private Decision decide(String id, GetSchemaVersionResponse version) {
    String state = AwsReplies.present(version.statusAsString());
    WaiterPayload payload =
        WaiterPayload.of("schema_version_id", version.schemaVersionId())
            .and("version_number", version.versionNumber());
    return switch (version.status()) {
      case AVAILABLE -> payload.success(state, describe(id) + " is AVAILABLE");
      case FAILURE -> payload.failure(describe(id), state, "it did not pass the schema's checks");
      case DELETING -> payload.failure(describe(id), state, null);
      case PENDING, UNKNOWN_TO_SDK_VERSION -> Decision.pending(state);
    };
  }

  private CompletableFuture<Optional<GetSchemaVersionResponse>> read(
      GetSchemaVersionRequest request, Gate gate) {
    return glue.read(gate, request, GlueAsyncClient::getSchemaVersion)
        .thenApply(
            reply -> Optional.of(AwsReplies.present(reply, GetSchemaVersionResponse::status)));
  }
}
