package io.triggerd.daemon.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.triggerd.daemon.archive.Archive;
import io.triggerd.runtime.loop.Threads;
import io.triggerd.runtime.queues.LongPolls;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * Makes Vert.x handlers of the API's actions, and decides when each action runs.
 *
 * <p>An action waits for its namespace's turn in a {@link FairQueue}. When the turn comes, the
 * token is checked again and the memory for parsing the body is reserved. The turn lasts until the
 * response has been encoded and reserved too, so few results of reads are ever held without being
 * counted.
 */
final class Dispatcher implements AutoCloseable {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

  /** Up to this size a body is parsed on the event loop. */
  private static final int SMALL_BODY_BYTES = 16 << 10;

  /** Must not block. It may run on any thread, so it only reads the context. */
  interface Action {
    CompletableFuture<ApiResponse> run(RoutingContext context);
  }

  /** An action fails with this to pass its request on to the route's next handler. */
  static final class NotStored extends RuntimeException {
    NotStored() {
      super(null, null, false, false);
    }
  }

  private final Context eventLoop;
  private final Authentication authentication;
  private final Responder responder;
  private final ExecutorService parsers = Threads.upTo(2, "triggerd-parser");
  private final ExecutorService encoders = Threads.upTo(2, "triggerd-encoder");
  private final AtomicInteger waitingLongPolls = new AtomicInteger();
  private final FairQueue reads;
  private final FairQueue archiveReads;
  private final FairQueue smallWrites;
  private final FairQueue largeWrites;

  Dispatcher(
      Context eventLoop, Authentication authentication, Responder responder, MeterRegistry meters) {
    this.eventLoop = eventLoop;
    this.authentication = authentication;
    this.responder = responder;
    Executor onEventLoop = task -> eventLoop.runOnContext(unused -> task.run());
    // One namespace cannot occupy all four of the store's reader threads.
    reads = new FairQueue(6, 3, onEventLoop);
    archiveReads = new FairQueue(Archive.SEARCHES, 1, onEventLoop);
    // Small writes share commits, so many must be under way for a high rate.
    smallWrites = new FairQueue(Integer.MAX_VALUE, 64, onEventLoop);
    // Every other write waits for the batches that are ahead of it in the queue of commits.
    largeWrites = new FairQueue(6, 3, parsers);
    Gauge.builder("triggerd.http.long_polls", waitingLongPolls::get)
        .description("Long polls that are waiting")
        .register(meters);
  }

  /** For a response that is known at once, on a route that needs no token. */
  Handler<RoutingContext> immediate(Function<RoutingContext, ApiResponse> action) {
    return context -> responder.send(context, action.apply(context));
  }

  /** For an action that loads stored triggers or events, whose size is not known beforehand. */
  Handler<RoutingContext> read(Action action) {
    return context ->
        respond(context, inTurn(isSmall(context) ? reads : largeWrites, context, action));
  }

  /** For a read of the archive, which may hang and so must not take a turn of the other reads. */
  Handler<RoutingContext> archiveRead(Action action) {
    return context -> respond(context, inTurn(archiveReads, context, action));
  }

  /** For an action whose cost follows from the size of its body. */
  Handler<RoutingContext> write(Action action) {
    return context ->
        respond(context, inTurn(isSmall(context) ? smallWrites : largeWrites, context, action));
  }

  /**
   * For a read that takes {@code wait}. It is repeated, each time in a new turn, whenever {@code
   * topic} changes, until its response is no longer pending, the time is up or the client has gone.
   */
  Handler<RoutingContext> longPoll(
      LongPolls longPolls, Function<RoutingContext, Object> topic, Action action) {
    return context -> {
      Duration wait = QueryParameters.duration(context, "wait", LONGEST_WAIT).orElse(Duration.ZERO);
      CompletableFuture<ApiResponse> poll =
          longPolls.poll(
              topic.apply(context),
              wait,
              () -> inTurn(reads, context, action),
              response -> !response.pending());
      if (!wait.isZero()) {
        waitingLongPolls.incrementAndGet();
        Reservation.of(context).whenEnded(unused -> waitingLongPolls.decrementAndGet());
        context.response().closeHandler(unused -> poll.completeExceptionally(clientGone()));
      }
      respond(context, poll);
    };
  }

  @Override
  public void close() {
    parsers.shutdown();
    encoders.shutdown();
  }

  private CompletableFuture<ApiResponse> inTurn(
      FairQueue queue, RoutingContext context, Action action) {
    Reservation reservation = Reservation.of(context);
    return queue.submit(
        Authentication.namespace(context),
        () -> {
          if (!isChange(context) && context.response().closed()) {
            throw clientGone();
          }
          authentication.authenticate(context);
          reservation.resize(JsonBody.workingBytes(context));
          return action
              .run(context)
              .thenCompose(this::encode)
              .thenApply(response -> reserve(context, response));
        });
  }

  /** A page can be megabytes, which is too much to encode on an event loop. */
  private CompletableFuture<ApiResponse> encode(ApiResponse response) {
    return Context.isOnEventLoopThread()
        ? CompletableFuture.supplyAsync(response::encoded, encoders)
        : completedFuture(response.encoded());
  }

  private ApiResponse reserve(RoutingContext context, ApiResponse encoded) {
    long bytes = encoded.bytes().length;
    if (isChange(context)) {
      Reservation.of(context).forceResize(bytes + context.body().length());
    } else {
      // A lease waits for a commit, during which the token can be revoked.
      authentication.authenticate(context);
      Reservation.of(context).resize(bytes);
    }
    return encoded;
  }

  private void respond(RoutingContext context, CompletableFuture<ApiResponse> result) {
    Future.fromCompletionStage(result, eventLoop)
        .onComplete(
            response -> responder.send(context, response),
            failure -> {
              if (failure.getCause() instanceof NotStored || failure instanceof NotStored) {
                context.next();
              } else {
                context.fail(failure);
              }
            });
  }

  private static boolean isSmall(RoutingContext context) {
    return context.body().length() <= SMALL_BODY_BYTES;
  }

  private static boolean isChange(RoutingContext context) {
    return context.request().method().equals(HttpMethod.POST);
  }

  /** Ends the request like any failure. Nobody is there to read it. */
  private static Problem clientGone() {
    return new Problem(400, "The client has gone");
  }
}
