package io.triggerd.benchmarks.speed;

import io.triggerd.benchmarks.Api;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.NetClient;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** An HTTP proxy that answers each CONNECT with a tunnel to one port on loopback. */
final class Proxy implements AutoCloseable {
  private final NetClient client = Api.VERTX.createNetClient();
  private final AtomicInteger tunnels = new AtomicInteger();
  private final HttpServer server;

  Proxy(int port) {
    server =
        Api.VERTX
            .createHttpServer()
            .requestHandler(request -> tunnel(request, port))
            .listen(0, "127.0.0.1")
            .await();
  }

  /** The variables that send all of a daemon's HTTPS requests through it. */
  Map<String, String> variables() {
    return Map.of(
        "https_proxy", "http://127.0.0.1:" + server.actualPort(), "no_proxy", "", "NO_PROXY", "");
  }

  /** How many it has opened. */
  int tunnels() {
    return tunnels.get();
  }

  @Override
  public void close() {
    server.close().await();
    client.close().await();
  }

  private void tunnel(HttpServerRequest request, int port) {
    tunnels.incrementAndGet();
    request
        .toNetSocket()
        .onSuccess(
            near -> {
              near.pause();
              client
                  .connect(port, "127.0.0.1")
                  .onSuccess(far -> far.pipeTo(near))
                  .compose(near::pipeTo)
                  .onFailure(cause -> near.close());
            });
  }
}
