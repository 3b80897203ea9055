package io.triggerd.runtime.intake;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.CloudException;
import io.triggerd.api.Memo;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Task;
import io.triggerd.api.Wait;
import io.triggerd.runtime.Caller;
import io.triggerd.runtime.Refusal;
import io.triggerd.runtime.catalog.Catalog;
import io.triggerd.runtime.catalog.InstalledType;
import io.triggerd.runtime.lifecycle.Policy;
import io.triggerd.runtime.lifecycle.Resumption;
import io.triggerd.runtime.runner.Footprints;
import io.triggerd.runtime.runner.JobIds;
import io.triggerd.runtime.store.Access;
import io.triggerd.runtime.store.Progress;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.support.ByteSizes;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.JsonSize;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.serialization.TriggerState;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns a caller's JSON into a trigger that can be stored, or refuses it. May block. */
public final class Intake {
  private static final Logger log = LoggerFactory.getLogger(Intake.class);

  private static final long LONGEST_ESCAPE = 6;

  /** Every read of a trigger parses it again, and a list of {@code {}} grows thirty times. */
  private static final long MOST_PARSED_BYTES =
      Math.max(4 << 20, Runtime.getRuntime().maxMemory() / 32);

  private final Catalog catalog;
  private final InstantSource clock;
  private final Ids ids;
  private final Footprints footprints = new Footprints();

  public Intake(Catalog catalog, InstantSource clock, long idSeed) {
    this.catalog = catalog;
    this.clock = clock;
    this.ids = new Ids(idSeed);
  }

  /** A valid registration; {@code matches} tells whether a stored trigger has the same args. */
  public record Checked(
      TriggerSpec asked,
      StoredTrigger trigger,
      Predicate<StoredTrigger.Spec> matches,
      Plan plan,
      Run run) {}

  public Checked check(Caller caller, JsonNode json) {
    requireSmall(json);
    return refusingFaults(
        json.path("type").asText(), () -> check(caller, TriggerSpec.parse(json), null));
  }

  /**
   * Checks a new trigger with the spec of one that has fired and was read whole. It is pinned anew,
   * unless it must follow the job of an operator.
   */
  public Checked checkRetry(Caller caller, StoredTrigger fired) {
    requireRetryable(fired);
    StoredTrigger.Summary summary = fired.summary();
    StoredTrigger.Spec stored = requireNonNull(fired.spec());
    TriggerSpec spec =
        new TriggerSpec(
            fired.type(),
            stored.allArgs(),
            fired.key(),
            fired.queue(),
            summary.timeout(),
            summary.labels(),
            requireNonNull(fired.context()),
            summary.properties());
    return refusingFaults(fired.type(), () -> check(caller, spec, fired));
  }

  private static void requireRetryable(StoredTrigger trigger) {
    String obstacle;
    if (trigger.event() == null) {
      obstacle = "has not ended; cancel it first, or let it go on";
    } else if (trigger.event().outcome() == Outcome.SUCCESS) {
      obstacle = "succeeded; to run it again, register it under a new key";
    } else if (trigger.damage() != null) {
      obstacle = "is damaged in the store; check on its job, and register it under a new key";
    } else {
      return;
    }
    throw new Refusal(Refusal.Reason.CONFLICT, "", "Trigger " + trigger.id() + " " + obstacle);
  }

  private static Checked refusingFaults(String type, Supplier<Checked> check) {
    try {
      return check.get();
    } catch (InvalidInputException e) {
      throw new Refusal(Refusal.Reason.INVALID, e);
    } catch (Refusal e) {
      throw e;
    } catch (RuntimeException | LinkageError | StackOverflowError | AssertionError e) {
      if (e instanceof CloudException outage && outage.kind() == CloudException.Kind.TRANSIENT) {
        throw new Refusal(Refusal.Reason.UNAVAILABLE, "", outage.getMessage());
      }
      log.error("The plug-in of {} failed on a registration", Text.quote(type), e);
      throw new Refusal(
          Refusal.Reason.INVALID,
          "args",
          "made the plug-in of this type fail with "
              + e.getClass().getName()
              + "; the daemon's log has more");
    }
  }

