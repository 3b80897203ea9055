package io.triggerd.runtime.engine;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.NullNode;
import io.triggerd.api.Act;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.api.Task;
import io.triggerd.api.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A trigger's place in its plan. The place itself is in the journal; this is made as needed. */
record Steps(Plan plan, Journal journal) {
  private static final Verdict NOTHING_TO_DO =
      Verdict.success("There was nothing to do", NullNode.instance);

  /** Finds the stored step, or takes the first. */
  void resume() {
    journal.step = requireNonNullElse(journal.step, plan.steps().get(0).name());
    journal.cleaningUp = position(plan.cleanup(), journal.step) >= 0;
  }

  static boolean has(Plan plan, String step) {
    return position(plan.steps(), step) >= 0 || position(plan.cleanup(), step) >= 0;
  }

  Task task() {
    return current()
        .get(position(current(), journal.step))
        .task()
        .apply(journal.run(journal.cleaningUp));
  }

  /** Enters the next step that applies, or else the clean-up. Returns false if nothing is left. */
  boolean enterNext() {
    return enterFirstOf(current().subList(position(current(), journal.step) + 1, current().size()))
        || (!journal.cleaningUp && enterCleanup());
  }

  /** Returns false if there is nothing to clean up. */
  boolean enterCleanup() {
    journal.verdict = requireNonNullElse(journal.verdict, NOTHING_TO_DO);
    journal.cleaningUp = true;
    return enterFirstOf(plan.cleanup());
  }

  /** What the clean-up would ask of the cloud. */
  List<String> cleanupActs() {
    return plan.cleanup().stream()
        .map(step -> step.task().apply(journal.run(true)))
        .flatMap(task -> task instanceof Act act ? Stream.of(act.what()) : Stream.empty())
        .toList();
  }

  private boolean enterFirstOf(List<Step> steps) {
    Run run = journal.run(journal.cleaningUp);
    Optional<Step> next =
        steps.stream().filter(step -> !(step.task().apply(run) instanceof Task.Skip)).findFirst();
    next.ifPresent(step -> journal.enter(step.name()));
    return next.isPresent();
  }

  private List<Step> current() {
    return journal.cleaningUp ? plan.cleanup() : plan.steps();
  }

  private static int position(List<Step> steps, @Nullable String name) {
    int position = steps.size() - 1;
    while (position >= 0 && !steps.get(position).name().equals(name)) {
      position--;
    }
    return position;
  }
}
