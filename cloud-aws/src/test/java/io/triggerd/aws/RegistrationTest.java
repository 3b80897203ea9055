package io.triggerd.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triggerd.serialization.Connection;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.simulator.aws.AwsCloud;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;

class RegistrationTest {
  private static final Account ACCOUNT = new Account();

  @BeforeAll
  static void start() {
    ACCOUNT.start("{}");
  }

  @AfterAll
  static void close() {
    ACCOUNT.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {'aws_conn_id': 'typo'}                                    | 'typo' is not defined
      {'region_name': 'us-east-1.example.invalid/'}              | a region such as
      {'role_chain': ['reader']}                                 | a role's ARN
      {'verify': false}                                          | connection's extra verify
      {'verify': '/other.pem'}                                   | connection's extra verify
      {'botocore_config': {'proxies': {'https': 'localhost:1'}}} | config_kwargs.proxies in the connection
      {'botocore_config': {'use_fips_endpoint': true}}           | config_kwargs.use_fips_endpoint
      {'botocore_config': {'region_name': 'eu-west-1'}}          | use the arg region_name
      {'botocore_config': {'client_cert': '/me.pem'}}            | is not supported
      {'waiter_max_attempts': 0}                                 | at least 1
      """)
  void refusesArgsAndNamesTheFix(String args, String fix) {
    assertThatThrownBy(() -> ACCOUNT.register(args))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(fix);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'aws_conn_id': null, 'region_name': null, 'verify': null, 'botocore_config': null}",
        "{'aws_conn_id': '', 'verify': true}",
        "{'region_name': '', 'botocore_config': {'signature_version': 's3v4'}}",
        "{'aws_conn_id': 'AWS_DEFAULT', 'botocore_config': {'retries': {'mode': 'standard'},"
            + " 'proxies': {}, 'use_fips_endpoint': false, 'region_name': 'us-east-1'}}"
      })
  void acceptsArgsThatChangeNothing(String args) {
    assertThat(ACCOUNT.ask(args).message()).isEqualTo(AwsCloud.USER);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {'conn_type': 'http'}                                              | conn_type
      {'login': 'only-half'}                                             | login
      {'extra': {'role_arn': 'reader'}}                                  | role_arn
      {'extra': {'assume_role_method': 'assume_role_with_saml'}}         | assume_role_method
      {'extra': {'assume_role_method': 'assume_role_with_web_identity'}} | assume_role_method
      {'extra': {'assume_role_kwargs': {'ExternalID2': 'x'}}}            | assume_role_kwargs.ExternalID2
      {'extra': {'verify': false}}                                       | verify
      {'extra': {'verify': 'False'}}                                     | verify
      {'extra': {'endpoint_url': 'localhost:4566'}}                      | endpoint_url
      {'extra': {'endpoint_url': 'http://localhost:456600'}}             | endpoint_url
      {'extra': {'config_kwargs': {'use_fips_endpoint': 'yes'}}}         | config_kwargs.use_fips_endpoint
      {'extra': {'service_config': {'glue': {'endpoint_url': 'a b'}}}}   | endpoint_url
      {'extra': {'config_kwargs': {'proxies': {'https': 'socks5://u:p@host:1'}}}} | config_kwargs.proxies
      {'extra': {'aws_iam_role': 'reader'}}                              | aws_iam_role
      {'extra': {'aws_account_id': '123456789012'}}                      | aws_account_id
      {'extra': {'aws_account_id': '1234', 'aws_iam_role': 'reader'}}    | aws_account_id
      {'extra': {'aws_session_token': 'alone'}}                          | aws_session_token
      {'extra': {'s3_config_file': '/etc/boto.cfg'}}                     | s3_config_file
      {'extra': {'profile': 'lake'}}                                     | profile
      {'extra': {'config_kwargs': {'signature_version': 'unsigned'}}}    | config_kwargs.signature_version
      {'extra': {'assume_role_with_saml': {'idp_url': 'x'}}}             | assume_role_with_saml
      {'extra': {'assume_role_with_web_identity_federation': 'google'}}  | assume_role_with_web_identity_federation
      {'extra': {'assume_role_with_web_identity_token_file': '/token'}}  | assume_role_with_web_identity_token_file
      {'extra': {'assume_role_kwargs': {'RoleArn': '$A'}}}               | assume_role_kwargs.RoleArn
      {'extra': {'assume_role_kwargs': {'Policy': '{}'}}}                | assume_role_kwargs.Policy
      {'extra': {'role_arn': '$A', 'assume_role_kwargs': {'+Scope': 1}}} | assume_role_kwargs
      """)
  void refusesAConnectionThatItCannotHonour(String json, String field) {
    Connection connection = Connection.parse("c", Account.json(json));
    assertThatThrownBy(() -> AwsConnection.of(connection))
        .hasMessageStartingWith("connection.c." + field + ":");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "aws://id:se%2Fcret@",
        "aws://?aws_access_key_id=id&aws_secret_access_key=se%2Fcret",
        "{'extra': {'session_kwargs': {'aws_access_key_id': 'id', 'aws_secret_access_key': 'se/cret'}}}"
      })
  void findsKeysWhereverAirflowDoes(String text) {
    assertThat(AwsConnection.of(Connection.parse("c", Account.json(text))).keys())
        .contains(AwsBasicCredentials.create("id", "se/cret"));
  }
}
