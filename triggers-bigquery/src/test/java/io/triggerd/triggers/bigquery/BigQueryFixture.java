package io.triggerd.triggers.bigquery;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.bigquery.BigQuery;
import io.triggerd.simulator.google.GoogleCloud;
import io.triggerd.testkit.TestEngine;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The real engine, talking to a simulated BigQuery on a clock that the test steps. */
abstract class BigQueryFixture {
  static final Duration MINUTE = Duration.ofMinutes(1);

  Simulator simulator;
  GoogleCloud google;
  BigQuery bigQuery;
  TestEngine engine;

  @BeforeEach
  void start() {
    simulator = Simulator.start();
    google = GoogleCloud.on(simulator);
    bigQuery = simulator.mount(new BigQuery(google));
    engine =
        TestEngine.builder()
            // The tests count what sharing costs, without the polls that spare quota would buy.
            .setting("extra_polls.quota_share", "0%")
            .plugin(new BigQueryPlugin())
            .connection("google_cloud_default", google.connection())
            .start();
    simulator.useClock(engine.clock());
  }

  @AfterEach
  void stop() {
    engine.close();
    simulator.close();
  }

  UUID register(String type, String args) {
    return engine.register(type, json(args).toString());
  }

  /** Parses JSON written with single quotes. */
  static ObjectNode json(String text) {
    return (ObjectNode) Json.parseInput("", text.replace('\'', '"'));
  }
}
