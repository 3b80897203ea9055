package io.triggerd.triggers.gcs;

import static java.util.Objects.requireNonNull;

import io.triggerd.google.Paged;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of a list of objects. */
record ObjectNames(@Nullable List<Item> items, @Nullable String nextPageToken) implements Paged {
  record Item(String name) {
    Item {
      requireNonNull(name);
    }
  }

  List<String> names() {
    return items == null ? List.of() : items.stream().map(Item::name).toList();
  }
}
