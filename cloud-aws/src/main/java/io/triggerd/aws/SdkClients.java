package io.triggerd.aws;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.triggerd.api.CloudException;
import io.triggerd.api.Host;
import io.triggerd.api.Http;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.awscore.AwsRequest;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.client.builder.SdkAsyncClientBuilder;
import software.amazon.awssdk.core.client.config.SdkAdvancedAsyncClientOption;
import software.amazon.awssdk.regions.Region;

/**
 * The SDK clients of one connection, set up with its endpoints, proxy and trust. Credentials come
 * with each request, so all of a connection's identities share those clients.
 */
final class SdkClients {
  private record Target(AwsApi<?> service, String region) {}

  private final AwsConnection connection;
  private final Host host;
  private final Map<String, URI> proxies;
  private final @Nullable Path caBundle;

  /** Bounded, because callers choose regions. */
  private final Cache<Target, Object> clients =
      Caffeine.newBuilder().maximumSize(200).executor(Runnable::run).build();

  SdkClients(AwsConnection connection, Host host) {
    this.connection = connection;
    this.host = host;
    this.proxies = connection.proxies();
    this.caBundle = connection.caBundle().map(Path::of).orElse(null);
  }

  AwsConnection connection() {
    return connection;
  }

  /** The daemon's client, with the connection's proxy and trust, on behalf of one identity. */
  Http http(AwsPins pins) {
    return request -> host.http().send(request.with(options(pins)));
  }

  /** Sends one request, and fails with a classified {@link CloudException}. */
  <C, Q extends AwsRequest, R> CompletableFuture<R> send(
      AwsApi<C> service,
      AwsPins pins,
      AwsCredentials credentials,
      Q request,
      BiFunction<C, Q, CompletableFuture<R>> call) {
    return invoke(service, pins.region(), credentials, request, call, http(pins));
  }

  /**
   * Does all that {@link #send} does except the sending: it builds the client, marshals and signs
   * the request, and opens the connection. The first time, loading the SDK's classes for that takes
   * a good part of a second.
   */
  <C, Q extends AwsRequest, R> CompletableFuture<?> prepare(
      AwsApi<C> service,
      AwsPins pins,
      AwsCredentials credentials,
      Q request,
      BiFunction<C, Q, CompletableFuture<R>> call) {
    AtomicReference<Http.@Nullable Request> signed = new AtomicReference<>();
    Http capture =
        outgoing -> {
          signed.set(outgoing);
          return CompletableFuture.failedFuture(new CancellationException());
        };
    return invoke(service, pins.region(), credentials, request, call, capture)
        .handle(
            (none, failure) ->
                Optional.ofNullable(signed.get())
                    .orElseThrow(() -> CloudException.of(failure).asUnsent()))
        .thenCompose(outgoing -> connect(pins, outgoing));
  }

  CompletableFuture<?> connect(AwsPins pins, Http.Request request) {
    return host.http().connect(request.with(options(pins)));
  }

  private Http.Options options(AwsPins pins) {
    return Http.Options.of(pins).withNetwork(proxies, caBundle);
  }

  /** Building a client and signing take too long for the event loop. */
  private <C, Q extends AwsRequest, R> CompletableFuture<R> invoke(
      AwsApi<C> service,
      String region,
      AwsCredentials credentials,
      Q request,
      BiFunction<C, Q, CompletableFuture<R>> call,
      Http http) {
    return CompletableFuture.completedFuture(request)
        .thenComposeAsync(
            plain -> call.apply(client(service, region), bind(plain, credentials, http)),
            host.computing())
        .exceptionally(
            failure -> {
              throw AwsErrors.classify(failure, service.action(request), host.clock().instant());
            });
  }

  /** The request with the credentials that sign it and the client that carries it. */
  @SuppressWarnings("unchecked") // A request's builder builds its own type.
  private static <Q extends AwsRequest> Q bind(Q request, AwsCredentials credentials, Http http) {
    AwsCredentialsProvider provider = () -> credentials;
    var overrides =
        request
            .overrideConfiguration()
            .map(AwsRequestOverrideConfiguration::toBuilder)
            .orElseGet(AwsRequestOverrideConfiguration::builder)
            .credentialsProvider(provider);
    SdkTransport.carryWith(http, overrides);
    return (Q) request.toBuilder().overrideConfiguration(overrides.build()).build();
  }

  @SuppressWarnings("unchecked") // The key holds the service that built the client.
  private <C> C client(AwsApi<C> service, String region) {
    return (C) clients.get(new Target(service, region), target -> build(service, region));
  }

  private <C> C build(AwsApi<C> service, String region) {
    AwsClientBuilder<?, C> builder = service.builder().get();
    builder.region(Region.of(region));
    builder.credentialsProvider(AnonymousCredentialsProvider.create());
    builder.overrideConfiguration(
        o ->
            o.retryStrategy(AwsRetryStrategy.doNotRetry())
                .addExecutionInterceptor(new NewerSdkFields()));
    setEndpoint(builder, connection.endpoint(service.name()));
    SdkAsyncClientBuilder<?, ?> async = (SdkAsyncClientBuilder<?, ?>) builder;
    async.httpClient(new SdkTransport(host.computing()));
    async.asyncConfiguration(
        o ->
            o.advancedOption(
                SdkAdvancedAsyncClientOption.FUTURE_COMPLETION_EXECUTOR, Runnable::run));
    return builder.build();
  }

  /**
   * What the connection leaves unset, the SDK takes from AWS_USE_FIPS_ENDPOINT and similar
   * variables.
   */
  private void setEndpoint(AwsClientBuilder<?, ?> builder, Optional<URI> endpoint) {
    if (endpoint.isPresent()) {
      builder.fipsEnabled(false).dualstackEnabled(false).endpointOverride(endpoint.get());
      return;
    }
    if (connection.isOn(AwsConnection.FIPS)) {
      builder.fipsEnabled(true);
    }
    if (connection.isOn(AwsConnection.DUAL_STACK)) {
      builder.dualstackEnabled(true);
    }
  }
}
