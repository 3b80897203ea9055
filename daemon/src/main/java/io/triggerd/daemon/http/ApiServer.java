package io.triggerd.daemon.http;

import io.micrometer.core.instrument.MeterRegistry;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.triggerd.api.Host;
import io.triggerd.daemon.archive.Archive;
import io.triggerd.daemon.audit.Audit;
import io.triggerd.daemon.teams.Namespaces;
import io.triggerd.daemon.teams.Tokens;
import io.triggerd.daemon.webhook.Webhooks;
import io.triggerd.runtime.Node;
import io.triggerd.runtime.catalog.Catalog;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.ServerSSLOptions;
import io.vertx.core.net.SocketAddress;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The API's HTTP server. A request passes {@link Authentication}, {@link Admission} and {@link
 * Dispatcher} on its route in {@link ApiRouter}, and ends in {@link Responder}.
 */
public final class ApiServer implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(ApiServer.class);

  /** Longer than the longest long poll. */
  private static final int IDLE_SECONDS = 11 * 60;

  /** Room for a key and several labels, percent-encoded. */
  private static final int MAX_HEAD_BYTES = 16 << 10;

  private final Vertx vertx;
  private final Router router;
  private final Route starting;
  private final ClientConnections connections;
  private final Authentication authentication;
  private final Admission admission;
  private final Dispatcher dispatcher;

  private @Nullable HttpServer server;
  private boolean usesTls;
  private volatile Namespaces namespaces;
  private volatile boolean stopping;

  /** What the routes call. {@code metrics} renders the meters for Prometheus. */
  public record Services(
      Node node,
      Catalog catalog,
      Host host,
      Webhooks webhooks,
      Optional<Archive> archive,
      AsyncReports reports,
      Audit audit,
      MeterRegistry meters,
      Supplier<CompletableFuture<String>> metrics) {}

  /** {@code vertx} must have one event loop. */
  public ApiServer(
      Vertx vertx,
      Tokens tokens,
      Namespaces namespaces,
      ApiLimits limits,
      Audit audit,
      InstantSource clock,
      MeterRegistry meters) {
    this.vertx = vertx;
    this.namespaces = namespaces;
    connections = new ClientConnections(limits.connections());
    authentication = new Authentication(tokens, () -> this.namespaces, clock);
    admission = new Admission(limits, connections, meters);
    Responder responder = new Responder(authentication, audit, meters, limits.transferTimeout());
    dispatcher = new Dispatcher(vertx.getOrCreateContext(), authentication, responder, meters);

    router = Router.router(vertx);
    router
        .route()
        .handler(responder::startTiming)
        .failureHandler(admission::abandonBody)
        .failureHandler(responder::sendFailure);
    // Vert.x skips the failure handlers when it cannot decode a URL while it matches a route.
    router.errorHandler(400, context -> context.fail(Problem.malformedUrl()));
    starting = router.route().handler(context -> context.fail(new Problem(503, "Starting")));
  }

  /** Takes the port, and answers 503 until {@link #serve} is called. */
  public URI listen(Listener listener) {
    HttpServerOptions options =
        new HttpServerOptions()
            .setHttp2ClearTextEnabled(false)
            .setUseSemicolonAsQueryParamDelimiter(false)
            .setIdleTimeout(IDLE_SECONDS)
            .setMaxInitialLineLength(MAX_HEAD_BYTES)
            .setMaxHeaderSize(MAX_HEAD_BYTES)
            .setMaxChunkSize(64 << 10);
    Tls tls = listener.tls();
    if (tls != null) {
      usesTls = true;
      options.setSsl(true).setKeyCertOptions(tls.load(vertx));
    }
    try {
      server =
          vertx
              .createHttpServer(options)
              .connectionHandler(connections::opened)
              .requestHandler(router)
              .invalidRequestHandler(ApiServer::refuseMalformed)
              .exceptionHandler(failure -> log.debug("A connection failed", failure))
              .listen(
                  SocketAddress.inetSocketAddress(
                      new InetSocketAddress(listener.address(), listener.port())))
              .await();
      return listener.uri(server.actualPort());
    } catch (Exception e) {
      throw new UncheckedIOException(
          "Cannot listen on %s port %d: %s; choose another with --port or --host"
              .formatted(listener.host(), listener.port(), e.getMessage()),
          new IOException(e));
    }
  }

  /** Starts answering, and returns the calls that it answers. */
  public List<ApiOperation> serve(Services services) {
    List<ApiOperation> operations =
        new ApiRouter(router, authentication, admission, () -> requireAvailable(services.node))
            .mount(services, dispatcher);
    starting.disable();
    return operations;
  }

  /** Throws what {@link #reload} would throw for the listener's certificate and key. */
  public void checkCertificate(Listener listener) {
    if (listener.tls() != null) {
      listener.tls().load(vertx);
    }
  }

  /**
   * Takes the listener's certificate for new connections, and the namespaces' settings for new
   * requests. The address stays, and so does the choice of TLS or plain HTTP. It blocks, and
   * changes nothing if it throws.
   */
  public void reload(Listener listener, Namespaces namespaces) {
    Tls tls = listener.tls();
    if (tls != null && server != null && usesTls) {
      server.updateSSLOptions(new ServerSSLOptions().setKeyCertOptions(tls.load(vertx))).await();
    }
    this.namespaces = namespaces;
  }

  public void refuseNewWork() {
    stopping = true;
  }

  /** Lets the responses that are under way go out. */
  @Override
  public void close() throws TimeoutException {
    if (server != null) {
      server.shutdown(Duration.ofSeconds(2)).await(3, TimeUnit.SECONDS);
    }
    dispatcher.close();
  }

  /** Makes calls that need the engine fail instead of hanging. */
  private void requireAvailable(Node node) {
    if (stopping) {
      throw new Problem(503, "Shutting down");
    }
    StatusHandlers.requireLive(node);
  }

  private static void refuseMalformed(HttpServerRequest request) {
    Throwable cause = request.decoderResult().cause();
    Problem problem;
    if (cause instanceof TooLongHttpLineException) {
      problem = new Problem(414, "The path and query may be 16 KiB at most");
    } else if (cause instanceof TooLongHttpHeaderException) {
      problem = new Problem(431, "The headers may be 16 KiB at most");
    } else {
      problem = new Problem(400, "The request is not valid HTTP");
    }
    problem
        .withHeader("Connection", "close")
        .response(/* forAdmin= */ false)
        .writeTo(request.response())
        .onComplete(unused -> request.connection().close());
  }
}
