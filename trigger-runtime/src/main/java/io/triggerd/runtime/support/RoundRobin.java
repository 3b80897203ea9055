package io.triggerd.runtime.support;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;

/** A queue whose owners take turns: each removal takes the oldest item of the next owner. */
public final class RoundRobin<T> {
  private final Map<Object, Deque<T>> byOwner = new LinkedHashMap<>();
  private int size;

  public void add(Object owner, T item) {
    byOwner.computeIfAbsent(owner, unused -> new ArrayDeque<>(2)).add(item);
    size++;
  }

  public T remove() {
    Object owner = byOwner.keySet().iterator().next();
    Deque<T> items = requireNonNull(byOwner.remove(owner));
    T next = items.remove();
    if (!items.isEmpty()) {
      byOwner.put(owner, items);
    }
    size--;
    return next;
  }

  public int size() {
    return size;
  }
}
