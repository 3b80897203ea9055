package io.triggerd.triggers.emr;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.triggerd.api.Pins;
import io.triggerd.aws.AwsPins;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an EMR registration fixes. It is stored as the fields of {@link AwsPins}, plus one.
 *
 * @param defaultServiceRole the service role of a new cluster whose configuration names none. It is
 *     pinned so that a change of the default leaves stored triggers alone. Null if the trigger
 *     creates no cluster, or was stored by 0.1.0.
 */
record EmrPins(
    @JsonUnwrapped AwsPins aws,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String defaultServiceRole)
    implements Pins {

  @Override
  public String connection() {
    return aws.connection();
  }

  @Override
  public List<String> assumes() {
    return aws.assumes();
  }

  @Override
  public @Nullable String actsAs() {
    return aws.actsAs();
  }

  @Override
  public @Nullable String location() {
    return aws.location();
  }
}
