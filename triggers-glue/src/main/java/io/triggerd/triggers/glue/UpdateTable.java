package io.triggerd.triggers.glue;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Act;
import io.triggerd.api.Arg;
import io.triggerd.api.CloudException;
import io.triggerd.api.Decision;
import io.triggerd.api.Payloads;
import io.triggerd.api.Plan;
import io.triggerd.api.Step;
import io.triggerd.api.Task;
import io.triggerd.api.Wait;
import io.triggerd.api.Watch;
import io.triggerd.aws.AwsArgs;
import io.triggerd.aws.AwsPins;
import io.triggerd.aws.AwsReplies;
import io.triggerd.aws.NewerSdkFields;
import io.triggerd.aws.SdkJson;
import io.triggerd.aws.WaiterPayload;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.support.ServiceArgs;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.GlueAsyncClient;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.TableInput;
import software.amazon.awssdk.services.glue.model.UpdateTableRequest;

/**
 * Glue applies the update only to the version that it names, so a concurrent update is never
 * overwritten.
 */
record UpdateTable(
    @Arg(value = "The database.", pattern = Glue.NAME, expects = Glue.A_NAME) String databaseName,
    @Arg("The table's whole new definition: UpdateTable's TableInput.") ObjectNode tableInput,
    @Arg(
            value = "The version that the definition is based on; by default the current one.",
            pattern = Glue.NAME,
            expects = Glue.A_NAME)
        @Nullable String versionId,
    @Arg(value = "Keeps no copy of the version that is replaced.", orElse = "false")
        boolean skipArchive,
    @Arg(
            value = "The catalog; by default that of the caller's account.",
            pattern = Glue.CATALOG,
            expects = Glue.A_CATALOG)
        @Nullable String catalogId,
    @Arg("UpdateTable's other fields, such as TransactionId, ViewUpdateAction or Force.")
        @Nullable ObjectNode updateTableKwargs,
    AwsArgs common)
    implements ServiceArgs<Glue, AwsPins> {
  private static final Duration INTERVAL = Duration.ofSeconds(5);
  private static final String VERSION = "version_id";

  @Override
  public void check() {
    if (!requireNonNullElse(input().name(), "").matches(Glue.NAME)) {
      throw new InvalidInputException("table_input.Name", "must be " + Glue.A_NAME);
    }
    ObjectNode given = SdkJson.json(otherFields().build());
    if (given.has("UpdateOpenTableFormatInput")) {
      throw new InvalidInputException(
          "update_table_kwargs",
          "cannot hold UpdateOpenTableFormatInput, because this operator replaces a table by its table_input");
    }
    for (String field :
        List.of("CatalogId", "DatabaseName", "Name", "TableInput", "VersionId", "SkipArchive")) {
      if (given.has(field)) {
        throw new InvalidInputException(
            "update_table_kwargs", "must leave " + field + " to the operator's own args");
      }
    }
  }

  @Override
  public Plan plan(Glue glue) {
    Tables tables = new Tables(glue, catalogId, databaseName);
    Watch<Table> watch = tables.watch(input().name().toLowerCase(Locale.ROOT));
    return Plan.of(
            List.of(
                new Step(
                    "read_version",
                    run ->
                        versionId == null
                            ? Wait.on(watch, INTERVAL, UpdateTable::rememberVersion)
                            : new Task.Skip()),
                new Step(
                    "update",
                    run ->
                        update(
                            tables,
                            watch,
                            versionId != null ? versionId : run.memo().text(VERSION)))))
        .withErrorPayload(Payloads::error)
        .withPreview(
            run -> glue.preview(request(requireNonNullElse(versionId, "(the current one)"))));
  }

  private TableInput input() {
    return SdkJson.read("table_input", tableInput, TableInput.builder()).build();
  }

  private ObjectNode kwargs() {
    return updateTableKwargs == null ? Json.object() : updateTableKwargs.deepCopy();
  }

  private UpdateTableRequest.Builder otherFields() {
    return SdkJson.read("update_table_kwargs", kwargs(), UpdateTableRequest.builder());
  }

  private UpdateTableRequest request(String base) {
    var request =
        otherFields()
            .catalogId(catalogId)
            .databaseName(databaseName)
            .tableInput(input())
            .versionId(base)
            .skipArchive(skipArchive);
    return NewerSdkFields.attach(request.build(), kwargs().set("TableInput", tableInput));
  }

  private static Decision rememberVersion(Table table) {
    String version = AwsReplies.present(table.versionId());
    return WaiterPayload.STATUS_ONLY
        .success("VERSION_" + version, "The table is at version " + version)
        .remembering(VERSION, version);
  }

  private Act update(Tables tables, Watch<Table> watch, String base) {
    WaiterPayload payload =
        WaiterPayload.of("database_name", databaseName)
            .and("table_name", watch.id())
            .and("previous_version_id", base);
    Decision updated =
        payload.success("UPDATED", "Updated " + watch.describe() + " from version " + base);
    return Act.once(
        "update " + watch.describe(),
        gate ->
            tables
                .glue()
                .change(gate, request(base), GlueAsyncClient::updateTable)
                .thenApply(reply -> updated)
                .exceptionallyCompose(
                    failure ->
                        CloudException.of(failure).kind() == CloudException.Kind.CONFLICT
                            ? tables
                                .get(watch.id(), gate)
                                .handle((now, unread) -> refused(watch, base, now, payload))
                            : CompletableFuture.failedFuture(failure)),
        gate ->
            tables
                .get(watch.id(), gate)
                .thenApply(
                    now ->
                        !base.equals(now.versionId()) && isDefinedAs(now, input())
                            ? updated
                            : Decision.pending(
                                "VERSION_" + now.versionId(), "it does not hold our definition")));
  }

  /**
   * After a conflict nothing was changed, so the update is tried again unless the table has a newer
   * version.
   */
  private static Decision refused(
      Watch<Table> watch, String base, @Nullable Table now, WaiterPayload payload) {
    if (now == null || base.equals(now.versionId())) {
      return Decision.pending("BUSY", "someone else is changing the table");
    }
    return payload.failure(
        watch.describe(),
        "CHANGED",
        "it is at version " + now.versionId() + ", not " + base + ", so it was left as it is");
  }

  /** Whether the table is defined as {@code input} says, apart from what Glue fills in. */
  private static boolean isDefinedAs(Table table, TableInput input) {
    ObjectNode stored =
        SdkJson.json(table)
            .retain(input.sdkFields().stream().map(field -> field.memberName()).toList());
    return withoutEmptyValues(stored.without("Name"))
        .equals(withoutEmptyValues(SdkJson.json(input).without("Name")));
  }

  private static JsonNode withoutEmptyValues(JsonNode value) {
    if (value.isArray()) {
      return Json.array().addAll(value.valueStream().map(UpdateTable::withoutEmptyValues).toList());
    }
    if (!value.isObject()) {
      return value;
    }
    ObjectNode kept = Json.object();
    value.forEachEntry(
        (name, field) -> {
          JsonNode inner = withoutEmptyValues(field);
          if (!Set.of("{}", "[]", "0", "false", "\"\"").contains(inner.toString())) {
            kept.set(name, inner);
          }
        });
    return kept;
  }
}
