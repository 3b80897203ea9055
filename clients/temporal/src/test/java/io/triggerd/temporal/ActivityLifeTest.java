package io.triggerd.temporal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.temporal.api.common.v1.Payload;
import io.temporal.api.common.v1.Payloads;
import io.temporal.api.workflowservice.v1.PollActivityTaskQueueResponse;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The orders of events that are too rare or too slow to bring about with a real server. */
class ActivityLifeTest {
  private static final Duration HEARTBEAT_TIMEOUT = Duration.ofMinutes(10);

  private Instant now = Instant.parse("2027-01-01T00:00:00Z");
  private final InstantSource clock = () -> now;
  private final Queue<Map.Entry<Instant, Runnable>> timers =
      new PriorityQueue<>(Map.Entry.comparingByKey());
  private final FakeTemporal temporal = new FakeTemporal(clock);
  private final FakeTriggerd triggerd = new FakeTriggerd();
  private final ProblemLog problems = new ProblemLog(clock);
  private final Monitor monitor = newMonitor();
  private final Delivery delivery = new Delivery(temporal, triggerd, monitor::forget, problems);
  private final PollActivityTaskQueueResponse.Builder task = task();
  private int attempts;

  @Test
  void anEventThatComesAgainDoesNotEndTheNextAttempt() throws InterruptedException {
    attempt();
    TriggerEvent failure = fire(Outcome.FAILURE);
    delivery.deliverNext();
    attempt();

    triggerd.queue.add(failure);
    delivery.deliverNext();

    assertThat(temporal.answers).hasSize(1);
    assertThat(triggerd.queue).isEmpty();
    assertThat(triggerd.specs).hasSize(2);
    assertThat(triggerd.specs.stream().map(spec -> spec.labels().get(TriggerSpec.TRY_OF_LABEL)))
        .doesNotContainNull()
        .containsOnly(Activity.of(task.build()).name());
  }

  @Test
  void anEventBetweenTwoAttemptsStaysUntilTheNextHasReportedIt() throws InterruptedException {
    attempt();
    temporal.token = null;
    fire(Outcome.SUCCESS);

    delivery.deliverNext();
    assertThat(triggerd.queue).hasSize(1);
    attempt();
    delivery.deliverNext();

    assertThat(temporal.answers).singleElement().isInstanceOf(Answer.Completed.class);
    assertThat(triggerd.specs).hasSize(1);
    assertThat(triggerd.queue).isEmpty();
  }

  @Test
  void aLaterActivityWithTheSameIdGetsNeitherTheTriggerNorItsEvent() throws InterruptedException {
    attempt();
    fire(Outcome.SUCCESS);
    temporal.progress = null;
    task.getScheduledTimeBuilder().setNanos(1);

    attempt();
    delivery.deliverNext();

    assertThat(triggerd.specs).hasSize(2);
    assertThat(temporal.answers).isEmpty();
  }

  @Test
  void aCancelBeforeTheHandoverLaunchesNothing() throws InterruptedException {
    temporal.cancelRequested = true;
    attempt();

    assertThat(triggerd.specs).isEmpty();
    assertThat(temporal.answers).singleElement().isInstanceOf(Answer.Cancelled.class);
  }

  @Test
  void twoWorkersSendOneHeartbeatInEachHalfOfTheTimeout() throws InterruptedException {
    attempt();
    newMonitor().discover();

    advance(Duration.ofMinutes(62));

    assertThat(temporal.heartbeats).isEqualTo(1 + 12);
  }

  @Test
  void withoutAHeartbeatTimeoutACancelIsStillPassedOnOnce() throws InterruptedException {
    task.clearHeartbeatTimeout();
    attempt();
    advance(Duration.ofHours(1));
    temporal.cancelRequested = true;

    advance(Monitor.MIN_INTERVAL);
    assertThat(triggerd.cancels).containsExactly("cancel");
    advance(Duration.ofMinutes(1));

    assertThat(triggerd.cancels).containsExactly("cancel");
    assertThat(temporal.heartbeats).isEqualTo(1);
  }

  @Test
  void manyRunsAreCheckedLessOften() throws InterruptedException {
    attempt();
    String key = triggerd.specs.get(0).key();
    for (int i = 1; i < 2_000; i++) {
      Activity activity = new Activity(new Activity.Run("w", "r" + i), "1", now, Duration.ZERO);
      monitor.watch(new Wait(new UUID(1, i), key, activity));
    }
    advance(Duration.ofSeconds(20));
    temporal.descriptions = 0;

    advance(Duration.ofSeconds(40));

    assertThat(temporal.descriptions).isEqualTo(40 * Monitor.CHECKS_PER_SECOND);
  }

