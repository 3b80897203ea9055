package io.triggerd.runtime;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.runtime.Triggers.Registered;
import io.triggerd.runtime.intake.AdmissionRefusals;
import io.triggerd.runtime.intake.Ids;
import io.triggerd.runtime.intake.Intake;
import io.triggerd.runtime.runner.Engine;
import io.triggerd.runtime.store.Committer;
import io.triggerd.runtime.store.Filter;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Checks registrations and retries, and stores the triggers that they make. */
final class Registrar {
  private static final int SLICE = 8;

  private final Node.Parts parts;
  private final Intake intake;
  private final Committer committer;
  private final Engine engine;

  Registrar(Node.Parts parts, Committer committer, Engine engine) {
    this.parts = parts;
    this.intake = new Intake(parts.catalog(), parts.loop(), parts.loop().random().nextLong());
    this.committer = committer;
    this.engine = engine;
  }

  /** May block. Throws a {@link Refusal}. */
  Intake.Checked check(Caller caller, JsonNode spec) {
    return intake.check(caller, spec);
  }

  /** May block. Throws a {@link Refusal}. */
  Intake.Checked checkRetry(Caller caller, StoredTrigger fired) {
    Intake.Checked retry = intake.checkRetry(caller, fired);
    if (followsAJob(retry.trigger())) {
      requireNoNodeOfFirstRelease();
    } else {
      requireLatestTry(fired);
    }
    return retry;
  }

  private static boolean followsAJob(StoredTrigger retry) {
    return retry.progress().step() != null;
  }

  /** Such a node would look for the job under the retry's own id, and could launch it again. */
  private void requireNoNodeOfFirstRelease() {
    // Only 0.1.0 gives a node a bare UUID as its id.
    if (parts.membership().members().stream().anyMatch(node -> Ids.parse(node.id()).isPresent())) {
      throw new Refusal(
          Refusal.Reason.CONFLICT,
          "",
          "This retry must follow a job, which a node that runs 0.1.0 cannot do; finish the update first");
    }
  }

  /** The retry would be the task's newest try, and so would stop a later one or repeat its work. */
  private void requireLatestTry(StoredTrigger fired) {
    String task = fired.summary().labels().get(TriggerSpec.TRY_OF_LABEL);
    if (task == null) {
      return;
    }
    for (StoredTrigger latest : parts.store().list(fired.namespace(), Filter.triesOf(task, 1))) {
      // A retry that another call has just stored is the answer to this one too.
      if (!latest.id().equals(fired.id()) && !fired.id().equals(latest.summary().retryOf())) {
        throw new Refusal(
            Refusal.Reason.CONFLICT,
            "",
            "Trigger " + fired.id() + " has been replaced by the later try " + latest.id());
      }
    }
  }

  CompletableFuture<List<Registered>> registerAll(
      Caller caller, List<JsonNode> specs, boolean atomic) {
    Executor validators = parts.workers().validators();
    @Nullable Registered[] results = new Registered[specs.size()];
    List<Intake.Checked> valid = new ArrayList<>();
    // Each slice joins the back of the validators' queue, so a long batch keeps no thread to
    // itself.
    CompletableFuture<?> checked = completedFuture(true);
    for (int start = 0; start < specs.size(); start += SLICE) {
      int from = start;
      checked =
          checked.thenRunAsync(
              () -> checkSlice(caller, specs, from, atomic, valid, results), validators);
    }
    return checked
        .thenCompose(unused -> store(caller, valid, atomic))
        .thenApplyAsync(
            admissions -> {
              List<Registered> all = new ArrayList<>(results.length);
              Iterator<Intake.Checked> asked = valid.iterator();
              Iterator<Write.Admission> admitted = admissions.iterator();
              for (Registered early : results) {
                Registered result = early != null ? early : outcome(asked.next(), admitted.next());
                all.add(requireAccepted(result, all.size(), atomic));
              }
              return all;
            },
            validators);
  }

