package io.triggerd.simulator.google;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Google's permissions, impersonation rights and issued tokens. */
public final class Iam {
  /** Stands for every project, or every permission. */
  public static final String ANY = "*";

  /** The identity of a request without credentials. */
  public static final String ANONYMOUS = "allUsers";

  record Token(String value, String identity, Instant expiry) {}

  private record Binding(String identity, String project, String permission) {}

  private record Hop(String caller, String target) {}

  private final InstantSource clock;
  private final Set<Binding> grants = new HashSet<>();
  private final Set<Binding> denials = new HashSet<>();
  private final Set<Hop> hops = new HashSet<>();
  private final Set<String> revoked = new HashSet<>();
  private final Map<String, Token> tokens = new HashMap<>();
  private Duration tokenLifetime = Duration.ofHours(1);

  Iam(InstantSource clock) {
    this.clock = clock;
  }

  /** Lets an identity do everything in a project, and lifts a denial of everything. */
  public Iam grant(String identity, String project) {
    return grant(identity, project, ANY);
  }

  /** Grants one permission, such as {@code dataflow.jobs.get}, and lifts a denial of it. */
  public synchronized Iam grant(String identity, String project, String permission) {
    Binding binding = new Binding(identity, project, permission);
    denials.remove(binding);
    grants.add(binding);
    return this;
  }

  /** Overrides any grant. */
  public synchronized Iam deny(String identity, String project, String permission) {
    denials.add(new Binding(identity, project, permission));
    return this;
  }

  /** Lets each identity mint tokens for the next. */
  public synchronized Iam allowChain(String... identities) {
    for (int i = 1; i < identities.length; i++) {
      hops.add(new Hop(identities[i - 1], identities[i]));
    }
    return this;
  }

  public synchronized Iam breakHop(String caller, String target) {
    hops.remove(new Hop(caller, target));
    return this;
  }

  /** Disables an identity: its tokens stop working and it gets no more. */
  public synchronized void revoke(String identity) {
    revoked.add(identity);
  }

  public synchronized void restore(String identity) {
    revoked.remove(identity);
  }

  /** Ends every token issued so far, before the time that its holder was told. */
  public synchronized void expireTokens() {
    tokens.clear();
  }

  /** The longest that tokens issued from now on live. */
  public synchronized void tokenLifetime(Duration lifetime) {
    tokenLifetime = lifetime;
  }

  /** A token for a test that skips the token endpoint. */
  public String token(String identity) {
    return issue(identity, Duration.ofHours(1)).value();
  }

  public synchronized boolean allows(String identity, String project, String permission) {
    List<Binding> covering =
        List.of(
            new Binding(identity, project, permission),
            new Binding(identity, project, ANY),
            new Binding(identity, ANY, permission),
            new Binding(identity, ANY, ANY));
    return Collections.disjoint(denials, covering) && !Collections.disjoint(grants, covering);
  }

  synchronized boolean mayImpersonate(String caller, String target) {
    return hops.contains(new Hop(caller, target)) && !revoked.contains(target);
  }

  synchronized boolean isRevoked(String identity) {
    return revoked.contains(identity);
  }

  synchronized Token issue(String identity, Duration asked) {
    Duration lifetime = asked.compareTo(tokenLifetime) < 0 ? asked : tokenLifetime;
    Token token =
        new Token("ya29.simulated-" + UUID.randomUUID(), identity, clock.instant().plus(lifetime));
    tokens.put(token.value(), token);
    return token;
  }

  synchronized Optional<Token> find(String value) {
    return Optional.ofNullable(tokens.get(value))
        .filter(token -> clock.instant().isBefore(token.expiry()))
        .filter(token -> !revoked.contains(token.identity()));
  }
}
