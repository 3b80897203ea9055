package io.triggerd.triggers.dataflow;

import static io.triggerd.simulator.google.GoogleCloud.ADMIN;
import static io.triggerd.simulator.google.GoogleCloud.account;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.triggerd.api.Http;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.simulator.dataflow.DataflowJob;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SlowTokenTest extends RigTest {

  private static final String SLOW = account("slow");

  @Test
  void anIdentityWhoseTokenTakesThreeSecondsDelaysNoneOfAThousandOtherWaits() {
    rig.setup.http(this::withSlowImpersonation);
    engine.restart();
    rig.google.iam().allowChain(ADMIN, SLOW).grant(SLOW, "acme");
    List<DataflowJob> jobs =
        IntStream.range(0, 1000).mapToObj(i -> rig.dataflow.addJob("j" + i)).toList();
    List<UUID> others =
        engine.registerAll(
            jobs.stream()
                .map(
                    job ->
                        TriggerSpec.of(
                            "dataflow.template_job",
                            Json.object().put("job_id", job.id()).put("poll_sleep", 2)))
                .toList());
    engine.advance(ofSeconds(4));

    UUID slow =
        rig.register("template_job", "'job_id': 'j0', 'impersonation_chain': '" + SLOW + "'");
    jobs.forEach(job -> job.set(Rig.DONE));
    engine.advance(Duration.ofMillis(2900));
    assertThat(others).allMatch(id -> engine.event(id).isPresent());
    assertThat(engine.event(slow)).isEmpty();

    assertThat(engine.awaitEvent(slow).outcome()).isEqualTo(Outcome.SUCCESS);
  }

  /** Holds requests to IAM Credentials back on the test's clock. */
  private Http withSlowImpersonation(Http real) {
    return request ->
        request.uri().getPath().endsWith(":generateAccessToken")
            ? engine.later(ofSeconds(3)).thenCompose(passed -> real.send(request))
            : real.send(request);
  }
}
