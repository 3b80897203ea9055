package io.triggerd.triggers.dataflow;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.Gate;
import io.triggerd.api.Source;
import io.triggerd.google.GoogleRequest;
import io.triggerd.google.Paged;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job's messages from one importance up, and its autoscaling events, to the last page.
 *
 * @param from the time of the oldest that is wanted
 */
record JobLogs(Dataflow api, String importance, Instant from) implements Source<JobLogs.Log> {

  /** The {@code from} that reads a log whole. */
  static final Instant START = Instant.EPOCH;

  /** Google does not promise that messages appear in the order of their times. */
  private static final Duration OVERLAP = Duration.ofMinutes(1);

  /**
   * What one read found, oldest first.
   *
   * @param resumeAt where the next read need begin. It moves only once the log outgrows a page, so
   *     that waits on a short one keep sharing their read and store nothing.
   */
  record Log(List<JsonNode> messages, List<JsonNode> autoscalingEvents, Instant resumeAt) {}

  private record Page(
      @Nullable List<JsonNode> jobMessages,
      @Nullable List<JsonNode> autoscalingEvents,
      @Nullable String nextPageToken)
      implements Paged {}

  /** What Airflow reads. */
  static JobLogs basic(Dataflow api, Instant from) {
    return new JobLogs(api, "JOB_MESSAGE_BASIC", from);
  }

  static JobLogs errors(Dataflow api) {
    return new JobLogs(api, "JOB_MESSAGE_ERROR", START);
  }

  /** The time of a message or event. One without a readable time counts as the oldest. */
  static Instant time(JsonNode item) {
    try {
      return Instant.parse(item.path("time").asText());
    } catch (DateTimeParseException e) {
      return START;
    }
  }

  @Override
  public CompletableFuture<Log> get(String id, Gate gate) {
    GoogleRequest request =
        api.getJob(id, "/messages")
            .query("minimumImportance", importance)
            .query("startTime", from.equals(START) ? null : from)
            .query("pageSize", Dataflow.PAGE_SIZE);
    return api.readPages(gate, request, Page.class, page -> false).thenApply(this::log);
  }

  @Override
  public String describe(String id) {
    return "the messages of " + api.describe(id);
  }

  private Log log(List<Page> pages) {
    List<JsonNode> messages = all(pages, Page::jobMessages);
    List<JsonNode> events = all(pages, Page::autoscalingEvents);
    Instant resumeAt =
        pages.size() == 1
            ? from
            : Stream.of(messages, events)
                .filter(items -> !items.isEmpty())
                .map(items -> time(items.get(items.size() - 1)).minus(OVERLAP))
                .filter(from::isBefore)
                .max(Comparator.naturalOrder())
                .orElse(from);
    return new Log(messages, events, resumeAt);
  }

  private static List<JsonNode> all(
      List<Page> pages, Function<Page, @Nullable List<JsonNode>> part) {
    return pages.stream().map(part).filter(Objects::nonNull).flatMap(List::stream).toList();
  }
}
