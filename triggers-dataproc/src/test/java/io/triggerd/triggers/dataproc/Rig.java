package io.triggerd.triggers.dataproc;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.dataproc.Dataproc;
import io.triggerd.simulator.gcs.Storage;
import io.triggerd.simulator.google.GoogleCloud;
import io.triggerd.testkit.TestEngine;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test the real engine and a simulated Dataproc on one clock. */
abstract class Rig {
  static final Duration INTERVAL = Duration.ofSeconds(30);
  static final String SPARK = "'job': {'spark_job': {'main_class': 'Etl'}}";
  static final String OPERATIONS = "projects/acme/regions/us-central1/operations/";

  final Simulator simulator = Simulator.start();
  final GoogleCloud google = GoogleCloud.on(simulator);
  final Dataproc dataproc = simulator.mount(new Dataproc(google));
  final Storage storage = simulator.mount(new Storage(google));
  final TestEngine.Builder setup =
      TestEngine.builder()
          .plugin(new DataprocPlugin())
          .connection("google_cloud_default", google.keylessConnection());
  final TestEngine engine = setup.start();

  @BeforeEach
  void shareTheClock() {
    simulator.useClock(engine.clock());
  }

  @AfterEach
  void close() {
    engine.close();
    simulator.close();
  }

  /** JSON written with single quotes. */
  static ObjectNode json(String text) {
    return (ObjectNode) Json.parseInput("", text.replace('\'', '"'));
  }

  /** A registration in us-central1, from the members of its args. */
  static TriggerSpec spec(String type, String args) {
    ObjectNode all = json("{'region': 'us-central1'}").setAll(json("{" + args + "}"));
    return TriggerSpec.of(type.contains(".") ? type : "dataproc." + type, all);
  }

  UUID register(String type, String args) {
    UUID id = engine.register(spec(type, args));
    engine.advance(Duration.ZERO);
    return id;
  }

  TriggerEvent run(String type, String args) {
    return engine.awaitEvent(register(type, args));
  }

  long calls(String operations) {
    return simulator.calls().count("dataproc." + operations);
  }
}
