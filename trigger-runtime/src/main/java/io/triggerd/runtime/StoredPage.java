package io.triggerd.runtime;

import io.triggerd.runtime.store.Filter;
import io.triggerd.runtime.store.PageSize;
import io.triggerd.runtime.store.StoredTrigger;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One page of a listing. {@code nextCursor} is the next one's {@link Filter#before}, if any. */
record StoredPage(List<StoredTrigger> triggers, @Nullable UUID nextCursor) {
  /** Blocks. A page of large triggers ends before the filter's limit. */
  static StoredPage read(Node.Parts parts, String namespace, Filter filter) {
    // The extra one tells whether there is another page.
    List<StoredTrigger> found =
        parts
            .store()
            .list(
                namespace, withShortType(parts, filter).page(filter.before(), filter.limit() + 1));
    List<StoredTrigger> shown = found.subList(0, Math.min(found.size(), filter.limit()));
    boolean more = found.size() > shown.size() || PageSize.isFull(found, PageSize::of);
    return new StoredPage(shown, more ? shown.get(shown.size() - 1).id() : null);
  }

  /** A caller may name a type by its classpath, and the store knows only its short name. */
  static Filter withShortType(Node.Parts parts, Filter filter) {
    return Optional.ofNullable(filter.type())
        .flatMap(parts.catalog()::find)
        .map(type -> filter.withType(type.name()))
        .orElse(filter);
  }
}
