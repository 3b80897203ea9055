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

/** Sorts Google's refusals by what the engine should do about them. */
final class GoogleErrors {

  /** The reason of every 401. */
  static final String UNAUTHENTICATED = "UNAUTHENTICATED";

  private static final int MESSAGE_LIMIT = 2000;
  private static final Set<String> RATE_LIMITS =
      Set.of("rateLimitExceeded", "userRateLimitExceeded", "RATE_LIMIT_EXCEEDED");

  /** Denials that no role on the resource would lift. They are their own reason. */
  private static final Set<String> SET_UP_FAULTS =
      Set.of("SERVICE_DISABLED", "USER_PROJECT_DENIED", "ACCESS_TOKEN_SCOPE_INSUFFICIENT");

  private GoogleErrors() {}

  /** Sorts a reply that is not a success. {@code grant} is the fix for a missing permission. */
  static CloudException sort(Http.Reply reply, Instant now, @Nullable String grant) {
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
    return new CloudException(kind, Text.line(text, MESSAGE_LIMIT))
        .withReason(
            reply.status() == 401
                ? UNAUTHENTICATED
                : SET_UP_FAULTS.contains(cause) ? cause : status)
        .withRetryAfter(retryAfter(reply, error, now))
        .withFix(kind == Kind.DENIED && reply.status() == 403 ? fix(info, grant) : null);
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

  /** How IAM names an account in a policy. */
  static String member(@Nullable String account) {
    if (account == null || !account.matches("[\\w.+-]+@[\\w.-]+")) {
      return "PRINCIPAL";
    }
    return (account.endsWith(".gserviceaccount.com") ? "serviceAccount:" : "user:") + account;
  }

  static String grantOnProject(String pinned, @Nullable String account, String role) {
    String project = pinned.isEmpty() ? "PROJECT" : pinned;
    return "gcloud projects add-iam-policy-binding "
        + project
        + " --member="
        + member(account)
        + " --role="
        + role;
  }

  static String grantOnAccount(String target, @Nullable String caller) {
    return "gcloud iam service-accounts add-iam-policy-binding "
        + target
        + " --member="
        + member(caller)
        + " --role=roles/iam.serviceAccountTokenCreator";
  }

  private static @Nullable String fix(JsonNode info, @Nullable String grant) {
    String service = word(info.at("/metadata/service"), "SERVICE");
    String project = word(info.at("/metadata/consumer"), "PROJECT").replace("projects/", "");
    return switch (info.path("reason").asText("")) {
      case "SERVICE_DISABLED" -> "gcloud services enable " + service + " --project=" + project;
      case "USER_PROJECT_DENIED" ->
          grantOnProject(project, null, "roles/serviceusage.serviceUsageConsumer");
      case "ACCESS_TOKEN_SCOPE_INSUFFICIENT" ->
          "Give the connection, or the machine, the scope " + GoogleConnection.CLOUD_PLATFORM;
      default -> grant;
    };
  }

  /** A reply's text enters a command that people paste only if a shell takes it for one word. */
  private static String word(JsonNode value, String placeholder) {
    return value.asText("").matches("\\w[\\w./:-]{0,200}") ? value.asText() : placeholder;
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
