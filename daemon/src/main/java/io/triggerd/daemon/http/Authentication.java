package io.triggerd.daemon.http;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.daemon.audit.Audit;
import io.triggerd.daemon.teams.Namespaces;
import io.triggerd.daemon.teams.Permission;
import io.triggerd.daemon.teams.Principal;
import io.triggerd.daemon.teams.Token;
import io.triggerd.daemon.teams.Tokens;
import io.triggerd.runtime.Caller;
import io.triggerd.serialization.InvalidInputException;
import io.vertx.ext.web.RoutingContext;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Works out from a request's headers who is calling, and in which namespace. */
record Authentication(Tokens tokens, Supplier<Namespaces> namespaces, InstantSource clock) {
  private static final String BEARER = "Bearer ";
  private static final String NAMESPACE = "Triggerd-Namespace";
  private static final String VIA = "Triggerd-Via";
  private static final Pattern VIA_TEXT = Pattern.compile("[ -~]{1,100}");

  static Principal principal(RoutingContext context) {
    return context.get(Principal.class.getName());
  }

  static Caller caller(RoutingContext context) {
    return context.get(Caller.class.getName());
  }

  static String namespace(RoutingContext context) {
    return caller(context).namespace();
  }

  /** As much as is known of the caller, which for a refused one may be only its address. */
  static Audit.Who who(RoutingContext context) {
    Principal principal = context.get(Principal.class.getName());
    Caller caller = context.get(Caller.class.getName());
    return new Audit.Who(
        principal == null ? Audit.Who.NO_TOKEN : principal.name(),
        caller == null ? null : caller.namespace(),
        caller == null ? null : caller.actor().via(),
        context.request().remoteAddress().hostAddress());
  }

  /** Refuses a caller without {@code permission}, and stores the caller in the context. */
  void require(RoutingContext context, Permission permission) {
    Principal principal = authenticate(context);
    String asked = context.request().getHeader(NAMESPACE);
    String namespace =
        principal.resolveNamespace(asked == null ? null : Namespaces.requireName(NAMESPACE, asked));
    String via = requireNonNullElse(context.request().getHeader(VIA), "api");
    if (!VIA_TEXT.matcher(via).matches()) {
      throw new InvalidInputException(VIA, "must be 1 to 100 characters of printable ASCII");
    }
    context.put(Caller.class.getName(), namespaces.get().caller(principal, namespace, via));
    principal.require(permission);
  }

  /** Refuses a token that is not valid now, which may have been valid when the request began. */
  Principal authenticate(RoutingContext context) {
    String secret =
        secret(context)
            .orElseThrow(() -> new Problem(401, "Send the header 'Authorization: Bearer TOKEN'"));
    Principal principal =
        tokens
            .authenticate(secret)
            .orElseThrow(
                () -> new Problem(401, "The token is not known; it may have been revoked"));
    context.put(Principal.class.getName(), principal);
    if (principal instanceof Token token && token.hasExpired(clock.instant())) {
      throw new Problem(
          401,
          "The token '"
              + token.name()
              + "' expired at "
              + token.expiresAt()
              + "; ask the admin to extend or replace it");
    }
    return principal;
  }

  /** Works on any route, and while the store is unavailable. */
  boolean isAdmin(RoutingContext context) {
    return secret(context).filter(tokens::isAdmin).isPresent();
  }

  private static Optional<String> secret(RoutingContext context) {
    return Optional.ofNullable(context.request().getHeader("Authorization"))
        .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
        .map(header -> header.substring(BEARER.length()).strip());
  }
}
