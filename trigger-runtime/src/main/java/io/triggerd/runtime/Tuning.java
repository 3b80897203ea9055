package io.triggerd.runtime;

import io.triggerd.api.Quota;
import io.triggerd.runtime.lifecycle.Policy;
import io.triggerd.runtime.store.Limit;
import io.triggerd.runtime.store.Limit.Resource;
import io.triggerd.runtime.support.ByteSizes;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The settings that the runtime reads.
 *
 * @param quotas the quotas whose rates are set, by name
 * @param extraPollShare the fraction of a quota within which scopes poll more often than asked
 * @param count the limit on waiting triggers plus unacknowledged events
 * @param memory the most heap that the store's unfired triggers may take, on all nodes together
 * @param storage the most bytes that triggers and events may take in the store
 * @param retention how long a trigger is kept after its event is acknowledged
 */
public record Tuning(
    Policy policy,
    Map<String, Quota> quotas,
    double extraPollShare,
    Limit count,
    long memory,
    long storage,
    Duration retention) {
  private static final String QUOTA = "quota.";
  private static final String EXTRA_POLLS = "extra_polls.quota_share";
  private static final long DEFAULT_CAPACITY = 2_000_000;
  private static final long DEFAULT_STORAGE = 32L << 30;

  /** A namespace that has a capacity may store this much for each unit of it. */
  private static final long STORAGE_PER_CAPACITY = 8 << 20;

  private static final long LEAST_NAMESPACE_STORAGE = 64 << 20;

  /** The heap that is never for triggers, beside a fifth of it: code, requests and replies. */
  private static final long WORKING_HEAP = 155 << 20;

  private static final Pattern RATE = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) */ *(s|min)");

  /** Every key that {@link #parse} reads. */
  public static Set<String> keys(Collection<Quota> quotas) {
    Set<String> keys = new TreeSet<>(Policy.KEYS);
    keys.addAll(List.of("capacity", "memory", "storage", "retention", EXTRA_POLLS));
    quotas.forEach(quota -> keys.add(QUOTA + quota.name()));
    return keys;
  }

  /** Reads its own keys from {@code settings}, and leaves the others alone. */
  public static Tuning parse(Map<String, String> settings, Collection<Quota> quotas) {
    Map<String, String> policy = new HashMap<>(settings);
    policy.keySet().retainAll(Policy.KEYS);
    Map<String, Quota> rates = new HashMap<>();
    for (Quota quota : quotas) {
      String rate = settings.get(QUOTA + quota.name());
      if (rate != null) {
        rates.put(quota.name(), rate(quota.name(), rate));
      }
    }
    String capacity = settings.get("capacity");
    String memory = settings.get("memory");
    String storage = settings.get("storage");
    return new Tuning(
        Policy.DEFAULT.with(policy),
        Map.copyOf(rates),
        share(EXTRA_POLLS, settings.getOrDefault(EXTRA_POLLS, "20%")),
        // A capacity that someone chose is exact, so no part of it is kept in reserve.
        new Limit(
            Resource.CAPACITY,
            capacity == null ? DEFAULT_CAPACITY : count("capacity", capacity),
            Long.MAX_VALUE,
            capacity == null),
        memory == null ? memoryOfOneNode() : ByteSizes.parse("memory", memory),
        storage == null ? DEFAULT_STORAGE : ByteSizes.parse("storage", storage),
        Durations.parse("retention", settings.getOrDefault("retention", "7d")));
  }

  public long capacity() {
    return count.total();
  }

  /**
   * What a registration must fit within.
   *
   * @param hasUnloaded whether this node has no memory for triggers that the namespace has already
   */
  public List<Limit> limits(long namespaceCapacity, boolean hasUnloaded) {
    long namespaceStorage =
        namespaceCapacity > storage / STORAGE_PER_CAPACITY
            ? Long.MAX_VALUE
            : Math.max(LEAST_NAMESPACE_STORAGE, namespaceCapacity * STORAGE_PER_CAPACITY);
    return List.of(
        new Limit(Resource.CAPACITY, capacity(), namespaceCapacity, count.keepsReserve()),
        new Limit(Resource.MEMORY, memory, hasUnloaded ? 0 : Long.MAX_VALUE, true),
        new Limit(Resource.STORAGE, storage, namespaceStorage, true));
  }

  /**
   * What this node may load. It includes the largest reserve, so that everything that was admitted
   * loads again in any order.
   */
  public Limit nodeMemory() {
    long admitted = Math.min(memory, memoryOfOneNode());
    return new Limit(
        Resource.MEMORY, admitted + admitted / (Limit.RESERVE_DIVISOR - 1), Long.MAX_VALUE, true);
  }

  private static long memoryOfOneNode() {
    long heap = Runtime.getRuntime().maxMemory();
    return Math.max(heap / 6, heap * 4 / 5 - WORKING_HEAP);
  }

  /** Reads a setting that counts something. */
  public static long count(String key, String value) {
    if (!value.strip().matches("[1-9]\\d{0,17}")) {
      throw new InvalidInputException(
          key, "must be a whole number above 0, not " + Text.quote(value));
    }
    return Long.parseLong(value.strip());
  }

  private static double share(String key, String value) {
    if (!value.strip().matches("(100|\\d{1,2}(\\.\\d{1,3})?) *%")) {
      throw new InvalidInputException(
          key, "must be a percentage from 0% to 100%, such as 20%, not " + Text.quote(value));
    }
    return Double.parseDouble(value.replace("%", "")) / 100;
  }

  private static Quota rate(String name, String text) {
    Matcher rate = RATE.matcher(text.strip());
    double perMinute =
        rate.matches()
            ? Double.parseDouble(rate.group(1)) * (rate.group(2).equals("s") ? 60 : 1)
            : 0;
    if (perMinute < 1) {
      throw new InvalidInputException(
          QUOTA + name,
          "must be a rate of at least 1/min, such as 15000/min or 2.5/s, not " + Text.quote(text));
    }
    return Quota.perMinute(name, (long) perMinute);
  }
}
