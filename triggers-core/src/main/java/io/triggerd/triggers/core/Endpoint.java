package io.triggerd.triggers.core;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Gate;
import io.triggerd.api.Host;
import io.triggerd.api.Http;
import io.triggerd.api.Quota;
import io.triggerd.api.Source;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import java.net.URI;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Sends one probe through a connection, whose id is the resource's. */
record Endpoint(Host host, Probe probe) implements Source<Http.Reply> {
  /** For each connection. No vendor publishes one, so it is only a guard against a flood. */
  static final Quota REQUESTS = new Quota("http.requests", 100, 100);

  private static final int MAX_REDIRECTS = 5;

  /** Not found, conflict, locked and too early: the ways in which servers say "not yet". */
  private static final Set<Integer> NOT_YET = Set.of(404, 409, 423, 425);

  @Override
  public CompletableFuture<Http.Reply> get(String connection, Gate gate) {
    try {
      Site site = Site.of(host.connections().require("http_conn_id", connection));
      Quota.Bucket bucket = REQUESTS.of(connection.toLowerCase(Locale.ROOT));
      return send(site.request(probe), site.followsRedirects(probe), 0, gate, bucket);
    } catch (InvalidInputException goneOrChanged) {
      return failedFuture(new CloudException(Kind.DENIED, goneOrChanged.problem()).asUnsent());
    }
  }

  @Override
  public String describe(String connection) {
    return "The HTTP endpoint on connection " + Text.quote(connection);
  }

  private CompletableFuture<Http.Reply> send(
      Http.Request request, boolean follows, int hops, Gate gate, Quota.Bucket bucket) {
    return gate.read(bucket, () -> host.http().send(request).thenApply(this::sorted))
        .thenCompose(
            reply -> {
              if (!follows
                  || reply.status() / 100 != 3
                  || !reply.headers().containsKey("location")) {
                return completedFuture(reply);
              }
              if (hops == MAX_REDIRECTS) {
                throw new CloudException(Kind.INVALID, "More than " + MAX_REDIRECTS + " redirects");
              }
              return send(redirected(request, reply), true, hops + 1, gate, bucket);
            });
  }

  /** Follows only within the connection's scheme, host and port, since its credentials go along. */
  private static Http.Request redirected(Http.Request request, Http.Reply reply) {
    URI from = request.uri();
    String location = reply.headers().getOrDefault("location", "");
    URI to;
    try {
      // Given nothing or a bare query, URI.resolve drops the last segment, which RFC 3986 keeps.
      String target = location.startsWith("?") ? from.getRawPath() + location : location;
      to = target.isEmpty() ? from : from.resolve(target);
    } catch (IllegalArgumentException e) {
      throw new CloudException(Kind.INVALID, "HTTP " + reply.status() + " with a garbled Location");
    }
    if (!origin(from).equals(origin(to))) {
      throw new CloudException(
              Kind.INVALID, "HTTP " + reply.status() + " leads to another scheme, host or port")
          .withFix("Point the connection at the final address");
    }
    boolean becomesGet =
        reply.status() == 303
            ? !request.method().equals("HEAD")
            : reply.status() < 303 && request.method().equals("POST");
    return becomesGet
        ? new Http.Request("GET", to, request.headers(), null)
        : new Http.Request(request.method(), to, request.headers(), request.body());
  }

  private static String origin(URI uri) {
    int usualPort = "https".equalsIgnoreCase(uri.getScheme()) ? 443 : 80;
    return (uri.getScheme()
            + "://"
            + uri.getHost()
            + ":"
            + (uri.getPort() < 0 ? usualPort : uri.getPort()))
        .toLowerCase(Locale.ROOT);
  }

  /** A refusal's body stays out of the message, because servers echo what they were sent. */
  private Http.Reply sorted(Http.Reply reply) {
    int status = reply.status();
    if (status < 400 || NOT_YET.contains(status)) {
      return reply;
    }
    throw new CloudException(Kind.ofStatus(status), "HTTP " + status)
        .withRetryAfter(reply.retryAfter(host.clock().instant()));
  }
}
