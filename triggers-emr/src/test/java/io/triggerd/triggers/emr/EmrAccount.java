package io.triggerd.triggers.emr;

import io.triggerd.serialization.Json;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.aws.AwsCloud;
import io.triggerd.simulator.emr.Emr;
import io.triggerd.simulator.emr.EmrCluster;
import io.triggerd.testkit.TestEngine;

/** An engine with the EMR plug-in, and a simulated account that has the cluster j-SHARED. */
final class EmrAccount implements AutoCloseable {
  final Simulator simulator = Simulator.start();
  final Emr emr;
  final TestEngine.Builder setup = TestEngine.builder().plugin(new EmrPlugin());
  final TestEngine engine;
  EmrCluster shared;

  EmrAccount() {
    AwsCloud aws = AwsCloud.on(simulator);
    engine = setup.connection("aws_default", aws.connection()).start();
    emr = simulator.useClock(engine.clock()).mount(new Emr(aws));
    reset();
  }

  /** Leaves only a new j-SHARED, which costs much less than a new server, store and engine. */
  void reset() {
    emr.clear();
    shared = emr.addCluster("j-SHARED");
  }

  /** A registration whose args are written with single quotes. */
  static TriggerSpec spec(String type, String args) {
    return TriggerSpec.of(type, Json.parseInput("", args.replace('\'', '"')));
  }

  TriggerEvent await(TriggerSpec spec) {
    return engine.awaitEvent(engine.register(spec));
  }

  @Override
  public void close() {
    engine.close();
    simulator.close();
  }
}
