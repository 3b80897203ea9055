package io.triggerd.aws;

import io.triggerd.api.CloudException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks that a reply is whole. The SDK reads a missing field as null, and does not complain. */
public final class AwsReplies {
  private AwsReplies() {}

  /** A part of a reply that the API always sends. Without it the reply was garbled. */
  public static <T> T present(@Nullable T part) {
    if (part == null) {
      throw new CloudException(CloudException.Kind.TRANSIENT, "AWS's reply was incomplete");
    }
    return part;
  }

  /** A resource that came with its state. */
  public static <T> T present(@Nullable T resource, Function<T, ?> state) {
    present(state.apply(present(resource)));
    return present(resource);
  }

  /** The listed items that came with their state. The engine reads the others one by one. */
  public static <T> List<T> withState(
      List<T> items, Function<T, ? extends @Nullable Object> state) {
    return items.stream().filter(item -> state.apply(item) != null).toList();
  }
}
