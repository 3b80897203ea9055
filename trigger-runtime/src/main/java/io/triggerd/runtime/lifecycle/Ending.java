package io.triggerd.runtime.lifecycle;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.triggerd.api.Act;
import io.triggerd.api.Step;
import io.triggerd.api.Verdict;
import io.triggerd.serialization.Outcome;
import java.util.List;
import java.util.stream.Stream;

/** How a step ends, whether the clean-up runs, and what the event says was left undone. */
final class Ending {
  private Ending() {}

  /** Ends the current step, and goes on to the next step, the clean-up or the event. */
  static Transition endStep(Transition before, Verdict verdict, Work work) {
    boolean succeeded = verdict.outcome() == Outcome.SUCCESS;
    if (before.state().cleaningUp()) {
      return succeeded ? Advancing.toNextStep(before) : endCleanup(before, verdict.message(), 1);
    }
    Transition judged =
        before.with(
            before.state().withVerdict(before.trigger().secrets().mask(Storable.check(verdict))));
    if (succeeded) {
      return Advancing.toNextStep(JobEnd.beforeNextStep(judged));
    }
    Transition t = JobEnd.afterLastStep(Resumption.afterLastStep(judged, work));
    return cleanupRuns(t.state(), work)
        ? Advancing.toCleanup(t)
        : emitEvent(remarkOnUndone(t, t.trigger().plan().cleanup()));
  }

  /**
   * The clean-up may delete what the work runs on. So it runs only if the work is known not to be
   * running, or if a deadline or a person has asked for the work to end.
   */
  private static boolean cleanupRuns(State state, Work work) {
    Interruption interruption = state.interruption();
    return work == Work.NOT_RUNNING || (interruption != null && !interruption.leavesWorkAlone());
  }

  /** Ends the step with the outcome {@code error}. */
  static Transition fail(Transition t, String message, Work work) {
    return endStep(t, new Verdict(Outcome.ERROR, message, errorPayload(t, message)), work);
  }

  /** Ends the step for its cancel or deadline; {@code fate} says what became of the work. */
  static Transition byInterruption(Transition t, String fate) {
    Interruption interruption = requireNonNull(t.state().interruption());
    String message = interruption.cause() + "; " + fate;
    if (t.state().cleaningUp()) {
      return abandonCleanup(t, message);
    }
    JsonNode payload = interruption.fromArgs() ? errorPayload(t, message) : NullNode.instance;
    return endStep(t, new Verdict(interruption.outcome(), message, payload), Work.MAY_BE_RUNNING);
  }

  /** Ends the trigger in the middle of a clean-up step, which counts as left undone. */
  static Transition abandonCleanup(Transition t, String reason) {
    return endCleanup(t, reason, 0);
  }

  /** Ends the trigger without calling its plug-in, so the undone steps cannot be named. */
  static Transition withoutPlan(Transition t, String message) {
    if (t.state().cleaningUp()) {
      return emitEvent(remark(t, "The clean-up did not finish: " + message));
    }
    Verdict error = new Verdict(Outcome.ERROR, Storable.text(message), NullNode.instance);
    return emitEvent(
        remark(
            t.with(t.state().withVerdict(error)),
            "Its work was left as it is, and any clean-up was left undone"));
  }

  static Transition emitEvent(Transition t) {
    Verdict verdict = requireNonNull(t.state().verdict());
    // The event holds the verdict from now on, so the stored state need not.
    return t.with(t.state().withVerdict(null))
        .enter(new Ended())
        .and(new Effect.EmitEvent(verdict));
  }

  /** The undone steps begin {@code offset} after the current one. The outcome never changes. */
  private static Transition endCleanup(Transition t, String reason, int offset) {
    List<Step> steps = Steps.current(t);
    int firstUndone = Steps.indexOf(steps, t.state().step()) + offset;
    return emitEvent(
        remarkOnUndone(
            remark(t, "The clean-up did not finish: " + reason),
            steps.subList(firstUndone, steps.size())));
  }

  private static Transition remarkOnUndone(Transition t, List<Step> cleanup) {
    List<String> acts =
        cleanup.stream()
            .map(step -> Steps.task(t, step, true))
            .flatMap(task -> task instanceof Act act ? Stream.of(act.what()) : Stream.empty())
            .toList();
    return acts.isEmpty() ? t : remark(t, "Left undone: " + String.join(", ", acts));
  }

  /** Adds a sentence to the event's message. */
  private static Transition remark(Transition t, String sentence) {
    Verdict verdict = requireNonNull(t.state().verdict());
    String message =
        verdict.message().replaceFirst("\\.?$", ". ")
            + Storable.text(t.trigger().secrets().mask(sentence));
    return t.with(
        t.state().withVerdict(new Verdict(verdict.outcome(), message, verdict.payload())));
  }

  private static JsonNode errorPayload(Transition t, String message) {
    return t.trigger().plan().errorPayload().apply(Storable.text(message));
  }
}
