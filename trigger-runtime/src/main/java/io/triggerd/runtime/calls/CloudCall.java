package io.triggerd.runtime.calls;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.triggerd.api.CloudException;
import io.triggerd.api.Gate;
import io.triggerd.api.Memo;
import io.triggerd.api.Quota;
import io.triggerd.runtime.loop.Loop;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One call into a plug-in that talks to a cloud, and the {@link Gate} for its requests. Whatever
 * the plug-in does, whether it throws, answers null or never answers, the result comes once and on
 * the loop.
 */
public final class CloudCall<T> implements Gate {
  /** Longer than the HTTP client's own limits, so that this only ever catches a plug-in. */
  private static final long STALL_MILLIS = 150_000;

  private final CloudCalls calls;
  private final Loop loop;
  private final CallerStats caller;
  private final Object subject;
  private final Changes changes;
  private final CloudCalls.Intent intent;
  private final List<Request<?>> unfinished = new ArrayList<>(1);
  private Consumer<CloudException> onProblem = problem -> {};
  private long lastActivityTicks;
  private boolean wanted = true;
  private boolean shortOfQuota;
  private boolean changeBegun;
  private boolean changeMayHaveLanded;
  private int requestsSent;
  private Quota.@Nullable Bucket latestBucket;

  CloudCall(
      CloudCalls calls,
      Loop loop,
      CallerStats caller,
      Object subject,
      Changes changes,
      CloudCalls.Intent intent) {
    this.calls = calls;
    this.loop = loop;
    this.caller = caller;
    this.subject = subject;
    this.changes = changes;
    this.intent = intent;
  }

  /** Neither callback runs before this returns, nor after {@link #abandon}. */
  public void run(
      Function<Gate, ? extends CompletableFuture<? extends T>> work,
      Consumer<T> onValue,
      Consumer<CloudException> onProblem) {
    this.onProblem = onProblem;
    lastActivityTicks = loop.ticks();
    calls.opened(this);
    loop.await(
        callPlugin(() -> work.apply(this)),
        value -> {
          if (value == null) {
            fail(new CloudException(CloudException.Kind.INVALID, "The plug-in answered with null"));
          } else if (close()) {
            onValue.accept(value);
          }
        },
        failure -> fail(classify(failure)));
  }

  /** Sends nothing more, and drops the result. */
  public void abandon() {
    wanted = false;
    for (Request<?> request : List.copyOf(unfinished)) {
      if (request.stage != Stage.SENT) {
        request.finish(null, withdrawn());
      }
    }
  }

  /** Whether a change has taken effect, or may yet, or may have without our hearing of it. */
  public boolean mayHaveChanged() {
    return changeMayHaveLanded
        || unfinished.stream()
            .anyMatch(request -> request.isChange() && request.stage != Stage.QUEUED);
  }

  public int requestsSent() {
    return requestsSent;
  }

  /** The bucket of the latest request that it sent, if it sent any. */
  public Quota.@Nullable Bucket latestBucket() {
    return latestBucket;
  }

  /** Whether any of its buckets had no quota to spare. */
  public boolean wasShortOfQuota() {
    return shortOfQuota;
  }

  /** Why a request of its caller is waiting, if one is. */
  public Optional<Delay> delay() {
    return caller.delay();
  }

  @Override
  public <R> CompletableFuture<R> read(
      Quota.Bucket bucket, Supplier<CompletableFuture<R>> request) {
    return submit(new Request<>(bucket, null, request));
  }

  @Override
  public <R> CompletableFuture<R> change(
      Quota.Bucket bucket, Memo memo, Supplier<CompletableFuture<R>> request) {
    return submit(new Request<>(bucket, requireNonNull(memo), request));
  }

  Object subject() {
    return subject;
  }

  boolean hasBegunChange() {
    return wanted && changeBegun;
  }

  boolean hasChangeInFlight() {
    return hasBegunChange() && (isAwaitingAnswer() || hasRequestAt(Stage.STORING_INTENT));
  }

  boolean isAwaitingAnswer() {
    return unfinished.isEmpty() || hasRequestAt(Stage.SENT);
  }

  void failIfStalled() {
    if (isAwaitingAnswer() && loop.ticks() - lastActivityTicks > STALL_MILLIS) {
      CloudException stall =
          new CloudException(
              CloudException.Kind.TRANSIENT,
              "The plug-in gave no answer within " + STALL_MILLIS / 1000 + "s");
      List.copyOf(unfinished).forEach(request -> request.finish(null, stall));
      fail(stall);
    }
  }

  private boolean hasRequestAt(Stage stage) {
    return unfinished.stream().anyMatch(request -> request.stage == stage);
  }

