package io.triggerd.simulator.aws;

import io.triggerd.simulator.ApiError;
import io.triggerd.simulator.Request;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who may assume which role, and who may call what. Every call is allowed until it is denied. */
public final class AwsIam {
  record Keys(String id, String secret, String token, String principal, Instant expires) {}

  private record Trust(String role, String caller, @Nullable String externalId) {}

  private record Denial(String principal, String operations) {}

  private final InstantSource clock;
  private final Map<String, Keys> keys = new HashMap<>();
  private final Set<Trust> trusts = new HashSet<>();
  private final Set<Denial> denials = new HashSet<>();

  AwsIam(InstantSource clock) {
    this.clock = clock;
    keys.put(
        AwsCloud.ACCESS_KEY,
        new Keys(AwsCloud.ACCESS_KEY, AwsCloud.SECRET_KEY, "", AwsCloud.USER, Instant.MAX));
  }

  /**
   * Lets {@code caller} assume {@code role}.
   *
   * @param caller a user's or role's ARN, or a web identity token
   * @param externalId what the caller must send, if anything
   */
  public synchronized AwsIam trust(String role, String caller, @Nullable String externalId) {
    trusts.add(new Trust(role, caller, externalId));
    return this;
  }

  /** Lets each assume the next. */
  public AwsIam allowChain(String... principals) {
    for (int i = 1; i < principals.length; i++) {
      trust(principals[i], principals[i - 1], null);
    }
    return this;
  }

  /**
   * Denies every operation whose name starts with {@code operations}, such as {@code glue.} or
   * {@code emr.ListSteps}.
   */
  public synchronized AwsIam deny(String principal, String operations) {
    denials.add(new Denial(principal, operations));
    return this;
  }

  /** Ends every session now, sooner than its holder was told. */
  public synchronized void expireSessions() {
    keys.replaceAll(
        (id, held) ->
            held.token().isEmpty()
                ? held
                : new Keys(id, held.secret(), held.token(), held.principal(), Instant.MIN));
  }

  synchronized Keys assume(String role, String caller, String externalId, Duration life) {
    if (!trusts.contains(new Trust(role, caller, null))
        && !trusts.contains(new Trust(role, caller, externalId))) {
      throw new ApiError(
          403,
          "AccessDenied",
          caller.startsWith("arn:")
              ? "User: "
                  + caller
                  + " is not authorized to perform: sts:AssumeRole on resource: "
                  + role
              : "Not authorized to perform sts:AssumeRoleWithWebIdentity");
    }
    String id = "SIMULATEDSESSION" + keys.size();
    Keys session =
        new Keys(id, "secret-of-" + id, "token-of-" + id, role, clock.instant().plus(life));
    keys.put(id, session);
    return session;
  }

  /** STS and the JSON services have different codes for the same refusals. */
  synchronized String identify(Request request, boolean sts) {
    Signature signature = Signature.of(request);
    Keys held = keys.get(signature.accessKey());
    int status = sts ? 403 : 400;
    if (held == null || !held.token().equals(request.header("X-Amz-Security-Token"))) {
      throw new ApiError(
          status,
          sts ? "InvalidClientTokenId" : "UnrecognizedClientException",
          "The key is unknown.");
    }
    if (!signature.matches(request, held.secret())) {
      throw new ApiError(
          status,
          sts ? "SignatureDoesNotMatch" : "InvalidSignatureException",
          "The signature is wrong.");
    }
    if (!clock.instant().isBefore(held.expires())) {
      throw new ApiError(
          status, sts ? "ExpiredToken" : "ExpiredTokenException", "The token has expired.");
    }
    return held.principal();
  }

  synchronized void authorize(String principal, String operation) {
    if (denials.stream()
        .anyMatch(d -> d.principal().equals(principal) && operation.startsWith(d.operations()))) {
      String action = operation.replace("emr.", "elasticmapreduce.").replace('.', ':');
      throw new ApiError(
          400,
          "AccessDeniedException",
          "User: %s is not authorized to perform: %2$s because no identity-based policy allows the %2$s action"
              .formatted(principal, action));
    }
  }
}
