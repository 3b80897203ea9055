package io.triggerd.store.sql;

import static java.util.Objects.requireNonNull;

import io.triggerd.runtime.store.Limit;
import io.triggerd.runtime.store.Limit.Resource;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.runtime.store.Write.Admission;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides which new triggers may enter, by their keys and the room left, and inserts those. */
record Registrations(
    Session session,
    Rows rows,
    Usage usage,
    Counts counts,
    Activity activity,
    Consumer<StoredTrigger> onCreated) {
  /** The most heap that the existing triggers of one commit's repeated keys may take. */
  private static final long MOST_EXISTING_BYTES =
      Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 4);

  /**
   * What makes two registrations the same one: the trigger that they retry, the key, or else the id
   * of a commit sent again.
   */
  private record Identity(String namespace, Object keyOrId) {
    Identity(String namespace, @Nullable String key, UUID id) {
      this(namespace, key != null ? key : id);
    }

    static Identity of(StoredTrigger trigger) {
      UUID retried = trigger.summary().retryOf();
      return retried != null
          ? new Identity(trigger.namespace(), new RetryOf(retried))
          : new Identity(trigger.namespace(), trigger.key(), trigger.id());
    }
  }

  private record RetryOf(UUID id) {}

  /** A new trigger and its encoded columns. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record NewRow(
      StoredTrigger trigger, String summary, byte[] spec, byte[] context, String cloudIds) {
    long takes(Resource resource) {
      long memory = trigger.summary().memory();
      return switch (resource) {
        case CAPACITY -> 1;
        case MEMORY -> memory;
        case STORAGE ->
            memory == 0
                ? 0
                : (long) Usage.ROW_BYTES + summary.length() + spec.length + context.length;
      };
    }
  }

  List<List<Admission>> apply(List<Write.Register> registers) throws SQLException {
    Retried retried = retried(registers);
    Map<Identity, Optional<StoredTrigger>> known = stored(registers, retried);
    List<NewRow> inserted = new ArrayList<>();
    List<List<Admission>> results = new ArrayList<>();
    for (Write.Register register : registers) {
      List<NewRow> fresh = new ArrayList<>();
      List<Admission> admissions = new ArrayList<>();
      for (StoredTrigger trigger : register.triggers()) {
        Identity identity = Identity.of(trigger);
        if (known.containsKey(identity)) {
          admissions.add(repeat(trigger, known.get(identity).orElse(null), register));
          continue;
        }
        Admission admission =
            retried.isPruned(trigger)
                ? new Admission(Admission.Status.PRUNED, trigger, null)
                : admit(trigger, register, fresh);
        if (!admission.status().refused()) {
          known.put(identity, Optional.of(trigger));
        }
        admissions.add(admission);
      }
      if (register.atomic() && admissions.stream().anyMatch(each -> each.status().refused())) {
        for (NewRow row : fresh) {
          known.remove(Identity.of(row.trigger));
          count(row, -1);
        }
      } else {
        inserted.addAll(fresh);
        admissions.stream()
            .filter(each -> each.status() == Admission.Status.CREATED)
            .map(Admission::trigger)
            .filter(trigger -> trigger.event() == null)
            .forEach(onCreated);
      }
      results.add(admissions);
    }
    insert(inserted);
    return results;
  }

  /** Adds the trigger to {@code fresh} and counts it, if every limit has room. */
  private Admission admit(StoredTrigger trigger, Write.Register register, List<NewRow> fresh)
      throws SQLException {
    NewRow row =
        new NewRow(
            trigger,
            rows.summary(trigger.summary()),
            rows.seal(trigger.id(), requireNonNull(trigger.spec())),
            rows.seal(trigger.id(), requireNonNull(trigger.context())),
            CloudIds.plus(CloudIds.NONE, trigger.spec().args().properties(), trigger.job()));
    for (Limit limit : register.limits()) {
      long more = row.takes(limit.resource());
      long used = usage.total(limit) + more;
      long own = usage.of(limit.resource(), trigger.namespace()) + more;
      if (used > limit.total()) {
        return new Admission(Admission.Status.STORE_FULL, trigger, limit);
      } else if (own > limit.perNamespace()) {
        return new Admission(Admission.Status.NAMESPACE_FULL, trigger, limit);
      } else if (!limit.allows(own, used)) {
        return new Admission(Admission.Status.SHARE_USED, trigger, limit);
      }
    }
    fresh.add(row);
    count(row, 1);
    return new Admission(Admission.Status.CREATED, trigger, null);
  }

  private void count(NewRow row, int sign) {
    StoredTrigger trigger = row.trigger;
    counts.add(trigger.namespace(), trigger.type(), trigger.queue(), trigger.state(), sign);
    for (Resource resource : Resource.values()) {
      usage.add(resource, trigger.namespace(), sign * row.takes(resource));
    }
  }

  /** Answers a registration whose identity is taken; {@code earlier} is null if it was not read. */
  private static Admission repeat(
      StoredTrigger asked, @Nullable StoredTrigger earlier, Write.Register register) {
    if (earlier == null) {
      return new Admission(Admission.Status.NOT_READ, asked, null);
    } else if (asked.id().equals(earlier.id())) {
      return new Admission(Admission.Status.CREATED, earlier, null);
    }
    // Damaged args cannot be compared, and the caller learns of the damage from the trigger.
    boolean same =
        asked.summary().retryOf() != null
            || (asked.type().equals(earlier.type())
                && Objects.equals(asked.queue(), earlier.queue())
                && (earlier.spec() == null || register.sameArgs().test(asked, earlier.spec())));
    return new Admission(
        same ? Admission.Status.EXISTING : Admission.Status.CONFLICT, earlier, null);
  }

  /** Of the triggers to retry, those that still await it and those whose retries are stored. */
  private record Retried(Set<UUID> open, Map<Identity, UUID> taken) {
    boolean isPruned(StoredTrigger asked) {
      return asked.summary().retryOf() != null && !open.contains(asked.summary().retryOf());
    }
  }

  private Retried retried(List<Write.Register> registers) throws SQLException {
    Retried retried = new Retried(new HashSet<>(), new HashMap<>());
    session.queryIn(
        """
        SELECT id, namespace, retried_as, (SELECT r.id FROM states r WHERE r.id = s.retried_as)
        FROM states s WHERE id IN (...)
        """,
        row -> {
          UUID id = Session.id(row.getBytes(1));
          if (row.getBytes(3) == null) {
            retried.open.add(id);
          } else if (row.getBytes(4) != null) {
            retried.taken.put(
                new Identity(row.getString(2), new RetryOf(id)), Session.id(row.getBytes(4)));
          }
          return true;
        },
        registers.stream()
            .flatMap(register -> register.triggers().stream())
            .map(trigger -> trigger.summary().retryOf())
            .filter(Objects::nonNull)
            .toList());
    return retried;
  }

  /** The identities that are taken, each with its trigger unless there was no room to read it. */
  private Map<Identity, Optional<StoredTrigger>> stored(
      List<Write.Register> registers, Retried retried) throws SQLException {
    // The smallest requests come first, so that a large one does not use up their room.
    List<StoredTrigger> asked =
        registers.stream()
            .sorted(Comparator.comparingInt(Write.Register::weight))
            .flatMap(register -> register.triggers().stream())
            .toList();
    List<Long> keys = asked.stream().map(Registrations::keyHash).filter(Objects::nonNull).toList();
    List<UUID> ids = asked.stream().filter(t -> t.key() == null).map(StoredTrigger::id).toList();
    Map<Identity, UUID> taken = new HashMap<>(retried.taken);
    Session.Row<Boolean> note =
        row -> {
          UUID id = Session.id(row.getBytes(1));
          taken.put(new Identity(row.getString(2), row.getString(3), id), id);
          return true;
        };
    String select = "SELECT t.id, t.namespace, t.key FROM triggers t JOIN states s ON s.id = t.id";
    session.queryIn(select + " WHERE t.key_hash IN (...)", note, keys);
    session.queryIn(select + " WHERE t.id IN (...)", note, ids);

    Map<UUID, StoredTrigger> read = new HashMap<>();
    new TriggerReader(session, rows, TriggerRow.Columns.WHOLE, MOST_EXISTING_BYTES)
        .read(asked.stream().map(Identity::of).map(taken::get).filter(Objects::nonNull).toList())
        .forEach(trigger -> read.put(trigger.id(), trigger));
    Map<Identity, Optional<StoredTrigger>> known = new HashMap<>();
    taken.forEach((identity, id) -> known.put(identity, Optional.ofNullable(read.get(id))));
    return known;
  }

  private static @Nullable Long keyHash(StoredTrigger trigger) {
    return trigger.key() == null ? null : Rows.keyHash(trigger.namespace(), trigger.key());
  }

  private void insert(List<NewRow> fresh) throws SQLException {
    List<@Nullable Object[]> triggers = new ArrayList<>();
    List<@Nullable Object[]> states = new ArrayList<>();
    List<@Nullable Object[]> labels = new ArrayList<>();
    List<@Nullable Object[]> retries = new ArrayList<>();
    Map<UUID, Long> searchBlocks = packForSearch(fresh);
    for (NewRow row : fresh) {
      StoredTrigger t = row.trigger;
      activity.add(t.namespace(), t.createdAt(), Activity.REGISTERED, 1);
      if (t.summary().retryOf() != null) {
        byte[] progress = t.progress().step() == null ? null : rows.seal(t.id(), t.progress());
        retries.add(new @Nullable Object[] {t.summary().retryOf(), t.id(), progress});
      }
      triggers.add(
          new @Nullable Object[] {
            t.id(),
            t.namespace(),
            t.type(),
            t.key(),
            keyHash(t),
            t.queue(),
            t.createdAt(),
            row.summary,
            row.spec,
            row.context
          });
      states.add(
          new @Nullable Object[] {
            t.id(),
            t.namespace(),
            t.queue(),
            t.shard(),
            row.context.length,
            t.state(),
            t.job(),
            row.cloudIds,
            searchBlocks.get(t.id())
          });
      t.summary().labels().forEach((name, value) -> labels.add(new Object[] {t.id(), name, value}));
    }
    session.updateRows(
        """
        INSERT INTO triggers (id, namespace, type, key, key_hash, queue, created_at, summary, spec, context)
        VALUES (...)
        """,
        triggers);
    session.updateRows(
        "INSERT INTO states (id, namespace, queue, shard, context_size, status, job, cloud_ids, search_block) VALUES (...)",
        states);
    session.updateRows("INSERT INTO labels (trigger_id, name, value) VALUES (...)", labels);
    takeOver(retries);
  }

  /**
   * Each row has the old trigger's id, the retry's id, and the progress that the retry starts with.
   */
  private void takeOver(List<@Nullable Object[]> retries) throws SQLException {
    // The old trigger still shows its key, but is no longer found by it.
    session.updateRows(
        "UPDATE triggers SET key_hash = NULL FROM (VALUES (...)) v WHERE id = column1", retries);
    session.updateRows(
        "UPDATE states SET retried_as = column2 FROM (VALUES (...)) v WHERE id = column1", retries);
    session.updateRows(
        "UPDATE states SET progress = column3 FROM (VALUES (...)) v WHERE id = column2",
        retries.stream().filter(retry -> retry[2] != null).toList());
  }

  private Map<UUID, Long> packForSearch(List<NewRow> fresh) throws SQLException {
    Map<String, List<SearchEntry>> byNamespace = new TreeMap<>();
    for (NewRow row : fresh) {
      StoredTrigger t = row.trigger;
      byNamespace
          .computeIfAbsent(t.namespace(), namespace -> new ArrayList<>())
          .add(SearchEntry.of(t.id(), t.key(), t.summary(), t.job(), row.cloudIds));
    }
    Map<UUID, Long> blocks = new HashMap<>();
    for (Map.Entry<String, List<SearchEntry>> entries : byNamespace.entrySet()) {
      blocks.putAll(new SearchIndex(session, rows).pack(entries.getKey(), entries.getValue()));
    }
    return blocks;
  }
}
