package io.triggerd.support;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Host;
import io.triggerd.api.Http;
import io.triggerd.serialization.Connections;
import io.triggerd.support.CredentialCache.Issued;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** An identity here is "connection/account". */
class CredentialCacheTest implements CredentialCache.Issuer<String, String> {
  private Instant now = Instant.EPOCH;
  private final List<CompletableFuture<Issued<String>>> attempts = new ArrayList<>();
  private Function<String, CompletableFuture<Issued<String>>> vendor =
      identity -> new CompletableFuture<>();
  private final Host host = new ClockOnly(() -> now);
  private CredentialCache<String, String> cache = new CredentialCache<>(host, "test", this);

  @Test
  void thoseWhoAskTogetherShareOneAttempt() {
    List<CompletableFuture<String>> waiting = List.of(get(), get());
    assertThat(waiting).noneMatch(CompletableFuture::isDone);
    finishAttempt("first");

    assertThat(waiting).allSatisfy(answer -> assertThat(answer).isCompletedWithValue("first"));
    assertThat(attempts).hasSize(1);
  }

  @Test
  void refreshesOnceAheadOfExpiryAndServesTheOldCredentialMeanwhile() {
    prime();
    advance(Duration.ofMinutes(54));
    assertThat(get()).isCompletedWithValue("first");
    assertThat(attempts).hasSize(1);

    advance(Duration.ofMinutes(2));
    assertThat(List.of(get(), get()))
        .allSatisfy(answer -> assertThat(answer).isCompletedWithValue("first"));
    finishAttempt("second");
    assertThat(get()).isCompletedWithValue("second");
    assertThat(attempts).hasSize(2);
  }

  @Test
  void aSlowReplyDoesNotProlongACredentialsLife() {
    assertThat(get()).isNotDone();
    advance(Duration.ofMinutes(4));
    finishAttempt("first");

    advance(Duration.ofMinutes(56));
    assertThat(get()).isNotDone();
  }

  @Test
  void aFailedRefreshHurtsNobodyUntilTheCredentialExpires() {
    prime();
    advance(Duration.ofMinutes(60).minusSeconds(2));
    assertThat(get()).isCompletedWithValue("first");
    attempts.get(1).completeExceptionally(new IOException("reset"));
    assertThat(get()).isCompletedWithValue("first");

    advance(Duration.ofSeconds(2));
    assertThat(get()).isCompletedExceptionally();
    assertThat(attempts).hasSize(2);

    advance(Duration.ofSeconds(3));
    assertThat(get()).isNotDone();
    assertThat(attempts).hasSize(3);
  }

  @Test
  void aFailedAttemptIsRememberedBrieflyAndSentNothing() {
    vendor = identity -> failedFuture(new CloudException(Kind.TRANSIENT, "STS is away"));
    assertThat(failure(get()).unsent()).isTrue();
    vendor = CredentialCacheTest::forAnHour;
    advance(Duration.ofSeconds(4));
    assertThat(get()).isCompletedExceptionally();
    assertThat(attempts).hasSize(1);

    advance(Duration.ofSeconds(1));
    assertThat(get()).isCompletedWithValue("a/me");
  }

  static Stream<Function<String, CompletableFuture<Issued<String>>>> surprises() {
    return Stream.of(
        identity -> {
          throw new NoClassDefFoundError();
        },
        identity -> {
          throw new RejectedExecutionException();
        },
        identity -> null,
        identity -> completedFuture(null),
        identity -> completedFuture(new Issued<>("t", ChronoUnit.FOREVER.getDuration(), 1)));
  }

  @ParameterizedTest
  @MethodSource("surprises")
  void nothingUnexpectedEndsTheRefreshForGood(
      Function<String, CompletableFuture<Issued<String>>> surprise) {
    vendor = surprise;
    assertThat(get()).isCompletedExceptionally();

    vendor = CredentialCacheTest::forAnHour;
    advance(Duration.ofSeconds(5));
    assertThat(get()).isCompletedWithValue("a/me");
  }

