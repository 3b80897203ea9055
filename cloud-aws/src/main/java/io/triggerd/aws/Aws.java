package io.triggerd.aws;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Host;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.support.CredentialCache;
import io.triggerd.support.ParsedConnections;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import software.amazon.awssdk.auth.credentials.AwsCredentials;

/** The daemon's SDK clients and credentials, which every AWS plug-in shares. */
public final class Aws {
  private final Host host;
  private final ParsedConnections<SdkClients> connections;
  private final CredentialCache<AwsIdentity, AwsCredentials> credentials;

  private Aws(Host host) {
    this.host = host;
    this.connections =
        new ParsedConnections<>(
            host,
            "aws_conn_id",
            AwsArgs.DEFAULT_CONNECTION,
            new SdkClients(AwsConnection.UNDEFINED, host),
            connection -> new SdkClients(AwsConnection.of(connection), host));
    this.credentials = new CredentialCache<>(host, "aws", new CredentialIssuer(host, this));
  }

  public static Aws of(Host host) {
    return host.shared(Aws.class, Aws::new);
  }

  public <C> AwsClient<C> client(AwsApi<C> service, AwsPins pins) {
    return new AwsClient<>(this, service, pins);
  }

  Host host() {
    return host;
  }

  ParsedConnections<SdkClients> connections() {
    return connections;
  }

  InstantSource clock() {
    return host.clock();
  }

  /**
   * Makes a request as the pinned identity, with the connection as it is defined now. Fails as
   * denied when the connection has vanished or can no longer be used.
   */
  <R> CompletableFuture<R> as(
      AwsPins pins, BiFunction<AwsIdentity, AwsCredentials, CompletableFuture<R>> request) {
    Supplier<CompletableFuture<R>> send =
        () -> {
          try {
            return as(identity(pins), request);
          } catch (CloudException problem) {
            return failedFuture(problem);
          }
        };
    return pins.defined() ? host.connections().whenLoaded(pins.connection(), send) : send.get();
  }

  <R> CompletableFuture<R> as(
      AwsIdentity identity, BiFunction<AwsIdentity, AwsCredentials, CompletableFuture<R>> request) {
    return credentials.get(identity).use(fresh -> request.apply(identity, fresh));
  }

  /** A connection that has changed gets new clients, and so new identities and credentials. */
  private AwsIdentity identity(AwsPins pins) {
    try {
      return new AwsIdentity(connections.get(pins.connection(), pins.defined()), pins);
    } catch (InvalidInputException e) {
      throw new CloudException(Kind.DENIED, e.getMessage())
          .withFix("Define the connection as it was when the trigger was registered.")
          .asUnsent();
    }
  }
}
