package io.triggerd.runtime.lifecycle;

import static java.util.Objects.requireNonNull;

import io.triggerd.api.Act;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.api.Stop;
import io.triggerd.api.Task;
import io.triggerd.api.Wait;
import io.triggerd.serialization.Outcome;
import java.util.List;

/** Finds a trigger's place in its plan, and begins the phase that the step there calls for. */
final class Steps {
  private Steps() {}

  /** Places the trigger at its stored step, or at the first one. */
  static Transition resume(Transition t) {
    Plan plan = t.trigger().plan();
    String stored = t.state().step();
    String step = stored.equals(State.NO_STEP) ? plan.steps().get(0).name() : stored;
    boolean cleaningUp = indexOf(plan.cleanup(), step) >= 0;
    Transition placed = t.with(t.state().withStep(step, cleaningUp));
    return cleaningUp ? placed.withTimeLimit() : placed;
  }

  /** Begins the current step, or begins it again because its memo or interruption has changed. */
  static Transition begin(Transition t) {
    return begin(t, task(t));
  }

  static Transition begin(Transition t, Task task) {
    if (task instanceof Wait<?> wait) {
      return beginWait(t, wait);
    } else if (task instanceof Act act) {
      return Acting.begin(t, act);
    } else if (task instanceof Task.Sleep sleep) {
      return Sleeping.begin(t, sleep);
    } else {
      return Advancing.toNextStep(t);
    }
  }

  private static Transition beginWait(Transition before, Wait<?> wait) {
    State state = before.state();
    // What a clean-up waits on, such as a cluster, is not the trigger's job.
    Transition t = state.cleaningUp() ? before : before.and(new Effect.SetJob(wait.watch()));
    Stop<?> stop = wait.stop();
    if (!state.isInterrupted()) {
      return Waiting.begin(t, wait);
    } else if (state.wantsJobStopped() && stop != null) {
      return Stopping.begin(t, wait, stop);
    } else {
      return FinalRead.begin(t, wait, null);
    }
  }

  /** What would become of the current step's work if the trigger ended now. For the event. */
  static String fate(Transition t) {
    Task task = task(t);
    State.Change change = t.state().change();
    if (task instanceof Wait<?> wait) {
      return fate(t, wait);
    } else if (task instanceof Act act) {
      return change.maybeSent()
          ? "the request to " + act.what() + " may have taken effect"
          : "no request was made to " + act.what();
    } else if (task instanceof Task.Sleep sleep) {
      return "it was waiting until " + sleep.until();
    } else {
      return "nothing had been started";
    }
  }

  private static String fate(Transition t, Wait<?> wait) {
    State state = t.state();
    Stop<?> stop = wait.stop();
    String fate;
    if (stop != null && state.change().stopAcceptedAt() != null) {
      fate = stop.watch().describe() + " was asked to stop, and had not ended yet";
    } else if (stop != null && (state.change().maybeSent() || state.phase() instanceof Stopping)) {
      fate = stop.watch().describe() + " could not be stopped and was left running";
    } else {
      fate = wait.watch().describe() + " was left as it is";
    }
    return fate + state.sighting().lastSeen();
  }

  static Task task(Transition t) {
    List<Step> steps = current(t);
    return task(t, steps.get(indexOf(steps, t.state().step())), t.state().cleaningUp());
  }

  /** Asks the plug-in what {@code step} does under the trigger's present memo. */
  static Task task(Transition t, Step step, boolean ofCleanup) {
    State state = t.state();
    Outcome outcome = ofCleanup ? requireNonNull(state.verdict()).outcome() : null;
    Definition trigger = t.trigger();
    Resumption.Origin origin =
        Resumption.origin(state.memo())
            .orElse(new Resumption.Origin(trigger.id(), trigger.createdAt()));
    Run run = new Run(origin.id(), trigger.namespace(), origin.createdAt(), state.memo(), outcome);
    return requireNonNull(step.task().apply(run), "A step gave no task");
  }

  /** The plan's steps, or its clean-up steps once the clean-up has begun. */
  static List<Step> current(Transition t) {
    Plan plan = t.trigger().plan();
    return t.state().cleaningUp() ? plan.cleanup() : plan.steps();
  }

  /** The position of the step with this name, or -1. */
  static int indexOf(List<Step> steps, String name) {
    int index = steps.size() - 1;
    while (index >= 0 && !steps.get(index).name().equals(name)) {
      index--;
    }
    return index;
  }
}
