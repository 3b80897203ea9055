package io.triggerd.aws;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.services.sts.StsAsyncClient;
import software.amazon.awssdk.services.sts.model.AssumeRoleRequest;
import software.amazon.awssdk.services.sts.model.AssumeRoleResponse;
import software.amazon.awssdk.services.sts.model.AssumeRoleWithWebIdentityRequest;
import software.amazon.awssdk.services.sts.model.AssumeRoleWithWebIdentityResponse;
import software.amazon.awssdk.services.sts.model.Credentials;

/** Assumes roles on behalf of one identity, through its connection's clients. */
record Sts(AwsIdentity identity) {
  static final AwsApi<StsAsyncClient> SERVICE = new AwsApi<>("sts", "sts", StsAsyncClient::builder);

  /** STS refuses a longer session to a role that is assumed from another role. */
  private static final int CHAINED_SECONDS = 3600;

  CompletableFuture<AwsCredentials> assume(AwsCredentials from, AssumeRoleRequest request) {
    AssumeRoleRequest.Builder capped = request.toBuilder();
    if (from instanceof AwsSessionCredentials && request.durationSeconds() != null) {
      capped.durationSeconds(Math.min(request.durationSeconds(), CHAINED_SECONDS));
    }
    return session(
        request.roleArn(),
        identity
            .send(SERVICE, from, capped.build(), StsAsyncClient::assumeRole)
            .thenApply(AssumeRoleResponse::credentials));
  }

  /** Reads the token afresh, because the platform rotates it. That read blocks. */
  CompletableFuture<AwsCredentials> assumeWithToken(String tokenFile, AssumeRoleRequest role) {
    String token;
    try {
      token = Files.readString(Path.of(tokenFile)).strip();
    } catch (IOException e) {
      throw new CloudException(Kind.DENIED, "The web identity token cannot be read: " + e)
          .withFix("Mount the token at " + tokenFile + ", where the daemon can read it.");
    }
    var request =
        AssumeRoleWithWebIdentityRequest.builder()
            .roleArn(role.roleArn())
            .roleSessionName(role.roleSessionName())
            .durationSeconds(role.durationSeconds())
            .policy(role.policy())
            .policyArns(role.hasPolicyArns() ? role.policyArns() : null)
            .webIdentityToken(token)
            .build();
    return session(
        role.roleArn(),
        identity
            .sendUnsigned(SERVICE, request, StsAsyncClient::assumeRoleWithWebIdentity)
            .thenApply(AssumeRoleWithWebIdentityResponse::credentials));
  }

  private static CompletableFuture<AwsCredentials> session(
      String role, CompletableFuture<Credentials> reply) {
    return reply
        .exceptionally(
            failure -> {
              CloudException problem = CloudException.of(failure);
              Kind kind = problem.kind().isRetryable() ? problem.kind() : Kind.DENIED;
              throw new CloudException(kind, "Cannot assume " + role + ": " + problem.getMessage())
                  .withReason(problem.reason())
                  .withFix(problem.fix());
            })
        .thenApply(AwsReplies::present)
        .thenApply(
            issued ->
                AwsSessionCredentials.builder()
                    .accessKeyId(AwsReplies.present(issued.accessKeyId()))
                    .secretAccessKey(AwsReplies.present(issued.secretAccessKey()))
                    .sessionToken(AwsReplies.present(issued.sessionToken()))
                    .expirationTime(AwsReplies.present(issued.expiration()))
                    .build());
  }
}
