package io.triggerd.client;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.serialization.Json;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Sends calls, and repeats them while the daemon is unreachable, so each must be safe to repeat.
 */
final class Transport {
  private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(60);
  private static final long FIRST_PAUSE_MILLIS = 50;
  private static final long LONGEST_PAUSE_MILLIS = 2_000;

  private final HttpClient http;
  private final String base;
  private final List<String> headers;
  private final Duration patience;
  private final Consumer<UnreachableException> onOutage;

  Transport(
      HttpClient http,
      String base,
      List<String> headers,
      Duration patience,
      Consumer<UnreachableException> onOutage) {
    this.http = http;
    this.base = base;
    this.headers = headers;
    this.patience = patience;
    this.onOutage = onOutage;
  }

  Transport withPatience(Duration patience) {
    return new Transport(http, base, headers, patience, onOutage);
  }

  <T> T send(Call call, Class<T> answerType) throws InterruptedException {
    HttpRequest request = request(call);
    Instant giveUpAt = null;
    for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      try {
        return read(exchange(request), answerType);
      } catch (UnreachableException e) {
        // Counted from the first failure, because a long poll may have been open for minutes.
        if (giveUpAt == null && !patience.isZero()) {
          giveUpAt = Instant.now().plus(patience);
          onOutage.accept(e);
        } else if (giveUpAt == null || Instant.now().isAfter(giveUpAt)) {
          throw e;
        }
        Thread.sleep(ThreadLocalRandom.current().nextLong(pause / 2, pause));
      }
    }
  }

  private HttpRequest request(Call call) {
    Object body = call.body();
    return HttpRequest.newBuilder(URI.create(base + call.target()))
        .method(
            call.method(),
            body == null ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(Json.bytes(body)))
        .headers(headers.toArray(String[]::new))
        .timeout(call.hold().plus(ANSWER_TIMEOUT))
        .build();
  }

  private HttpResponse<byte[]> exchange(HttpRequest request) throws InterruptedException {
    // A request's own timeout ends with the headers, so it misses a body that stalls.
    long limit = request.timeout().orElseThrow().plus(ANSWER_TIMEOUT).toMillis();
    CompletableFuture<HttpResponse<byte[]>> response =
        http.sendAsync(request, BodyHandlers.ofByteArray());
    try {
      return response.get(limit, TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      List<Throwable> causes =
          Stream.iterate(cause, Objects::nonNull, Throwable::getCause).toList();
      if (causes.stream().anyMatch(CertificateException.class::isInstance)) {
        throw untrusted(causes.get(causes.size() - 1));
      }
      String why = cause instanceof ConnectException ? "cannot connect" : cause.toString();
      throw new UnreachableException("the daemon at " + base + " does not answer: " + why, cause);
    } finally {
      response.cancel(true);
    }
  }

  private <T> T read(HttpResponse<byte[]> response, Class<T> answerType) {
    int status = response.statusCode();
    if (status / 100 == 2) {
      return parse(response, answerType).orElseThrow(() -> notTriggerd(status));
    }
    Optional<JsonNode> problem =
        parse(response, JsonNode.class).filter(p -> p.hasNonNull("detail"));
    if (status >= 500) {
      String detail = problem.map(p -> p.path("detail").asText()).orElse("HTTP " + status);
      throw new UnreachableException("the daemon at " + base + " is unavailable: " + detail, null);
    }
    JsonNode refusal = problem.orElseThrow(() -> notTriggerd(status));
    throw new RefusedException(
        status, refusal.path("field").textValue(), refusal.path("detail").asText());
  }

  private static <T> Optional<T> parse(HttpResponse<byte[]> response, Class<T> type) {
    try {
      return Optional.ofNullable(Json.read(response.body(), type));
    } catch (UncheckedIOException notThatJson) {
      return Optional.empty();
    }
  }

  /** A refusal and not an outage, because a retry would meet the same certificate. */
  private RefusedException untrusted(Throwable cause) {
    return new RefusedException(
        0,
        null,
        "The certificate of "
            + base
            + " is not trusted ("
            + cause.getMessage()
            + "); name a private authority with TRIGGERD_CA_FILE, or ClientBuilder.trust");
  }

  private RefusedException notTriggerd(int status) {
    return new RefusedException(
        status,
        null,
        base + " gave an answer (HTTP " + status + ") that is not triggerd's; check the URL");
  }
}
