package io.triggerd.google;

import io.triggerd.api.Pins;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who a trigger acts as, and where. Every part is validated.
 *
 * @param defined whether the connection was defined at registration. If so, its loss is a denial;
 *     if not, the trigger keeps to default credentials.
 * @param chain the accounts to impersonate, the target last
 * @param assumes the chain if the args chose it, and empty if the connection did
 * @param project and {@code region} are empty for a service that has none
 */
public record GooglePins(
    String connection,
    boolean defined,
    List<String> chain,
    List<String> assumes,
    String project,
    String region)
    implements Pins {

  public GooglePins {
    chain = List.copyOf(chain);
    assumes = List.copyOf(assumes);
  }

  /** Who a per-user quota counts against: the impersonated account, or else the connection's. */
  public String user() {
    return chain.isEmpty() ? connection : chain.get(chain.size() - 1);
  }

  @Override
  public @Nullable String actsAs() {
    return chain.isEmpty() ? null : user();
  }

  @Override
  public @Nullable String location() {
    return project.isEmpty() ? null : place();
  }

  /** The place for a message, as in "project acme, region us-east1". */
  public String place() {
    return "project " + project + (region.isEmpty() ? "" : ", region " + region);
  }
}
