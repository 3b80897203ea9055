package io.triggerd.daemon.http;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.triggerd.daemon.audit.Audit;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Ends every request: writes its response, times it and frees its reservation. */
final class Responder {
  /** How long a refused body is read and dropped, so that its sender gets to read the refusal. */
  private static final long LINGER_MILLIS = 5_000;

  private static final String STARTED_AT = "startedAt";

  private final Authentication authentication;
  private final Audit audit;
  private final MeterRegistry meters;
  private final Duration transferTimeout;

  /** Used only on the API's event loop, like the methods below. */
  private final Map<Series, Timer> timers = new HashMap<>();

  private record Series(String call, int status) {}

  Responder(
      Authentication authentication, Audit audit, MeterRegistry meters, Duration transferTimeout) {
    this.authentication = authentication;
    this.audit = audit;
    this.meters = meters;
    this.transferTimeout = transferTimeout;
  }

  void startTiming(RoutingContext context) {
    context.put(STARTED_AT, System.nanoTime());
    context.next();
  }

  void sendFailure(RoutingContext context) {
    Problem problem = Problem.of(context);
    problem.auditIfRefusal(audit, context);
    send(context, problem.response(authentication.isAdmin(context)));
  }

  void send(RoutingContext context, ApiResponse response) {
    Future<Void> written =
        context.response().closed()
            ? Future.failedFuture("The client has gone")
            : write(context, response);
    Reservation reservation = context.get(Reservation.class.getName());
    if (reservation != null) {
      boolean successful = response.status() < 300;
      written.onComplete(result -> reservation.end(successful && result.succeeded()));
    }
  }

  private Future<Void> write(RoutingContext context, ApiResponse response) {
    HttpServerRequest request = context.request();
    if (!request.isEnded() && Admission.hasBody(request)) {
      context.response().putHeader("Connection", "close");
      abortAfter(context, LINGER_MILLIS);
    }
    Future<Void> written = response.writeTo(context.response());
    if (!written.isComplete()) {
      long timer = abortAfter(context, transferTimeout.toMillis());
      written.onComplete(unused -> context.vertx().cancelTimer(timer));
    }
    long now = System.nanoTime();
    timers
        .computeIfAbsent(new Series(ApiOperation.nameOf(context), response.status()), this::timer)
        .record(now - context.get(STARTED_AT, now), TimeUnit.NANOSECONDS);
    return written;
  }

  private static long abortAfter(RoutingContext context, long millis) {
    var connection = context.request().connection();
    return context.vertx().setTimer(millis, unused -> ClientConnections.abort(connection));
  }

  /** Labels come from the route, never from the request, so their number is bounded. */
  private Timer timer(Series series) {
    return Timer.builder("triggerd.http.requests")
        .description("How long the API takes to answer, long polls included")
        .tag("call", series.call)
        .tag("status", Integer.toString(series.status))
        .register(meters);
  }
}
