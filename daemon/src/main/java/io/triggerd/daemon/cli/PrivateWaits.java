package io.triggerd.daemon.cli;

import io.triggerd.client.CancelMode;
import io.triggerd.client.TriggerFilter;
import io.triggerd.client.TriggerdClient;
import io.triggerd.client.TriggerdException;
import io.triggerd.daemon.cli.input.SpecReader;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.serialization.TypeInfo;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * The waits of a file whose results only this command reads: those that have no key or queue and
 * are not operators. Once the command has its answer they would poll the cloud for nobody, perhaps
 * for ever. So they get a label of their own, by which one call ends them all.
 */
final class PrivateWaits {
  private static final String LABEL = "triggerd/wait";

  private final Map<String, String> label = Map.of(LABEL, UUID.randomUUID().toString());
  private final Set<UUID> ids = new HashSet<>();

  /** The specs, with the label on the private ones. */
  List<TriggerSpec> mark(List<TriggerSpec> specs, List<TypeInfo> types) {
    return specs.stream().map(spec -> isPrivate(spec, types) ? labelled(spec) : spec).toList();
  }

  void registered(List<Trigger> triggers) {
    triggers.stream()
        .filter(trigger -> trigger.labels().entrySet().containsAll(label.entrySet()))
        .forEach(trigger -> ids.add(trigger.id()));
  }

  /** Ends the private ones among {@code unfinished}, stops no job, and returns the others. */
  List<UUID> end(TriggerdClient client, List<UUID> unfinished, Terminal terminal)
      throws InterruptedException {
    if (unfinished.stream().noneMatch(ids::contains)) {
      return unfinished;
    }
    try {
      long ended =
          client.prepareCancel(TriggerFilter.labelled(label), CancelMode.LEAVE_JOB).apply().done();
      terminal.note("Ended " + Words.count(ended, "other wait") + ". No job was stopped.");
      return unfinished.stream().filter(id -> !ids.contains(id)).toList();
    } catch (TriggerdException e) {
      // The command has its answer, which its exit code must still give.
      terminal.note("Could not end the other waits: " + e.getMessage());
      return unfinished;
    }
  }

  private static boolean isPrivate(TriggerSpec spec, List<TypeInfo> types) {
    return spec.key() == null
        && spec.queue() == null
        && spec.labels().size() < TriggerSpec.MAX_LABELS
        && !SpecReader.type(types, spec.type()).operator();
  }

  private TriggerSpec labelled(TriggerSpec spec) {
    Map<String, String> labels = new HashMap<>(spec.labels());
    labels.putAll(label);
    return spec.withLabels(labels);
  }
}
