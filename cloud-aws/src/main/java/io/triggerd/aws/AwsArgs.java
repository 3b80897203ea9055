package io.triggerd.aws;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Arg;
import io.triggerd.api.Host;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import io.triggerd.support.ParsedConnections;
import io.triggerd.support.Pinnable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The args that say as whom, and where, an AWS type runs. */
public record AwsArgs(
    @Arg(value = "The connection whose credentials are used.", orElse = DEFAULT_CONNECTION)
        String awsConnId,
    @Arg(
            value = "The region; by default the connection's, or else the daemon's.",
            pattern = "(" + REGION + ")?",
            expects = "a region such as us-east-1")
        @Nullable String regionName,
    @Arg(
            value = "Roles to assume in order, starting from the connection's own identity.",
            orElse = "[]",
            pattern = ROLE,
            expects = "a role's ARN, such as arn:aws:iam::123456789012:role/reader")
        List<String> roleChain,
    @Arg("Accepted from Airflow if it trusts just what the connection trusts.")
        @Nullable JsonNode verify,
    @Arg("Accepted from Airflow. Retries and time-outs in it are ignored; routing is refused.")
        @Nullable ObjectNode botocoreConfig)
    implements Pinnable<AwsPins> {
  public static final String DEFAULT_CONNECTION = "aws_default";
  public static final String REGION = "[a-z]{2,4}(-[a-z]{1,20}){1,2}-\\d{1,2}";
  public static final String ROLE = "arn:aws[a-z-]{0,20}:iam::\\d{12}:role/[\\w+=,.@/-]{1,600}";

  private static final int MAX_ROLES = 10;

  public AwsArgs {
    if (roleChain.size() > MAX_ROLES) {
      throw new InvalidInputException("role_chain", "must have at most " + MAX_ROLES + " roles");
    }
  }

  /** Resolves the identity and the region, once, at registration. It may read a small file. */
  @Override
  public AwsPins pin(Host host) {
    String asked = awsConnId.isEmpty() ? DEFAULT_CONNECTION : awsConnId;
    ParsedConnections<SdkClients> connections = Aws.of(host).connections();
    boolean defined = connections.isDefined(asked);
    AwsConnection connection = connections.get(asked, defined).connection();
    String region = region(regionName, connection, host);
    InvalidInputException.under(
        "connection." + connection.connection().id(),
        () -> connection.webIdentityTokenFile(host.environment()));
    refuseOtherTrust(connection);
    if (botocoreConfig != null) {
      InvalidInputException.under(
          "botocore_config", () -> BotocoreConfig.accept(botocoreConfig, connection, region));
    }
    return new AwsPins(
        connection.connection().id(), defined, connection.role().orElse(null), roleChain, region);
  }

  /** For a type that also takes the region under another name. The two must agree. */
  public AwsArgs inRegion(String region) {
    if (!AwsConnection.nonEmpty(regionName).orElse(region).equals(region)) {
      throw new InvalidInputException(
          "region_name", "differs from the region " + Text.quote(region) + "; give only one");
    }
    return new AwsArgs(awsConnId, region, roleChain, verify, botocoreConfig);
  }

  static String region(@Nullable String regionName, AwsConnection connection, Host host) {
    String region =
        AwsConnection.nonEmpty(regionName)
            .or(connection::region)
            .or(() -> new DefaultCredentials(host).region(connection.profile()))
            .orElseThrow(
                () ->
                    new InvalidInputException(
                        "region_name",
                        "is required, because neither the connection's extra region_name nor the"
                            + " daemon's AWS_REGION gives one"));
    if (!region.matches(REGION)) {
      throw new InvalidInputException(
          "region_name", Text.quote(region) + " is not a region such as us-east-1");
    }
    return region;
  }

  private void refuseOtherTrust(AwsConnection connection) {
    if (verify == null || verify.isNull() || verify.asBoolean(false)) {
      return;
    }
    if (!verify.asText().equals(connection.caBundle().orElse(null))) {
      throw new InvalidInputException(
          "verify",
          "cannot change whom requests trust; leave it out, and set the connection's extra verify"
              + " to the path of a CA bundle");
    }
  }
}
