package io.triggerd.google;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Http;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Classifies Google's refusals by what the engine should do about them. */
final class GoogleErrors {

  /** The reason of every 401. */
  static final String UNAUTHENTICATED = "UNAUTHENTICATED";

  private static final Set<String> RATE_LIMITS =
      Set.of("rateLimitExceeded", "userRateLimitExceeded", "RATE_LIMIT_EXCEEDED");

  private GoogleErrors() {}

  /**
   * Classifies a reply that is not a success. {@code grant} is the fix for a missing permission.
   */
  static CloudException classify(Http.Reply reply, Instant now, @Nullable String grant) {
    return classify(reply, now, null, grant);
  }

  /** The same, with the account that made the request, for the commands in a fix. */
  static CloudException classify(
      Http.Reply reply, Instant now, @Nullable String caller, @Nullable String grant) {
    JsonNode body = body(reply);
    JsonNode error = body.path("error");
    JsonNode info = detail(error, "google.rpc.ErrorInfo");
    String cause = info.path("reason").asText("");
    String olderReason = error.at("/errors/0/reason").asText("");
    String status = error.path("status").asText(error.isTextual() ? error.asText() : olderReason);
    String message = error.path("message").asText(body.path("error_description").asText(""));
    boolean rateLimited = RATE_LIMITS.contains(olderReason) || RATE_LIMITS.contains(cause);
    Kind kind = rateLimited ? Kind.THROTTLED : Kind.ofStatus(reply.status());
    String text =
        ("HTTP " + reply.status() + " " + status).strip()
            + (message.isEmpty() ? "" : ": " + message);
    CloudException classified =
        new CloudException(kind, Text.reason(text))
            .withReason(reply.status() == 401 ? UNAUTHENTICATED : status)
            .withRetryAfter(retryAfter(reply, error, now));
    boolean forbidden = kind == Kind.DENIED && reply.status() == 403;
    if (!forbidden && !DenialAdvice.isAboutActingAs(message)) {
      return classified;
    }
    DenialAdvice advice = DenialAdvice.of(message + " " + olderReason, info, caller, grant);
    boolean ownCause =
        !advice.cause().isEmpty() && !advice.cause().equals(DenialAdvice.MISSING_PERMISSION);
    return classified.withFix(advice.fix()).withReason(ownCause ? advice.cause() : status);
  }

  /**
   * Whether an API wrote the refusal, rather than a proxy or a front end that knows no such API.
   */
  static boolean isFromApi(Http.Reply reply) {
    return body(reply).path("error").isObject();
  }

  /** Whether the body begins as JSON and is not. */
  static boolean isCutShort(Http.Reply reply) {
    return reply.text().stripLeading().startsWith("{") && !body(reply).isObject();
  }

  private static @Nullable Duration retryAfter(Http.Reply reply, JsonNode error, Instant now) {
    String delay = detail(error, "google.rpc.RetryInfo").path("retryDelay").asText("");
    return delay.matches("\\d{1,9}(\\.\\d{1,9})?s")
        ? Duration.parse("PT" + delay)
        : reply.retryAfter(now);
  }

  private static JsonNode detail(JsonNode error, String type) {
    return error
        .path("details")
        .valueStream()
        .filter(detail -> detail.path("@type").asText("").endsWith(type))
        .findFirst()
        .orElse(NullNode.instance);
  }

  private static JsonNode body(Http.Reply reply) {
    return Json.valueOrText(reply.text());
  }
}
