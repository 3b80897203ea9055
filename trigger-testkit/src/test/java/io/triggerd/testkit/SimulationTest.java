package io.triggerd.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Replay one seed with {@code -Dseed=N}, or try more with {@code -Dseeds=N}. */
class SimulationTest {
  private static LongStream seeds() {
    Long one = Long.getLong("seed");
    return one == null ? LongStream.rangeClosed(1, Long.getLong("seeds", 8)) : LongStream.of(one);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void thePromisesHoldAmongFaults(long seed) {
    assertThat(new Simulation(seed).run()).as("replay with -Dseed=%d", seed).isEmpty();
  }

  @Test
  void aSeedReplaysExactly() {
    assertThat(cloudCalls(7)).hasSizeGreaterThan(100).isEqualTo(cloudCalls(7));
  }

  @ParameterizedTest
  @EnumSource
  void itCatches(PlantedFault fault) {
    List<String> notMade = new ArrayList<>(fault.complaints);
    for (long seed = 1; seed <= 500 && !notMade.isEmpty(); seed++) {
      Simulation simulation = new Simulation(seed);
      fault.plant.accept(simulation);
      notMade.removeIf(String.join("\n", simulation.run())::contains);
    }
    assertThat(notMade).isEmpty();
  }

  private static List<ToyCloud.Call> cloudCalls(long seed) {
    Simulation simulation = new Simulation(seed);
    simulation.run();
    return simulation.cluster.cloud.calls;
  }
}
