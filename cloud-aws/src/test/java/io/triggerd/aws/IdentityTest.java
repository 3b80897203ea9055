package io.triggerd.aws;

import static io.triggerd.aws.Account.A;
import static io.triggerd.aws.Account.B;
import static io.triggerd.aws.Account.C;
import static io.triggerd.simulator.aws.AwsCloud.USER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.triggerd.api.Doctor;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.simulator.Calls;
import io.triggerd.simulator.Fault;
import io.triggerd.simulator.aws.AwsCloud;
import io.triggerd.simulator.aws.AwsIam;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IdentityTest {
  private final Account account = new Account();
  private final AwsIam iam = account.aws.iam();
  @TempDir Path home;

  @AfterEach
  void close() {
    account.close();
  }

  @Test
  void aChainIsAssumedInOrderAlsoAfterARestart() {
    iam.allowChain(USER, A, B, C);
    UUID id = account.start("{}").register("{'role_chain': ['$A', '$B', '$C'], 'forever': true}");
    account.engine.restart();
    account.engine.advance(Duration.ofMinutes(1));

    assertThat(account.engine.trigger(id).observed().state()).isEqualTo(C);
    assertThat(account.simulator.calls().log("sts.AssumeRole"))
        .extracting(Calls.Call::identity, Calls.Call::resource)
        .containsExactly(
            tuple(USER, A), tuple(A, B), tuple(B, C), tuple(USER, A), tuple(A, B), tuple(B, C));
  }

  @Test
  void theChainFollowsTheConnectionsRoleAndCarriesItsExternalId() {
    iam.trust(A, USER, "x-1").trust(B, A, "x-1");
    account.start(
        "{'role_arn': '$A', 'assume_role_kwargs': {'ExternalId': 'x-1', 'DurationSeconds': 7200}}");

    assertThat(account.ask("{'role_chain': '$B'}").message()).isEqualTo(B);
    assertThat(account.simulator.calls().log("sts.AssumeRole"))
        .extracting(
            call -> call.request().form("DurationSeconds"),
            call -> call.request().form("RoleSessionName"))
        .containsExactly(tuple("7200", "Airflow_aws_default"), tuple("", "Airflow_aws_default"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"'123456789012'", "123456789012"})
  void anAccountIdAndARoleNameAreAssumed(String accountId) {
    iam.trust(A, USER, "x-1");
    account.start(
        "{'aws_account_id': " + accountId + ", 'aws_iam_role': 'a', 'external_id': 'x-1'}");

    assertThat(account.ask("{}").message()).isEqualTo(A);
  }

  @Test
  void aRefusedRoleIsAnErrorAndNeverTheBaseAccount() {
    iam.trust(A, USER, "x-1");
    UUID id =
        account
            .start("{'role_arn': '$A', 'assume_role_kwargs': {'ExternalId': 'wrong'}}")
            .register("{}");

    assertThat(account.engine.trigger(id).observed().problem().fix())
        .contains("trust policy", "ExternalId");
    TriggerEvent event = account.engine.awaitEvent(id);
    assertThat(event.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(event.message()).contains("Cannot assume " + A);
    assertThat(account.calls("sts.GetCallerIdentity")).isZero();
  }

  @Test
  void anHourLongRoleIsRenewedEarlyAndOnce() {
    iam.allowChain(USER, A);
    account.start("{'role_arn': '$A'}").register("{'forever': true}");

    account.engine.advance(Duration.ofMinutes(54));
    assertThat(account.calls("sts.AssumeRole")).isEqualTo(1);
    account.engine.advance(Duration.ofMinutes(5));
    assertThat(account.calls("sts.AssumeRole")).isEqualTo(2);
    account.engine.advance(Duration.ofMinutes(121));
    assertThat(account.calls("sts.AssumeRole")).isEqualTo(4);
    assertThat(account.simulator.calls().log("sts.*"))
        .extracting(Calls.Call::status)
        .containsOnly(200);
  }

  @Test
  void anExpiredReplyRenewsTheWholeChainAndRetries() {
    iam.allowChain(USER, A, B);
    account.start("{}").ask("{'role_chain': ['$A', '$B']}");
    iam.expireSessions();
    UUID id = account.register("{'role_chain': ['$A', '$B']}");

    assertThat(account.engine.awaitEvent(id).message()).isEqualTo(B);
    assertThat(account.engine.history(id))
        .noneMatch(entry -> entry.kind() == HistoryEntry.Kind.PROBLEM);
  }

  @Test
  void stsHiccupsAreWaitedOut() {
    iam.allowChain(USER, A);
    account.start("{'role_arn': '$A'}");
    account
        .simulator
        .faults()
        .inject("sts.AssumeRole", Fault.status(503))
        .lasting(Duration.ofMinutes(5));

    assertThat(account.ask("{}").message()).isEqualTo(A);
  }

  @Test
  void aWebIdentityTokenIsReadAfreshEachTime() throws IOException {
    iam.trust(A, "first", null).trust(A, "second", null);
    Path token = Files.writeString(home.resolve("token"), "first\n");
    account.startKeyless(
        "{'role_arn': '$A', 'assume_role_method': 'assume_role_with_web_identity',"
            + " 'assume_role_with_web_identity_token_file': '"
            + token
            + "'}");
    assertThat(account.ask("{}").message()).isEqualTo(A);
    Files.writeString(token, "second");
    iam.expireSessions();

    assertThat(account.ask("{}").message()).isEqualTo(A);
    assertThat(account.simulator.calls().log("sts.AssumeRoleWithWebIdentity"))
        .extracting(call -> call.request().form("WebIdentityToken"))
        .containsExactly("first", "second");
  }

  @Test
  void aWebIdentityConnectionTakesItsTokenFileFromTheEnvironment() throws IOException {
    iam.trust(A, "pod", null);
    Path token = Files.writeString(home.resolve("token"), "pod");
    account.setup.environment(Map.of("AWS_WEB_IDENTITY_TOKEN_FILE", token.toString()));
    account.startKeyless(
        "{'role_arn': '$A', 'assume_role_method': 'assume_role_with_web_identity', 'assume_role_with_web_identity_federation': 'file'}");

    assertThat(account.ask("{}").message()).isEqualTo(A);
  }

  @Test
  void aWebIdentityConnectionWithoutATokenNeverUsesItsKeys() {
    account.start("{'role_arn': '$A', 'assume_role_method': 'assume_role_with_web_identity'}");

    assertThatThrownBy(() -> account.register("{}"))
        .hasMessageContaining("_token_file: is required");
  }

  @Test
  void theDefaultProfileVariableSelectsAProfileWhoseProcessGivesTheKeys() throws IOException {
    Path keys =
        Files.writeString(
            home.resolve("keys"),
            Json.object()
                .put("Version", 1)
                .put("AccessKeyId", AwsCloud.ACCESS_KEY)
                .put("SecretAccessKey", AwsCloud.SECRET_KEY)
                .toString());
    Path config =
        Files.writeString(
            home.resolve("config"), "[profile lake]\ncredential_process = cat " + keys);
    account.setup.environment(
        Map.of(
            "AWS_CONFIG_FILE",
            config.toString(),
            "AWS_DEFAULT_PROFILE",
            "lake",
            "AWS_EC2_METADATA_DISABLED",
            "true"));

    assertThat(account.startKeyless("{}").ask("{}").message()).isEqualTo(USER);
  }

  @Test
  void theDefaultChainTakesKeysFromTheEnvironment() {
    giveTheDaemonKeysOfItsOwn();
    assertThat(account.startKeyless("{}").ask("{}").message()).isEqualTo(USER);
  }

  @Test
  void aRoleAssumedFromAPodsRoleIsCappedAtAnHour() throws IOException {
    iam.trust(A, "pod", null).allowChain(A, B);
    Path token = Files.writeString(home.resolve("token"), "pod");
    account.setup.environment(
        Map.of("AWS_WEB_IDENTITY_TOKEN_FILE", token.toString(), "AWS_ROLE_ARN", A));
    account.startKeyless("{'role_arn': '$B', 'assume_role_kwargs': {'DurationSeconds': 43200}}");

    assertThat(account.ask("{}").message()).isEqualTo(B);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void aProfileGivesKeysRoleAndRegion(String lineEnd) throws IOException {
    iam.trust(A, USER, "x-1");
    Path folder = Files.createDirectory(home.resolve(".aws"));
    Files.writeString(
        folder.resolve("credentials"),
        String.join(
            lineEnd,
            "\uFEFF[base]",
            "aws_access_key_id = " + AwsCloud.ACCESS_KEY,
            "aws_secret_access_key = " + AwsCloud.SECRET_KEY));
    Files.writeString(
        folder.resolve("config"),
        String.join(
            lineEnd,
            "# lake",
            "[profile lake]",
            "role_arn = " + A,
            "source_profile = base",
            "external_id = x-1",
            "region = eu-west-1"));
    account.setup.environment(Map.of("HOME", home.toString()));
    account.startKeyless("{'profile_name': 'lake', 'region_name': null}");

    assertThat(account.ask("{}").message()).isEqualTo(A);
    assertThat(account.simulator.calls().log("sts.*"))
        .allMatch(call -> call.request().header("Authorization").contains("/eu-west-1/sts/"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {}                        | has no AWS credentials
      {'profile_name': 'ghost'} | profile 'ghost' does not exist
      {'profile_name': 'hour'}  | profile 'hour' has a duration_seconds that is not a whole number
      """)
  void missingCredentialsAreDenied(String extras, String cause) throws IOException {
    Path config = home.resolve("config");
    Files.writeString(config, "[profile hour]\nduration_seconds = 1h\nrole_arn = " + A);
    account.setup.environment(Map.of("AWS_CONFIG_FILE", config.toString()));
    TriggerEvent event = account.startKeyless(extras).ask("{}");

    assertThat(event.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(event.message()).contains(cause);
    assertThat(account.calls("*")).isZero();
  }

  @Test
  void aDefaultConnectionThatVanishedIsDenied() {
    UUID id = account.start("{}").register("{'forever': true}");
    account.setup.withoutConnection("aws_default");
    account.engine.restart();

    TriggerEvent event = account.engine.awaitEvent(id);
    assertThat(event.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(event.message()).contains("'aws_default' is not defined");
  }

  @Test
  void aRoleTakenOutOfTheConnectionIsStillAssumed() {
    iam.allowChain(USER, A);
    account.start("{'role_arn': '$A'}").register("{'forever': true}");
    account.setup.connection("aws_default", account.aws.connection());
    account.engine.restart();
    account.engine.advance(Duration.ofMinutes(2));

    assertThat(account.simulator.calls().log("sts.GetCallerIdentity"))
        .hasSizeGreaterThan(1)
        .extracting(Calls.Call::identity)
        .containsOnly(A);
  }

  @ParameterizedTest
  @CsvSource({"assume_role_with_web_identity, web identity", "assume_role, only a role"})
  void aConnectionThatGoesFromKeysToARoleNeverFallsBackToTheDefaultCredentials(
      String method, String what) {
    giveTheDaemonKeysOfItsOwn();
    UUID id = account.start("{}").register("{'forever': true}");
    account.engine.advance(Duration.ofSeconds(1));
    account.setup.connection(
        "aws_default",
        account.keyless("{'role_arn': '$A', 'assume_role_method': '" + method + "'}"));
    account.simulator.calls().clear();
    account.engine.restart();

    assertThat(account.engine.awaitEvent(id).message()).contains("now uses " + what);
    assertThat(account.calls("*")).isZero();
  }

  @Test
  void aProfilesSettingsMayBeInUpperCase() throws IOException {
    Path file = home.resolve("credentials");
    Files.writeString(
        file,
        "[default]\nAWS_ACCESS_KEY_ID=%s\nAWS_SECRET_ACCESS_KEY=%s"
            .formatted(AwsCloud.ACCESS_KEY, AwsCloud.SECRET_KEY));
    account.setup.environment(Map.of("AWS_SHARED_CREDENTIALS_FILE", file.toString()));

    assertThat(account.startKeyless("{}").ask("{}").message()).isEqualTo(USER);
  }

  @Test
  void aWrongSecretIsDeniedWithoutBeingShown() {
    UUID id =
        account
            .startWith(account.aws.connection().replace(AwsCloud.SECRET_KEY, "hunter2"))
            .register("{}");

    assertThat(account.engine.trigger(id).observed().problem().fix()).contains("secret key");
    assertThat(account.engine.awaitEvent(id).outcome()).isEqualTo(Outcome.ERROR);
    assertThat(account.engine.history(id).toString()).doesNotContain("hunter2");
  }

  @Test
  void theDoctorStopsAtTheFirstBrokenHop() {
    iam.allowChain(USER, A).allowChain(B, C);
    List<Doctor.Finding> findings =
        account
            .start("{}")
            .engine
            .examine(new Doctor.Question("aws_default", List.of(A, B, C), null, null));

    assertThat(findings)
        .extracting(Doctor.Finding::check, Doctor.Finding::ok)
        .containsExactly(
            tuple("connection", true),
            tuple("credentials", true),
            tuple("assume " + A, true),
            tuple("assume " + B, false));
    assertThat(findings.get(1).detail()).contains(USER);
    assertThat(findings.get(3).fix()).contains("trust policy");
  }

  @Test
  void maxAttemptsIsADeadlineThatSurvivesARestart() {
    UUID id =
        account
            .start("{}")
            .register("{'forever': true, 'poll_interval': '10', 'max_attempts': '6'}");
    UUID unlimited =
        account.register("{'forever': true, 'waiter_max_attempts': 9223372036854775807}");
    account.engine.restartAfter(Duration.ofSeconds(55));
    assertThat(account.engine.event(id)).isEmpty();
    account.engine.advance(Duration.ofSeconds(6));

    assertThat(account.engine.event(id)).map(TriggerEvent::outcome).contains(Outcome.TIMEOUT);
    assertThat(account.engine.event(unlimited)).isEmpty();
  }

  private void giveTheDaemonKeysOfItsOwn() {
    account.setup.environment(
        Map.of(
            "AWS_ACCESS_KEY_ID",
            AwsCloud.ACCESS_KEY,
            "AWS_SECRET_ACCESS_KEY",
            AwsCloud.SECRET_KEY));
  }
}
