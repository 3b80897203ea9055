package io.triggerd.api;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Changes the cloud, through {@link Gate#change}.
 *
 * <p>{@code send} answers with a verdict, or with {@link Decision#pending} when the cloud clearly
 * did nothing and may accept later, as with a full concurrency quota. The engine tries again after
 * that, after a throttle and after an unsent request, and for the grace period after "denied" or
 * "not found". An invalid request or a conflict ends the step with {@code error}. Neither function
 * may answer with a {@link Decision.Look}.
 *
 * @param what finishes the sentence "Asking to ...", as in "delete cluster etl in project acme"
 * @param find null if {@code send} is safe to repeat. Otherwise a change that may have been sent is
 *     never sent again: {@code find} looks for its effect, and answers pending while there is none.
 * @param startsWork whether the change may start work that the plan's clean-up would destroy. If
 *     the result of such a change cannot be found out, the clean-up is left undone.
 * @param searchTime how long {@code find} keeps looking, if that is longer than the grace period
 */
public record Act(
    String what,
    Function<Gate, CompletableFuture<Decision>> send,
    @Nullable Function<Gate, CompletableFuture<Decision>> find,
    boolean startsWork,
    Duration searchTime)
    implements Task {

  /** A change that carries a request id, or that has the same effect however often it is made. */
  public static Act repeatable(String what, Function<Gate, CompletableFuture<Decision>> send) {
    return new Act(what, send, null, true, Duration.ZERO);
  }

  public static Act once(
      String what,
      Function<Gate, CompletableFuture<Decision>> send,
      Function<Gate, CompletableFuture<Decision>> find) {
    return new Act(what, send, find, true, Duration.ZERO);
  }

  /** For a change such as creating an empty cluster, which the clean-up may always undo. */
  public Act startingNoWork() {
    return new Act(what, send, find, false, searchTime);
  }

  /** For a cloud that may take longer than the grace period to show a change's effect. */
  public Act searchingFor(Duration searchTime) {
    return new Act(what, send, find, startsWork, searchTime);
  }
}
