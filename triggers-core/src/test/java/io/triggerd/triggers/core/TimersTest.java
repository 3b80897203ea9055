package io.triggerd.triggers.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.testkit.TestEngine;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimersTest {
  private static final Instant START = Instant.parse("2027-01-01T00:00:00Z");
  private static final String AIRFLOW =
      "airflow.providers.standard.triggers.temporal.DateTimeTrigger";

  private final TestEngine engine =
      TestEngine.builder().plugin(new CorePlugin()).startingAt(START).start();

  @AfterEach
  void close() {
    engine.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'moment': '2027-01-01T07:00:00+01:00'}",
        "{'moment': '2027-01-01T11:30:00+0530'}",
        "{'moment': '2027-01-01 04:00:00-02'}",
        "{'target_time': '2027-01-01 06:00:00+00:00', 'moment': null, 'end_from_trigger': true}",
        "{'__type': 'dict', '__var': {'moment': {'__type': 'datetime', '__var': 1798783200.0}}}",
        "{'moment': {'__classname__': 'pendulum.datetime.DateTime', '__version__': 2, '__data__': {'timestamp': 1798783200.0, 'tz': null}}}"
      })
  void firesAtTheMomentWithItInUtcAsThePayload(String args) {
    UUID id = engine.register(AIRFLOW, args.replace('\'', '"'));

    engine.advance(Duration.ofHours(6).minusMillis(1));
    assertThat(engine.event(id)).isEmpty();
    engine.advance(Duration.ofSeconds(1));

    TriggerEvent event = engine.event(id).orElseThrow();
    assertThat(event.outcome()).isEqualTo(Outcome.SUCCESS);
    assertThat(event.payload().textValue()).isEqualTo("2027-01-01T06:00:00Z");
  }

  @Test
  void aMomentInThePastFiresAtOnce() {
    UUID id = engine.register("time.at", "{\"moment\": \"2020-01-01T00:00:00Z\"}");

    assertThat(engine.awaitEvent(id).firedAt()).isBefore(START.plusSeconds(1));
  }

  @Test
  void aMomentWithoutAnOffsetIsRefused() {
    assertThatThrownBy(() -> engine.register("time.at", "{\"moment\": \"2027-01-01T06:00:00\"}"))
        .hasMessageContaining("moment: must be a time with its offset");
  }

  @Test
  void aRestartDoesNotStartADelayAgain() {
    UUID id = engine.register("time.after", "{\"delta\": \"1h\"}");

    engine.restartAfter(Duration.ofMinutes(40));

    TriggerEvent event = engine.awaitEvent(id);
    assertThat(event.firedAt()).isBetween(START.plusSeconds(3600), START.plusSeconds(3601));
    assertThat(event.payload().textValue()).isEqualTo("2027-01-01T01:00:00Z");
  }
}