  private <R> CompletableFuture<R> submit(Request<R> request) {
    loop.execute(request::queue);
    return request.result;
  }

  private void fail(CloudException problem) {
    if (close()) {
      onProblem.accept(problem);
    }
  }

  /** Returns whether the result is still wanted. */
  private boolean close() {
    boolean deliver = wanted;
    calls.closed(this);
    abandon();
    return deliver;
  }

  private CloudException classify(Throwable failure) {
    CloudException problem = CloudException.of(failure);
    if (problem.getCause() != null) {
      calls.logBug(problem.getCause());
    }
    return problem;
  }

  private static <R> CompletableFuture<? extends R> callPlugin(
      Supplier<? extends CompletableFuture<? extends R>> pluginCode) {
    try {
      return requireNonNull(pluginCode.get(), "The plug-in gave no future");
    } catch (Throwable failure) {
      return failedFuture(failure);
    }
  }

  private static CloudException withdrawn() {
    return new CloudException(CloudException.Kind.TRANSIENT, "The request is no longer wanted")
        .asUnsent();
  }

  private enum Stage {
    QUEUED,
    STORING_INTENT,
    SENT,
    FINISHED
  }

  /** One request through the gate. */
  private final class Request<R> implements RateLimiter.Waiter {
    final Quota.Bucket bucket;

    /** What to store with the intent; null for a read. */
    final @Nullable Memo memo;

    final Supplier<CompletableFuture<R>> send;
    final CompletableFuture<R> result = new CompletableFuture<>();
    Stage stage = Stage.QUEUED;
    RateLimiter.@Nullable Permit permit;

    Request(Quota.Bucket bucket, @Nullable Memo memo, Supplier<CompletableFuture<R>> send) {
      this.bucket = requireNonNull(bucket);
      this.memo = memo;
      this.send = send;
    }

    boolean isChange() {
      return memo != null;
    }

    void queue() {
      if (!wanted) {
        result.completeExceptionally(withdrawn());
      } else if (isChange() && changes == Changes.NONE) {
        result.completeExceptionally(
            new IllegalStateException("Only an act or a stop may change the cloud"));
      } else if (isChange()
          && changes == Changes.AT_MOST_ONE
          && (changeMayHaveLanded || unfinished.stream().anyMatch(Request::isChange))) {
        result.completeExceptionally(
            new IllegalStateException("A change that may have been sent is never sent again"));
      } else {
        unfinished.add(this);
        RateLimiter limiter = calls.limiter(bucket);
        caller.requestQueued(limiter, loop.ticks());
        limiter.acquire(caller, this);
      }
    }

    @Override
    public boolean isWanted() {
      return wanted && stage == Stage.QUEUED && !(isChange() && calls.isDraining());
    }

    /**
     * The intent is stored only now, and not when the request joined the queue. After a crash, a
     * launch that was still queued is therefore known not to have been sent.
     */
    @Override
    public void granted(RateLimiter.Permit granted) {
      caller.requestDequeued();
      permit = granted;
      shortOfQuota |= granted.wasShortOfQuota();
      stage = Stage.STORING_INTENT;
      if (memo == null) {
        send();
      } else {
        changeBegun = true;
        intent.store(memo, this::send);
      }
    }

    void send() {
      if (stage == Stage.STORING_INTENT) {
        stage = Stage.SENT;
        requestsSent++;
        latestBucket = bucket;
        lastActivityTicks = loop.ticks();
        loop.await(
            CloudCall.<R>callPlugin(send),
            value -> finish(value, null),
            failure -> finish(null, failure));
      }
    }

    void finish(@Nullable R value, @Nullable Throwable failure) {
      Stage reached = stage;
      if (reached == Stage.FINISHED) {
        return;
      }
      stage = Stage.FINISHED;
      unfinished.remove(this);
      lastActivityTicks = loop.ticks();
      CloudException problem = failure == null ? null : classify(failure);
      if (reached == Stage.QUEUED) {
        caller.requestDequeued();
      } else if (reached == Stage.STORING_INTENT) {
        requireNonNull(permit).withdrawn();
      } else {
        calls.countRequest(caller.namespace(), bucket.quota(), problem);
        caller.requestFinished(problem);
        changeMayHaveLanded |= isChange() && !clearlyRefused(failure);
        requireNonNull(permit).answered(subject, problem);
      }
      if (problem == null) {
        result.complete(value);
      } else {
        result.completeExceptionally(problem);
      }
    }

    /** An exception that the plug-in did not classify may have come after the cloud acted. */
    private static boolean clearlyRefused(@Nullable Throwable failure) {
      return failure instanceof CloudException problem
          && (problem.unsent()
              || (problem.kind() != CloudException.Kind.TRANSIENT && problem.getCause() == null));
    }
  }
}
