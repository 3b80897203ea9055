package io.triggerd.triggers.declared;

import static com.github.tomakehurst.wiremock.client.WireMock.containing;
import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.okXml;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.triggerd.api.CloudException;
import io.triggerd.api.Http;
import io.triggerd.aws.AwsJsonApi;
import io.triggerd.aws.SdkJson;
import io.triggerd.serialization.Outcome;
import io.triggerd.triggers.declared.format.Auth;
import io.triggerd.triggers.declared.format.TypeDefinition;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import software.amazon.awssdk.endpoints.Endpoint;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.athena.endpoints.AthenaEndpointProvider;
import software.amazon.awssdk.services.batch.endpoints.BatchEndpointProvider;
import software.amazon.awssdk.services.ecs.endpoints.EcsEndpointProvider;
import software.amazon.awssdk.services.emrcontainers.endpoints.EmrContainersEndpointProvider;
import software.amazon.awssdk.services.emrserverless.endpoints.EmrServerlessEndpointProvider;
import software.amazon.awssdk.services.redshiftdata.endpoints.RedshiftDataEndpointProvider;
import software.amazon.awssdk.services.sagemaker.endpoints.SageMakerEndpointProvider;
import software.amazon.awssdk.services.sfn.endpoints.SfnEndpointProvider;

/** Where a declared AWS type's requests go, as whom, and how they are signed. */
class AwsRequestsTest extends OnAws {
  private static final String ID = id(1);
  private static final String ROLES = "arn:aws:iam::123456789012:role/";
  private static final DateTimeFormatter SIGNING_TIME =
      DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmssX");

  /** The SDK's endpoint rules for each shipped service, by boto3's name for it. */
  private static final Map<String, EndpointRules> RULES =
      Map.of(
          "athena",
              (region, fips, dualStack) ->
                  AthenaEndpointProvider.defaultProvider()
                      .resolveEndpoint(
                          it -> it.region(region).useFips(fips).useDualStack(dualStack)),
          "batch",
              (region, fips, dualStack) ->
                  BatchEndpointProvider.defaultProvider()
                      .resolveEndpoint(
                          it -> it.region(region).useFips(fips).useDualStack(dualStack)),
          "ecs",
              (region, fips, dualStack) ->
                  EcsEndpointProvider.defaultProvider()
                      .resolveEndpoint(
                          it -> it.region(region).useFips(fips).useDualStack(dualStack)),
          "emr-containers",
              (region, fips, dualStack) ->
                  EmrContainersEndpointProvider.defaultProvider()
                      .resolveEndpoint(
                          it -> it.region(region).useFips(fips).useDualStack(dualStack)),
          "emr-serverless",
              (region, fips, dualStack) ->
                  EmrServerlessEndpointProvider.defaultProvider()
                      .resolveEndpoint(
                          it -> it.region(region).useFips(fips).useDualStack(dualStack)),
          "redshift-data",
              (region, fips, dualStack) ->
                  RedshiftDataEndpointProvider.defaultProvider()
                      .resolveEndpoint(
                          it -> it.region(region).useFips(fips).useDualStack(dualStack)),
          "sagemaker",
              (region, fips, dualStack) ->
                  SageMakerEndpointProvider.defaultProvider()
                      .resolveEndpoint(
                          it -> it.region(region).useFips(fips).useDualStack(dualStack)),
          "stepfunctions",
              (region, fips, dualStack) ->
                  SfnEndpointProvider.defaultProvider()
                      .resolveEndpoint(
                          it -> it.region(region).useFips(fips).useDualStack(dualStack)));

  private interface EndpointRules {
    CompletableFuture<Endpoint> resolve(Region region, boolean fips, boolean dualStack);
  }

  private final List<Http.Request> unsent = new CopyOnWriteArrayList<>();

  @ParameterizedTest
  @MethodSource("io.triggerd.triggers.declared.AwsWait#all")
  void aReadHasTheAddressAndSignatureThatTheSdksClientGivesIt(AwsWait wait) {
    goOffline();
    start("'config_kwargs': {}");
    engine.register(spec(wait, ID));
    assertSignedLike(() -> wait.read().call().accept(ID));
  }

  @Test
  void soHasOneWithAnArnInItsPath() {
    String arn = "arn:aws:batch:eu-west-1:123456789012:job-definition/a b+é~*:3";
    goOffline();
    connect("'config_kwargs': {}");
    install(
        """
        name: batch.tagged
        summary: Waits for a tag.
        auth: {aws: {service: batch}}
        args: {arn: The resource.}
        id: ${args.arn}
        read: {request: "GET /v1/tags/${id}"}
        state: ${item.tags.ready}
        states: {success: [yes]}
        """);
    engine.register("batch.tagged", json("{'arn': '" + arn + "'}"));
    assertSignedLike(() -> AwsSdk.BATCH.listTagsForResource(it -> it.resourceArn(arn)));
  }

