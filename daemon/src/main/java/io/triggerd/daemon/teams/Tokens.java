package io.triggerd.daemon.teams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.runtime.Refusal;
import io.triggerd.runtime.loop.Threads;
import io.triggerd.runtime.store.StoreException;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import io.triggerd.store.sql.TokenTable;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Knows every token by its hash. Each node reads the table once a second, so checking a token costs
 * no query and a change is in force everywhere soon after. A token has 256 random bits, so a plain
 * SHA-256 of it cannot be reversed by guessing.
 */
public final class Tokens implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(Tokens.class);
  private static final SecureRandom RANDOM = new SecureRandom();

  /** A node that has not read the table for this long could be honouring a revoked token. */
  private static final Duration STALE = Duration.ofSeconds(10);

  /**
   * Comes before the stored hash of a token with types or an expiry. A 0.1.0 node would ignore
   * those, so it must not recognise the token.
   */
  private static final String RESTRICTED = "restricted:";

  private final byte[] adminHash;
  private final TokenTable table;

  /** One thread, so that an older reading of the table never replaces a newer one. */
  private final ScheduledExecutorService thread = Threads.timer("triggerd-tokens");

  private final Set<String> reportedAsDamaged = new HashSet<>();
  private volatile Snapshot snapshot;

  private record Snapshot(Map<String, Token> byHash, long readAtNanos) {}

  @SuppressWarnings("FutureReturnValueIgnored") // It repeats until the thread is shut down.
  public Tokens(String adminToken, TokenTable table) {
    this.adminHash = hash(adminToken);
    this.table = table;
    this.snapshot = read();
    thread.scheduleWithFixedDelay(this::refresh, 1, 1, TimeUnit.SECONDS);
  }

  public static String generate() {
    byte[] bytes = new byte[32];
    RANDOM.nextBytes(bytes);
    return "trg_" + HexFormat.of().formatHex(bytes);
  }

  /** Checks that a token which came from {@code origin} can be sent in a header. */
  public static String requireWellFormed(String origin, String token) {
    if (!token.matches("[!-~]{1,1024}")) {
      throw new InvalidInputException(origin, "must be a token of printable ASCII, with no spaces");
    }
    return token;
  }

  public boolean isAdmin(String secret) {
    return MessageDigest.isEqual(hash(secret), adminHash);
  }

  /**
   * Never blocks, and also finds a token that has expired. Throws a {@link StoreException} if the
   * tokens were last read too long ago.
   */
  public Optional<Principal> authenticate(String secret) {
    byte[] hash = hash(secret);
    if (MessageDigest.isEqual(hash, adminHash)) {
      return Optional.of(Principal.ADMIN);
    }
    Snapshot known = snapshot;
    if (System.nanoTime() - known.readAtNanos > STALE.toNanos()) {
      throw new StoreException("Cannot check the token while the store is unavailable");
    }
    return Optional.ofNullable(known.byHash.get(HexFormat.of().formatHex(hash)));
  }

  /** Completes with the secret. Only its hash is stored. */
  public CompletableFuture<String> create(Token token) {
    String secret = generate();
    TokenTable.Row row = row(token, HexFormat.of().formatHex(hash(secret)));
    return change(() -> table.add(row.name(), row.hash(), row.details()))
        .thenApply(
            created -> {
              if (!created) {
                throw new Refusal(
                    Refusal.Reason.CONFLICT,
                    "name",
                    Text.quote(token.name()) + " is taken; choose another, or revoke that token");
              }
              return secret;
            });
  }

  /** Completes with the token as it is afterwards, or empty if there is none. Its secret stays. */
  public CompletableFuture<Optional<Token>> edit(String name, UnaryOperator<Token> edit) {
    return change(() -> table.edit(name, old -> row(edit.apply(parse(old)), hashOf(old))))
        .thenApply(edited -> edited.map(Tokens::parse));
  }

  /** Completes with whether there was such a token. Its triggers keep running. */
  public CompletableFuture<Boolean> revoke(String name) {
    return Token.isName(name) ? change(() -> table.remove(name)) : completedFuture(false);
  }

  public CompletableFuture<List<Token>> list() {
    return CompletableFuture.supplyAsync(
        () -> read().byHash.values().stream().sorted(Comparator.comparing(Token::name)).toList(),
        thread);
  }

  @Override
  public void close() {
    thread.shutdown();
  }

  private <T> CompletableFuture<T> change(Supplier<T> write) {
    return CompletableFuture.supplyAsync(
        () -> {
          T result = write.get();
          refresh();
          return result;
        },
        thread);
  }

  private void refresh() {
    try {
      snapshot = read();
    } catch (StoreException e) {
      // The snapshot goes stale, and callers are then told that the store is unavailable.
    } catch (RuntimeException e) {
      // An exception that left this method would cancel every later refresh.
      log.error("Cannot read the tokens", e);
    }
  }

  private Snapshot read() {
    long now = System.nanoTime();
    Map<String, Token> byHash = new HashMap<>();
    for (TokenTable.Row row : table.rows()) {
      try {
        byHash.put(hashOf(row), parse(row));
      } catch (RuntimeException e) {
        if (reportedAsDamaged.add(row.name())) {
          log.error(
              "The token {} is damaged, and is refused; revoke it and create it again",
              Text.quote(row.name()));
        }
      }
    }
    return new Snapshot(byHash, now);
  }

  private static TokenTable.Row row(Token token, String hash) {
    boolean restricted = token.types() != null || token.expiresAt() != null;
    return new TokenTable.Row(
        token.name(), (restricted ? RESTRICTED : "") + hash, new String(Json.bytes(token), UTF_8));
  }

  private static String hashOf(TokenTable.Row row) {
    return row.hash().replace(RESTRICTED, "");
  }

  private static Token parse(TokenTable.Row row) {
    return requireNonNull(Json.read(row.details().getBytes(UTF_8), Token.class));
  }

  private static byte[] hash(String secret) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(secret.getBytes(UTF_8));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
