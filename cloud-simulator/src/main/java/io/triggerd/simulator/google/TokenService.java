package io.triggerd.simulator.google;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.ApiMethod;
import io.triggerd.simulator.Limit;
import io.triggerd.simulator.Reply;
import io.triggerd.simulator.Request;
import io.triggerd.simulator.Service;
import io.triggerd.simulator.Vendor;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** OAuth's token endpoint, the Security Token Service and IAM Credentials. */
final class TokenService implements Service {
  /** A refresh token is this text followed by the identity. */
  static final String REFRESH_PREFIX = "simulated-refresh:";

  /** An outside provider's token is this text followed by the identity. */
  static final String SUBJECT_PREFIX = "simulated-subject:";

  private static final String ACCOUNTS = "projects/-/serviceAccounts/";
  private static final String JWT_BEARER = "urn:ietf:params:oauth:grant-type:jwt-bearer";
  private static final String EXCHANGE = "urn:ietf:params:oauth:grant-type:token-exchange";
  private static final Duration HOUR = Duration.ofHours(1);

  private final GoogleCloud google;
  private final Iam iam;

  TokenService(GoogleCloud google) {
    this.google = google;
    this.iam = google.iam();
  }

  @Override
  public Vendor vendor() {
    return google;
  }

  @Override
  public List<ApiMethod> methods() {
    return List.of(
        ApiMethod.rest("oauth.token", "POST /token", this::token)
            .open()
            .about(TokenService::claimant),
        ApiMethod.rest("sts.token", "POST /v1/token", this::exchange).open(),
        ApiMethod.rest(
                "iamcredentials.generateAccessToken",
                "POST /v1/" + ACCOUNTS + "{account}:generateAccessToken",
                this::impersonate)
            .about(request -> request.path("account"))
            .limitedBy(Limit.perMinute("iamcredentials.requests", 60_000, request -> "")));
  }

  /** The identity that a grant proves, or the empty string. */
  private static String claimant(Request request) {
    return switch (request.form("grant_type")) {
      case JWT_BEARER ->
          SigningKey.verify(request.form("assertion"))
              .map(claims -> claims.path("iss").asText())
              .orElse("");
      case "refresh_token" -> after(REFRESH_PREFIX, request.form("refresh_token"));
      default -> "";
    };
  }

  private Reply token(Request request) {
    return grant(request, claimant(request), Json.object());
  }

  private Reply exchange(Request request) {
    if (!request.form("grant_type").equals(EXCHANGE) || request.form("audience").isEmpty()) {
      return oauthError("invalid_request", "An exchange needs its grant type and an audience.");
    }
    return grant(
        request,
        after(SUBJECT_PREFIX, request.form("subject_token").strip()),
        Json.object().put("issued_token_type", "urn:ietf:params:oauth:token-type:access_token"));
  }

  private Reply grant(Request request, String identity, ObjectNode reply) {
    request.actAs(identity);
    if (identity.isEmpty() || iam.isRevoked(identity)) {
      return oauthError("invalid_grant", "The credential is invalid or has been revoked.");
    }
    Instant now = google.simulator().now();
    Iam.Token token = iam.issue(identity, HOUR);
    return Reply.json(
        reply
            .put("access_token", token.value())
            .put("token_type", "Bearer")
            .put("expires_in", Duration.between(now, token.expiry()).toSeconds()));
  }

  private Reply impersonate(Request request) {
    ObjectNode body = request.json();
    if (body.path("scope").isEmpty()) {
      throw GoogleErrors.invalid("Scope required.");
    }
    String lifetime = body.path("lifetime").asText("3600s");
    if (!lifetime.matches("\\d{1,4}s") || Duration.parse("PT" + lifetime).compareTo(HOUR) > 0) {
      throw GoogleErrors.invalid("The lifetime must be given in seconds, and be 3600s at most.");
    }
    List<String> chain = new ArrayList<>();
    body.path("delegates").forEach(delegate -> chain.add(after(ACCOUNTS, delegate.asText())));
    if (chain.contains("")) {
      throw GoogleErrors.invalid("A delegate must have the form " + ACCOUNTS + "{account}.");
    }
    chain.add(request.path("account"));
    String caller = request.identity();
    for (String next : chain) {
      if (!iam.mayImpersonate(caller, next)) {
        // Like the real service, it doesn't say which hop failed.
        throw GoogleCloud.denied(request, "iam.serviceAccounts.getAccessToken", "resource");
      }
      caller = next;
    }
    Iam.Token token = iam.issue(caller, Duration.parse("PT" + lifetime));
    return Reply.json(
        Json.object()
            .put("accessToken", token.value())
            .put("expireTime", Instant.ofEpochSecond(token.expiry().getEpochSecond()).toString()));
  }

  private static Reply oauthError(String error, String description) {
    return Reply.json(400, Json.object().put("error", error).put("error_description", description));
  }

  private static String after(String prefix, String text) {
    return text.startsWith(prefix) ? text.substring(prefix.length()) : "";
  }
}
