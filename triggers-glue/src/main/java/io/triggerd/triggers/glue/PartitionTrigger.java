package io.triggerd.triggers.glue;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.api.Arg;
import io.triggerd.api.Decision;
import io.triggerd.api.Payloads;
import io.triggerd.api.Plan;
import io.triggerd.api.Wait;
import io.triggerd.api.Watch;
import io.triggerd.aws.AwsArgs;
import io.triggerd.aws.AwsPins;
import io.triggerd.aws.WaiterArgs;
import io.triggerd.aws.WaiterPayload;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import io.triggerd.support.ServiceArgs;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

record PartitionTrigger(
    TableName name,
    @Arg(
            "A filter on the partition keys, such as ds='2027-01-01'. Without one, any partition will do.")
        @Nullable String expression,
    @Arg(
            "One partition's exact values, instead of an expression. A thousand such waits share a read.")
        @Nullable List<String> values,
    WaiterArgs waiter,
    AwsArgs common)
    implements ServiceArgs<Glue, AwsPins> {
  private static final Duration INTERVAL = Duration.ofSeconds(60);
  private static final int EXPRESSION_LIMIT = 2_048;
  private static final int VALUE_LIMIT = 1_024;

  PartitionTrigger {
    if (expression != null && expression.length() > EXPRESSION_LIMIT) {
      throw new InvalidInputException("expression", "must be at most 2,048 characters");
    }
    if (values != null && expression != null && !expression.isEmpty()) {
      throw new InvalidInputException("values", "cannot be given with expression; choose one");
    }
    if (values != null
        && (values.isEmpty() || values.stream().anyMatch(v -> v.length() > VALUE_LIMIT))) {
      throw new InvalidInputException(
          "values", "must have a value of at most 1,024 characters for each partition key");
    }
  }

  @Override
  public Plan plan(Glue glue) {
    Tables tables = name.tables(glue);
    Watch<Boolean> watch =
        values == null
            ? new MatchingPartitions(tables, requireNonNullElse(expression, "")).watch(name.table())
            : new ExactPartitions(tables, name.table()).watch(ExactPartitions.id(values));
    Duration interval = waiter.interval(INTERVAL);
    return Plan.of(
            Wait.on(
                watch,
                interval,
                exists ->
                    exists
                        ? WaiterPayload.STATUS_ONLY.success(
                            "PRESENT", Text.capitalize(watch.describe()) + " exists")
                        : Decision.pending("ABSENT")))
        .withDeadline(waiter.deadline(interval))
        .withErrorPayload(Payloads::error);
  }
}
