package io.triggerd.triggers.glue;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Memo;
import io.triggerd.api.Source;
import io.triggerd.aws.AwsApi;
import io.triggerd.serialization.Text;
import io.triggerd.support.Paging;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.cloudwatchlogs.CloudWatchLogsAsyncClient;
import software.amazon.awssdk.services.cloudwatchlogs.model.GetLogEventsRequest;
import software.amazon.awssdk.services.cloudwatchlogs.model.GetLogEventsResponse;
import software.amazon.awssdk.services.cloudwatchlogs.model.OutputLogEvent;
import software.amazon.awssdk.services.glue.model.JobRun;

/**
 * Copies one of a run's CloudWatch log streams to the trigger's history. The id is the run's.
 *
 * <p>Each poll reads on from a cursor in the memo, up to a limit on pages and on text, and leaves
 * the rest for the next poll. The last poll has no next one, so if it reaches the limit it adds the
 * stream's last lines, which is where a failure is explained.
 *
 * @param stream "output" or "error", the last part of the log group's name
 */
record JobLogs(Glue glue, String groupPrefix, String stream, Cursor from, boolean lastPoll)
    implements Source<JobLogs.Lines> {
  private static final AwsApi<CloudWatchLogsAsyncClient> SERVICE =
      new AwsApi<>("logs", "logs", CloudWatchLogsAsyncClient::builder);

  private static final int PAGE_SIZE = 1_000;
  private static final int PAGES_PER_POLL = 10;
  private static final int CHARACTERS_PER_POLL = 256 * 1024;
  private static final int LINE_LIMIT = 2_000;
  private static final int LAST_LINES = 100;

  /**
   * How far a stream has been copied. CloudWatch's own tokens expire after a day, so this is a
   * time, and how many lines of that millisecond have been seen.
   */
  record Cursor(String run, long millis, int seen) {
    Cursor after(OutputLogEvent line) {
      return new Cursor(run, line.timestamp(), line.timestamp() == millis ? seen + 1 : 1);
    }
  }

  /** Lines for the history, and the cursor after them. */
  record Lines(List<String> text, Cursor to) {}

  /**
   * Adds the run's new log lines to {@code decision}. A log that cannot be read never changes it.
   */
  static Decision copy(Glue glue, JobRun run, boolean ended, Memo memo, Decision decision) {
    String prefix = requireNonNullElse(run.logGroupName(), "/aws-glue/jobs").replaceAll("/$", "");
    for (String stream : List.of("error", "output")) {
      Cursor from =
          memo.find("log_" + stream, Cursor.class)
              .filter(cursor -> cursor.run().equals(run.id()))
              .orElseGet(() -> new Cursor(run.id(), 0, 0));
      decision = new JobLogs(glue, prefix, stream, from, ended).readThen(decision, memo);
    }
    return decision;
  }

  private Decision readThen(Decision then, Memo memo) {
    return Decision.look(
            watch(from.run()),
            lines ->
                lines.text().isEmpty()
                    ? then
                    : then.logging(lines.text()).remembering("log_" + stream, lines.to()))
        .orElse(problem -> warn(problem, memo, then));
  }

  /** Warns once for each kind of problem. */
  private Decision warn(CloudException problem, Memo memo, Decision then) {
    // A run may write nothing to a stream. The group is made by the account's first run, so one
    // that is still missing at the run's end means that the logs go elsewhere.
    boolean nothingWritten =
        problem.kind() == Kind.NOT_FOUND
            && !(lastPoll && problem.getMessage().contains("log group does not exist"));
    String key = "log_" + stream + "_problem";
    String kind = problem.kind().name();
    if (nothingWritten || memo.find(key, String.class).equals(Optional.of(kind))) {
      return then;
    }
    String warning =
        "Warning: the "
            + stream
            + " log in "
            + group()
            + " cannot be read: "
            + problem.getMessage();
    return then.logging(List.of(warning)).remembering(key, kind);
  }

  @Override
  public CompletableFuture<Lines> get(String id, Gate gate) {
    var request = request(id).startFromHead(true).startTime(from.millis()).limit(PAGE_SIZE);
    Reading reading = new Reading();
    return Paging.forEach(token -> read(request.nextToken(token), gate), reading::accept)
        .thenCompose(
            done ->
                reading.atLimit() && lastPoll
                    ? lastLines(id, gate)
                    : completedFuture(List.<String>of()))
        .thenApply(
            last ->
                new Lines(
                    Stream.concat(reading.text.stream(), last.stream()).toList(), reading.to));
  }

  @Override
  public String describe(String id) {
    return glue.client().describe("log stream " + id + " in " + group());
  }

  private CompletableFuture<List<String>> lastLines(String id, Gate gate) {
    String gap = stream + ": (the whole log is in CloudWatch; its last lines follow)";
    return read(request(id).startFromHead(false).limit(LAST_LINES), gate)
        .thenApply(
            page -> Stream.concat(Stream.of(gap), page.events().stream().map(this::line)).toList())
        .exceptionally(unread -> List.of(stream + ": (the rest of the log is in CloudWatch)"));
  }

  private GetLogEventsRequest.Builder request(String id) {
    return GetLogEventsRequest.builder().logGroupName(group()).logStreamName(id);
  }

  private CompletableFuture<GetLogEventsResponse> read(
      GetLogEventsRequest.Builder request, Gate gate) {
    return glue.client()
        .with(SERVICE)
        .read(gate, GluePlugin.LOG_READS, request.build(), CloudWatchLogsAsyncClient::getLogEvents);
  }

  private String group() {
    return groupPrefix + "/" + stream;
  }

  private String line(OutputLogEvent event) {
    String message = requireNonNullElse(event.message(), "").stripTrailing();
    return stream + ": " + Text.printable(Text.excerpt(message, LINE_LIMIT));
  }

  /** One poll's progress through the stream. */
  private final class Reading {
    private final List<String> text = new ArrayList<>();
    private Cursor to = from;
    private int toSkip = from.seen();
    private int characters;
    private int pages;
    private @Nullable String token;

    @Nullable String accept(GetLogEventsResponse page) {
      int skipped = Math.min(toSkip, page.events().size());
      toSkip -= skipped;
      for (OutputLogEvent event : page.events().subList(skipped, page.events().size())) {
        if (atLimit()) {
          return null;
        }
        String line = line(event);
        text.add(line);
        characters += line.length();
        to = to.after(event);
      }
      // At the stream's end, CloudWatch returns the token that it was sent.
      if (Objects.equals(token, page.nextForwardToken())) {
        return null;
      }
      // Pages that were copied before do not count, or a burst in one millisecond could use up
      // every poll.
      pages += skipped == 0 ? 1 : 0;
      token = page.nextForwardToken();
      return atLimit() ? null : token;
    }

    boolean atLimit() {
      return pages >= PAGES_PER_POLL || characters >= CHARACTERS_PER_POLL;
    }
  }
}
