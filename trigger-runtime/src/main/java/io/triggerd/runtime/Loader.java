package io.triggerd.runtime;

import io.triggerd.runtime.runner.Engine;
import io.triggerd.runtime.store.PageSize;
import io.triggerd.runtime.store.Store;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Feeds the stored triggers of newly gained shards to the engine, a page at a time. While the
 * engine has no room for some, it reads their shards again whenever one would fit or is due to end.
 */
final class Loader {
  private static final Logger log = LoggerFactory.getLogger(Loader.class);

  /**
   * A row takes several times the heap of the running trigger, and the collector copies every row
   * that is in flight. A larger page makes the restart of a full node slower.
   */
  private static final int PAGE = 400;

  /**
   * One page can span this many shards. Each page waits for several turns of a busy loop, so a page
   * for each small shard would make a restart take a minute.
   */
  private static final int GROUP = 16;

  private static final long RETRY_MILLIS = 1_000;
  private static final long CHECK_MILLIS = 1_000;

  /** After reading shards, the loader rests this many times as long before it reads any again. */
  private static final int REST_FACTOR = 2;

  private final Node.Parts parts;
  private final Engine engine;
  private final Deque<Integer> shards = new ArrayDeque<>();
  private boolean loading;
  private long loadingSinceTicks;
  private long restUntilTicks;
  private boolean checkScheduled;
  private volatile boolean loadedOnce;

  Loader(Node.Parts parts, Engine engine) {
    this.parts = parts;
    this.engine = engine;
  }

  /** Nobody runs these shards yet, so they go ahead of any that are only being read again. */
  void load(Set<Integer> gained) {
    shards.removeAll(gained);
    gained.forEach(shards::addFirst);
    start();
  }

  /** Reads every shard again, because news of some triggers may have been missed. */
  void reload() {
    Set<Integer> queued = Set.copyOf(shards);
    Store.allShards().stream().filter(shard -> !queued.contains(shard)).forEach(shards::add);
    start();
  }

  /** Passes on triggers that were registered or cancelled. */
  void assign(List<Store.Assignment> assignments) {
    engine.assign(assignments);
    engine.afterAssignments(this::watchUnloaded);
  }

  /** Whether the shards that the node began with are running. For any thread. */
  boolean loadedOnce() {
    return loadedOnce;
  }

  private void start() {
    if (!loading) {
      loading = true;
      loadingSinceTicks = parts.loop().ticks();
      engine.loading(true);
      nextGroup();
    }
  }

  private void nextGroup() {
    List<Integer> group = new ArrayList<>();
    while (group.size() < GROUP && !shards.isEmpty()) {
      int shard = shards.remove();
      if (engine.holds(shard)) {
        engine.unloaded().readingBegins(shard);
        group.add(shard);
      }
    }
    if (!group.isEmpty()) {
      loadPage(group, null);
    } else {
      loading = false;
      long now = parts.loop().ticks();
      restUntilTicks = now + REST_FACTOR * (now - loadingSinceTicks);
      engine.afterAssignments(
          () -> {
            loadedOnce = true;
            engine.loading(loading);
            watchUnloaded();
          });
    }
  }

  private void watchUnloaded() {
    engine.unloaded().publish();
    if (!checkScheduled && !engine.unloaded().isEmpty()) {
      checkScheduled = true;
      parts.loop().after(CHECK_MILLIS, this::checkUnloaded);
    }
  }

  private void checkUnloaded() {
    checkScheduled = false;
    if (!loading && parts.loop().ticks() >= restUntilTicks) {
      shards.addAll(engine.unloaded().shardsToRead(parts.loop().instant()));
      if (!shards.isEmpty()) {
        start();
      }
    }
    watchUnloaded();
  }

  /** Loads these shards, beginning after the trigger {@code after} of the first. */
  private void loadPage(List<Integer> group, @Nullable UUID after) {
    List<Integer> held = group.stream().filter(engine::holds).toList();
    if (held.isEmpty()) {
      nextGroup();
      return;
    }
    UUID from = held.get(0).equals(group.get(0)) ? after : null;
    parts
        .loop()
        .await(
            CompletableFuture.supplyAsync(() -> read(held, from), parts.workers().readers()),
            page -> {
              // The next page is read while the engine takes this one on. The tasks below do not
              // hold the page, so that each trigger's row is freed early.
              List<Integer> ended = held.subList(0, page.shardsEnded);
              List<Integer> rest = held.subList(page.shardsEnded, held.size());
              UUID last = page.last;
              if (!rest.isEmpty()) {
                engine.afterAssignments(() -> loadPage(rest, last));
              }
              engine.assign(page.triggers);
              engine.afterAssignments(
                  () -> {
                    ended.forEach(engine.unloaded()::readingEnds);
                    if (rest.isEmpty()) {
                      nextGroup();
                    }
                  });
            },
            failure -> {
              if (parts.store().outage().isEmpty()) {
                log.warn("Cannot load triggers yet: {}", failure.getMessage());
              }
              parts.loop().after(RETRY_MILLIS, () -> loadPage(held, from));
            });
  }

  /** {@code last} is the last trigger that was read of the first shard that has not ended. */
  private record Page(List<Store.Assignment> triggers, int shardsEnded, @Nullable UUID last) {}

  private Page read(List<Integer> group, @Nullable UUID after) {
    List<Store.Assignment> triggers = new ArrayList<>();
    int ended = 0;
    UUID last = after;
    long bytes = 0;
    for (; ended < group.size(); ended++) {
      List<Store.Assignment> some =
          parts.store().unfired(group.get(ended), last, PAGE - triggers.size());
      triggers.addAll(some);
      if (triggers.size() < PAGE) {
        bytes += some.stream().mapToLong(each -> PageSize.of(each.trigger())).sum();
      }
      if (triggers.size() == PAGE || bytes >= PageSize.MOST_BYTES) {
        return new Page(triggers, ended, some.get(some.size() - 1).trigger().id());
      }
      last = null;
    }
    return new Page(triggers, ended, null);
  }
}
