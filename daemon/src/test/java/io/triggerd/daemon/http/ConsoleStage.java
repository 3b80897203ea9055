package io.triggerd.daemon.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triggerd.daemon.Config;
import io.triggerd.daemon.Daemon;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.aws.AwsCloud;
import io.triggerd.simulator.dataflow.Dataflow;
import io.triggerd.simulator.dataflow.DataflowJob;
import io.triggerd.simulator.dataproc.Dataproc;
import io.triggerd.simulator.glue.Glue;
import io.triggerd.simulator.google.GoogleCloud;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.Map;

/**
 * A daemon and a simulated cloud for the browser test. It prints the daemon's address and token,
 * then answers each line of its input with one line, until the input ends.
 */
public final class ConsoleStage {
  private final AwsCloud aws;
  private final GoogleCloud google;
  private final Dataflow dataflow;
  private final Dataproc dataproc;
  private final Map<String, DataflowJob> jobs = new HashMap<>();

  private ConsoleStage(Simulator simulator) {
    aws = AwsCloud.on(simulator);
    simulator.mount(new Glue(aws)).job("orders").addRun("jr_1");
    google = GoogleCloud.on(simulator);
    dataflow = simulator.mount(new Dataflow(google));
    dataproc = simulator.mount(new Dataproc(google));
  }

  public static void main(String[] args) {
    try (Simulator simulator = Simulator.start()) {
      new ConsoleStage(simulator).play();
    }
  }

  private void play() {
    Map<String, String> environment =
        Map.of(
            "HOME",
            "/nonexistent",
            "AIRFLOW_CONN_GOOGLE_CLOUD_DEFAULT",
            google.connection(),
            "AIRFLOW_CONN_AWS_DEFAULT",
            aws.connection());
    try (Daemon daemon = Daemon.start(Config.load(environment, null, Map.of()).inMemory())) {
      System.out.println(daemon.uri() + " " + daemon.adminToken());
      new BufferedReader(new InputStreamReader(System.in, UTF_8))
          .lines()
          .forEach(line -> System.out.println(obey(line.split(" ", 3))));
    }
  }

  private String obey(String[] words) {
    String name = words[1];
    switch (words[0]) {
      case "add" -> jobs.put(name, dataflow.addJob(words[2], "us-central1", name));
      case "set" -> jobs.get(name).set(words[2]);
      case "show" -> {}
      case "fail-dataproc" -> dataproc.addJob(name).because(words[2]).set("ERROR");
      case "deny" -> google.iam().deny(GoogleCloud.ADMIN, name, words[2]);
      default -> throw new IllegalArgumentException(words[0]);
    }
    return jobs.containsKey(name) ? jobs.get(name).state() : "";
  }
}
