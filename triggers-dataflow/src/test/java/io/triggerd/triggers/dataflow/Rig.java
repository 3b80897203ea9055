package io.triggerd.triggers.dataflow;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Observed;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.simulator.Calls;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.google.GoogleCloud;
import io.triggerd.testkit.TestEngine;
import java.util.List;
import java.util.UUID;

/** The real engine with this plug-in, and a simulated Dataflow on the same clock. */
final class Rig implements AutoCloseable {

  static final String RUNNING = "JOB_STATE_RUNNING";
  static final String DONE = "JOB_STATE_DONE";
  static final String FAILED = "JOB_STATE_FAILED";

  final Simulator simulator = Simulator.start();
  final GoogleCloud google = GoogleCloud.on(simulator);
  final io.triggerd.simulator.dataflow.Dataflow dataflow =
      simulator.mount(new io.triggerd.simulator.dataflow.Dataflow(google));
  final TestEngine.Builder setup =
      TestEngine.builder()
          .plugin(new DataflowPlugin())
          .connection("google_cloud_default", google.keylessConnection());
  final TestEngine engine = setup.start();

  Rig() {
    simulator.useClock(engine.clock());
  }

  /** JSON written with single quotes; a backtick stands for a single quote inside it. */
  static ObjectNode json(String text) {
    return (ObjectNode) Json.parseInput("", text.replace('\'', '"').replace('`', '\''));
  }

  UUID register(String type, String args) {
    return engine.register("dataflow." + type, json("{" + args + "}").toString());
  }

  TriggerEvent await(String type, String args) {
    return engine.awaitEvent(register(type, args));
  }

  Observed observed(UUID id) {
    return engine.trigger(id).observed();
  }

  List<Calls.Call> calls(String operations) {
    return simulator.calls().log(operations);
  }

  @Override
  public void close() {
    engine.close();
    simulator.close();
  }
}
