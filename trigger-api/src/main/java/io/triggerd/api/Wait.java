package io.triggerd.api;

import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Polls one resource until a decision ends the step.
 *
 * @param interval the longest that the resource goes unobserved while quota allows
 * @param decide is pure. It only sees reads that began after the step did.
 * @param whenMissing decides on "not found", where that is an answer and not a problem
 * @param stop how to stop the work, where it can be stopped
 */
public record Wait<T>(
    Watch<T> watch,
    Duration interval,
    Function<T, Decision> decide,
    @Nullable Supplier<Decision> whenMissing,
    @Nullable Stop<?> stop)
    implements Task {

  public static <T> Wait<T> on(Watch<T> watch, Duration interval, Function<T, Decision> decide) {
    return new Wait<>(watch, interval, decide, null, null);
  }

  public Wait<T> whenMissing(Supplier<Decision> whenMissing) {
    return new Wait<>(watch, interval, decide, whenMissing, stop);
  }

  /** The same wait, except that {@code revise} sees each read and may change the decision on it. */
  public Wait<T> revising(BiFunction<T, Decision, Decision> revise) {
    return new Wait<>(
        watch, interval, seen -> revise.apply(seen, decide.apply(seen)), whenMissing, stop);
  }

  public Wait<T> stoppedBy(@Nullable Stop<?> stop) {
    return new Wait<>(watch, interval, decide, whenMissing, stop);
  }
}
