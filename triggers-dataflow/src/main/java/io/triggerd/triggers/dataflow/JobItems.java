package io.triggerd.triggers.dataflow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Arg;
import io.triggerd.api.Decision;
import io.triggerd.api.Host;
import io.triggerd.api.Memo;
import io.triggerd.api.Payloads;
import io.triggerd.api.Plan;
import io.triggerd.conditions.Condition;
import io.triggerd.google.GooglePins;
import io.triggerd.support.Pinnable;
import io.triggerd.support.ServiceArgs;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The args of the types that wait for a job to have metrics, messages or autoscaling events. */
public record JobItems(
    JobId id,
    @Arg(
            "A CEL condition on one item. The wait goes on until an item meets it, and reports those that do.")
        @Nullable Condition where,
    @Arg(
            value =
                "Whether the job's end fails the wait even if it has items, unless one meets where.",
            orElse = "true")
        boolean failOnTerminalState,
    WaitArgs waiting)
    implements Pinnable<GooglePins> {

  private static final String SAW_END = "saw_end";
  private static final String READ_FROM = "read_from";
  private static final String TESTED_AT_READ_FROM = "tested_at_read_from";
  private static final Decisions.Payload NO_RESULT =
      (job, success, message) -> Payloads.error(message).putNull("result");

  public record Metrics(JobItems common) implements ServiceArgs<Dataflow, GooglePins> {
    @Override
    public Plan plan(Dataflow api) {
      return common.awaitMetrics(api);
    }
  }

  public record Messages(JobItems common) implements ServiceArgs<Dataflow, GooglePins> {
    @Override
    public Plan plan(Dataflow api) {
      return common.followLog(api, LogSearch.Subject.MESSAGES);
    }
  }

  public record AutoscalingEvents(JobItems common) implements ServiceArgs<Dataflow, GooglePins> {
    @Override
    public Plan plan(Dataflow api) {
      return common.followLog(api, LogSearch.Subject.AUTOSCALING_EVENTS);
    }
  }

  @Override
  public GooglePins pin(Host host) {
    return waiting.pin(host);
  }

  /** The items that meet a condition. Without one, all do. */
  static Condition.Matches filter(Dataflow api, @Nullable Condition where, List<JsonNode> items) {
    return where == null
        ? new Condition.Matches(items, items.size(), null)
        : where.filter(items, api.client().now());
  }

  private Plan awaitMetrics(Dataflow api) {
    return plan(
        api,
        (memo, job) ->
            Decision.look(
                new JobMetrics(api).watch(job.id()),
                metrics -> {
                  Condition.Matches matches =
                      filter(
                          api,
                          where,
                          metrics.stream().filter(this::isWanted).map(Schemas::metric).toList());
                  return matches.items().isEmpty()
                      ? noneYet(api, memo, job, "metrics", matches.problem())
                      : found(api, job, "metrics", matches.items(), true);
                }));
  }

  /**
   * Dataflow reports each metric twice. The tentative copy includes work that may yet fail and be
   * done again, so a condition sees it only if it mentions it.
   */
  private boolean isWanted(JsonNode metric) {
    return where == null
        || where.toString().contains("tentative")
        || !metric.at("/name/context/tentative").asBoolean();
  }

  /** A streaming job's log grows for months, so the wait remembers how far it has read. */
  private Plan followLog(Dataflow api, LogSearch.Subject subject) {
    return plan(
        api,
        (memo, job) -> {
          LogSearch.Position start =
              new LogSearch.Position(
                  memo.find(READ_FROM, Instant.class).orElse(LogPage.START),
                  memo.find(TESTED_AT_READ_FROM, Integer.class).orElse(0));
          LogSearch search = new LogSearch(api, subject, where, start);
          Function<LogSearch.Result, Decision> decide = result -> decide(search, memo, job, result);
          return Decision.look(
              new ShortLog(api, start.time()).watch(job.id()),
              log ->
                  log.map(search::in)
                      .map(decide)
                      .orElseGet(() -> Decision.look(search.watch(job.id()), decide)));
        });
  }

  private Decision decide(LogSearch search, Memo memo, Job job, LogSearch.Result result) {
    String noun = search.subject().noun();
    if (!result.matches().isEmpty()) {
      return found(search.api(), job, noun, result.matches(), result.complete());
    }
    Decision decision =
        result.complete()
            ? noneYet(search.api(), memo, job, noun, result.problem())
            : Decision.pending(job.stateName(), "More " + noun + " are yet to be tested");
    return result.next().equals(search.start())
        ? decision
        : decision
            .remembering(READ_FROM, result.next().time())
            .remembering(TESTED_AT_READ_FROM, result.next().tested());
  }

  private Plan plan(Dataflow api, BiFunction<Memo, Job, Decision> readItems) {
    BiFunction<Memo, Job, Decision> decide =
        (memo, job) ->
            job.ended() && failOnTerminalState && where == null
                ? Decisions.fail(api, job, "", NO_RESULT)
                : readItems.apply(memo, job);
    return waiting.plan(api, id.in(api), decide, "result");
  }

  /**
   * @param all whether every item was tested
   */
  private Decision found(Dataflow api, Job job, String noun, List<JsonNode> items, boolean all) {
    ObjectNode payload = Payloads.putList(Decisions.status(true, ""), "result", items);
    if (!all) {
      payload.put("truncated", true);
    }
    String count = (payload.has("truncated") ? "at least " : "") + items.size();
    String counted = items.size() == 1 ? noun.replaceFirst("s$", "") : noun;
    String message = api.describe(job.id()) + " has " + count + " " + wanted(counted);
    return Decision.success(job.stateName(), message, payload.put("message", message));
  }

  /** The items were read after the job, so those from just before its end are among them. */
  private Decision noneYet(
      Dataflow api, Memo memo, Job job, String noun, @Nullable String problem) {
    String lack = wanted(noun) + (problem == null ? "" : " (" + problem + ")");
    if (job.ended() && !failOnTerminalState && !memo.has(SAW_END)) {
      // Dataflow can publish an item after its job has ended.
      return Decision.pending(job.stateName(), "There are no " + lack + "; reading once more")
          .remembering(SAW_END, true);
    }
    return job.ended()
        ? Decisions.fail(api, job, " with no " + lack, NO_RESULT)
        : Decision.pending(job.stateName(), "There are no " + lack);
  }

  private String wanted(String noun) {
    return (where == null ? "" : "matching ") + noun;
  }
}
