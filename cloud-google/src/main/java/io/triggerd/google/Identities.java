package io.triggerd.google;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Host;
import io.triggerd.serialization.Connection;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.support.CachedCredential;
import io.triggerd.support.CredentialCache;
import io.triggerd.support.CredentialCache.Issued;
import io.triggerd.support.ParsedConnections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Resolves a trigger's args to pins at registration, and its pins to a token for each request. */
final class Identities implements CredentialCache.Issuer<Identities.Identity, BearerToken> {

  private static final String CONNECTION_ARG = "gcp_conn_id";
  private static final String CHAIN_ARG = "impersonation_chain";

  private final Host host;
  private final ParsedConnections<GoogleConnection> connections;
  private final Cache<GoogleConnection, String> ownProjects =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();
  private final CredentialCache<Identity, BearerToken> tokens;

  record Identity(GoogleConnection connection, List<String> chain, List<String> scopes) {}

  Identities(Host host) {
    this.host = host;
    this.connections =
        new ParsedConnections<>(
            host,
            CONNECTION_ARG,
            GoogleArgs.DEFAULT_CONNECTION,
            GoogleConnection.undefined(host),
            this::parse);
    this.tokens = new CredentialCache<>(host, "google", this);
  }

  GooglePins pinIdentity(GoogleArgs args) {
    boolean isDefined = connections.isDefined(args.gcpConnId());
    GoogleConnection connection = connections.get(args.gcpConnId(), isDefined);
    List<String> asked =
        GoogleNames.chain(CHAIN_ARG, requireNonNullElse(args.impersonationChain(), List.of()));
    return new GooglePins(connection.id(), isDefined, chain(connection, asked), asked, "", "");
  }

  GooglePins pin(GoogleArgs args, String region) {
    GooglePins who = pinIdentity(args);
    String project = args.projectId();
    if (project == null || project.isEmpty()) {
      project = project(connections.get(who.connection(), who.defined()), who.chain());
    }
    return new GooglePins(
        who.connection(),
        who.defined(),
        who.chain(),
        who.assumes(),
        GoogleNames.project("project_id", project),
        region);
  }

  ParsedConnections<GoogleConnection> connections() {
    return connections;
  }

  /** The args' chain, or else the connection's. */
  static List<String> chain(GoogleConnection connection, List<String> asked) {
    List<String> chain = asked.isEmpty() ? connection.chain() : asked;
    if (connection.credentials() == null && !chain.isEmpty()) {
      throw new InvalidInputException(
          CHAIN_ARG, "needs credentials, and " + connection + " is anonymous");
    }
    return chain;
  }

  /** The project when the args name none, in Airflow's order. May block. */
  String project(GoogleConnection connection, List<String> chain) {
    if (connection.project() != null) {
      return connection.project();
    }
    Optional<String> implied =
        chain.isEmpty()
            ? ownProject(connection)
            : GoogleNames.projectOf(chain.get(chain.size() - 1));
    return implied.orElseThrow(
        () ->
            new InvalidInputException(
                "project_id",
                "is required, because neither " + connection + " nor the account names a project"));
  }

  CachedCredential<BearerToken> tokens(GoogleConnection connection, List<String> chain) {
    return tokens.get(new Identity(connection, chain, connection.scopes()));
  }

  /** Asks Google now, whatever is cached for this identity. */
  CompletableFuture<BearerToken> mintAfresh(GoogleConnection connection, List<String> chain) {
    return mint(new Identity(connection, chain, connection.scopes()));
  }

  @Override
  public CompletableFuture<Issued<BearerToken>> issue(Identity identity) {
    return mint(identity).thenApply(token -> new Issued<>(token, token.life(), token.bytes()));
  }

  @Override
  public boolean isRejection(CloudException problem) {
    return problem.reason().equals(GoogleErrors.UNAUTHENTICATED);
  }

  @Override
  public String connection(Identity identity) {
    return identity.connection().id();
  }

  private GoogleConnection parse(Connection connection) {
    try {
      return GoogleConnection.parse(connection, host);
    } catch (InvalidInputException e) {
      throw new InvalidInputException(CONNECTION_ARG, "in " + connection + ", " + e.getMessage());
    }
  }

  private Optional<String> ownProject(GoogleConnection connection) {
    try {
      return Optional.ofNullable(
          ownProjects.get(
              connection,
              key ->
                  Optional.ofNullable(key.credentials())
                      .flatMap(CredentialSource::project)
                      .orElse(null)));
    } catch (InvalidInputException e) {
      throw new InvalidInputException(
          "project_id", "is required, because the credentials cannot say: " + e.getMessage());
    }
  }

  private CompletableFuture<BearerToken> mint(Identity identity) {
    GoogleConnection connection = identity.connection();
    if (!identity.chain().isEmpty()) {
      CachedCredential<BearerToken> base =
          tokens.get(new Identity(connection, List.of(), List.of(GoogleConnection.CLOUD_PLATFORM)));
      return base.use(new Impersonation(host, connection, identity.chain())::mint);
    }
    CredentialSource source = connection.credentials();
    if (source == null) {
      return completedFuture(BearerToken.ANONYMOUS);
    }
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return TokenExchange.mint(host, connection, source.load(), identity.scopes());
          } catch (InvalidInputException e) {
            throw new CloudException(Kind.DENIED, "In " + connection + ", " + e.getMessage());
          }
        },
        host.blocking());
  }
}