  private Checked check(Caller caller, TriggerSpec spec, @Nullable StoredTrigger retried) {
    InstalledType<?, ?> type = catalog.require(spec.type());
    caller.typeGuard().accept(type.name());
    Map<String, String> properties = new TreeMap<>(caller.defaults());
    properties.putAll(spec.properties());
    InvalidInputException.under("properties", () -> Policy.DEFAULT.with(properties));

    Optional<Following> following = retried == null ? Optional.empty() : following(type, retried);
    InstalledType.Admitted admitted =
        following.isPresent()
            ? following.get().admitted
            : InvalidInputException.under("args", () -> type.admit(spec.args()));
    InstalledType.Bound<?, ?> bound = admitted.bound();
    if (spec.labels().containsKey(TriggerSpec.TRY_OF_LABEL) && !bound.type().operator()) {
      throw new InvalidInputException(
          "try_of", "is only for operators, and " + type.name() + " starts nothing");
    }
    Plan plan = InvalidInputException.under("args", bound::plan);
    boolean stopOnCancel = bound.type().operator() || plan.stopOnCancel();
    Access access =
        new Access(
            bound.pins().connection(),
            bound.pins().assumes(),
            stopOnCancel || !plan.cleanup().isEmpty() || bound.pins().changes());
    caller.guard().accept(access);

    Instant now = Instant.ofEpochMilli(clock.millis());
    Run run = new Run(ids.next(now), caller.namespace(), now, Memo.EMPTY, null);
    Task first = InvalidInputException.under("args", () -> plan.steps().get(0).task().apply(run));
    String firstJob = first instanceof Wait<?> wait ? JobIds.of(wait.watch()) : null;
    StoredTrigger trigger =
        new StoredTrigger(
            run.id(),
            caller.namespace(),
            bound.type().name(),
            spec.key(),
            spec.queue(),
            shard(run.id(), admitted.spec().pins()),
            now,
            new StoredTrigger.Summary(
                spec.timeout(),
                spec.labels(),
                properties,
                caller.actor(),
                access,
                stopOnCancel,
                footprints.estimate(bound, admitted.argsBytes(), first, spec.timeout() != null),
                retried == null ? null : retried.id()),
            admitted.spec(),
            spec.context(),
            TriggerState.WAITING,
            following.map(Following::job).orElse(firstJob),
            following.map(Following::progress).orElse(Progress.NONE),
            null,
            null,
            null,
            null);
    return new Checked(spec, trigger, admitted.matches(), plan, run);
  }

  /** What a retry takes over from an operator whose job may still be running. */
  private record Following(
      InstalledType.Admitted admitted, Progress progress, @Nullable String job) {}

  private static Optional<Following> following(InstalledType<?, ?> type, StoredTrigger retried) {
    StoredTrigger.Spec spec = requireNonNull(retried.spec());
    InstalledType.Restored restored = type.restore(spec);
    if (!restored.bound().type().operator()) {
      return Optional.empty();
    }
    InstalledType.Admitted admitted =
        new InstalledType.Admitted(restored.bound(), spec, spec::equals, restored.argsBytes());
    return Resumption.of(retried, restored.bound().plan())
        .map(progress -> new Following(admitted, progress, retried.job()));
  }

  private static void requireSmall(JsonNode json) {
    long parsed = JsonSize.parsedBytes(json);
    // Nearly every trigger is too small to pass the limit however it is spelt, and is not written.
    if (parsed * LONGEST_ESCAPE > TriggerSpec.MAX_BYTES
        && Json.bytes(json).length > TriggerSpec.MAX_BYTES) {
      throw tooLarge("One trigger may be 1 MiB at most");
    } else if (parsed > MOST_PARSED_BYTES) {
      throw tooLarge(
          "This trigger has so many values that it would take "
              + ByteSizes.format(parsed)
              + " once parsed, and this daemon's heap allows "
              + ByteSizes.format(MOST_PARSED_BYTES));
    }
  }

  private static Refusal tooLarge(String problem) {
    return new Refusal(
        Refusal.Reason.TOO_LARGE,
        "",
        problem + "; keep large values elsewhere and name them in context");
  }

  /** Triggers with equal pins share a shard. Those without have nothing to share, and spread. */
  private static int shard(UUID id, JsonNode pins) {
    if (pins.isEmpty()) {
      return Math.floorMod(id.getLeastSignificantBits(), Store.SHARDS);
    }
    CRC32 hash = new CRC32();
    hash.update(Json.bytes(pins));
    return Math.floorMod(hash.getValue(), Store.SHARDS);
  }
}
