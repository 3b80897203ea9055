package io.triggerd.triggers.glue;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Decision;
import io.triggerd.api.Memo;
import io.triggerd.api.Payloads;
import io.triggerd.api.Plan;
import io.triggerd.api.Wait;
import io.triggerd.api.Watch;
import io.triggerd.aws.AwsArgs;
import io.triggerd.aws.AwsPins;
import io.triggerd.aws.AwsReplies;
import io.triggerd.aws.WaiterArgs;
import io.triggerd.aws.WaiterPayload;
import io.triggerd.serialization.Json;
import io.triggerd.support.ServiceArgs;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.Table;

record TableChangedTrigger(TableName name, WaiterArgs waiter, AwsArgs common)
    implements ServiceArgs<Glue, AwsPins> {
  private static final Duration INTERVAL = Duration.ofSeconds(60);
  private static final String FIRST = "first_version";

  /**
   * What the memo keeps of a version. An update may skip the archive, so the old version cannot be
   * read later.
   *
   * @param created tells a table that was dropped and made again from the one before it
   * @param columns types by name, partition keys included
   */
  record Version(String id, @Nullable Instant created, Map<String, String> columns) {
    static Version of(Table table) {
      List<Column> stored =
          table.storageDescriptor() == null ? List.of() : table.storageDescriptor().columns();
      Map<String, String> columns = new LinkedHashMap<>();
      Stream.concat(stored.stream(), table.partitionKeys().stream())
          .forEach(column -> columns.put(column.name(), requireNonNullElse(column.type(), "")));
      return new Version(AwsReplies.present(table.versionId()), table.createTime(), columns);
    }

    /** The columns that {@code other} lacks. */
    List<ObjectNode> without(Version other) {
      return columns.entrySet().stream()
          .filter(column -> !other.columns.containsKey(column.getKey()))
          .map(column -> Json.object().put("name", column.getKey()).put("type", column.getValue()))
          .toList();
    }

    List<ObjectNode> retypedSince(Version old) {
      List<ObjectNode> retyped = new ArrayList<>();
      columns.forEach(
          (name, type) -> {
            String before = old.columns.getOrDefault(name, type);
            if (!before.equals(type)) {
              retyped.add(
                  Json.object().put("name", name).put("previous_type", before).put("type", type));
            }
          });
      return retyped;
    }
  }

  @Override
  public Plan plan(Glue glue) {
    Watch<Table> watch = name.tables(glue).watch(name.table());
    Duration interval = waiter.interval(INTERVAL);
    return Plan.of(
            run -> Wait.on(watch, interval, table -> decide(watch, run.memo(), Version.of(table))))
        .withDeadline(waiter.deadline(interval))
        .withErrorPayload(message -> name.payload().error(message));
  }

  private Decision decide(Watch<Table> watch, Memo memo, Version now) {
    String state = "VERSION_" + now.id();
    if (!memo.has(FIRST)) {
      return Decision.pending(state).remembering(FIRST, now);
    }
    Version first = memo.find(FIRST, Version.class).orElseThrow();
    if (now.id().equals(first.id()) && Objects.equals(now.created(), first.created())) {
      return Decision.pending(state);
    }
    ObjectNode payload =
        name.payload()
            .and("version_id", now.id())
            .and("previous_version_id", first.id())
            .returned();
    Payloads.putList(payload, "added", now.without(first));
    Payloads.putList(payload, "removed", first.without(now));
    Payloads.putList(payload, "retyped", now.retypedSince(first));
    String change =
        Objects.equals(now.created(), first.created())
            ? " went from version " + first.id() + " to " + now.id()
            : " was dropped and created again";
    return new WaiterPayload(payload).success(state, watch.describe() + change);
  }
}
