package io.triggerd.triggers.declared;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Host;
import io.triggerd.api.Plan;
import io.triggerd.api.Step;
import io.triggerd.api.Task;
import io.triggerd.api.TriggerType;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Times;
import io.triggerd.triggers.declared.format.DeclaredArg;
import io.triggerd.triggers.declared.format.JobApi;
import io.triggerd.triggers.declared.format.Template;
import io.triggerd.triggers.declared.format.TypeDefinition;
import io.triggerd.triggers.declared.format.Values;
import io.triggerd.triggers.declared.format.Variable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes the {@link TriggerType} of one {@link TypeDefinition}. */
final class DeclaredType {
  private final Host host;
  private final TypeDefinition type;

  /** Keeps the present definition parsed and compiled between one trigger and the next. */
  private volatile @Nullable ParsedApi present;

  private DeclaredType(Host host, TypeDefinition type) {
    this.host = host;
    this.type = type;
  }

  static TriggerType<?, ?> of(Host host, TypeDefinition type) {
    DeclaredType declared = new DeclaredType(host, type);
    return switch (type.authKind()) {
      case GOOGLE -> declared.build(DeclaredArgs.OnGoogle.class);
      case AWS -> declared.build(DeclaredArgs.OnAws.class);
      case HTTP -> declared.build(DeclaredArgs.OnWeb.class);
    };
  }

  private <A extends Record & DeclaredArgs> TriggerType<A, DeclaredPins> build(Class<A> args) {
    TriggerType.Builder builder =
        type.operator()
            ? TriggerType.operator(type.name(), type.summary())
            : TriggerType.trigger(type.name(), type.summary());
    return builder
        .airflow(type.classpaths().toArray(String[]::new))
        .build(args, DeclaredPins.class, this::pin, this::plan)
        .withListedArgs(type.args().stream().map(DeclaredArg::spec).toList());
  }

  /** Also makes the wait's request once, so that an arg which cannot go in it is refused now. */
  private DeclaredPins pin(DeclaredArgs args) {
    type.args().forEach(arg -> arg.check(args.declared().json()));
    JobApi api = parsed(type.api()).api();
    DeclaredPins pins = args.pin(host, api.auth(), type.api());
    JobApi.Read read = api.read();
    if (!type.operator() && read != null) {
      Values values = values(api, args, pins);
      read.request().render(values.with(Variable.ID, id(api, values)));
    }
    return pins;
  }

  /** Follows the definition in the pins, which is not the present one if the file was edited. */
  private Plan plan(DeclaredArgs args, DeclaredPins pins) {
    ParsedApi parsed = parsed(pins.definition());
    JobApi api = parsed.api();
    ObjectNode given = args.declared().json();
    Values values = values(api, args, pins);
    ObjectNode ofReads = Json.object();
    api.args().byReads().forEach(name -> ofReads.set(name, given.get(name)));
    Jobs jobs =
        new Jobs(
            parsed,
            pins.transport(host, api.auth(), values),
            type.quotas(),
            values.with(Variable.ARGS, ofReads));
    Duration interval = interval(args, api, values);
    Function<String, Task> await =
        id -> new JobWait(jobs, id, values.with(Variable.ID, id)).task(interval);
    String id = type.operator() ? null : id(api, values);
    Plan plan =
        id != null
            ? Plan.of(await.apply(id))
            : Plan.of(
                    List.of(
                        new Step("launch", run -> JobLaunch.of(jobs, values, run).act()),
                        new Step("wait", run -> await.apply(run.memo().text(JobLaunch.JOB_ID)))))
                .withPreview(run -> JobLaunch.of(jobs, values, run).preview());
    return plan.withDeadline(deadline(args, api, values, interval))
        .withStopOnCancel(api.timing().stopOnCancel().render(values).asBoolean())
        .withErrorPayload(
            message ->
                errorPayload(api, values.with(Variable.ID, id).with(Variable.MESSAGE, message)));
  }

  private static @Nullable UnaryOperator<Instant> deadline(
      DeclaredArgs args, JobApi api, Values values, Duration interval) {
    JsonNode deadline = api.timing().deadline().render(values);
    if (!deadline.isNull()) {
      Instant at = Times.parse("", deadline);
      return registered -> at;
    }
    Duration timeout = duration(api.timing().timeout(), values);
    return timeout == null ? args.deadline(interval) : registered -> registered.plus(timeout);
  }

  /** A plan has one function for an error and for its deadline, so the clock tells them apart. */
  private JsonNode errorPayload(JobApi api, Values values) {
    JsonNode deadline = api.timing().deadline().render(values);
    return deadline.isNull() || host.clock().instant().isBefore(Times.parse("", deadline))
        ? api.payloads().error().render(values)
        : api.payloads().deadline().render(values.with(Variable.DEADLINE, deadline));
  }

  private ParsedApi parsed(String definition) {
    if (!definition.equals(type.api())) {
      return ParsedApi.of(definition);
    }
    ParsedApi parsed = present;
    if (parsed == null) {
      parsed = ParsedApi.of(type.api());
      present = parsed;
    }
    return parsed;
  }

  private static Values values(JobApi api, DeclaredArgs args, DeclaredPins pins) {
    Values values = pins.place().with(Variable.ARGS, args.declared().json());
    return values.with(Variable.PARENT, api.parent().render(values));
  }

  private static Duration interval(DeclaredArgs args, JobApi api, Values values) {
    Duration ofDefinition = duration(api.timing().pollInterval(), values);
    return args.interval(requireNonNullElse(ofDefinition, TypeDefinition.DEFAULT_POLL_INTERVAL));
  }

  private static @Nullable Duration duration(Template template, Values values) {
    JsonNode value = template.render(values);
    return value.isNull() ? null : Durations.parse("", value);
  }

  private static String id(JobApi api, Values values) {
    String id = api.id().text(values);
    if (id.isEmpty()) {
      throw new InvalidInputException("", "must name a job, and the id that they give is empty");
    }
    return id;
  }
}