  /** {@code fired} was read whole. Blocks while it checks. */
  CompletableFuture<Registered.Accepted> retry(Caller caller, StoredTrigger fired) {
    if (fired.retriedAs() != null) {
      caller.typeGuard().accept(fired.type());
      caller.guard().accept(fired.summary().access());
      StoredTrigger retry =
          parts
              .store()
              .find(caller.namespace(), fired.retriedAs())
              .orElseThrow(() -> AdmissionRefusals.pruned(fired.id()));
      return completedFuture(existing(retry, List.of()));
    }
    return store(caller, List.of(checkRetry(caller, fired)), false)
        .thenApplyAsync(
            admissions -> {
              Write.Admission admission = admissions.get(0);
              StoredTrigger retry = admission.trigger();
              if (admission.status().refused()) {
                throw AdmissionRefusals.of(admission);
              } else if (admission.status() == Write.Admission.Status.EXISTING) {
                return existing(retry, List.of());
              }
              return created(
                  retry,
                  followsAJob(retry)
                      ? "The earlier trigger's job may still be running, so this one follows it and launches no other"
                      : null);
            },
            parts.workers().validators());
  }

  CompletableFuture<List<Write.Admission>> store(
      Caller caller, List<Intake.Checked> valid, boolean atomic) {
    if (valid.isEmpty()) {
      return completedFuture(List.of());
    }
    Map<UUID, Predicate<StoredTrigger.Spec>> matchers = new HashMap<>();
    valid.forEach(checked -> matchers.put(checked.trigger().id(), checked.matches()));
    return committer.submit(
        new Write.Register(
            valid.stream().map(Intake.Checked::trigger).toList(),
            atomic,
            parts
                .tuning()
                .limits(caller.capacity(), engine.unloaded().hasNoRoomFor(caller.namespace())),
            (asked, stored) -> requireNonNull(matchers.get(asked.id())).test(stored)));
  }

  /**
   * Adds each valid trigger to {@code valid}, and puts a refusal in {@code results} for the rest.
   */
  private void checkSlice(
      Caller caller,
      List<JsonNode> specs,
      int from,
      boolean atomic,
      List<Intake.Checked> valid,
      @Nullable Registered[] results) {
    for (int i = from; i < Math.min(specs.size(), from + SLICE); i++) {
      try {
        valid.add(check(caller, specs.get(i)));
      } catch (Refusal refusal) {
        results[i] = requireAccepted(new Registered.Refused(refusal), i, atomic);
      }
    }
  }

  private static Registered requireAccepted(Registered result, int index, boolean atomic) {
    if (atomic && result instanceof Registered.Refused refused) {
      throw refused.refusal().under("triggers[" + index + "]");
    }
    return result;
  }

  private static Registered outcome(Intake.Checked asked, Write.Admission admission) {
    StoredTrigger stored = admission.trigger();
    return switch (admission.status()) {
      case CREATED -> created(stored, null);
      case EXISTING -> existing(stored, ignored(asked.asked(), stored));
      default -> new Registered.Refused(AdmissionRefusals.of(admission));
    };
  }

  private static Registered.Accepted created(StoredTrigger stored, @Nullable String warning) {
    Trigger trigger = Views.trigger(stored, null);
    return new Registered.Accepted(
        warning == null ? trigger : trigger.withWarning(warning),
        stored.summary().access().changesCloud());
  }

  private static Registered.Accepted existing(StoredTrigger stored, List<String> ignored) {
    return new Registered.Accepted(Views.trigger(stored, null).asExisting(ignored), false);
  }

  /** The fields that a repeated key asks for, and that its stored trigger does not have. */
  private static List<String> ignored(TriggerSpec asked, StoredTrigger stored) {
    StoredTrigger.Summary summary = stored.summary();
    Set<String> fields = new LinkedHashSet<>();
    if (asked.timeout() != null && !asked.timeout().equals(summary.timeout())) {
      fields.add("timeout");
    }
    asked
        .labels()
        .forEach(
            (name, value) -> {
              if (!value.equals(summary.labels().get(name))) {
                fields.add(name.equals(TriggerSpec.TRY_OF_LABEL) ? "try_of" : "labels");
              }
            });
    if (!asked.context().isNull()
        && !StoredTrigger.Spec.sameValue(asked.context(), stored.context())) {
      fields.add("context");
    }
    if (!summary.properties().entrySet().containsAll(asked.properties().entrySet())) {
      fields.add("properties");
    }
    return List.copyOf(fields);
  }
}
