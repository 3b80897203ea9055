package io.triggerd.google;

import static io.triggerd.google.TestHost.failure;
import static io.triggerd.simulator.google.GoogleCloud.ADMIN;
import static io.triggerd.simulator.google.GoogleCloud.account;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Doctor;
import io.triggerd.api.Doctor.Finding;
import io.triggerd.api.Http;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.Calls;
import io.triggerd.simulator.Fault;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.dataflow.Dataflow;
import io.triggerd.simulator.google.GoogleCloud;
import io.triggerd.simulator.google.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdentityTest {

  private static final String A = account("a");
  private static final String B = account("b");
  private static final String C = account("c");
  private static final String USER = "dev@example.com";

  private final TestHost host = new TestHost();
  private final Simulator simulator = Simulator.start().useClock(host.clock());
  private final GoogleCloud google = GoogleCloud.on(simulator);
  @TempDir Path folder;

  @BeforeEach
  void addJob() {
    simulator.mount(new Dataflow(google)).addJob("j");
  }

  @AfterEach
  void stop() {
    simulator.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "object",
        "text",
        "base64",
        "wrapped base64",
        "escaped twice",
        "null field",
        "file",
        "Windows file"
      })
  void aKeyWorksInEveryForm(String form) throws IOException {
    ObjectNode key =
        google.serviceAccountKey(ADMIN).put("token_uri", "https://oauth2.googleapis.com/token");
    byte[] bytes = Json.bytes(key);
    ObjectNode extra = Json.object();
    switch (form) {
      case "object" -> extra.set("keyfile_dict", key);
      case "text" -> extra.put("extra__google_cloud_platform__keyfile_dict", key.toString());
      case "base64" -> extra.put("keyfile_dict", Base64.getEncoder().encodeToString(bytes));
      case "wrapped base64" ->
          extra.put("keyfile_dict", Base64.getMimeEncoder().encodeToString(bytes) + "\n");
      case "escaped twice" -> extra.put("keyfile_dict", key.toString().replace("\\n", "\\\\n"));
      case "null field" -> extra.set("keyfile_dict", key.putNull("quota_project_id"));
      case "file" -> extra.put("key_path", write("key.json", key));
      default ->
          extra.put(
              "key_path", write("key.json", "\uFEFF" + key.toPrettyString().replace("\n", "\r\n")));
    }
    assertThat(reader(pin(extra))).isEqualTo(ADMIN);
  }

  @Test
  void aKeyInSecretManagerIsReadWithDefaultCredentialsAndRotates() throws IOException {
    Secrets secrets = simulator.mount(new Secrets(google)).put("key", google.serviceAccountKey(A));
    google.iam().grant(A, "acme").grant(B, "acme");
    host.environment.put(
        "GOOGLE_APPLICATION_CREDENTIALS", write("own.json", google.serviceAccountKey(ADMIN)));
    GooglePins pins = pin(Json.object().put("key_secret_name", "key"));
    assertThat(reader(pins)).isEqualTo(A);
    assertThat(simulator.calls().log(Secrets.ACCESS))
        .extracting(Calls.Call::identity)
        .containsExactly(ADMIN);

    secrets.put("key", google.serviceAccountKey(B));
    host.advance(Duration.ofHours(2));
    assertThat(reader(pins)).isEqualTo(B);

    simulator.faults().inject(Secrets.ACCESS, Fault.status(503)).once();
    host.advance(Duration.ofHours(2));
    assertThat(TestHost.failure(read(pins)).kind()).isEqualTo(Kind.TRANSIENT);

    secrets.delete("key");
    host.advance(Duration.ofHours(2));
    assertThat(TestHost.failure(read(pins)))
        .hasMessageContaining("does not exist in Secret Manager")
        .returns(Kind.DENIED, CloudException::kind);
    assertThat(simulator.calls().log("dataflow.*")).hasSize(2);
  }

  @Test
  void anExternalAccountTradesItsSubjectTokenAtTheConnectionsEndpoint() throws IOException {
    google.iam().allowChain("workload", A).grant(A, "acme");
    ObjectNode configuration =
        google
            .externalAccount(Path.of(write("subject", GoogleCloud.subjectToken("workload"))))
            .put("token_url", "https://sts.googleapis.com/v1/token")
            .put(
                "service_account_impersonation_url",
                "https://iamcredentials.googleapis.com/v1/projects/-/serviceAccounts/"
                    + A
                    + ":generateAccessToken");
    assertThat(
            reader(
                pin(Json.object().put("credential_config_file", write("wif.json", configuration)))))
        .isEqualTo(A);
    assertThat(simulator.calls().count("sts.token")).isOne();
  }

  @Test
  void aGcloudLoginBringsItsProjectAndItsQuotaProject() throws IOException {
    google.iam().grant(USER, "acme").grant(USER, "payer");
    write(
        ".config/gcloud/application_default_credentials.json",
        google.userCredentials(USER).put("quota_project_id", "payer"));
    write(".config/gcloud/active_config", "work\n");
    write(
        ".config/gcloud/configurations/config_work",
        "[billing]\r\nproject = other\r\n[core]\r\nproject = acme\r\n");
    host.environment.put("HOME", folder.toString());
    define(Json.object());

    assertThat(reader(host.client.pin(new GoogleArgs(null, "g", null)))).isEqualTo(USER);
    assertThat(host.sent.get(host.sent.size() - 1).headers())
        .containsEntry("x-goog-user-project", "payer");
  }

  @Test
  void missingDefaultCredentialsAreDeniedUntilSomeoneProvidesThem() throws IOException {
    GooglePins pins = pin(Json.object());
    CloudException missing = failure(read(pins));
    assertThat(missing.kind()).isEqualTo(Kind.DENIED);
    assertThat(missing).hasMessageContaining("gcloud auth application-default login");

    host.environment.put(
        "GOOGLE_APPLICATION_CREDENTIALS", write("key.json", google.serviceAccountKey(ADMIN)));
    host.advance(Duration.ofSeconds(5));
    assertThat(reader(pins)).isEqualTo(ADMIN);
  }

  @Test
  void anAnonymousConnectionSendsNoCredentials() {
    assertThat(failure(read(pin(Json.object().put("is_anonymous", true)))).kind())
        .isEqualTo(Kind.DENIED);
    assertThat(host.sent)
        .isNotEmpty()
        .allSatisfy(request -> assertThat(request.headers()).isEmpty());
  }

  @Test
  void aChainMintsForItsLastAccountThroughTheOthersWithTheConnectionsScope() {
    google.iam().allowChain(ADMIN, A, B, C).grant(C, "acme");
    assertThat(reader(pin(key().put("scope", "s1, s2"), A, B, C))).isEqualTo(C);

    Http.Request mint = host.sent.get(1);
    assertThat(mint.uri().getRawPath())
        .isEqualTo("/v1/projects/-/serviceAccounts/" + C + ":generateAccessToken");
    assertThat(Json.read(mint.body(), JsonNode.class))
        .isEqualTo(
            Json.parseInput(
                "",
                """
        {"lifetime": "3600s", "scope": ["s1", "s2"],
         "delegates": ["projects/-/serviceAccounts/%s", "projects/-/serviceAccounts/%s"]}"""
                    .formatted(A, B)));
  }

  @Test
  void aBrokenChainNeverFallsBackToTheBaseAccount() {
    CloudException denial = failure(read(pin(key(), A)));
    assertThat(denial.kind()).isEqualTo(Kind.DENIED);
    assertThat(denial.fix())
        .isEqualTo(
            "gcloud iam service-accounts add-iam-policy-binding "
                + A
                + " --member=serviceAccount:"
                + ADMIN
                + " --role=roles/iam.serviceAccountTokenCreator");
    assertThat(simulator.calls().count("dataflow.*")).isZero();
  }

  @Test
  void anExpiredTokenIsReplacedAlongTheWholeChainAndTheReadRepeated() {
    google.iam().allowChain(ADMIN, A).grant(A, "acme");
    GooglePins pins = pin(key(), A);
    read(pins).join();
    google.iam().expireTokens();
    read(pins).join();
    assertThat(simulator.calls().log("dataflow.*"))
        .extracting(Calls.Call::status)
        .containsExactly(200, 401, 200);
  }

  @Test
  void anApiThatRefusesEveryTokenCausesOneRefreshInFiveSeconds() {
    GooglePins pins = pin(key());
    simulator.faults().inject("dataflow.*", Fault.status(401)).always();
    for (int i = 0; i < 5; i++) {
      assertThat(failure(read(pins)).kind()).isEqualTo(Kind.DENIED);
    }
    assertThat(simulator.calls().count("oauth.token")).isEqualTo(2);
  }

  @Test
  void aRevokedKeyIsDeniedAndCostsOneRequestHoweverManyAsk() {
    google.iam().revoke(ADMIN);
    GooglePins pins = pin(key());
    assertThat(IntStream.range(0, 10_000).mapToObj(i -> failure(read(pins)).kind()))
        .containsOnly(Kind.DENIED);
    assertThat(failure(read(pins)).fix())
        .startsWith("gcloud iam service-accounts keys create")
        .endsWith(ADMIN);
    assertThat(simulator.calls().count("oauth.token")).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"oauth.token", "iamcredentials.*"})
  void aTokenServicesHiccupIsTransientAndUnsent(String service) {
    google.iam().allowChain(ADMIN, A).grant(A, "acme");
    GooglePins pins = pin(key(), A);
    for (Fault fault :
        List.of(Fault.status(503), Fault.throttle(), Fault.garble(), Fault.reset())) {
      simulator.faults().inject(service, fault).once();
      CloudException problem = failure(read(pins));
      assertThat(problem.kind()).as(problem.getMessage()).isEqualTo(Kind.TRANSIENT);
      assertThat(problem.unsent()).isTrue();
      host.advance(Duration.ofSeconds(5));
    }
    assertThat(reader(pins)).isEqualTo(A);
  }

  @Test
  void aDamagedKeyIsDeniedWithoutBeingQuoted() {
    ObjectNode damaged = google.serviceAccountKey(ADMIN).put("private_key", "hunter2");
    CloudException denial = failure(read(pin(Json.object().set("keyfile_dict", damaged))));
    assertThat(denial.kind()).isEqualTo(Kind.DENIED);
    assertThat(denial).hasMessageContaining("keyfile_dict").hasMessageNotContaining("hunter2");
  }

  @Test
  void anExternalAccountWhoseSubjectTokenIsMissingIsDenied() {
    ObjectNode configuration =
        google
            .externalAccount(folder.resolve("gone"))
            .put("token_url", "https://sts.googleapis.com/v1/token");
    CloudException denial =
        failure(read(pin(Json.object().set("credential_config_file", configuration))));
    assertThat(denial.kind()).isEqualTo(Kind.DENIED);
    assertThat(denial).hasMessageContaining("credential_source");
  }

  @Test
  void aDefaultConnectionThatHasVanishedIsDeniedThoughDefaultCredentialsExist() throws IOException {
    GooglePins pins =
        new TestHost()
            .define("google_cloud_default", google.connection())
            .client
            .pin(new GoogleArgs(null, "google_cloud_default", null));
    host.environment.put(
        "GOOGLE_APPLICATION_CREDENTIALS", write("key.json", google.serviceAccountKey(ADMIN)));

    assertThat(failure(read(pins)).kind()).isEqualTo(Kind.DENIED);
    assertThat(host.sent).isEmpty();
  }

  @Test
  void theDoctorNamesTheHopThatFailsAndTheCommandThatFixesIt() {
    google.iam().allowChain(ADMIN, A).allowChain(B, C);
    define(key());
    List<Finding> findings = examine(A, B, C);
    assertThat(findings)
        .extracting(Finding::check)
        .containsExactly("connection", "credentials", "impersonate " + A, "impersonate " + B);
    assertThat(findings).extracting(Finding::ok).containsExactly(true, true, true, false);
    assertThat(findings.get(1).detail()).contains(ADMIN);
    assertThat(findings.get(3).fix())
        .contains("add-iam-policy-binding " + B + " --member=serviceAccount:" + A);
  }

  @Test
  void theDoctorNamesAMissingPermissionAndPassesOnceItIsGranted() {
    google.iam().allowChain(ADMIN, A);
    define(key());
    GoogleDoctor.of(host).checking("dataflow.jobs.get", (pins, gate) -> read(pins));
    assertThat(examine(A))
        .filteredOn(finding -> !finding.ok())
        .singleElement()
        .extracting(Finding::check, Finding::fix)
        .containsExactly(
            "permission dataflow.jobs.get",
            "gcloud projects add-iam-policy-binding acme --member=serviceAccount:"
                + A
                + " --role=roles/dataflow.viewer");

    google.iam().grant(A, "acme");
    assertThat(examine(A)).hasSize(5).allMatch(Finding::ok);
  }

  @Test
  void theDoctorNamesAKeyFileThatIsMissing() {
    define(Json.object().put("key_path", folder.resolve("gone.json").toString()));
    assertThat(examine())
        .last()
        .satisfies(
            finding -> {
              assertThat(finding.ok()).isFalse();
              assertThat(finding.detail()).contains("key_path", "gone.json", "does not exist");
            });
  }

  private List<Finding> examine(String... chain) {
    return GoogleDoctor.of(host)
        .examine(new Doctor.Question("g", List.of(chain), null, null), TestHost.GATE);
  }

  private ObjectNode key() {
    return Json.object().set("keyfile_dict", google.serviceAccountKey(ADMIN));
  }

  private void define(ObjectNode extra) {
    host.define(
        "g",
        Json.object()
            .put("conn_type", "google_cloud_platform")
            .set("extra", extra.put("endpoint_url", simulator.url())));
  }

  private GooglePins pin(ObjectNode extra, String... chain) {
    define(extra);
    return host.client.pin(new GoogleArgs("acme", "g", List.of(chain)));
  }

  private CompletableFuture<ObjectNode> read(GooglePins pins) {
    GoogleRequest request =
        GoogleRequest.get(
            "dataflow.googleapis.com",
            "/v1b3/projects/{}/locations/us-central1/jobs/j",
            pins.project());
    return host.client.read(
        pins,
        TestHost.GATE,
        TestHost.BUCKET,
        request.needs("roles/dataflow.viewer"),
        ObjectNode.class);
  }

  /** Who the cloud takes a successful read to be from. */
  private String reader(GooglePins pins) {
    read(pins).join();
    List<Calls.Call> calls = simulator.calls().log("dataflow.*");
    return calls.get(calls.size() - 1).identity();
  }

  private String write(String name, Object content) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, content.toString()).toString();
  }
}
