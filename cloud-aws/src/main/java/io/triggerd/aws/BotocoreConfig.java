package io.triggerd.aws;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import java.util.Set;

/** Checks a caller's {@code botocore_config}, which may tune a client but never redirect it. */
final class BotocoreConfig {
  /** Tuning that the engine replaces, or that concerns other services. */
  private static final Set<String> IGNORED =
      Set.of(
          "account_id_endpoint_mode",
          "client_context_params",
          "connect_timeout",
          "disable_request_compression",
          "inject_host_prefix",
          "max_pool_connections",
          "parameter_validation",
          "read_timeout",
          "request_checksum_calculation",
          "request_min_compression_size_bytes",
          "response_checksum_validation",
          "retries",
          "s3",
          "tcp_keepalive",
          "user_agent",
          "user_agent_appid",
          "user_agent_extra");

  /** Routing that a connection's {@code config_kwargs} may set. */
  private static final Set<String> ROUTING =
      Set.of("proxies", AwsConnection.DUAL_STACK, AwsConnection.FIPS);

  private BotocoreConfig() {}

  static ObjectNode accept(ObjectNode config, AwsConnection connection, String region) {
    config.forEachEntry(
        (name, value) -> {
          if (!IGNORED.contains(name) && changes(name, value, connection, region)) {
            throw new InvalidInputException(Text.field(name), fix(name));
          }
        });
    return config;
  }

  private static boolean changes(
      String name, JsonNode value, AwsConnection connection, String region) {
    if (value.isNull()) {
      return false;
    }
    return switch (name) {
      case "region_name" -> !value.asText().equals(region);
      case "signature_version" -> !Set.of("v4", "s3v4").contains(value.asText());
      default -> {
        JsonNode own = ROUTING.contains(name) ? connection.config(name) : NullNode.instance;
        yield !value.equals(own) && !(isOff(value) && isOff(own));
      }
    };
  }

  private static boolean isOff(JsonNode value) {
    return value.isEmpty() && !value.isTextual() && !value.asBoolean();
  }

  private static String fix(String name) {
    if (ROUTING.contains(name)) {
      return "cannot change where requests go; set config_kwargs." + name + " in the connection";
    }
    return name.equals("region_name")
        ? "cannot change where requests go; use the arg region_name"
        : "is not supported; leave it out. A connection's endpoint_url, verify and"
            + " config_kwargs.proxies say where requests go and whom they trust";
  }
}
