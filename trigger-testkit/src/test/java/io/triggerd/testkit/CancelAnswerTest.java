package io.triggerd.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triggerd.api.CloudException.Kind;
import io.triggerd.runtime.Caller;
import io.triggerd.runtime.Refusal;
import io.triggerd.serialization.Actor;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Who may cancel, and what the answer says about the job. */
class CancelAnswerTest extends OnToyCloud {
  @Test
  void aStopAfterTheTriggerEndedSaysNotStopped() {
    cloud.jobs.put("j", "RUNNING");
    UUID id = engine.register(spec("j", "cancel_on_kill=true").withTimeout(Duration.ofSeconds(5)));
    engine.awaitEvent(id);

    assertThat(engine.cancel(id, true).warning()).contains("not stopped", "Timed out");
    assertThat(engine.cancel(id, null).warning()).contains("not stopped");
    assertThat(engine.cancel(id, false).warning()).isNull();
    assertThat(engine.trigger(id).warning()).isNull();
    assertThat(cloud.count("stop")).isZero();
  }

  @Test
  void repeatingAStopThatWorkedGivesNoWarning() {
    UUID id = running("j");
    assertThat(engine.cancel(id, true).warning()).isNull();
    engine.awaitEvent(id);

    assertThat(engine.cancel(id, true).warning()).isNull();
  }

  @Test
  void repeatingAStopThatWasRefusedSaysNotStopped() {
    UUID id = running("j");
    cloud.weather = ToyCloud.failing(Kind.DENIED, "stop");
    engine.cancel(id, true);
    engine.awaitEvent(id);

    assertThat(engine.cancel(id, true).warning()).contains("not stopped");
  }

  @Test
  void aDefaultStopIsNotExpectedOfAJobThatFinished() {
    cloud.jobs.put("j", "DONE");
    UUID id = engine.register(spec("j", "cancel_on_kill=true"));
    engine.awaitEvent(id);

    assertThat(engine.cancel(id, null).warning()).isNull();
  }

  @Test
  void withdrawingAStopTakesThePermissionToChangeTheCloud() {
    UUID id = running("j");
    cloud.weather = ToyCloud.failing(Kind.TRANSIENT, "stop");
    engine.cancel(id, true);
    Caller waiter =
        new Caller(
            "default",
            new Actor("waiter", "test"),
            10,
            Map.of(),
            access -> {
              if (access.changesCloud()) {
                throw new Refusal(Refusal.Reason.FORBIDDEN, "", "may only wait");
              }
            },
            type -> {});

    assertThatThrownBy(() -> engine.result(engine.node().triggers().cancel(waiter, id, false)))
        .hasMessageContaining("may only wait");
  }
}
