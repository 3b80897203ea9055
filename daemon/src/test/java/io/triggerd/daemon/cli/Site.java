package io.triggerd.daemon.cli;

import io.triggerd.client.TriggerdClient;
import io.triggerd.daemon.Config;
import io.triggerd.daemon.Daemon;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.dataflow.Dataflow;
import io.triggerd.simulator.dataproc.Dataproc;
import io.triggerd.simulator.gcs.Storage;
import io.triggerd.simulator.google.GoogleCloud;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;

/** A simulated Google Cloud, and a real daemon with its store in a folder. */
final class Site implements AutoCloseable {
  final Simulator simulator = Simulator.start();
  final GoogleCloud google = GoogleCloud.on(simulator);
  final Dataflow dataflow = simulator.mount(new Dataflow(google));
  final Storage storage = simulator.mount(new Storage(google));
  final Shell shell;

  private final Daemon daemon;

  Site(Path home) {
    this(home, Map.of());
  }

  Site(Path home, Map<String, String> variables) {
    simulator.mount(new Dataproc(google));
    shell = shellIn(home);
    variables.forEach(shell::export);
    daemon = Daemon.start(Config.load(shell.environment(), null, Map.of("port", "0")));
  }

  /** A shell that reaches this cloud, and the daemon whose home that is, if there is one. */
  Shell shellIn(Path home) {
    return new Shell(home).export("AIRFLOW_CONN_GOOGLE_CLOUD_DEFAULT", google.connection());
  }

  URI uri() {
    return daemon.uri();
  }

  String token() {
    return daemon.adminToken();
  }

  TriggerdClient client() {
    return TriggerdClient.builder(uri(), token()).build();
  }

  /** Adds a job in this state, and returns the type and args of a wait for its end. */
  String waitFor(String job, String state) {
    dataflow.addJob(job).set("JOB_STATE_" + state);
    return "dataflow.template_job project_id=acme job_id=" + job;
  }

  @Override
  public void close() {
    daemon.close();
    simulator.close();
  }
}
