package io.triggerd.simulator;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A loopback HTTP server on which simulated services are mounted. Any thread may drive it.
 *
 * <pre>{@code
 * try (Simulator simulator = Simulator.start()) {
 *   GoogleCloud google = GoogleCloud.on(simulator);
 *   Dataflow dataflow = simulator.mount(new Dataflow(google));
 *   simulator.faults().inject("dataflow.jobs.get", Fault.status(503)).times(3);
 * }
 * }</pre>
 */
public final class Simulator implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";

  private record Mounted(Service service, ApiMethod method) {}

  private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
  private final List<Mounted> methods = new CopyOnWriteArrayList<>();
  private final Calls calls = new Calls();
  private final Faults faults = new Faults(this::now);
  private final QuotaEnforcer quotas = new QuotaEnforcer(this::now);
  private final HttpServer server;
  private volatile InstantSource clock = InstantSource.system();

  private Simulator() {
    server =
        vertx.createHttpServer(
            new HttpServerOptions()
                .setHttp2ClearTextEnabled(false)
                .setDecompressionSupported(true)
                .setHandle100ContinueAutomatically(true)
                .setMaxInitialLineLength(16 * 1024));
  }

  /** Starts on a free port, on the system's clock. */
  public static Simulator start() {
    return start(0);
  }

  public static Simulator start(int port) {
    Simulator simulator = new Simulator();
    try {
      simulator
          .server
          .requestHandler(http -> http.body().onSuccess(body -> simulator.serve(http, body)))
          .listen(port, LOOPBACK)
          .await();
    } catch (Exception e) {
      simulator.close();
      throw e;
    }
    return simulator;
  }

  /** Moves jobs, tokens, faults and quotas to another clock, such as one that a test steps. */
  public Simulator useClock(InstantSource clock) {
    this.clock = clock;
    return this;
  }

  public Instant now() {
    return clock.instant();
  }

  /** Follows {@link #useClock}, even when taken before it. */
  public InstantSource clock() {
    return this::now;
  }

  /** Such as {@code http://127.0.0.1:40123}. */
  public String url() {
    return "http://" + LOOPBACK + ":" + server.actualPort();
  }

  public <S extends Service> S mount(S service) {
    for (ApiMethod method : service.methods()) {
      methods.add(new Mounted(service, method));
      faults.declare(method.operation());
    }
    return service;
  }

  public Calls calls() {
    return calls;
  }

  public Faults faults() {
    return faults;
  }

  public QuotaEnforcer quotas() {
    return quotas;
  }

  @Override
  public void close() {
    vertx.close().await();
  }

  private void serve(HttpServerRequest http, Buffer body) {
    Request request = new Request(http, body.getBytes());
    for (Mounted mounted : methods) {
      if (mounted.method().matches(request)) {
        serve(http, request, mounted);
        return;
      }
    }
    calls.add(new Calls.Call("unknown", "", request.path(), now(), 404, request));
    send(http, Reply.text(404, "text/plain", "No simulated service has this method."));
  }

  private void serve(HttpServerRequest http, Request request, Mounted mounted) {
    ApiMethod method = mounted.method();
    Vendor vendor = mounted.service().vendor();
    String resource = request.path();
    Fault fault = null;
    Reply reply;
    try {
      resource = method.resourceOf(request);
      if (!method.isOpen()) {
        request.actAs(vendor.identify(request));
      }
      fault = faults.next(method.operation(), request, resource);
      reply = answer(request, mounted, fault);
    } catch (ApiError error) {
      reply = vendor.render(request, error);
    } catch (RuntimeException bug) {
      reply = vendor.render(request, new ApiError(500, "SimulatorError", bug.toString()));
    }
    boolean lost = fault instanceof Fault.Reset || fault instanceof Fault.DropReply;
    int status = lost ? Calls.NO_REPLY : reply.status();
    calls.add(
        new Calls.Call(method.operation(), request.identity(), resource, now(), status, request));
    if (lost) {
      http.connection().close();
    } else {
      deliver(http, reply, fault);
    }
  }

  private Reply answer(Request request, Mounted mounted, @Nullable Fault fault) {
    Vendor vendor = mounted.service().vendor();
    if (fault instanceof Fault.Reset) {
      return Reply.empty(Calls.NO_REPLY);
    }
    if (fault instanceof Fault.Refuse refusal) {
      Reply reply = vendor.render(request, refusal.error().apply(mounted.service()));
      Duration retryAfter = refusal.retryAfter();
      return retryAfter == null
          ? reply
          : reply.withHeader("Retry-After", Long.toString(retryAfter.toSeconds()));
    }
    quotas.charge(mounted.method().limits(), request, mounted.service());
    Reply reply;
    synchronized (mounted.service()) {
      reply = mounted.method().handle(request);
    }
    if (fault instanceof Fault.FailAfterActing failure) {
      throw vendor.error(failure.status());
    }
    return vendor.finish(request, reply);
  }

  private void deliver(HttpServerRequest http, Reply reply, @Nullable Fault fault) {
    if (fault instanceof Fault.Garble) {
      send(http, reply.cutShort());
    } else if (fault instanceof Fault.Delay delay) {
      vertx.setTimer(Math.max(1, delay.duration().toMillis()), id -> send(http, reply));
    } else if (fault instanceof Fault.Hold hold) {
      Future.fromCompletionStage(hold.release(), vertx.getOrCreateContext())
          .onComplete(released -> send(http, reply));
    } else {
      send(http, reply);
    }
  }

  private static void send(HttpServerRequest http, Reply reply) {
    HttpServerResponse response = http.response();
    if (!response.closed()) {
      response.setStatusCode(reply.status()).headers().addAll(reply.headers());
      response.end(Buffer.buffer(reply.body()));
    }
  }
}
