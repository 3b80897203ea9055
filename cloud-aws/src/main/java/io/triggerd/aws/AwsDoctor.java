package io.triggerd.aws;

import io.triggerd.api.CloudException;
import io.triggerd.api.Doctor;
import io.triggerd.api.Gate;
import io.triggerd.api.Host;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import software.amazon.awssdk.services.sts.StsAsyncClient;
import software.amazon.awssdk.services.sts.model.GetCallerIdentityRequest;
import software.amazon.awssdk.services.sts.model.GetCallerIdentityResponse;

/** Asks STS who the caller is, first as the connection and then as each role of the chain. */
record AwsDoctor(Host host) implements Doctor {
  @Override
  public String connectionType() {
    return "aws";
  }

  @Override
  public String defaultConnection() {
    return AwsArgs.DEFAULT_CONNECTION;
  }

  @Override
  public List<Finding> examine(Question question, Gate gate) {
    AwsPins pins;
    try {
      pins = pin(question);
    } catch (InvalidInputException e) {
      return List.of(new Finding("connection", false, e.getMessage(), null));
    }
    List<Finding> findings = new ArrayList<>();
    findings.add(new Finding("connection", true, describe(pins), null));
    for (int roles = 0; roles <= pins.roleChain().size(); roles++) {
      String check = roles == 0 ? "credentials" : "assume " + pins.roleChain().get(roles - 1);
      Finding finding = identify(check, pins.upTo(roles), gate);
      findings.add(finding);
      if (!finding.ok()) {
        break;
      }
    }
    return findings;
  }

  private AwsPins pin(Question question) {
    for (String role : question.chain()) {
      if (!role.matches(AwsArgs.ROLE)) {
        throw new InvalidInputException("chain", Text.quote(role) + " is not a role's ARN");
      }
    }
    return new AwsArgs(question.connection(), question.region(), question.chain(), null, null)
        .pin(host);
  }

  private String describe(AwsPins pins) {
    AwsConnection connection =
        Aws.of(host).connections().get(pins.connection(), pins.defined()).connection();
    String source =
        connection
            .webIdentityTokenFile(host.environment())
            .map(file -> "the web identity token in " + file)
            .or(() -> connection.keys().map(keys -> "its own keys"))
            .or(() -> connection.profile().map(name -> "profile " + Text.quote(name)))
            .orElse("the daemon's default credentials");
    return "%s uses %s%s in region %s"
        .formatted(
            Text.quote(pins.connection()),
            source,
            pins.role() == null ? "" : " to assume " + pins.role(),
            pins.region());
  }

  private Finding identify(String check, AwsPins pins, Gate gate) {
    var request = GetCallerIdentityRequest.builder().build();
    try {
      GetCallerIdentityResponse caller =
          Aws.of(host)
              .client(Sts.SERVICE, pins)
              .read(gate, AwsPlugin.STS, request, StsAsyncClient::getCallerIdentity)
              .join();
      return new Finding(check, true, "acting as " + caller.arn(), null);
    } catch (CompletionException e) {
      CloudException problem = CloudException.of(e);
      return new Finding(check, false, problem.getMessage(), problem.fix());
    }
  }
}
