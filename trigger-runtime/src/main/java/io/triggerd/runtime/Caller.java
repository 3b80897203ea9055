package io.triggerd.runtime;

import io.triggerd.runtime.store.Access;
import io.triggerd.serialization.Actor;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Who is asking, and what their token lets them do.
 *
 * @param capacity the most waiting triggers plus unacknowledged events in the namespace
 * @param defaults the namespace's properties, which a trigger's own override
 * @param guard throws a {@link Refusal} for access that the caller may not have
 * @param typeGuard throws a {@link Refusal} for a type that the caller may not register
 */
public record Caller(
    String namespace,
    Actor actor,
    long capacity,
    Map<String, String> defaults,
    Consumer<Access> guard,
    Consumer<String> typeGuard) {
  public static final String DEFAULT_NAMESPACE = "default";

  /** A caller in the default namespace who may do anything. */
  public static Caller unrestricted(Actor actor) {
    return new Caller(DEFAULT_NAMESPACE, actor, Long.MAX_VALUE, Map.of(), access -> {}, type -> {});
  }
}