  @Test
  void eachDefaultHostIsTheOneThatTheSdksEndpointRulesGive() {
    Set<AwsJsonApi> apis = new HashSet<>();
    for (TypeDefinition type : YamlDefinitions.shipped()) {
      if (ParsedApi.of(type.api()).api().auth() instanceof Auth.Aws aws) {
        apis.add(aws.api());
      }
    }
    assertThat(apis).map(AwsJsonApi::name).containsExactlyInAnyOrderElementsOf(RULES.keySet());
    List<String> wrong = new ArrayList<>();
    for (AwsJsonApi api : apis) {
      for (Region region : Region.regions().stream().filter(it -> !it.isGlobalRegion()).toList()) {
        for (boolean fips : List.of(false, true)) {
          for (boolean dualStack : List.of(false, true)) {
            String ours = api.host(region.id(), fips, dualStack);
            String sdks =
                RULES.get(api.name()).resolve(region, fips, dualStack).join().url().getHost();
            if (!ours.equals(sdks)) {
              wrong.add(ours + " for " + sdks + (fips ? " (FIPS)" : ""));
            }
          }
        }
      }
    }
    assertThat(wrong).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'config_kwargs': {'use_fips_endpoint': true} | UNUSED                     |                      | https://ecs-fips.us-west-2.amazonaws.com/
          'config_kwargs': {}                          | AWS_USE_DUALSTACK_ENDPOINT | true                 | https://ecs.us-west-2.api.aws/
          'config_kwargs': {}                          | AWS_ENDPOINT_URL           | http://127.0.0.1:1/a | http://127.0.0.1:1/a/
          'config_kwargs': {}                          | AWS_ENDPOINT_URL_ECS       | http://127.0.0.1:1/  | http://127.0.0.1:1/
          'service_config': {'ecs': {'endpoint_url': 'http://127.0.0.1:2'}} | AWS_ENDPOINT_URL | http://127.0.0.1:1 | http://127.0.0.1:2/
          """)
  void theConnectionOrElseTheEnvironmentChoosesTheEndpoint(
      String extras, String variable, String value, URI expected) {
    goOffline();
    setup.environment(Map.of(variable, String.valueOf(value)));
    start(extras);
    engine.register(
        "ecs.task", json("{'cluster': 'c', 'task_arn': '" + ID + "', 'region': 'us-west-2'}"));
    assertThat(unsent.get(0).uri()).isEqualTo(expected);
  }

  @Test
  void aRoleChainIsAssumedInOrderAndSharesNoReadWithAnotherIdentity() {
    start();
    letAssume("USER", "first", "FIRST");
    letAssume("FIRST", "second", "SECOND");
    AwsWait batch = AwsWait.batch();
    setState(batch, ID, "RUNNING");
    SERVER.stubFor(
        AwsSdk.sameAs(() -> batch.read().call().accept(ID))
            .withHeader("Authorization", containing("Credential=SECOND/"))
            .withHeader("X-Amz-Security-Token", equalTo("token of SECOND"))
            .willReturn(
                okJson(SdkJson.json(batch.read().reply().apply(ID, "SUCCEEDED")).toString())));
    UUID asUser = engine.register(spec(batch, ID));
    UUID asRole =
        engine.register(
            "batch.job",
            json(
                "{'job_id': '%s', 'role_chain': ['%s', '%s']}"
                    .formatted(ID, ROLES + "first", ROLES + "second")));

    assertThat(engine.awaitEvent(asRole).outcome()).isEqualTo(Outcome.SUCCESS);
    pass(60);
    assertThat(engine.event(asUser)).isEmpty();
  }

  /** Replaces the network, so that a request is recorded and goes nowhere. */
  private void goOffline() {
    setup.http(
        network ->
            request -> {
              unsent.add(request);
              return failedFuture(
                  new CloudException(CloudException.Kind.TRANSIENT, "offline").asUnsent());
            });
  }

  private void assertSignedLike(Runnable call) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.putAll(unsent.get(0).headers());
    Instant signedAt = SIGNING_TIME.parse(headers.get("X-Amz-Date"), Instant::from);
    SdkHttpRequest sdk = AwsSdk.signed(call, Clock.fixed(signedAt, ZoneOffset.UTC));
    assertThat(unsent.get(0).uri()).isEqualTo(sdk.getUri());
    assertThat(sdk.firstMatchingHeader("Authorization")).contains(headers.get("Authorization"));
  }

  private void letAssume(String callersKey, String role, String newKey) {
    SERVER.stubFor(
        post("/")
            .withHeader("Authorization", containing("Credential=" + callersKey + "/"))
            .withFormParam("RoleArn", equalTo(ROLES + role))
            .willReturn(
                okXml(
                    """
                    <AssumeRoleResponse><AssumeRoleResult><Credentials>
                      <AccessKeyId>%s</AccessKeyId>
                      <SecretAccessKey>secret</SecretAccessKey>
                      <SessionToken>token of %s</SessionToken>
                      <Expiration>%s</Expiration>
                    </Credentials></AssumeRoleResult></AssumeRoleResponse>
                    """
                        .formatted(
                            newKey, newKey, engine.clock().instant().plus(Duration.ofHours(1))))));
  }
}
