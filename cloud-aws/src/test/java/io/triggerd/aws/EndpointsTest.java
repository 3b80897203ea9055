package io.triggerd.aws;

import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triggerd.api.CloudException;
import io.triggerd.api.Host;
import io.triggerd.api.Http;
import io.triggerd.api.OpenGate;
import io.triggerd.serialization.Connection;
import io.triggerd.serialization.Connections;
import java.net.URI;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.sts.StsAsyncClient;
import software.amazon.awssdk.services.sts.model.GetCallerIdentityRequest;

/** Where requests would go, as seen by a client that sends nothing. */
class EndpointsTest {
  private record Offline(Connections connections, Map<String, String> environment, Http http)
      implements Host {
    @Override
    public Executor blocking() {
      return Runnable::run;
    }

    @Override
    public InstantSource clock() {
      return InstantSource.system();
    }

    @Override
    public <T> T shared(Class<T> type, Function<Host, T> factory) {
      return factory.apply(this);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
                                                          | sts.us-west-2.amazonaws.com
      {'region_name': 'cn-north-1'}                       | sts.cn-north-1.amazonaws.com.cn
      {'config_kwargs': {'use_fips_endpoint': true}}      | sts-fips.us-west-2.amazonaws.com
      {'config_kwargs': {'use_fips_endpoint': 'True'}}    | sts-fips.us-west-2.amazonaws.com
      {'config_kwargs': {'use_dualstack_endpoint': true}} | sts.us-west-2.api.aws
      """)
  void theConnectionOrElseTheEnvironmentChoosesTheHostAndTheSdkNeverRetries(
      String extras, String expected) {
    List<URI> sent = new ArrayList<>();
    Host host =
        new Offline(
            new Connections(
                extras == null
                    ? List.of()
                    : List.of(
                        Connection.parse(
                            "aws_default", Account.json("{'extra': " + extras + "}")))),
            Map.of(
                "AWS_REGION",
                "us-west-2",
                "AWS_ACCESS_KEY_ID",
                "id",
                "AWS_SECRET_ACCESS_KEY",
                "secret",
                "AWS_EC2_METADATA_DISABLED",
                "true"),
            request -> {
              sent.add(request.uri());
              return failedFuture(
                  new CloudException(CloudException.Kind.TRANSIENT, "offline").asUnsent());
            });
    AwsPins pins = new AwsArgs("aws_default", null, List.of(), null, null).pin(host);
    var reply =
        Aws.of(host)
            .client(Sts.SERVICE, pins)
            .read(
                new OpenGate(),
                AwsPlugin.STS,
                GetCallerIdentityRequest.builder().build(),
                StsAsyncClient::getCallerIdentity);

    assertThatThrownBy(reply::join).matches(failure -> CloudException.of(failure).unsent());
    assertThat(sent).containsExactly(URI.create("https://" + expected + "/"));
  }
}
