package io.triggerd.triggers.emr;

import static io.triggerd.triggers.emr.EmrAccount.spec;
import static org.assertj.core.api.Assertions.assertThat;

import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.testkit.TestEngine;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Runs against moto, a stand-in for AWS that others wrote. See {@code .ci/moto}. */
@EnabledIfEnvironmentVariable(named = "MOTO_URL", matches = ".+")
class EmrMotoTest {
  private static final String STEP =
      "{'name': 'load', 'hadoop_jar_step': {'jar': 'a.jar', 'args': ['x']}}";

  private final TestEngine engine =
      TestEngine.builder()
          .plugin(new EmrPlugin())
          .connection(
              "aws_default",
              "aws://key:secret@?region_name=us-east-1&endpoint_url=" + System.getenv("MOTO_URL"))
          .start();

  @AfterEach
  void close() {
    engine.close();
  }

  @Test
  void aClusterIsCreatedGivenStepsAndTerminated() {
    String cluster =
        succeed(
            "emr.create_cluster",
            "{'image_version': '7.5.0', 'instance_type': 'm5.xlarge', 'core_count': 1}");
    succeed("emr.cluster_ready", "{" + cluster + "}");

    UUID steps =
        engine.register(
            spec("emr.add_steps", "{" + cluster + ", 'steps': [" + STEP + ", " + STEP + "]}"));
    engine.advance(Duration.ofSeconds(40));
    assertThat(engine.trigger(steps).observed().note()).isEqualTo("0 of 2 steps have completed");
    UUID step =
        engine.register(
            spec(
                "emr.step",
                "{"
                    + cluster
                    + ", 'step_id': '"
                    + Steps.members(engine.trigger(steps).job()).get(1)
                    + "'}"));
    assertThat(engine.trigger(step).observed().state()).isEqualTo("PENDING");

    succeed("emr.terminate_cluster", "{" + cluster + "}");
    succeed("emr.cluster_terminated", "{" + cluster + "}");
  }

  /** Moto never ends a step, so the stop times out before the clean-up. */
  @Test
  void aJobsClusterIsTerminatedAfterACancel() {
    UUID id =
        engine.register(
            spec(
                "emr.add_steps",
                "{'image_version': '7.5.0', 'instance_type': 'm5.xlarge', 'steps': ["
                    + STEP
                    + "]}"));
    engine.advance(Duration.ofSeconds(40));
    assertThat(engine.trigger(id).observed().step()).isEqualTo("wait");
    engine.cancel(id, null);
    engine.advance(Duration.ofMinutes(6));

    assertThat(engine.event(id))
        .as("%s", engine.history(id))
        .map(TriggerEvent::outcome)
        .contains(Outcome.CANCELLED);
    assertThat(engine.trigger(id).observed().state()).isEqualTo("TERMINATED");
  }

  @Test
  void aJobFindsItsPoolsClusterAfterARestart() {
    TriggerSpec job =
        spec(
            "emr.add_steps",
            "{'pool': 'etl', 'image_version': '7.5.0', 'instance_type': 'm5.xlarge', 'steps': ["
                + STEP
                + "]}");
    UUID first = engine.register(job);
    engine.advance(Duration.ofSeconds(40));
    engine.restart();
    UUID second = engine.register(job);
    engine.advance(Duration.ofSeconds(40));

    assertThat(engine.trigger(second).observed().step()).isEqualTo("wait");
    assertThat(engine.trigger(second).observed().link())
        .contains("/j-")
        .isEqualTo(engine.trigger(first).observed().link());
  }

  /** Returns the cluster's id as an arg. */
  private String succeed(String type, String args) {
    UUID id = engine.register(spec(type, args));
    engine.advance(Duration.ofSeconds(40));
    assertThat(engine.event(id))
        .as("%s", engine.history(id))
        .map(TriggerEvent::outcome)
        .contains(Outcome.SUCCESS);
    return "'job_flow_id': " + engine.awaitEvent(id).payload().path("job_flow_id");
  }
}
