package io.triggerd.aws;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.CloudException;
import io.triggerd.api.Gate;
import io.triggerd.api.Http;
import io.triggerd.api.Quota;
import io.triggerd.serialization.Json;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;

/** Signs and sends plain JSON requests to one {@link AwsJsonApi}, as one identity in one region. */
public record AwsJsonClient(Aws aws, AwsJsonApi api, AwsPins pins) {
  /**
   * @param action such as GetQueryExecution
   * @param target the path and query, encoded
   */
  public record Request(
      String action,
      String method,
      String target,
      Map<String, String> headers,
      @Nullable JsonNode body) {}

  public CompletableFuture<JsonNode> read(Gate gate, Quota quota, Request request) {
    return aws.as(
        pins,
        (identity, credentials) ->
            gate.read(quota.of(pins.quotaHolder()), () -> send(identity, credentials, request)));
  }

  /**
   * Loads the signer and connects before the intent is stored, as {@link AwsClient#change} does.
   * The request is signed again when it is sent, because it may have waited for quota.
   */
  public CompletableFuture<JsonNode> change(Gate gate, Quota quota, Request request) {
    return aws.as(
        pins,
        (identity, credentials) ->
            sign(identity, credentials, request)
                .thenCompose(signed -> identity.clients().connect(pins, signed))
                .thenCompose(
                    ready ->
                        gate.change(
                            quota.of(pins.quotaHolder()),
                            () -> send(identity, credentials, request))));
  }

  private CompletableFuture<JsonNode> send(
      AwsIdentity identity, AwsCredentials credentials, Request request) {
    String action = api.signingName() + ":" + request.action();
    return sign(identity, credentials, request)
        .thenCompose(
            signed ->
                identity.clients().http(pins).send(signed).thenApply(reply -> json(reply, action)));
  }

  /** Off the event loop, because the first signature loads a good part of the SDK. */
  private CompletableFuture<Http.Request> sign(
      AwsIdentity identity, AwsCredentials credentials, Request request) {
    return CompletableFuture.supplyAsync(
        () -> {
          boolean rest = api.targetPrefix().isEmpty();
          JsonNode json = rest ? request.body() : requireNonNullElse(request.body(), Json.object());
          byte[] body = json == null ? new byte[0] : Json.bytes(json);
          SdkHttpRequest.Builder plain =
              SdkHttpRequest.builder()
                  .method(SdkHttpMethod.fromValue(request.method()))
                  .uri(endpoint(identity.clients().connection()) + inSdkEncoding(request.target()));
          request.headers().forEach(plain::putHeader);
          if (!rest) {
            plain.putHeader("Content-Type", "application/x-amz-json-" + api.jsonVersion());
            plain.putHeader("X-Amz-Target", api.targetPrefix() + "." + request.action());
          } else if (json != null) {
            plain.putHeader("Content-Type", "application/json");
          }
          SdkHttpRequest signed =
              AwsV4HttpSigner.create()
                  .sign(
                      signing ->
                          signing
                              .identity(credentials)
                              .request(plain.build())
                              .payload(ContentStreamProvider.fromByteArrayUnsafe(body))
                              .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, api.signingName())
                              .putProperty(AwsV4HttpSigner.REGION_NAME, pins.region()))
                  .request();
          return SdkTransport.request(signed, body);
        },
        aws.host().computing());
  }

  /** AWS's signing rules escape an asterisk and never a tilde, unlike {@link Http#encode}. */
  private static String inSdkEncoding(String target) {
    return target.replace("*", "%2A").replace("%7E", "~");
  }

  /** The connection's endpoint, or else the environment's, or else the service's own. */
  private String endpoint(AwsConnection connection) {
    return connection
        .endpoint(api.name())
        .map(URI::toString)
        .or(() -> variable("endpoint_url_" + api.name().replace('-', '_')))
        .or(() -> variable("endpoint_url"))
        .map(url -> url.replaceFirst("/$", ""))
        .orElseGet(
            () ->
                "https://"
                    + api.host(
                        pins.region(),
                        isOn(connection, AwsConnection.FIPS),
                        isOn(connection, AwsConnection.DUAL_STACK)));
  }

  private boolean isOn(AwsConnection connection, String option) {
    return connection.isOn(option) || variable(option).filter(Boolean::parseBoolean).isPresent();
  }

  /** The environment's value for one of the SDK's options. */
  private Optional<String> variable(String option) {
    return AwsConnection.nonEmpty(
        aws.host().environment().get("AWS_" + option.toUpperCase(Locale.ROOT)));
  }

  private JsonNode json(Http.Reply reply, String action) {
    JsonNode body = reply.body().length == 0 ? Json.object() : Json.valueOrText(reply.text());
    if (reply.status() / 100 == 2) {
      if (!body.isObject()) {
        throw new CloudException(CloudException.Kind.TRANSIENT, action + " gave no readable reply");
      }
      return body;
    }
    // A code may come as "namespace#Code:details", in a header or in either of two fields.
    String type =
        reply
            .headers()
            .getOrDefault(
                "x-amzn-errortype", body.path("__type").asText(body.path("code").asText()));
    String code = type.replaceFirst(":.*", "").replaceFirst(".*#", "");
    String message = body.path("message").asText(body.path("Message").asText());
    throw AwsErrors.of(action, reply.status(), code, message)
        .withRetryAfter(reply.retryAfter(aws.clock().instant()));
  }
}
