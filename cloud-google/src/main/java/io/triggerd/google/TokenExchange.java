package io.triggerd.google;

import com.google.auth.http.HttpTransportFactory;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.ComputeEngineCredentials;
import com.google.auth.oauth2.ExternalAccountAuthorizedUserCredentials;
import com.google.auth.oauth2.ExternalAccountCredentials;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.ImpersonatedCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import com.google.auth.oauth2.UserCredentials;
import com.google.common.base.Throwables;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Host;
import io.triggerd.serialization.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Trades credentials for an access token with Google's auth library, which blocks. */
final class TokenExchange {

  private TokenExchange() {}

  static BearerToken mint(
      Host host, GoogleConnection connection, CredentialFile file, List<String> scopes) {
    AuthTransport transport = new AuthTransport(host, connection);
    GoogleCredentials credentials;
    try {
      credentials = credentials(file, () -> transport).createScoped(scopes);
    } catch (IOException | RuntimeException e) {
      // The library's message may quote the key.
      throw new CloudException(Kind.DENIED, "The " + file + " are incomplete or damaged")
          .withFix(file.renewal());
    }
    AccessToken token;
    try {
      token = credentials.refreshAccessToken();
    } catch (IOException | RuntimeException e) {
      throw classify(e, file, transport.used());
    }
    // The library dates an expiry by the system's clock.
    Duration life =
        token.getExpirationTime() == null
            ? Duration.ofHours(1)
            : Duration.between(Instant.now(), token.getExpirationTime().toInstant());
    String quotaProject =
        Optional.ofNullable(connection.quotaProject()).or(file::quotaProject).orElse(null);
    return BearerToken.of(token.getTokenValue(), quotaProject, file.account(), life);
  }

  private static GoogleCredentials credentials(CredentialFile file, HttpTransportFactory transport)
      throws IOException {
    InputStream json = new ByteArrayInputStream(Json.bytes(file.json()));
    return switch (file.type()) {
      case "service_account" -> ServiceAccountCredentials.fromStream(json, transport);
      case "authorized_user" -> UserCredentials.fromStream(json, transport);
      case "external_account" -> ExternalAccountCredentials.fromStream(json, transport);
      case "external_account_authorized_user" ->
          ExternalAccountAuthorizedUserCredentials.fromStream(json, transport);
      case "impersonated_service_account" -> ImpersonatedCredentials.fromStream(json, transport);
      default -> ComputeEngineCredentials.newBuilder().setHttpTransportFactory(transport).build();
    };
  }

  private static CloudException classify(
      Exception failure, CredentialFile file, boolean requested) {
    String prefix = "No token for the " + file + ": ";
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof CloudException refusal) {
        // Off Google Cloud there is no metadata server, which means that there are no credentials.
        boolean absent = refusal.unsent() && file.type().equals(CredentialFile.METADATA);
        return refusal.kind().isRetryable() && !absent
            ? new CloudException(Kind.TRANSIENT, prefix + refusal.getMessage())
                .withRetryAfter(refusal.retryAfter())
            : new CloudException(Kind.DENIED, prefix + refusal.getMessage())
                .withFix(file.renewal());
      }
    }
    return requested
        ? new CloudException(Kind.TRANSIENT, prefix + "the reply was garbled")
        : new CloudException(
                Kind.DENIED, prefix + "their key or their credential_source cannot be read")
            .withFix(file.renewal());
  }
}
