package io.triggerd.support.pool;

import org.jspecify.annotations.Nullable;

/**
 * One cluster of a pool, as a job remembers it.
 *
 * @param name is what the service's requests call it
 * @param id tells it from every other cluster, also from a later one with the same name
 * @param creation the operation that creates it, where the service has one and it is known
 */
public record ClusterRef(String name, String id, @Nullable String creation) {
  boolean isSameAs(@Nullable ClusterRef other) {
    return other != null && id.equals(other.id);
  }
}
