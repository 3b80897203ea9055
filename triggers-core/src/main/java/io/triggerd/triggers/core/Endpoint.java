package io.triggerd.triggers.core;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Gate;
import io.triggerd.api.Host;
import io.triggerd.api.Http;
import io.triggerd.api.Quota;
import io.triggerd.api.Source;
import io.triggerd.serialization.Connection;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Sends one probe through a connection, whose id is the resource's.
 *
 * @param readsBody whether a condition tests the reply. If none does, its body is not downloaded.
 */
record Endpoint(Host host, Probe probe, boolean readsBody) implements Source<Page> {
  /**
   * The limit for each connection. No vendor sets it; it only keeps a server from being flooded.
   */
  static final Quota REQUESTS = new Quota("http.requests", 100, 100);

  /** Not found, conflict, locked and too early: the ways in which servers say "not yet". */
  private static final Set<Integer> NOT_YET = Set.of(404, 409, 423, 425);

  @Override
  public CompletableFuture<Page> get(String connection, Gate gate) {
    return host.connections().whenLoaded(connection, () -> send(connection, gate));
  }

  /** The site may bill or ration its requests. */
  @Override
  public boolean allowsExtraPolls() {
    return false;
  }

  @Override
  public String describe(String connection) {
    return "the HTTP endpoint on connection " + Text.quote(connection);
  }

  private CompletableFuture<Page> send(String id, Gate gate) {
    try {
      Connection connection = host.connections().require("http_conn_id", id);
      Http.Request request = Site.of(connection).request(probe, readsBody ? Page.MAX_BYTES + 1 : 0);
      return gate.read(
          REQUESTS.of(connection.id()), () -> host.http().send(request).thenApply(this::page));
    } catch (InvalidInputException goneOrChanged) {
      return failedFuture(new CloudException(Kind.DENIED, goneOrChanged.problem()).asUnsent());
    }
  }

  /** A refusal's body stays out of the message, because servers echo what they were sent. */
  private Page page(Http.Reply reply) {
    int status = reply.status();
    if (status >= 400 && !NOT_YET.contains(status)) {
      throw new CloudException(Kind.ofStatus(status), "HTTP " + status)
          .withRetryAfter(reply.retryAfter(host.clock().instant()));
    }
    return readsBody ? Page.parse(reply) : new Page(status, null);
  }
}
