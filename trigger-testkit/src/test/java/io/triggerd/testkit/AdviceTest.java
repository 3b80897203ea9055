package io.triggerd.testkit;

import static io.triggerd.testkit.ToyCloud.failing;
import static org.assertj.core.api.Assertions.assertThat;

import io.triggerd.api.CloudException.Kind;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Observed;
import io.triggerd.serialization.TriggerSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdviceTest extends OnToyCloud {
  @ParameterizedTest
  @EnumSource(Kind.class)
  void everyProblemSaysWhatHappensNextAndWhatToDo(Kind kind) {
    cloud.weather = failing(kind);
    Observed.Problem problem = problem(running("j"));

    assertThat(problem.action()).contains("keeps trying");
    assertThat(problem.fix()).isNotBlank();
    assertThat(problem.cause().connection()).isEqualTo("me");
    assertThat(problem.givesUpAt() == null).isEqualTo(kind.isRetryable());
  }

  @ParameterizedTest
  @ValueSource(strings = {"first read", "later read", "restart", "timeout", "launch", "stop"})
  void aTriggerEndsWithinAPollOfWhenItSaidThatItWould(String what) {
    cloud.jobs.put("j", "RUNNING");
    cloud.weather = what.equals("later read") ? ToyCloud.FINE : failing(Kind.DENIED);
    if (what.equals("timeout") || what.equals("stop")) {
      cloud.weather =
          what.equals("stop") ? failing(Kind.TRANSIENT, "stop") : failing(Kind.TRANSIENT);
    }
    UUID id =
        engine.register(
            what.equals("launch")
                ? TriggerSpec.of("toy.submit", Json.object())
                : spec("j").withTimeout(Duration.ofHours(1)));
    pass(20);
    switch (what) {
      case "later read" -> cloud.weather = failing(Kind.DENIED);
      case "restart" -> engine.restart();
      case "stop" -> engine.cancel(id, true);
      default -> {}
    }
    pass(15);
    Instant promised = problem(id).givesUpAt();

    assertThat(engine.awaitEvent(id).firedAt()).isBetween(promised, promised.plusSeconds(30));
    assertThat(problem(id).action()).contains("has ended");
    assertThat(problem(id).givesUpAt()).isNull();
  }

  @Test
  void aLastingProblemIsWrittenOnce() {
    AtomicInteger advances = new AtomicInteger();
    engine.close();
    engine =
        setup
            .store(
                store ->
                    new ForwardingStore(store) {
                      @Override
                      public List<Object> commit(List<? extends Write<?>> writes) {
                        advances.addAndGet(
                            (int) writes.stream().filter(Write.Advance.class::isInstance).count());
                        return super.commit(writes);
                      }
                    })
            .start();
    UUID id = running("j");
    cloud.weather = failing(Kind.DENIED);
    advances.set(0);

    assertThat(callsDuring(600)).isGreaterThan(50);
    assertThat(problem(id).kind()).isEqualTo("denied");
    assertThat(advances).hasValue(1);
  }

  private Observed.Problem problem(UUID id) {
    return engine.trigger(id).observed().problem();
  }
}
