package io.triggerd.aws;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Host;
import io.triggerd.support.CredentialCache;
import io.triggerd.support.CredentialCache.Issued;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.services.sts.model.AssumeRoleRequest;

/**
 * Obtains an identity's credentials. Reading a profile, a token file or the default credentials
 * blocks a thread. Assuming the roles of a caller's chain does not, so callers cannot use up the
 * threads, however slow STS is.
 */
record CredentialIssuer(Host host, Aws aws)
    implements CredentialCache.Issuer<AwsIdentity, AwsCredentials> {
  /** Keys without an expiry are read again too, because a profile's may have been rotated. */
  private static final Duration LIFE_OF_KEYS = Duration.ofMinutes(10);

  /** Time for a request that was signed at the last moment to arrive. */
  private static final Duration MARGIN = Duration.ofSeconds(5);

  @Override
  public CompletableFuture<Issued<AwsCredentials>> issue(AwsIdentity identity) {
    return (identity.pins().roleChain().isEmpty() ? ofConnection(identity) : ofChain(identity))
        .thenApply(this::issued);
  }

  @Override
  public boolean isRejection(CloudException problem) {
    return AwsErrors.isExpired(problem);
  }

  @Override
  public String connection(AwsIdentity identity) {
    return identity.pins().connection();
  }

  private CompletableFuture<AwsCredentials> ofChain(AwsIdentity identity) {
    List<String> chain = identity.pins().roleChain();
    // The connection's session policies and tags apply only to its own role. Its external id goes
    // to every role, so that a caller cannot choose another.
    AssumeRoleRequest own = identity.clients().connection().assumeRole();
    AssumeRoleRequest request =
        AssumeRoleRequest.builder()
            .roleArn(chain.get(chain.size() - 1))
            .roleSessionName(own.roleSessionName())
            .externalId(own.externalId())
            .build();
    return aws.as(identity.previous(), (previous, from) -> new Sts(identity).assume(from, request));
  }

  private CompletableFuture<AwsCredentials> ofConnection(AwsIdentity identity) {
    AwsConnection connection = identity.clients().connection();
    Sts sts = new Sts(identity);
    String role = identity.pins().role();
    AssumeRoleRequest request = connection.assumeRole().toBuilder().roleArn(role).build();
    if (role == null && connection.isNothingButItsRole()) {
      // Without the role, the daemon's default credentials would be used in the connection's place.
      throw new CloudException(
              Kind.DENIED,
              "The connection now uses "
                  + (connection.usesWebIdentity() ? "web identity" : "only a role")
                  + ", but had no role when this trigger was registered")
          .withFix("Define the connection as it was, or register the trigger again.");
    }
    if (connection.usesWebIdentity()) {
      return blocking(
          () ->
              sts.assumeWithToken(
                      connection.webIdentityTokenFile(host.environment()).orElseThrow(), request)
                  .join());
    }
    CompletableFuture<AwsCredentials> base =
        connection
            .keys()
            .map(CompletableFuture::completedFuture)
            .orElseGet(() -> blocking(() -> withoutKeys(connection, sts)));
    return base.thenCompose(
        from -> role == null ? completedFuture(from) : sts.assume(from, request));
  }

  private AwsCredentials withoutKeys(AwsConnection connection, Sts sts) {
    DefaultCredentials defaults = new DefaultCredentials(host);
    return connection
        .profile()
        .map(name -> defaults.profile(name, sts))
        .orElseGet(() -> defaults.defaultChain(sts));
  }

  private <T> CompletableFuture<T> blocking(Supplier<T> source) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return source.get();
          } catch (CloudException | CompletionException classified) {
            throw classified;
          } catch (RuntimeException e) {
            throw new CloudException(Kind.DENIED, "No AWS credentials: " + e.getMessage());
          }
        },
        host.blocking());
  }

  private Issued<AwsCredentials> issued(AwsCredentials credentials) {
    Duration life =
        credentials
            .expirationTime()
            .map(end -> Duration.between(host.clock().instant(), end).minus(MARGIN))
            .orElse(LIFE_OF_KEYS);
    int bytes =
        credentials instanceof AwsSessionCredentials session ? session.sessionToken().length() : 0;
    return new Issued<>(credentials, life, bytes);
  }
}
