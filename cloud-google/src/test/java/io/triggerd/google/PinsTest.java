package io.triggerd.google;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PinsTest {

  private static final String KEY =
      "\"keyfile_dict\": {\"type\": \"service_account\", \"project_id\": \"own\"}";

  private final TestHost host = new TestHost();

  @ParameterizedTest
  @CsvSource({
    "arg, extra, t@target.iam.gserviceaccount.com, arg",
    "   , extra, t@target.iam.gserviceaccount.com, extra",
    "   , '',    t@target.iam.gserviceaccount.com, target",
    "   , '',    t@acme.example.com.iam.gserviceaccount.com, example.com:acme",
    "   , '',    '', own",
    "p-0, '',    '', p-0",
    "example.com:acme, '', '', example.com:acme",
  })
  void theProjectFollowsAirflowsOrder(String arg, String extra, String account, String expected) {
    define(KEY + ", \"project\": \"" + extra + "\"");
    assertThat(host.client.pin(new GoogleArgs(arg, "g", List.of(account))).project())
        .isEqualTo(expected);
  }

  @Test
  void theArgsChainBeatsTheConnectionsAndOnlyItNeedsTheCallersPermission() {
    define(KEY + ", \"impersonation_chain\": \"a@x.com, b@x.com\"");
    assertThat(host.client.pin(new GoogleArgs("p", "G", null)))
        .isEqualTo(new GooglePins("g", true, List.of("a@x.com", "b@x.com"), List.of(), "p", ""));
    assertThat(host.client.pin(new GoogleArgs("p", "g", List.of("c@x.com"))))
        .isEqualTo(new GooglePins("g", true, List.of("c@x.com"), List.of("c@x.com"), "p", ""));
  }

  @Test
  void pinsAreStoredInAFixedForm() {
    String stored =
        """
        {"connection":"google_cloud_default","defined":false,"chain":["a@x.com"],"assumes":["a@x.com"],"project":"p","region":"us-east1"}""";
    GooglePins pins =
        host.client.pin(
            new GoogleArgs("p", "google_cloud_default", List.of("a@x.com")), "region", "us-east1");
    assertThat(new String(Json.bytes(pins), UTF_8)).isEqualTo(stored);
    assertThat(Json.read(stored.getBytes(UTF_8), GooglePins.class)).isEqualTo(pins);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a/../b | g     | us-east1      |                 | project_id: 'a/../b' must be a project id
      p      | g     | us-east1-b    |                 | location: 'us-east1-b' must be a region
      p      | g     | example.com/x |                 | location: 'example.com/x' must be a region
      p      | g     | us-east1      | a@x.com,b@x.com | impersonation_chain: 'a@x.com,b@x.com' must be one service account
      p      | other | us-east1      |                 | gcp_conn_id: connection 'other' is not defined
      p      | aws   | us-east1      |                 | conn_type: is 'aws', and must be google_cloud_platform
      p      | anon  | us-east1      | a@x.com         | impersonation_chain: needs credentials
             | g     | us-east1      | 1-compute@developer.gserviceaccount.com | project_id: is required
      """)
  void badArgsAreRefusedByName(
      String project, String connection, String region, String account, String message) {
    define(KEY);
    host.define("aws", "aws://").define("anon", "google-cloud-platform://?is_anonymous=True");
    GoogleArgs args =
        new GoogleArgs(project, connection, account == null ? null : List.of(account));
    assertThatThrownBy(() -> host.client.pin(args, "location", region))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      "key_secret_name": "{hunter2}"                           | key_secret_name: must be a secret's id
      "key_secret_name": "k", "key_path": "/k.json"            | key_path and key_secret_name: exclude one another
      "key_secret_project_id": "p"                             | key_secret_project_id: needs key_secret_name
      "universe_domain": "cloud.example"                       | universe_domain: is 'cloud.example', and only
      "keyfile_dict": {"type": "service_account", "universe_domain": "cloud.example"} | the universe_domain of keyfile_dict: is 'cloud.example'
      "credential_config_file": {"type": "impersonated_service_account", "source_credentials": {"universe_domain": "x"}} | universe_domain of credential_config_file
      "client_id": "c"                                         | client_id: is not a supported extra
      "client_secret": "hunter2"                               | client_secret: is not a supported extra
      "idp_extra_params": "hunter2"                            | idp_extra_params: is not a supported extra
      "delegate_to": "u@x.com"                                 | delegate_to: is not a supported extra
      "extra__google_cloud_platform__idp_issuer_url": "x"      | idp_issuer_url: is not a supported extra
      "keypath": "/k.json"                                     | did you mean 'key_path'?
      "key_path": "/k.json", "is_anonymous": true              | key_path and is_anonymous: exclude one another
      "is_anonymous": "maybe"                                  | is_anonymous: must be true or false
      "keyfile_dict": "hunter2!"                               | keyfile_dict: must be a key's JSON
      "keyfile_dict": "{hunter2"                               | keyfile_dict: is not valid JSON at line 1
      "keyfile_dict": {"secret": "hunter2"}                    | keyfile_dict: must be Google credentials
      "key_path": "-----BEGIN PRIVATE KEY-----hunter2"         | key_path: must be a file's path
      "endpoint_url": "https://me:hunter2@example.com"         | endpoint_url: must be a URL
      "endpoint_url": "http://proxy.invalid:80800"             | endpoint_url: must have a valid host
      """)
  void badExtrasAreRefusedByNameAndNotQuoted(String extras, String message) {
    define(extras);
    assertThatThrownBy(() -> host.client.pin(new GoogleArgs("p", "g", null)))
        .hasMessageStartingWith("gcp_conn_id: in connection 'g', ")
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void theBlanksThatAirflowsFormSavesCountAsUnset() {
    define(
        KEY
            + ", \"key_path\": \"\", \"key_secret_name\": null, \"is_anonymous\": false, \"num_retries\": 5");
    assertThat(host.client.pin(new GoogleArgs(null, "g", null)).project()).isEqualTo("own");
  }

  @Test
  void anEndpointsHostMayHaveAnUnderscore() {
    define(KEY + ", \"endpoint_url\": \"http://my_proxy.invalid:8080/\"");
    assertThat(host.client.identities().connections().get("g", true).endpoint())
        .isEqualTo("http://my_proxy.invalid:8080");
  }

  @Test
  void aBigQueryConnectionIsAGoogleOne() {
    host.define(
        "bq",
        "{\"conn_type\": \"gcpbigquery\", \"extra\": {"
            + KEY
            + ", \"use_legacy_sql\": false, \"priority\": \"INTERACTIVE\", \"universe_domain\": \"googleapis.com\"}}");
    assertThat(host.client.pin(new GoogleArgs(null, "bq", null)).project()).isEqualTo("own");
  }

  @Test
  void anotherUniverseInTheEnvironmentIsRefused() {
    host.environment.put("GOOGLE_CLOUD_UNIVERSE_DOMAIN", "cloud.example");
    assertThatThrownBy(() -> host.client.pin(new GoogleArgs("p", "google_cloud_default", null)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("GOOGLE_CLOUD_UNIVERSE_DOMAIN: is 'cloud.example'");
  }

  @Test
  void aSensorsHookParamsMayCarryTheChainAndNothingElse() {
    GoogleArgs args = new GoogleArgs(null, "google_cloud_default", null);
    GoogleArgs chained =
        args.withHookParams(
            Json.object().put("impersonation_chain", "a@x.com").putNull("delegate_to"));
    assertThat(host.client.pinIdentity(chained).assumes()).containsExactly("a@x.com");
    assertThatThrownBy(
            () -> chained.withHookParams(Json.object().put("impersonation_chain", "b@x.com")))
        .hasMessageContaining("differs");
    assertThatThrownBy(() -> args.withHookParams(Json.object().put("delegate_to", "u@x.com")))
        .hasMessageContaining("'delegate_to' is not supported");
  }

  private void define(String extras) {
    host.define("g", "{\"conn_type\": \"google_cloud_platform\", \"extra\": {" + extras + "}}");
  }
}
