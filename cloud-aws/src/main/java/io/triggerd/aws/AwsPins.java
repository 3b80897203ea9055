package io.triggerd.aws;

import io.triggerd.api.Pins;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The identity and region that a registration fixed.
 *
 * @param defined false if the id stood for the daemon's default credentials
 * @param role the role that the connection named
 * @param roleChain the roles that the caller asked to assume after that
 */
public record AwsPins(
    String connection,
    boolean defined,
    @Nullable String role,
    List<String> roleChain,
    String region)
    implements Pins {
  public AwsPins {
    roleChain = List.copyOf(roleChain);
  }

  @Override
  public List<String> assumes() {
    return roleChain;
  }

  /** The start of an address in this region's console. */
  public String console() {
    if (region.startsWith("cn-")) {
      return "https://" + region + ".console.amazonaws.cn";
    }
    return "https://"
        + region
        + (region.startsWith("us-gov-")
            ? ".console.amazonaws-us-gov.com"
            : ".console.aws.amazon.com");
  }

  /**
   * AWS counts requests by account and region. Keys do not show their account, so a connection
   * without a role counts as an account of its own.
   */
  String quotaHolder() {
    String last = actsAs();
    return (last == null ? connection : last.split(":", 6)[4]) + "/" + region;
  }

  AwsPins inRegion(String other) {
    return new AwsPins(connection, defined, role, roleChain, other);
  }

  /** The identity that assumes only the first {@code roles} of the chain. */
  AwsPins upTo(int roles) {
    return new AwsPins(connection, defined, role, roleChain.subList(0, roles), region);
  }

  @Override
  public @Nullable String actsAs() {
    return roleChain.isEmpty() ? role : roleChain.get(roleChain.size() - 1);
  }

  @Override
  public String location() {
    return "region " + region;
  }
}