  @Test
  void anAttemptThatNeverEndsIsReplaced() {
    assertThat(get()).isNotDone();

    vendor = CredentialCacheTest::forAnHour;
    advance(Duration.ofMinutes(10));
    assertThat(get()).isCompletedWithValue("a/me");
  }

  @Test
  void attemptsPastTheRateWaitInOrderAndDelayNoOtherConnection() {
    vendor = CredentialCacheTest::forAnHour;
    askForAll(300);
    assertThat(attempts).hasSize(100);
    assertThat(get("b/me")).isCompletedWithValue("b/me");

    CloudException heldBack = failure(get("a/299"));
    assertThat(heldBack.kind()).isEqualTo(Kind.THROTTLED);
    assertThat(heldBack.retryAfter()).isEqualTo(Duration.ofSeconds(2));

    advance(Duration.ofSeconds(1));
    assertThat(get("a/200")).isCompletedExceptionally();
    assertThat(get("a/199")).isCompletedWithValue("a/199");
  }

  @Test
  void brokenIdentitiesAreRetriedSlowlyAndDoNotStarveAHealthyOne() {
    vendor = identity -> failedFuture(new CloudException(Kind.DENIED, "No such role"));
    for (int second = 0; second < 60; second++) {
      askForAll(1000);
      advance(Duration.ofSeconds(1));
    }
    assertThat(attempts).hasSizeBetween(2000, 1000 + 60 * 20);
    assertThat(failure(get("a/999"))).hasMessage("No such role");

    vendor = CredentialCacheTest::forAnHour;
    assertThat(get()).isCompletedWithValue("a/me");
  }

  @Test
  void keepsNoMoreCredentialsThanFitItsWeight() {
    cache = new CredentialCache<>(host, "test", this, 100_000);
    vendor = identity -> completedFuture(new Issued<>(identity, Duration.ofHours(1), 20_000));
    askForAll(40);
    attempts.clear();

    askForAll(40);
    assertThat(attempts).hasSizeGreaterThanOrEqualTo(35);
  }

  @Override
  public CompletableFuture<Issued<String>> issue(String identity) {
    attempts.add(vendor.apply(identity));
    return attempts.get(attempts.size() - 1);
  }

  @Override
  public boolean isRejection(CloudException problem) {
    return false;
  }

  @Override
  public String connection(String identity) {
    return identity.split("/")[0];
  }

  private void askForAll(int accounts) {
    assertThat(IntStream.range(0, accounts).mapToObj(account -> get("a/" + account)))
        .allMatch(CompletableFuture::isDone);
  }

  private CompletableFuture<String> get() {
    return get("a/me");
  }

  private CompletableFuture<String> get(String identity) {
    return cache.get(identity).use(CompletableFuture::completedFuture);
  }

  private void prime() {
    assertThat(get()).isNotDone();
    finishAttempt("first");
  }

  private void finishAttempt(String credential) {
    attempts.get(attempts.size() - 1).complete(forAnHour(credential).join());
  }

  private void advance(Duration time) {
    now = now.plus(time);
  }

  private static CompletableFuture<Issued<String>> forAnHour(String credential) {
    return completedFuture(new Issued<>(credential, Duration.ofHours(1), credential.length()));
  }

  private static CloudException failure(CompletableFuture<?> future) {
    assertThat(future).isCompletedExceptionally();
    return future.handle((value, thrown) -> CloudException.of(thrown)).join();
  }

  private record ClockOnly(InstantSource clock) implements Host {
    @Override
    public Connections connections() {
      throw new UnsupportedOperationException();
    }

    @Override
    public Map<String, String> environment() {
      throw new UnsupportedOperationException();
    }

    @Override
    public Http http() {
      throw new UnsupportedOperationException();
    }

    @Override
    public Executor blocking() {
      throw new UnsupportedOperationException();
    }

    @Override
    public <T> T shared(Class<T> type, Function<Host, T> factory) {
      throw new UnsupportedOperationException();
    }
  }
}
