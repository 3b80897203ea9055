package io.triggerd.temporal;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.temporal.api.common.v1.Payloads;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An activity's heartbeat details, which Temporal hands from one attempt to the next.
 *
 * @param trigger which of the activity's triggers is the current one, from 1. It rises in the same
 *     call that reports a trigger's failure.
 * @param key that trigger's key, once an attempt has begun to register it
 * @param taskToken that attempt's token, in Base64. Temporal refuses it once the attempt is over,
 *     so an answer that is late or repeated can never end a later attempt.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Progress(int trigger, @Nullable String key, @Nullable String taskToken) {
  static final Progress FIRST = new Progress(1, null, null);

  /** Empty if the activity has no details yet, or has those of another kind of worker. */
  static Optional<Progress> of(Payloads details) {
    try {
      return Optional.ofNullable(Json.convert(Protos.json("details", details), Progress.class));
    } catch (InvalidInputException | IllegalArgumentException notOurs) {
      return Optional.empty();
    }
  }

  Progress next() {
    return new Progress(trigger + 1, null, null);
  }
}
