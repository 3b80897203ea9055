package io.triggerd.google;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Gate;
import io.triggerd.api.Host;
import io.triggerd.api.Http;
import io.triggerd.api.Memo;
import io.triggerd.api.Quota;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.support.Paging;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Sends authorised requests to Google's JSON APIs. A daemon has one, so a source may hold it as a
 * component. Replies bind as {@link GoogleJson} says, to a record or an {@code ObjectNode}. A
 * failure is a classified {@link CloudException} whose reason is Google's status, such as
 * ALREADY_EXISTS.
 */
public final class GoogleClient {

  private final Host host;

  private GoogleClient(Host host) {
    this.host = host;
  }

  /** Cheap: nothing is loaded before the first use. */
  public static GoogleClient of(Host host) {
    return host.shared(GoogleClient.class, GoogleClient::new);
  }

  public Instant now() {
    return host.clock().instant();
  }

  /** The pins of a service without regions. May block briefly. */
  public GooglePins pin(GoogleArgs args) {
    return identities().pin(args, "");
  }

  /** The pins of resources that are named without a project, such as buckets. */
  public GooglePins pinIdentity(GoogleArgs args) {
    return identities().pinIdentity(args);
  }

  /** The pins of a regional service, whose region is in the arg {@code regionField}. */
  public GooglePins pin(GoogleArgs args, String regionField, String region) {
    return identities().pin(args, GoogleNames.region(regionField, region));
  }

  public <T> CompletableFuture<T> read(
      GooglePins pins, Gate gate, Quota.Bucket bucket, GoogleRequest request, Class<T> type) {
    return read(pins, gate, bucket, request, json(type));
  }

  /** Reads a reply that is not JSON, such as an object's content. */
  public CompletableFuture<Http.Reply> download(
      GooglePins pins, Gate gate, Quota.Bucket bucket, GoogleRequest request) {
    return read(pins, gate, bucket, request, reply -> reply);
  }

  /** Reads the pages of a list, for {@link Paging}. */
  public <P extends Paged> Paging.Reader<P> pages(
      GooglePins pins, Gate gate, Quota.Bucket bucket, GoogleRequest request, Class<P> type) {
    return token -> read(pins, gate, bucket, request.query("pageToken", token), type);
  }

  public <T> CompletableFuture<T> change(
      GooglePins pins, Gate gate, Quota.Bucket bucket, GoogleRequest request, Class<T> type) {
    return change(pins, gate, bucket, Memo.EMPTY, request, type);
  }

  /**
   * Sends a change, with {@code memo} stored first. The token, the request's bytes and the
   * connection are made ready before that, because a crash between the intent and the request
   * leaves it unclear whether the change was made.
   */
  public <T> CompletableFuture<T> change(
      GooglePins pins,
      Gate gate,
      Quota.Bucket bucket,
      Memo memo,
      GoogleRequest request,
      Class<T> type) {
    return withToken(
        pins,
        (connection, token) -> {
          Http.Request bytes = request.toHttp(connection, pins.chain(), token);
          Supplier<CompletableFuture<T>> send =
              () ->
                  host.http()
                      .send(bytes)
                      .thenApply(reply -> succeeded(reply, pins, request, token))
                      .thenApply(json(type));
          return host.http().connect(bytes).thenCompose(ready -> gate.change(bucket, memo, send));
        });
  }

  Identities identities() {
    return host.shared(Identities.class, Identities::new);
  }

  private <T> CompletableFuture<T> read(
      GooglePins pins,
      Gate gate,
      Quota.Bucket bucket,
      GoogleRequest request,
      Function<Http.Reply, T> bind) {
    return withToken(
        pins,
        (connection, token) ->
            gate.read(
                bucket,
                () ->
                    host.http()
                        .send(request.toHttp(connection, pins.chain(), token))
                        .thenApply(reply -> bind.apply(succeeded(reply, pins, request, token)))));
  }

  /** Makes a request as the pinned identity, with the connection as it is defined now. */
  private <T> CompletableFuture<T> withToken(
      GooglePins pins, BiFunction<GoogleConnection, BearerToken, CompletableFuture<T>> request) {
    Supplier<CompletableFuture<T>> send =
        () -> {
          Identities identities = identities();
          try {
            GoogleConnection connection =
                identities.connections().get(pins.connection(), pins.defined());
            return identities
                .tokens(connection, pins.chain())
                .use(token -> request.apply(connection, token));
          } catch (InvalidInputException goneOrBroken) {
            return failedFuture(new CloudException(Kind.DENIED, goneOrBroken.problem()).asUnsent());
          } catch (CloudException backendIsDown) {
            return failedFuture(backendIsDown);
          }
        };
    return pins.defined() ? host.connections().whenLoaded(pins.connection(), send) : send.get();
  }

  private Http.Reply succeeded(
      Http.Reply reply, GooglePins pins, GoogleRequest request, BearerToken token) {
    if (reply.status() / 100 == 2) {
      return reply;
    }
    if (reply.status() == 404
        && !GoogleErrors.isFromApi(reply)
        && !request.target().contains("&alt=media")) {
      // Some waits succeed on "not found", so a 404 from a proxy or a front end must not count.
      if (GoogleErrors.isCutShort(reply)) {
        throw GoogleJson.garbled();
      }
      throw new CloudException(Kind.DENIED, "HTTP 404, but not from the API, for " + request)
          .withFix("Check the region, and the connection's endpoint_url");
    }
    Role role = request.role();
    throw GoogleErrors.classify(
        reply,
        host.clock().instant(),
        token.account(),
        role == null ? null : role.grant(pins.project(), token.account()));
  }

  private static <T> Function<Http.Reply, T> json(Class<T> type) {
    return reply ->
        GoogleJson.read(reply.status() == 204 ? "{}".getBytes(UTF_8) : reply.body(), type);
  }
}
