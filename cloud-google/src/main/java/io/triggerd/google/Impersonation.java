package io.triggerd.google;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Host;
import io.triggerd.api.Http;
import io.triggerd.serialization.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Trades a caller's token for that of a chain's last account, with the IAM Credentials API. */
record Impersonation(Host host, GoogleConnection connection, List<String> chain) {

  private record Minted(@Nullable String accessToken, @Nullable Instant expireTime) {}

  CompletableFuture<BearerToken> mint(BearerToken caller) {
    return host.http()
        .send(request().toHttp(connection, chain, caller))
        .thenApply(reply -> token(reply, caller));
  }

  private String target() {
    return chain.get(chain.size() - 1);
  }

  private GoogleRequest request() {
    ObjectNode body = Json.object().put("lifetime", "3600s");
    connection.scopes().forEach(body.putArray("scope")::add);
    ArrayNode delegates = body.putArray("delegates");
    chain
        .subList(0, chain.size() - 1)
        .forEach(hop -> delegates.add(GoogleNames.ACCOUNT_PREFIX + hop));
    // An account is validated, and the API expects its @ as it is.
    return GoogleRequest.post(
            "iamcredentials.googleapis.com",
            "/v1/" + GoogleNames.ACCOUNT_PREFIX + target() + ":generateAccessToken")
        .body(body);
  }

  private BearerToken token(Http.Reply reply, BearerToken caller) {
    Instant now = host.clock().instant();
    if (reply.status() / 100 != 2) {
      throw refusal(GoogleErrors.classify(reply, now, fix(caller)));
    }
    Minted minted = GoogleJson.read(reply.body(), Minted.class);
    Duration life = Duration.between(now, requireNonNullElse(minted.expireTime(), now));
    return BearerToken.of(minted.accessToken(), connection.quotaProject(), target(), life);
  }

  /** A missing account is a denial too: "not found" would be taken for the job's. */
  private CloudException refusal(CloudException cause) {
    return new CloudException(
            cause.kind().isRetryable() ? Kind.TRANSIENT : Kind.DENIED,
            "Cannot impersonate " + String.join(" -> ", chain) + ": " + cause.getMessage())
        .withReason(cause.reason())
        .withFix(cause.fix())
        .withRetryAfter(cause.retryAfter());
  }

  /** Google does not say which hop of a chain failed; the doctor finds out. */
  private String fix(BearerToken caller) {
    return chain.size() == 1
        ? GrantCommands.toImpersonate(target(), caller.account())
        : "Give each account roles/iam.serviceAccountTokenCreator on the next; triggerd doctor names the hop that fails";
  }
}
