package io.triggerd.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.triggerd.api.CloudException;
import io.triggerd.api.Decision;
import io.triggerd.api.Memo;
import io.triggerd.api.Wait;
import io.triggerd.api.Watch;
import io.triggerd.runtime.poll.Watcher;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns each read of a wait's resource into a decision, making any further looks that it needs. */
abstract class Deciding<T> extends Watcher<T> implements Activity {
  private static final int MOST_LOOKS = 100;

  final Execution execution;
  private @Nullable Wait<T> kept;
  private @Nullable Looking<?> looking;

  Deciding(Execution execution, Wait<T> wait) {
    this.execution = execution;
    this.kept = wait;
  }

  /** The step's wait, made again from the args if it was let go. */
  @SuppressWarnings("unchecked") // A step is pure, so under the same memo it gives the same wait.
  final Wait<T> task() {
    return kept != null ? kept : (Wait<T>) execution.task();
  }

  /** A plain trigger's wait is cheap to make, and on a crowded node a third of its memory. */
  final void keep(Wait<T> wait) {
    kept = execution.operator() || !execution.engine.poller.crowded() ? wait : null;
  }

  /** Receives a pending or done decision, with what the looks before it gathered. */
  abstract void decided(Decision decision, Memo memo, List<String> log);

  /** The resource, or something that a decision had to look at, could not be read. */
  abstract void unread(Watch<?> watch, CloudException problem);

  /** Whether the looks that this poll asks for should be made. */
  boolean dueForLooks() {
    return true;
  }

  final void subscribe() {
    Wait<T> wait = task();
    execution.engine.poller.subscribe(wait.watch(), wait.interval(), this);
  }

  @Override
  protected final void observed(T value) {
    decide(() -> task().decide().apply(value));
  }

  @Override
  protected final void failed(CloudException problem) {
    execution.contain(
        () -> {
          Supplier<Decision> whenMissing = task().whenMissing();
          if (whenMissing != null && problem.kind() == CloudException.Kind.NOT_FOUND) {
            decide(whenMissing);
          } else if (looking == null) {
            unread(watch(), problem);
          }
        });
  }

  @Override
  public void close() {
    unsubscribe();
    if (looking != null) {
      looking.unsubscribe();
    }
  }

  private void decide(Supplier<Decision> decision) {
    if (looking == null) {
      execution.contain(
          () -> {
            Decision first = attempt(decision);
            if (first != null && (!(first instanceof Decision.Look<?>) || dueForLooks())) {
              follow(first, Memo.EMPTY, List.of(), 0);
            }
          });
    }
  }

  /**
   * A decision may find that the cloud's reply lacks something. That is a failed poll, and null.
   */
  private @Nullable Decision attempt(Supplier<Decision> decision) {
    try {
      return requireNonNull(decision.get(), "It decided nothing");
    } catch (CloudException problem) {
      unread(task().watch(), problem);
      return null;
    }
  }

  private void follow(Decision decision, Memo memoSoFar, List<String> logSoFar, int looks) {
    Memo memo = memoSoFar.plus(decision.memo());
    List<String> log =
        logSoFar.isEmpty()
            ? decision.log()
            : Stream.concat(logSoFar.stream(), decision.log().stream()).toList();
    if (!(decision instanceof Decision.Look<?> look)) {
      decided(decision, memo, log);
    } else if (looks < MOST_LOOKS) {
      looking = new Looking<>(look, next -> follow(next, memo, log, looks + 1)).start();
    } else {
      throw new IllegalStateException(
          "It asked for more than " + MOST_LOOKS + " looks in one poll");
    }
  }

  /** Watches for one read. */
  private final class Looking<U> extends Watcher<U> {
    final Decision.Look<U> look;
    final Consumer<Decision> then;

    Looking(Decision.Look<U> look, Consumer<Decision> then) {
      this.look = look;
      this.then = then;
    }

    Looking<U> start() {
      execution.engine.poller.subscribe(look.watch(), Deciding.this.interval(), this);
      return this;
    }

    @Override
    protected void observed(U value) {
      finish(() -> goOn(() -> look.then().apply(value)));
    }

    @Override
    protected void failed(CloudException problem) {
      Function<CloudException, Decision> orElse = look.orElse();
      finish(
          orElse == null
              ? () -> unread(look.watch(), problem)
              : () -> goOn(() -> orElse.apply(problem)));
    }

    private void goOn(Supplier<Decision> decision) {
      Decision next = attempt(decision);
      if (next != null) {
        then.accept(next);
      }
    }

    private void finish(Runnable next) {
      unsubscribe();
      looking = null;
      execution.contain(next);
    }
  }
}
