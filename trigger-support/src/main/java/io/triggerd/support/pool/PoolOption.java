package io.triggerd.support.pool;

import io.triggerd.api.Arg;
import io.triggerd.serialization.InvalidInputException;
import org.jspecify.annotations.Nullable;

/** The arg {@code pool}. Include it, without {@link Arg}, in a type's record. */
public record PoolOption(
    @Arg(
            value = "Runs on a warm cluster of this pool, which is created if there is none.",
            pattern = "[a-z]([a-z0-9-]{0,61}[a-z0-9])?",
            expects =
                "up to 63 lower-case letters, digits and hyphens, with a letter first and no hyphen last")
        @Nullable String pool) {

  /** Refuses an arg that a pooled job cannot have; {@code because} finishes the sentence. */
  public static void refuse(boolean given, String arg, String because) {
    if (given) {
      throw new InvalidInputException(arg, "cannot be given together with pool, " + because);
    }
  }
}
