package io.triggerd.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.Times;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.services.sso.SsoAsyncClient;
import software.amazon.awssdk.services.sso.model.GetRoleCredentialsRequest;
import software.amazon.awssdk.services.sso.model.RoleCredentials;
import software.amazon.awssdk.services.ssooidc.SsoOidcAsyncClient;
import software.amazon.awssdk.services.ssooidc.model.CreateTokenRequest;
import software.amazon.awssdk.services.ssooidc.model.CreateTokenResponse;

/**
 * Credentials for a profile that uses IAM Identity Center. Its methods block.
 *
 * <p>{@code aws sso login} leaves an access token in a cache file, which is exchanged here for the
 * role's credentials. The SDK's provider does the same, but through an HTTP client of its own,
 * which would bypass the connection's endpoints, proxy and trust.
 *
 * @param cache the folder of the cache files, which AWS's tools share
 */
record SingleSignOn(AwsIdentity identity, Path cache, InstantSource clock) {
  private static final AwsApi<SsoAsyncClient> PORTAL =
      new AwsApi<>("sso", "sso", SsoAsyncClient::builder);
  private static final AwsApi<SsoOidcAsyncClient> OIDC =
      new AwsApi<>("sso-oidc", "sso-oauth", SsoOidcAsyncClient::builder);
  private static final Duration RENEW_AHEAD = Duration.ofMinutes(5);

  /** A renewal may replace the refresh token, so only one at a time may use a cache file. */
  private static final Object CACHE_LOCK = new Object();

  AwsCredentials credentials(ProfileFile file, Profile profile) {
    // An older profile has no session section, and holds the session's settings itself.
    Optional<String> sessionName = profile.property("sso_session");
    Profile session =
        sessionName
            .map(
                name ->
                    file.getSection("sso-session", name)
                        .orElseThrow(
                            () ->
                                DefaultCredentials.badProfile(
                                    profile.name(), "names an sso-session that does not exist")))
            .orElse(profile);
    AwsIdentity portal =
        new AwsIdentity(
            identity.clients(), identity.pins().inRegion(setting(session, "sso_region")));
    Path tokenFile = tokenFile(sessionName.orElseGet(() -> setting(session, "sso_start_url")));
    var request =
        GetRoleCredentialsRequest.builder()
            .accountId(setting(profile, "sso_account_id"))
            .roleName(setting(profile, "sso_role_name"));
    try {
      request.accessToken(accessToken(portal, tokenFile));
      RoleCredentials issued =
          AwsReplies.present(
              portal
                  .sendUnsigned(PORTAL, request.build(), SsoAsyncClient::getRoleCredentials)
                  .join()
                  .roleCredentials());
      return AwsSessionCredentials.builder()
          .accessKeyId(AwsReplies.present(issued.accessKeyId()))
          .secretAccessKey(AwsReplies.present(issued.secretAccessKey()))
          .sessionToken(AwsReplies.present(issued.sessionToken()))
          .expirationTime(Instant.ofEpochMilli(AwsReplies.present(issued.expiration())))
          .build();
    } catch (CloudException | CompletionException e) {
      throw explained(CloudException.of(e), profile);
    }
  }

  private String accessToken(AwsIdentity portal, Path file) {
    synchronized (CACHE_LOCK) {
      ObjectNode token = read(file);
      Instant now = clock.instant();
      // Version 1 of AWS's command line ends the time with UTC.
      Instant expiry =
          Times.parse(
              "expiresAt", TextNode.valueOf(token.path("expiresAt").asText().replace("UTC", "Z")));
      if (token.hasNonNull("refreshToken") && now.plus(RENEW_AHEAD).isAfter(expiry)) {
        try {
          renew(portal, token);
          save(file, token);
        } catch (CompletionException e) {
          if (!now.isBefore(expiry)) {
            throw e;
          }
        }
      } else if (!now.isBefore(expiry)) {
        throw new CloudException(Kind.DENIED, "its login expired at " + expiry);
      }
      return token.path("accessToken").asText();
    }
  }

  private void renew(AwsIdentity portal, ObjectNode token) {
    var request =
        CreateTokenRequest.builder()
            .grantType("refresh_token")
            .clientId(token.path("clientId").asText())
            .clientSecret(token.path("clientSecret").asText())
            .refreshToken(token.path("refreshToken").asText());
    CreateTokenResponse reply =
        portal.sendUnsigned(OIDC, request.build(), SsoOidcAsyncClient::createToken).join();
    Instant expiry = clock.instant().plusSeconds(AwsReplies.present(reply.expiresIn()));
    token
        .put("accessToken", AwsReplies.present(reply.accessToken()))
        .put("expiresAt", expiry.truncatedTo(ChronoUnit.SECONDS).toString());
    if (reply.refreshToken() != null) {
      token.put("refreshToken", reply.refreshToken());
    }
  }

  private static ObjectNode read(Path file) {
    try {
      if (Json.valueOrText(Files.readString(file)) instanceof ObjectNode token
          && token.hasNonNull("accessToken")
          && token.hasNonNull("expiresAt")) {
        return token;
      }
      throw new CloudException(Kind.DENIED, file + " holds no login");
    } catch (IOException e) {
      throw new CloudException(Kind.DENIED, "its login cannot be read: " + e);
    }
  }

  private void save(Path file, ObjectNode token) {
    try {
      // A temporary file is readable by its owner alone.
      Path written = Files.write(Files.createTempFile(cache, "renewed", ".tmp"), Json.bytes(token));
      Files.move(written, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException readOnly) {
      // The new token is still good for this request, and the next request renews again.
    }
  }

  /** AWS's tools name the file by the SHA-1 of the session's name, or else of the start URL. */
  private Path tokenFile(String key) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-1").digest(key.getBytes(UTF_8));
      return cache.resolve(HexFormat.of().formatHex(digest) + ".json");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static CloudException explained(CloudException problem, Profile profile) {
    String message =
        "Single sign-on failed for AWS profile "
            + Text.quote(profile.name())
            + ": "
            + problem.getMessage();
    if (problem.kind().isRetryable()) {
      return new CloudException(problem.kind(), message);
    }
    return new CloudException(Kind.DENIED, message)
        .withFix(
            problem.reason().equals("ForbiddenException")
                ? "Check sso_account_id and sso_role_name, and that the user is assigned that role."
                : "As the daemon's user, run: aws sso login --profile " + profile.name());
  }

  private static String setting(Profile section, String name) {
    return section
        .property(name)
        .orElseThrow(() -> DefaultCredentials.badProfile(section.name(), "lacks " + name));
  }
}
