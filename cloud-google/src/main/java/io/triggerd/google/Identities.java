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
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Resolves args to pins at registration, and pins to tokens ever after. */
final class Identities {

  private static final String CONNECTION_ARG = "gcp_conn_id";
  private static final String CHAIN_ARG = "impersonation_chain";

  private final Host host;
  private final GoogleConnection undefined;
  private final Map<String, GoogleConnection> defined = new ConcurrentHashMap<>();
  private final Map<GoogleConnection, String> ownProjects = new ConcurrentHashMap<>();
  private final Cache<Identity, TokenCache> tokens =
      Caffeine.newBuilder().expireAfterAccess(Duration.ofHours(2)).executor(Runnable::run).build();

  private record Identity(GoogleConnection connection, List<String> chain, List<String> scopes) {}

  Identities(Host host) {
    this.host = host;
    this.undefined = GoogleConnection.undefined(host);
  }

  GooglePins pinIdentity(GoogleArgs args) {
    String id = args.gcpConnId().toLowerCase(Locale.ROOT);
    boolean isDefined = isDefined(id);
    List<String> asked =
        GoogleNames.chain(CHAIN_ARG, requireNonNullElse(args.impersonationChain(), List.of()));
    return new GooglePins(id, isDefined, chain(connection(id, isDefined), asked), asked, "", "");
  }

  GooglePins pin(GoogleArgs args, String region) {
    GooglePins who = pinIdentity(args);
    String project = args.projectId();
    if (project == null || project.isEmpty()) {
      project = project(connection(who.connection(), who.defined()), who.chain());
    }
    return new GooglePins(
        who.connection(),
        who.defined(),
        who.chain(),
        who.assumes(),
        GoogleNames.project("project_id", project),
        region);
  }

  /** Whether an id stands for a definition, as all do but the default one while it has none. */
  boolean isDefined(String id) {
    return !id.equalsIgnoreCase(GoogleArgs.DEFAULT_CONNECTION)
        || host.connections().find(id).isPresent();
  }

  GoogleConnection connection(String id, boolean isDefined) {
    return isDefined ? defined.computeIfAbsent(id, this::parse) : undefined;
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
  private String project(GoogleConnection connection, List<String> chain) {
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

  TokenCache tokens(GoogleConnection connection, List<String> chain) {
    return tokens(new Identity(connection, chain, connection.scopes()));
  }

  /** Asks Google now, whatever is cached for this identity. */
  CompletableFuture<Token> mintAfresh(GoogleConnection connection, List<String> chain) {
    return mint(new Identity(connection, chain, connection.scopes()));
  }

  private TokenCache tokens(Identity identity) {
    return tokens.get(identity, key -> new TokenCache(host.clock(), () -> refresh(key)));
  }

  private CompletableFuture<Token> refresh(Identity identity) {
    return mint(identity)
        .whenComplete((token, failure) -> host.countTokenRefresh("google", failure == null));
  }

  private GoogleConnection parse(String id) {
    Connection connection = host.connections().require(CONNECTION_ARG, id);
    try {
      return GoogleConnection.parse(connection, host);
    } catch (InvalidInputException e) {
      throw new InvalidInputException(CONNECTION_ARG, "in " + connection + ", " + e.getMessage());
    }
  }

  private Optional<String> ownProject(GoogleConnection connection) {
    try {
      return Optional.ofNullable(
          ownProjects.computeIfAbsent(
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

  private CompletableFuture<Token> mint(Identity identity) {
    GoogleConnection connection = identity.connection();
    if (!identity.chain().isEmpty()) {
      TokenCache base =
          tokens(new Identity(connection, List.of(), List.of(GoogleConnection.CLOUD_PLATFORM)));
      return base.use(new Impersonation(host, connection, identity.chain())::mint);
    }
    CredentialSource source = connection.credentials();
    if (source == null) {
      return completedFuture(Token.ANONYMOUS);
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
