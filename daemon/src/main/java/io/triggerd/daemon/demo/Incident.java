package io.triggerd.daemon.demo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.client.TriggerdClient;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.simulator.ApiMethod;
import io.triggerd.simulator.Fault;
import io.triggerd.simulator.Reply;
import io.triggerd.simulator.Request;
import io.triggerd.simulator.Service;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.Vendor;
import io.triggerd.simulator.dataflow.Dataflow;
import io.triggerd.simulator.dataflow.DataflowJob;
import io.triggerd.simulator.dataproc.Dataproc;
import io.triggerd.simulator.google.GoogleCloud;
import io.triggerd.simulator.google.Iam;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Three faults at once: a lost permission, a throttled project and a refusing webhook. As a service
 * of the simulator it is that webhook's receiver, and takes the requests that repair each fault.
 */
final class Incident implements Service {
  private static final String DENIED_PROJECT = "acme-finance";
  private static final String THROTTLED_PROJECT = "acme-ml";
  private static final String REGION = "us-central1";
  private static final String ACCOUNT = GoogleCloud.account("ledger");
  private static final String WEBHOOK_QUEUE = "alerts";
  private static final String WEBHOOK_PATH = "/hooks/alerts";

  private static final List<String> TABLES =
      List.of("orders", "refunds", "invoices", "payouts", "fees", "taxes", "ledger", "balances");
  private static final List<String> REPORTS = List.of("revenue", "cash-flow", "audit-trail");
  private static final List<String> MODELS = List.of("ranking", "churn", "fraud", "demand");

  private final GoogleCloud google;
  private final Simulator simulator;
  private final Dataflow dataflow;
  private final Dataproc dataproc;
  private final List<DataflowJob> unreadableJobs = new CopyOnWriteArrayList<>();
  private volatile boolean receiverRefuses = true;

  /** Stands for what someone would do outside triggerd to end one fault. */
  private record Repair(String name, Runnable action) {
    String path() {
      return "/repair/" + name;
    }

    Reply perform(Request request) {
      action.run();
      return Reply.text(200, "text/plain", "The " + name + " is repaired.\n");
    }
  }

  Incident(GoogleCloud google, Dataflow dataflow, Dataproc dataproc) {
    this.google = google;
    this.dataflow = dataflow;
    this.dataproc = dataproc;
    simulator = google.simulator();
  }

  @Override
  public Vendor vendor() {
    return google;
  }

  @Override
  public List<ApiMethod> methods() {
    List<ApiMethod> methods = new ArrayList<>();
    methods.add(ApiMethod.rest("webhook", "POST " + WEBHOOK_PATH, this::receive).open());
    for (Repair repair : repairs()) {
      methods.add(ApiMethod.rest("repair", "POST " + repair.path(), repair::perform).open());
    }
    return methods;
  }

  private Reply receive(Request request) {
    return Reply.empty(receiverRefuses ? 403 : 204);
  }

  private List<Repair> repairs() {
    return List.of(
        new Repair("permission", this::grantPermission),
        new Repair("quota", simulator.faults()::clear),
        new Repair("webhook", () -> receiverRefuses = false));
  }

  List<String> repairCommands() {
    return repairs().stream()
        .map(repair -> "curl -X POST " + simulator.url() + repair.path())
        .toList();
  }

  /** The variables that give the queue its webhook. */
  Map<String, String> webhook() {
    String prefix = "TRIGGERD_QUEUE_" + WEBHOOK_QUEUE.toUpperCase(Locale.ROOT) + "_WEBHOOK_";
    return Map.of(
        prefix + "URL", simulator.url() + WEBHOOK_PATH,
        prefix + "FORMAT", "slack",
        prefix + "RETRY_FOR", "2s");
  }

  /** Registers healthy waits, and then starts the faults. */
  void begin(TriggerdClient client) throws InterruptedException {
    google.iam().allowChain(GoogleCloud.ADMIN, ACCOUNT).grant(ACCOUNT, DENIED_PROJECT);
    List<TriggerSpec> specs = new ArrayList<>();
    for (String table : TABLES) {
      specs.add(fromAirflow("daily_close", "load_" + table, financeWait("load-" + table)));
    }
    // These give up at the first refusal, which leaves triggers to retry and events to push.
    for (String report : REPORTS) {
      specs.add(
          financeWait(report)
              .withKey("reports/" + report)
              .withQueue(WEBHOOK_QUEUE)
              .withProperties(Map.of("errors.mode", "abort")));
    }
    for (String model : MODELS) {
      specs.add(fromAirflow("train_models", "train_" + model, trainingWait(model)));
    }
    // A job that has been read once is waited for much longer when it can no longer be read.
    for (Trigger trigger : client.registerAll(specs)) {
      Demo.awaitFirstRead(client, trigger);
    }

    google.iam().deny(ACCOUNT, DENIED_PROJECT, Iam.ANY);
    simulator.faults().inject("dataproc.*", Fault.throttle()).about(THROTTLED_PROJECT).always();
  }

  /** The jobs have ended while nobody could see them. */
  private void grantPermission() {
    unreadableJobs.forEach(job -> job.set("JOB_STATE_DONE"));
    google.iam().grant(ACCOUNT, DENIED_PROJECT);
  }

  private TriggerSpec financeWait(String jobId) {
    DataflowJob job = dataflow.addJob(DENIED_PROJECT, REGION, jobId);
    unreadableJobs.add(job);
    ObjectNode args = DemoCloud.dataflowArgs(DENIED_PROJECT, job);
    return TriggerSpec.of("dataflow.template_job", args.put("impersonation_chain", ACCOUNT));
  }

  private TriggerSpec trainingWait(String model) {
    String jobId = dataproc.addJob(THROTTLED_PROJECT, REGION, model + "-model").id();
    ObjectNode args = DemoCloud.dataprocArgs(THROTTLED_PROJECT);
    return TriggerSpec.of("dataproc.job", args.put("job_id", jobId));
  }

  /** Gives a wait the kind of key and labels that the Airflow provider gives it. */
  private static TriggerSpec fromAirflow(String dag, String task, TriggerSpec spec) {
    String run = "scheduled__" + LocalDate.now(ZoneOffset.UTC);
    return spec.withKey("airflow/" + UUID.randomUUID())
        .withQueue("airflow")
        .withLabels(Map.of("dag_id", dag, "task_id", task, "run_id", run, "map_index", "-1"));
  }
}
