package io.triggerd.triggers.dataflow;

import static io.triggerd.triggers.dataflow.Rig.DONE;
import static io.triggerd.triggers.dataflow.Rig.FAILED;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.simulator.dataflow.DataflowJob;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ItemTriggersTest extends RigTest {

  private static final String OUT_OF_MEMORY =
      "'job_id': 'j', 'where': 'item.message_text.contains(`OutOfMemory`)'";

  private final DataflowJob job = rig.dataflow.addJob("j");

  @Test
  void messagesAreReadToTheLastPage() {
    rig.dataflow.pageCap(2);
    job.message("JOB_MESSAGE_DEBUG", "noise");
    IntStream.range(0, 5).forEach(i -> job.message("JOB_MESSAGE_BASIC", "m" + i));

    JsonNode result = rig.await("job_messages", "'job_id': 'j'").payload().path("result");
    assertThat(result.findValuesAsText("message_text"))
        .containsExactly("m0", "m1", "m2", "m3", "m4");
    assertThat(result.path(0).path("message_importance").intValue()).isEqualTo(5);
  }

  @Test
  void messagesAndAutoscalingShareOneRead() {
    rig.register("job_messages", "'job_id': 'j'");
    rig.register("autoscaling_events", "'job_id': 'j'");
    engine.advance(ofSeconds(15));
    rig.simulator.calls().clear();
    engine.advance(ofSeconds(50));

    assertThat(rig.calls("dataflow.jobs.get")).hasSize(5);
    assertThat(rig.calls("dataflow.jobs.messages.list")).hasSize(5);
  }

  @Test
  void aLongLogIsReadOnceAndThenOnlyFromNearItsEnd() {
    rig.dataflow.pageCap(5);
    IntStream.range(0, 20).forEach(i -> job.message(ofSeconds(30L * i), "JOB_MESSAGE_BASIC", "m"));
    engine.advance(ofMinutes(10));
    UUID messages = rig.register("job_messages", OUT_OF_MEMORY);
    rig.register("autoscaling_events", "'job_id': 'j'");
    engine.restart();
    engine.advance(ofSeconds(15));
    rig.simulator.calls().clear();
    engine.advance(ofSeconds(50));
    assertThat(rig.calls("dataflow.jobs.messages.list")).hasSize(5);

    job.message(ofMinutes(-2), "JOB_MESSAGE_ERROR", "OutOfMemory, shown late");
    assertThat(engine.awaitEvent(messages).outcome()).isEqualTo(Outcome.SUCCESS);
  }

  @Test
  void aMatchBehindMoreThanOnePollCanTestIsStillFound() {
    String text = "x".repeat(20_000);
    IntStream.range(0, 20).forEach(i -> job.message(ofSeconds(i), "JOB_MESSAGE_BASIC", text));
    job.message(ofSeconds(20), "JOB_MESSAGE_ERROR", "OutOfMemory").then(ofSeconds(20), FAILED);
    engine.advance(ofSeconds(30));

    TriggerEvent event =
        rig.await(
            "job_messages", "'job_id': 'j', 'where': 'item.message_text.matches(`OutOfMemory`)'");
    assertThat(event.outcome()).isEqualTo(Outcome.SUCCESS);
    assertThat(rig.calls("dataflow.jobs.messages.list")).hasSizeGreaterThan(1);
  }

  @Test
  void anEndedJobFailsTheWaitByDefaultThoughItHasItems() {
    job.metric("n", 1).set(DONE);
    TriggerEvent event = rig.await("job_metrics", "'job_id': 'j'");
    assertThat(event.outcome()).isEqualTo(Outcome.FAILURE);
    assertThat(event.payload().path("result").isNull()).isTrue();
  }

  @Test
  void anEndedJobWithNothingToReportIsReadOnceMoreAndThenFails() {
    job.set(DONE);
    assertThat(rig.await("job_metrics", "'job_id': 'j', 'fail_on_terminal_state': false").message())
        .endsWith("with no metrics");
    assertThat(rig.calls("dataflow.jobs.getMetrics")).hasSize(2);
  }

  @Test
  void aConditionWaitsForItsMetricAndReportsOnlyThat() {
    job.metric("ElementCount", 10).metric("Other", 5_000_000);
    UUID id =
        rig.register(
            "job_metrics",
            "'job_id': 'j', 'where': 'item.name.name == `ElementCount` && item.scalar > 1000000'");
    engine.advance(ofSeconds(30));
    assertThat(engine.event(id)).isEmpty();

    job.metric("ElementCount", 1_000_001);
    assertThat(engine.awaitEvent(id).payload().path("result").findValuesAsText("scalar"))
        .containsExactly("1000001");
  }

  @Test
  void aConditionSeesTheTimeOfEachRead() {
    job.message("JOB_MESSAGE_BASIC", "started");
    UUID id =
        rig.register(
            "job_messages",
            "'job_id': 'j', 'where': 'now - timestamp(item.time) > duration(`1m`)'");
    engine.advance(ofSeconds(55));
    assertThat(engine.event(id)).isEmpty();

    engine.advance(ofSeconds(20));
    assertThat(engine.event(id)).map(TriggerEvent::outcome).contains(Outcome.SUCCESS);
  }

  @Test
  void aConditionWaitsForWorkers() {
    job.autoscale(1, 50).autoscale(ofSeconds(25), 50, 50);
    JsonNode result =
        rig.await("autoscaling_events", "'job_id': 'j', 'where': 'item.current_num_workers >= 50'")
            .payload()
            .path("result");
    assertThat(result.findValuesAsText("current_num_workers")).containsExactly("50");
  }

  @Test
  void aJobsLastMessageMeetsTheCondition() {
    job.message(ofSeconds(25), "JOB_MESSAGE_ERROR", "java.lang.OutOfMemoryError")
        .then(ofSeconds(25), FAILED);
    TriggerEvent event = rig.await("job_messages", OUT_OF_MEMORY);
    assertThat(event.outcome()).isEqualTo(Outcome.SUCCESS);
    assertThat(event.message()).endsWith("has 1 matching message");
  }

  @Test
  void aJobThatEndsWithoutAMatchFailsWithItsOwnReason() {
    job.message("JOB_MESSAGE_ERROR", "bad schema").set(FAILED);
    TriggerEvent event = rig.await("job_messages", OUT_OF_MEMORY);
    assertThat(event.outcome()).isEqualTo(Outcome.FAILURE);
    assertThat(event.message()).endsWith("with no matching messages: bad schema");
  }

  @Test
  void aConditionThatCannotBeTestedSaysSo() {
    job.message("JOB_MESSAGE_BASIC", "hello");
    UUID id = rig.register("job_messages", "'job_id': 'j', 'where': 'item.messageText == `hello`'");
    engine.advance(ofSeconds(1));
    assertThat(rig.observed(id).note()).contains("messageText");
  }

  @Test
  void aConditionJudgesCommittedValuesUnlessItAsksForTentativeOnes() {
    String count = "item.name.name == `ElementCount` && item.scalar > 100";
    job.metric("ElementCount", 10)
        .metric(
            Rig.json(
                "{'name': {'name': 'ElementCount', 'context': {'tentative': 'true'}}, 'scalar': 500}"));
    UUID committed = rig.register("job_metrics", "'job_id': 'j', 'where': '" + count + "'");
    assertThat(
            rig.await(
                    "job_metrics",
                    "'job_id': 'j', 'where': '" + count + " && has(item.name.context.tentative)'")
                .outcome())
        .isEqualTo(Outcome.SUCCESS);
    assertThat(rig.await("job_metrics", "'job_id': 'j'").payload().path("result")).hasSize(2);
    engine.advance(ofMinutes(1));
    assertThat(engine.event(committed)).isEmpty();

    job.metric("ElementCount", 101);
    assertThat(engine.awaitEvent(committed).payload().findValuesAsText("scalar"))
        .containsExactly("101");
  }

  @Test
  void aMatchBehindTheCostLimitIsFoundAmongMessagesOfOneInstant() {
    IntStream.range(0, 40).forEach(i -> job.message("JOB_MESSAGE_BASIC", "x".repeat(20_000)));
    job.message("JOB_MESSAGE_ERROR", "OutOfMemory").set(FAILED);
    assertThat(
            rig.await(
                    "job_messages",
                    "'job_id': 'j', 'where': 'item.message_text.matches(`OutOfMemory`)'")
                .outcome())
        .isEqualTo(Outcome.SUCCESS);
  }

  @Test
  void aLongErrorKeepsTheExceptionAtItsEnd() {
    job.message(
            "JOB_MESSAGE_ERROR", "Traceback:" + " File x.py, line 1".repeat(500) + " KeyError: day")
        .set(FAILED);
    assertThat(rig.await("template_job", "'job_id': 'j'").message())
        .contains("Traceback:")
        .endsWith("KeyError: day");
  }
}
