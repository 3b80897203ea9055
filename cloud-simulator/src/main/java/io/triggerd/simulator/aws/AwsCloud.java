package io.triggerd.simulator.aws;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Overrides;
import io.triggerd.simulator.ApiError;
import io.triggerd.simulator.ApiMethod;
import io.triggerd.simulator.Reply;
import io.triggerd.simulator.Request;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.Vendor;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.UnaryOperator;

/**
 * One AWS account, whose resources are all in {@link #REGION}.
 *
 * <pre>{@code
 * AwsCloud aws = AwsCloud.on(simulator);
 * Glue glue = simulator.mount(new Glue(aws));
 * String airflowConnection = aws.connection();
 * }</pre>
 */
public final class AwsCloud implements Vendor {
  public static final String ACCOUNT = "123456789012";
  public static final String REGION = "us-east-1";

  /** The user whose keys {@link #connection} holds. */
  public static final String USER = "arn:aws:iam::" + ACCOUNT + ":user/admin";

  public static final String ACCESS_KEY = "SIMULATEDACCESSKEY";
  public static final String SECRET_KEY = "simulated-secret-key";

  private static final String JSON = "application/x-amz-json-1.1";

  private final Simulator simulator;
  private final AwsIam iam;

  private AwsCloud(Simulator simulator) {
    this.simulator = simulator;
    this.iam = new AwsIam(simulator.clock());
  }

  /** Also mounts STS. */
  public static AwsCloud on(Simulator simulator) {
    AwsCloud cloud = new AwsCloud(simulator);
    simulator.mount(new Sts(cloud));
    return cloud;
  }

  /** An Airflow connection, as JSON, that may do everything. */
  public String connection() {
    return connection("{}");
  }

  /** The same with more extras, given as a JSON object. */
  public String connection(String extras) {
    ObjectNode json =
        Json.object().put("conn_type", "aws").put("login", ACCESS_KEY).put("password", SECRET_KEY);
    ObjectNode extra =
        json.putObject("extra").put("region_name", REGION).put("endpoint_url", simulator.url());
    Overrides.merge(extra, Json.parseInput("extras", extras));
    return json.toString();
  }

  public static String role(String name) {
    return "arn:aws:iam::" + ACCOUNT + ":role/" + name;
  }

  public AwsIam iam() {
    return iam;
  }

  public InstantSource clock() {
    return simulator.clock();
  }

  /**
   * A service that speaks AWS's JSON protocol.
   *
   * @param name starts its operations' names in the call log, as in {@code glue.GetJobRun}
   * @param target starts its {@code X-Amz-Target} header
   * @param elsewhere its answer to a request for any region but {@link #REGION}
   */
  public JsonApi api(String name, String target, ApiError elsewhere) {
    return (operation, resourceField, handler) ->
        ApiMethod.when(
                name + "." + operation,
                request -> request.header("X-Amz-Target").equals(target + "." + operation),
                request -> {
                  iam.authorize(request.identity(), name + "." + operation);
                  if (!Signature.of(request).region().equals(REGION)) {
                    throw elsewhere;
                  }
                  return Reply.bytes(200, JSON, Json.bytes(handler.apply(request.json())));
                })
            .about(request -> request.json().path(resourceField).asText());
  }

  /** Makes the methods of one service. */
  @FunctionalInterface
  public interface JsonApi {
    ApiMethod method(String operation, String resourceField, UnaryOperator<ObjectNode> handler);
  }

  /** A time as the JSON protocol writes it. */
  public static BigDecimal seconds(Instant time) {
    return BigDecimal.valueOf(time.toEpochMilli(), 3);
  }

  @Override
  public String identify(Request request) {
    return iam.identify(request, !isJson(request));
  }

  @Override
  public Reply render(Request request, ApiError error) {
    if (isJson(request)) {
      ObjectNode body = Json.object().put("__type", error.code()).put("Message", error.message());
      return Reply.bytes(error.status(), JSON, Json.bytes(body));
    }
    String detail = Sts.element("Code", error.code()) + Sts.element("Message", error.message());
    return Reply.text(
        error.status(), "text/xml", "<ErrorResponse><Error>" + detail + "</Error></ErrorResponse>");
  }

  @Override
  public ApiError error(int status) {
    return switch (status) {
      case 400 -> new ApiError(400, "ValidationException", "The request is invalid.");
      case 401 -> new ApiError(400, "UnrecognizedClientException", "The token is invalid.");
      case 403 -> new ApiError(400, "AccessDeniedException", "The caller may not do this.");
      case 404 -> new ApiError(400, "EntityNotFoundException", "There is no such entity.");
      case 429 -> throttled("");
      case 503 -> new ApiError(503, "ServiceUnavailable", "The service is unavailable.");
      default -> new ApiError(status, "InternalFailure", "The request failed.");
    };
  }

  @Override
  public ApiError throttled(String limit) {
    return new ApiError(400, "ThrottlingException", "Rate exceeded");
  }

  private static boolean isJson(Request request) {
    return !request.header("X-Amz-Target").isEmpty();
  }
}
