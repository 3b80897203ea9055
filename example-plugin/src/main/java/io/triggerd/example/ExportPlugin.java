package io.triggerd.example;

import io.triggerd.api.Arg;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Host;
import io.triggerd.api.Http;
import io.triggerd.api.Pins;
import io.triggerd.api.Plan;
import io.triggerd.api.Plugin;
import io.triggerd.api.Quota;
import io.triggerd.api.Source;
import io.triggerd.api.TriggerType;
import io.triggerd.api.Wait;
import io.triggerd.serialization.Json;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Waits on a service whose {@code GET /exports/ID} answers with the export's state as text. */
public final class ExportPlugin implements Plugin {
  private static final Quota READS = Quota.perMinute("example.reads", 600);

  record Args(
      @Arg(value = "The export's id.", pattern = "\\w{1,64}") String id,
      @Arg(value = "The service's connection.", orElse = "exports") String connId,
      @Arg(value = "The poll interval.", orElse = "30s") Duration interval) {}

  record Target(String connection) implements Pins {}

  record Exports(Host host, String connection) implements Source<String> {
    @Override
    public CompletableFuture<String> get(String id, Gate gate) {
      String base =
          host.connections()
              .find(connection)
              .orElseThrow(() -> new CloudException(Kind.DENIED, "The connection is gone"))
              .host();
      Http.Request request = Http.Request.get(URI.create(base + "/exports/" + id));
      return gate.read(
          READS.of(connection),
          () ->
              host.http()
                  .send(request)
                  .thenApply(
                      reply -> {
                        if (reply.status() != 200) {
                          throw new CloudException(
                              Kind.ofStatus(reply.status()), "HTTP " + reply.status());
                        }
                        return reply.text().strip();
                      }));
    }

    @Override
    public String describe(String id) {
      return "export " + id;
    }
  }

  static Decision decide(String id, String state) {
    return switch (state) {
      case "ready" ->
          Decision.success(state, "Export " + id + " is ready", Json.object().put("id", id));
      case "failed" -> Decision.failure(state, "Export " + id + " failed", Json.object());
      default -> Decision.pending(state);
    };
  }

  @Override
  public List<TriggerType<?, ?>> types(Host host) {
    return List.of(
        TriggerType.trigger("example.export", "Waits for an export.")
            .build(
                Args.class,
                Target.class,
                args -> new Target(host.connections().require("conn_id", args.connId).id()),
                (args, target) ->
                    Plan.of(
                        Wait.on(
                            new Exports(host, target.connection).watch(args.id),
                            args.interval,
                            state -> decide(args.id, state)))));
  }

  @Override
  public List<Quota> quotas() {
    return List.of(READS);
  }
}