  @ParameterizedTest
  @CsvSource({"operator, true, cancel", "operator, false, ''", "plain, false, abandon"})
  void onlyACancelInTheHistoryStopsTheJobOfAnActivityThatHasVanished(
      String type, boolean cancelled, String expected) throws InterruptedException {
    task.setInput(Protos.payloads(TriggerSpec.of(type, Json.object())));
    attempt();
    temporal.open = false;
    temporal.cancelRequested = cancelled;

    advance(Duration.ofMinutes(1));

    assertThat(String.join(" ", triggerd.cancels)).isEqualTo(expected);
    assertThat(timers).isEmpty();
  }

  @Test
  void aPayloadThatTemporalWouldRefuseIsLeftOut() throws InterruptedException {
    attempt();
    triggerd.fire(0, Outcome.SUCCESS, Json.tree("x".repeat(Answer.MAX_RESULT_BYTES)));

    delivery.deliverNext();

    assertThat(((Answer.Completed) temporal.answers.get(0)).result().toString())
        .endsWith("\"payload\":null,\"payload_omitted\":true}");
  }

  @Test
  void anEventThatNamesNoActivityDoesNotBlockTheQueue() throws InterruptedException {
    triggerd.register(TriggerSpec.of("plain", Json.object()).withKey("foreign"));
    fire(Outcome.SUCCESS);

    delivery.deliverNext();

    assertThat(triggerd.queue).isEmpty();
    assertThat(temporal.answers).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      triggerd.wait | json/plain | {'type': 't', 'args': {}, 'key': 'k'} | spec.key: is set by the worker
      triggerd.wait | json/plain | {'type': 't', 'args': {}, 'queue': 'q'} | spec.queue: is set by the worker
      triggerd.wait | json/plain | {'type': 't', 'args': {}, 'context': 1} | spec.context: is set by the worker
      triggerd.wait | json/plain | {'type': 't', 'args': {}, 'timeout': 'soon'} | spec.timeout
      triggerd.wait | binary/encrypted | x | no payload codec
      triggerd.wait | | | must be the only argument, but there are 0
      Wait | json/plain | {} | serves only triggerd.wait, not 'Wait'
      """)
  void badInputFailsForGoodWithItsCause(String type, String encoding, String json, String cause)
      throws InterruptedException {
    task.getActivityTypeBuilder().setName(type);
    Payloads.Builder input = Payloads.newBuilder();
    if (encoding != null) {
      input.addPayloads(
          Payload.newBuilder()
              .putMetadata("encoding", ByteString.copyFromUtf8(encoding))
              .setData(ByteString.copyFromUtf8(json.replace('\'', '"'))));
    }
    task.setInput(input);

    attempt();

    Answer.Failed failed = (Answer.Failed) temporal.answers.get(0);
    assertThat(failed.message()).contains(cause);
    assertThat(failed.retryable()).isFalse();
    assertThat(triggerd.specs).isEmpty();
  }

  /** Its workflow's id is longer than a label may be, and has a character that none may hold. */
  private static PollActivityTaskQueueResponse.Builder task() {
    var task = PollActivityTaskQueueResponse.newBuilder().setActivityId("1");
    task.getActivityTypeBuilder().setName(Handover.ACTIVITY_TYPE);
    task.getWorkflowExecutionBuilder().setWorkflowId("\n" + "語".repeat(300)).setRunId("run");
    task.getHeartbeatTimeoutBuilder().setSeconds(HEARTBEAT_TIMEOUT.toSeconds());
    return task.setInput(Protos.payloads(TriggerSpec.of("operator", Json.object())));
  }

  private void attempt() throws InterruptedException {
    byte[] token = {(byte) ++attempts};
    temporal.token = Base64.getEncoder().encodeToString(token);
    task.setTaskToken(ByteString.copyFrom(token)).clearHeartbeatDetails();
    if (temporal.progress != null) {
      task.setHeartbeatDetails(Protos.payloads(temporal.progress));
    }
    new Handover(temporal, triggerd, monitor::watch).serve(task.build());
  }

  private TriggerEvent fire(Outcome outcome) {
    return triggerd.fire(0, outcome, Json.object());
  }

  private Monitor newMonitor() {
    Monitor.Timer timer = (delay, check) -> timers.add(Map.entry(now.plus(delay), check));
    return new Monitor(temporal, triggerd, clock, timer, problems);
  }

  private void advance(Duration time) {
    Instant end = now.plus(time);
    while (!timers.isEmpty() && !timers.peek().getKey().isAfter(end)) {
      now = timers.peek().getKey();
      timers.remove().getValue().run();
    }
    now = end;
  }
}
