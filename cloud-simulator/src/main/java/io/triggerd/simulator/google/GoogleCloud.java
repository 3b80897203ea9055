package io.triggerd.simulator.google;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.ApiError;
import io.triggerd.simulator.ApiMethod;
import io.triggerd.simulator.Reply;
import io.triggerd.simulator.Request;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.Vendor;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Google as a vendor, and the credentials with which a client reaches it. */
public final class GoogleCloud implements Vendor {
  /** The project of every generated key. */
  public static final String PROJECT = "acme";

  /** The account of {@link #connection()}. It starts with every permission on every project. */
  public static final String ADMIN = account("triggerd");

  private final Simulator simulator;
  private final Iam iam;

  private GoogleCloud(Simulator simulator) {
    this.simulator = simulator;
    this.iam = new Iam(simulator.clock()).grant(ADMIN, Iam.ANY);
  }

  /** Mounts the token endpoints. */
  public static GoogleCloud on(Simulator simulator) {
    GoogleCloud google = new GoogleCloud(simulator);
    simulator.mount(new TokenService(google));
    return google;
  }

  /** The address of a service account, which may do nothing until {@link Iam} says so. */
  public static String account(String name) {
    return name + "@" + PROJECT + ".iam.gserviceaccount.com";
  }

  public Simulator simulator() {
    return simulator;
  }

  public Iam iam() {
    return iam;
  }

  /** An Airflow connection, as JSON, that reaches this simulator as {@link #ADMIN}. */
  public String connection() {
    return connection(ADMIN).toString();
  }

  /** The same for any account, as a tree so that extras can be added. */
  public ObjectNode connection(String account) {
    return connection(serviceAccountKey(account));
  }

  /**
   * Like {@link #connection()}, with a refresh token in place of a key. Getting an access token
   * then takes no RSA signature, which is most of the cost of restarting an engine in a test.
   */
  public String keylessConnection() {
    return connection(userCredentials(ADMIN)).toString();
  }

  private ObjectNode connection(ObjectNode credentials) {
    ObjectNode connection = Json.object().put("conn_type", "google_cloud_platform");
    connection
        .putObject("extra")
        .put("project", PROJECT)
        .put("endpoint_url", simulator.url())
        .put("keyfile_dict", credentials.toString());
    return connection;
  }

  /** The content of a key file. */
  public ObjectNode serviceAccountKey(String account) {
    return Json.object()
        .put("type", "service_account")
        .put("project_id", PROJECT)
        .put("private_key_id", "simulated")
        .put("private_key", SigningKey.pem())
        .put("client_email", account)
        .put("client_id", "1")
        .put("token_uri", simulator.url() + "/token");
  }

  /** The file that a gcloud login leaves. */
  public ObjectNode userCredentials(String user) {
    return Json.object()
        .put("type", "authorized_user")
        .put("client_id", "simulated")
        .put("client_secret", "simulated")
        .put("refresh_token", TokenService.REFRESH_PREFIX + user)
        .put("token_uri", simulator.url() + "/token");
  }

  /** What an outside provider would issue to a principal; the token exchange accepts it. */
  public static String subjectToken(String principal) {
    return TokenService.SUBJECT_PREFIX + principal;
  }

  /**
   * A workload identity configuration that reads a {@link #subjectToken} from a file. Google's
   * library insists on an https token URL, so it works only through a connection's {@code
   * endpoint_url}.
   */
  public ObjectNode externalAccount(Path subjectTokenFile) {
    ObjectNode configuration =
        Json.object()
            .put("type", "external_account")
            .put(
                "audience",
                "//iam.googleapis.com/projects/1/locations/global/workloadIdentityPools/pool/providers/oidc")
            .put("subject_token_type", "urn:ietf:params:oauth:token-type:jwt")
            .put("token_url", simulator.url().replace("http:", "https:") + "/v1/token");
    configuration.putObject("credential_source").put("file", subjectTokenFile.toString());
    return configuration;
  }

  /** A JSON call that needs a permission on the template's {@code {project}}. */
  public ApiMethod route(
      String operation, String template, String permission, Function<Request, JsonNode> handler) {
    return ApiMethod.rest(
        operation,
        template,
        request -> {
          authorize(request, request.path("project"), permission);
          return Reply.json(handler.apply(request));
        });
  }

  /** Refuses a caller who lacks a permission on a project, or may not use its quota project. */
  public void authorize(Request request, String project, String permission) {
    String payer = request.header("x-goog-user-project");
    if (!payer.isEmpty() && !iam.allows(request.identity(), payer, "serviceusage.services.use")) {
      throw GoogleErrors.withInfo(
          403,
          "USER_PROJECT_DENIED",
          "The caller needs serviceusage.services.use on project " + payer + ".",
          Map.of("consumer", "projects/" + payer));
    }
    if (!iam.allows(request.identity(), project, permission)) {
      throw denied(request, permission, "project '" + project + "'");
    }
  }

  static ApiError denied(Request request, String permission, String resource) {
    if (request.identity().equals(Iam.ANONYMOUS)) {
      return GoogleErrors.of(401, "The request has no credentials.");
    }
    return GoogleErrors.withInfo(
        403,
        "IAM_PERMISSION_DENIED",
        "Permission '" + permission + "' denied on " + resource + " (or it may not exist).",
        Map.of("permission", permission));
  }

  @Override
  public String identify(Request request) {
    String header = request.header("Authorization");
    if (header.isEmpty()) {
      return Iam.ANONYMOUS;
    }
    String bearer = header.substring(header.indexOf(' ') + 1);
    return iam.find(bearer)
        .map(Iam.Token::identity)
        .or(() -> selfSigned(bearer))
        .orElseThrow(() -> GoogleErrors.of(401, "The access token is invalid or has expired."));
  }

  private Optional<String> selfSigned(String jwt) {
    return SigningKey.verify(jwt)
        .map(claims -> claims.path("iss").asText())
        .filter(account -> !iam.isRevoked(account));
  }

  @Override
  public Reply render(Request request, ApiError error) {
    ObjectNode body = Json.object();
    body.putObject("error")
        .put("code", error.status())
        .put("message", error.message())
        .put("status", error.code())
        .setAll(error.details());
    return Reply.json(error.status(), body);
  }

  @Override
  public ApiError error(int status) {
    return GoogleErrors.of(status, "Simulated fault " + status + ".");
  }

  @Override
  public ApiError throttled(String limit) {
    return GoogleErrors.withInfo(
        429,
        "RATE_LIMIT_EXCEEDED",
        "Quota exceeded for limit '" + limit + "'.",
        Map.of("quota_limit", limit));
  }

  @Override
  public Reply finish(Request request, Reply reply) {
    String fields = request.query("fields");
    if (fields.isEmpty() || reply.status() != 200 || !reply.headers().containsValue(Reply.JSON)) {
      return reply;
    }
    return Reply.json(FieldMask.parse(fields).apply(Json.read(reply.body(), JsonNode.class)));
  }
}
