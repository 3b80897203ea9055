package io.triggerd.aws;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Http;
import io.triggerd.serialization.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/** Classifies AWS's errors by their code, since nearly all of them, throttles too, are HTTP 400. */
public final class AwsErrors {
  private AwsErrors() {}

  /** The decision that makes the engine send a launch again later, when a quota has room. */
  public static Decision quotaFull(CloudException refusal) {
    return Decision.pending("QUOTA_FULL", refusal.getMessage());
  }

  /** A handler for {@link CompletableFuture#exceptionally} that takes only these error codes. */
  public static <T> Function<Throwable, T> on(
      Set<String> codes, Function<CloudException, T> handler) {
    return failure -> {
      CloudException problem = CloudException.of(failure);
      if (!codes.contains(problem.reason())) {
        throw problem;
      }
      return handler.apply(problem);
    };
  }

  /** Classifies an error that a batch call reports for one of its items. */
  public static CloudException ofItem(@Nullable String code, @Nullable String message) {
    return of("AWS", 400, code, message);
  }

  /**
   * Classifies an error that the SDK did not read. The SDK still says which codes are throttles.
   */
  static CloudException of(
      String action, int status, @Nullable String code, @Nullable String message) {
    var details = AwsErrorDetails.builder().errorCode(code).errorMessage(message).build();
    return ofRefusal(
        AwsServiceException.builder().statusCode(status).awsErrorDetails(details).build(), action);
  }

  static boolean isExpired(CloudException problem) {
    return problem.reason().equals("ExpiredToken")
        || problem.reason().equals("ExpiredTokenException");
  }

  static CloudException classify(Throwable failure, String action, Instant now) {
    Throwable last = failure;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof CloudException classified) {
        return classified;
      }
      if (cause instanceof AwsServiceException refusal && refusal.awsErrorDetails() != null) {
        return ofRefusal(refusal, action).withRetryAfter(retryAfter(refusal, now));
      }
      last = cause;
    }
    // A parser's message may quote the reply, and a reply may hold credentials.
    return new CloudException(
        Kind.TRANSIENT,
        action + " gave no readable reply (" + last.getClass().getSimpleName() + ")");
  }

  private static CloudException ofRefusal(AwsServiceException refusal, String action) {
    String code = requireNonNullElse(refusal.awsErrorDetails().errorCode(), "");
    String whole = requireNonNullElse(refusal.awsErrorDetails().errorMessage(), "");
    // After its first line, a refused signature's message repeats the request and its token.
    boolean quotesRequest = code.contains("Signature") || whole.contains("Canonical String");
    String said = quotesRequest ? whole.lines().findFirst().orElse("") : whole;
    String answer = code.isEmpty() ? "HTTP " + refusal.statusCode() : code;
    String message = action + " answered " + answer + (said.isEmpty() ? "" : ": " + said);
    Kind kind =
        refusal.isThrottlingException() ? Kind.THROTTLED : kind(code, said, refusal.statusCode());
    return new CloudException(kind, Text.reason(message))
        .withReason(code)
        .withFix(AwsAdvice.of(code, Text.reason(said)));
  }

  private static Kind kind(String code, String said, int status) {
    return switch (code) {
      case "AccessDenied",
          "AccessDeniedException",
          "ExpiredToken",
          "ExpiredTokenException",
          "IncompleteSignature",
          "IncompleteSignatureException",
          "InvalidClientTokenId",
          "InvalidSignatureException",
          "InvalidToken",
          "MissingAuthenticationTokenException",
          "OptInRequired",
          "SignatureDoesNotMatch",
          "SubscriptionRequiredException",
          "UnrecognizedClientException" ->
          Kind.DENIED;
      case "FederationSourceRetryableException",
          "IDPCommunicationError",
          "InternalFailure",
          "InternalServerError",
          "InternalServerException",
          "InternalServiceException",
          "KmsThrottlingException",
          "OperationTimeoutException",
          "RequestTimeout",
          "RequestTimeoutException",
          "ResourceNotReadyException",
          "ServiceUnavailableException" ->
          Kind.TRANSIENT;
      case "ClusterNotFoundException",
          "EntityNotFoundException",
          "ExecutionDoesNotExist",
          "NoSuchBucket",
          "ResourceNotFound",
          "ResourceNotFoundException" ->
          Kind.NOT_FOUND;
      case "AlreadyExistsException", "ConcurrentModificationException" -> Kind.CONFLICT;
      case "InvalidRequestException" -> isUnknownEmrId(said) ? Kind.NOT_FOUND : Kind.INVALID;
      default -> {
        if (status == 401 || status == 403 || status == 407) {
          yield Kind.DENIED;
        }
        // An error without a code comes from a proxy or a load balancer, not from the service.
        yield status >= 500 || status == 408 || code.isEmpty() ? Kind.TRANSIENT : Kind.INVALID;
      }
    };
  }

  /** EMR has no error code for an id that it does not know. */
  static boolean isUnknownEmrId(String message) {
    return message.matches("(Cluster|Step) id .* is not valid\\.?");
  }

  private static @Nullable Duration retryAfter(AwsServiceException refusal, Instant now) {
    return Optional.ofNullable(refusal.awsErrorDetails().sdkHttpResponse())
        .flatMap(reply -> reply.firstMatchingHeader("Retry-After"))
        .map(value -> new Http.Reply(0, Map.of("retry-after", value), new byte[0]).retryAfter(now))
        .orElse(null);
  }
}
