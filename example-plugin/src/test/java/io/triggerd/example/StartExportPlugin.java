package io.triggerd.example;

import io.triggerd.api.Act;
import io.triggerd.api.Arg;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Host;
import io.triggerd.api.Http;
import io.triggerd.api.Plan;
import io.triggerd.api.Plugin;
import io.triggerd.api.Quota;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.api.Task;
import io.triggerd.api.TriggerType;
import io.triggerd.api.Wait;
import io.triggerd.example.ExportPlugin.Exports;
import io.triggerd.example.ExportPlugin.Target;
import io.triggerd.serialization.Json;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The manual's operator, for a service whose {@code POST /exports} takes a request id. */
final class StartExportPlugin implements Plugin {
  private static final Quota STARTS = Quota.perMinute("example.starts", 60);

  record Args(@Arg(value = "The service's connection.", orElse = "exports") String connId) {}

  @Override
  public List<TriggerType<?, ?>> types(Host host) {
    return List.of(
        TriggerType.operator("example.start_export", "Starts an export and waits for it.")
            .build(
                Args.class,
                Target.class,
                args -> new Target(host.connections().require("conn_id", args.connId).id()),
                (args, target) -> plan(new Exports(host, target.connection()))));
  }

  @Override
  public List<Quota> quotas() {
    return List.of(STARTS);
  }

  static Plan plan(Exports exports) {
    return Plan.of(
        List.of(
            new Step("start", run -> start(exports, run)),
            new Step("wait", run -> await(exports, run.memo().text("export_id")))));
  }

  static Task start(Exports exports, Run run) {
    return Act.repeatable(
        "start an export",
        gate ->
            gate.change(STARTS.of(exports.connection()), () -> post(exports, run.id().toString()))
                .thenApply(
                    id ->
                        Decision.success("started", "Started export " + id, Json.object())
                            .remembering("export_id", id)));
  }

  static Task await(Exports exports, String id) {
    return Wait.on(
        exports.watch(id), Duration.ofSeconds(30), state -> ExportPlugin.decide(id, state));
  }

  /** Answers with the export's id. */
  private static CompletableFuture<String> post(Exports exports, String requestId) {
    Host host = exports.host();
    URI uri = URI.create(host.connections().require("conn_id", exports.connection()).host());
    return host.http()
        .send(
            new Http.Request(
                "POST", uri.resolve("/exports"), Map.of("Idempotency-Key", requestId), null))
        .thenApply(
            reply -> {
              if (reply.status() != 200) {
                throw new CloudException(Kind.ofStatus(reply.status()), "HTTP " + reply.status());
              }
              return reply.text().strip();
            });
  }
}
