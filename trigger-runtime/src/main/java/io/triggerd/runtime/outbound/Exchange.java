package io.triggerd.runtime.outbound;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Http;
import io.triggerd.api.Origin;
import io.triggerd.serialization.Text;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.net.ProxyOptions;
import io.vertx.ext.web.client.HttpRequest;
import io.vertx.ext.web.client.WebClient;
import io.vertx.ext.web.client.impl.HttpContext;
import io.vertx.ext.web.codec.BodyCodec;
import io.vertx.ext.web.codec.spi.BodyStream;
import java.security.cert.CertPathBuilderException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * One request and its reply. It waits for its turn, connects, sends, downloads the body and hands
 * it to the decoder. It runs on the client's event loop.
 */
final class Exchange implements BodyCodec<Void>, ReplyBody.Listener {
  private static final int BYTES_PAST_BODY_LIMIT = 16 << 10;

  /** Applies once to getting a connection, and again to the whole reply, which may trickle. */
  private static final long TIMEOUT_SECONDS = 60;

  private static final byte[] NO_BODY = {};
  private static final Http.Reply CONNECTED = new Http.Reply(0, Map.of(), NO_BODY);

  /** What all exchanges of one client use. */
  record Shared(
      Context loop,
      WebClients clients,
      Proxies proxies,
      RequestLimiter limiter,
      ReplyMemory memory,
      ReplyDecoder decoder) {}

  private final Shared shared;
  private final Http.Request request;
  private final Sender sender;
  private final boolean connectOnly;
  private final CompletableFuture<Http.Reply> reply = new CompletableFuture<>();
  private final RequestLimiter.Permit permit;
  private final ReplyBody body;
  private final Map<String, String> replyHeaders = new HashMap<>();
  private @Nullable ProxyOptions proxy;

  /** Set once the request may have left this machine. */
  private @Nullable HttpClientRequest sent;

  private boolean askedForGzip;
  private boolean downloaded;
  private boolean closed;
  private int status;
  private long timer;

  Exchange(Shared shared, Http.Request request, Origin origin, boolean connectOnly) {
    this.shared = shared;
    this.request = request;
    this.sender = new Sender(request.options().identity(), origin);
    this.connectOnly = connectOnly;
    this.permit = new RequestLimiter.Permit(sender, this::connect);
    this.body = new ReplyBody(sender, shared.memory(), this);
  }

  /**
   * The web client's only way to show a request's progress. Without it, a request that never left
   * could not be told from one whose fate is unclear, and a download could not be stopped.
   */
  static void intercept(HttpContext<?> call) {
    Exchange exchange = (Exchange) call.request().bodyCodec();
    switch (call.phase()) {
      case SEND_REQUEST -> {
        // A failure also reaches the call's future. Without a handler, Vert.x would log it too.
        call.clientRequest().exceptionHandler(failure -> {});
        if (exchange.closed || exchange.connectOnly) {
          // Nothing has been written, so the connection returns to the pool.
          exchange.close();
          call.fail(new CancellationException());
          exchange.reply.complete(CONNECTED);
          return;
        }
        exchange.onConnected(call.clientRequest());
      }
      case RECEIVE_RESPONSE -> exchange.onHead(call.clientResponse());
      default -> {}
    }
    call.next();
  }

  CompletableFuture<Http.Reply> reply() {
    return reply;
  }

  void start() {
    startTimer("no connection became free");
    shared.limiter().acquire(permit);
  }

  @Override
  public BodyStream<Void> stream() {
    return body;
  }

  private void connect() {
    if (!closed) {
      shared
          .clients()
          .trusting(request.options().caBundle())
          .compose(this::send)
          .onComplete(
              response -> {
                downloaded = true;
                deliver();
              },
              this::fail);
    }
  }

  private Future<?> send(WebClient client) {
    Origin origin = sender.origin();
    String path = request.uri().getRawPath().isEmpty() ? "/" : request.uri().getRawPath();
    String query = request.uri().getRawQuery();
    proxy = shared.proxies().select(origin, request.options().proxies());
    HttpRequest<Void> call =
        client
            .request(
                HttpMethod.valueOf(request.method()),
                origin.port(),
                origin.host(),
                query == null ? path : path + "?" + query)
            .ssl(origin.tls())
            .proxy(proxy)
            .as(this);
    request.headers().forEach(call::putHeader);
    // A range of a compressed body cannot be unzipped.
    askedForGzip = !call.headers().contains("accept-encoding") && !call.headers().contains("range");
    if (askedForGzip) {
      call.putHeader("accept-encoding", "gzip");
    }
    byte[] content = request.body();
    return content == null ? call.send() : call.sendBuffer(Buffer.buffer(content));
  }

  private void onConnected(HttpClientRequest connected) {
    sent = connected;
    shared.loop().owner().cancelTimer(timer);
    startTimer("no reply");
  }

  private void onHead(HttpClientResponse response) {
    status = response.statusCode();
    response
        .headers()
        .forEach((name, value) -> replyHeaders.put(name.toLowerCase(Locale.ROOT), value));
    if (request.options().bodyLimit() == 0) {
      reply.complete(new Http.Reply(status, replyHeaders, NO_BODY));
    } else if (Math.min(announcedLength(), request.options().bodyLimit())
        > shared.decoder().maxBytes()) {
      fail(shared.decoder().tooLong());
    } else {
      body.expect(announcedLength());
    }
  }

  /** Zero if unknown. Netty has already refused a length that is not a number. */
  private long announcedLength() {
    String length = replyHeaders.get("content-length");
    return length == null || request.method().equals("HEAD") ? 0 : Long.parseLong(length);
  }

  /**
   * The download goes a little past the body limit. That covers gzip's framing, and lets a short
   * unwanted body end, so that its connection can be used again.
   */
  @Override
  public void onGrowth(int bytes) {
    if (bytes - BYTES_PAST_BODY_LIMIT > request.options().bodyLimit()) {
      deliver();
      hangUp();
    } else if (bytes > shared.decoder().maxBytes()) {
      fail(shared.decoder().tooLong());
    }
  }

  /** This can also come after the download, while the reply waits for the decoder. */
  @Override
  public void onEviction() {
    CloudException problem =
        new CloudException(
                Kind.TRANSIENT,
                "The daemon has no memory free for the reply from " + sender.origin().host())
            .withFix("If this lasts, give the daemon a larger heap");
    fail(problem);
    reply.completeExceptionally(problem);
  }

  private void deliver() {
    if (!close()) {
      return;
    }
    if (reply.isDone()) {
      body.discard();
      return;
    }
    String encoding = replyHeaders.getOrDefault("content-encoding", "");
    boolean gzipped =
        askedForGzip && (encoding.equalsIgnoreCase("gzip") || encoding.equalsIgnoreCase("x-gzip"));
    int limit = request.options().bodyLimit();
    shared
        .decoder()
        .decode(new ReplyDecoder.Download(status, replyHeaders, body, gzipped, limit, reply));
  }

  private void fail(Throwable failure) {
    if (close()) {
      body.discard();
      hangUp();
      CloudException problem =
          failure instanceof CloudException sorted ? sorted : describe(failure);
      reply.completeExceptionally(sent == null ? problem.asUnsent() : problem);
    }
  }

  /** Ends the exchange's use of the network. Returns false if that had ended already. */
  private boolean close() {
    if (closed) {
      return false;
    }
    closed = true;
    body.stop();
    shared.loop().owner().cancelTimer(timer);
    shared.limiter().release(permit);
    return true;
  }

  /**
   * Closes the connection of a reply that is still arriving. A paused reply may have arrived in
   * full, and its connection may then carry another request, so what is buffered drains first.
   */
  private void hangUp() {
    HttpClientRequest connected = sent;
    if (connected != null) {
      body.resume();
      shared
          .loop()
          .runOnContext(
              unused -> {
                if (!downloaded) {
                  connected.reset();
                }
              });
    }
  }

  private void startTimer(String problem) {
    timer =
        shared
            .loop()
            .owner()
            .setTimer(
                TIMEOUT_SECONDS * 1000,
                unused -> fail(new TimeoutException(problem + " within " + TIMEOUT_SECONDS + "s")));
  }

  /** Names the host and the proxy, and nothing else of the request, which may be secret. */
  private CloudException describe(Throwable failure) {
    Throwable root = ExceptionUtils.getRootCause(failure);
    String through =
        proxy == null ? "" : " through the proxy " + proxy.getHost() + ":" + proxy.getPort();
    String cause = Text.line(requireNonNullElse(root.getMessage(), root.toString()), 300);
    return new CloudException(
            Kind.TRANSIENT,
            "The request to " + sender.origin().host() + through + " failed: " + cause)
        .withFix(
            root instanceof CertPathBuilderException
                ? "If a private CA signed the server's certificate, name that CA's file in the setting outbound.ca_file"
                : null);
  }
}
