package io.triggerd.aws;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Arg;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Host;
import io.triggerd.api.Plan;
import io.triggerd.api.Plugin;
import io.triggerd.api.Source;
import io.triggerd.api.TriggerType;
import io.triggerd.api.Wait;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.aws.AwsCloud;
import io.triggerd.support.ServiceArgs;
import io.triggerd.support.ServiceTypes;
import io.triggerd.testkit.TestEngine;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.services.sts.StsAsyncClient;
import software.amazon.awssdk.services.sts.model.GetCallerIdentityRequest;
import software.amazon.awssdk.services.sts.model.GetCallerIdentityResponse;

/** A simulated account, and an engine with one type that asks STS who it is. */
final class Account implements AutoCloseable {
  static final String A = AwsCloud.role("a");
  static final String B = AwsCloud.role("b");
  static final String C = AwsCloud.role("c");

  final Simulator simulator = Simulator.start();
  final AwsCloud aws = AwsCloud.on(simulator);
  final TestEngine.Builder setup =
      TestEngine.builder().plugin(new AwsPlugin()).plugin(new WhoAmIPlugin());
  TestEngine engine;

  /** Fires with the caller's ARN, or with {@code forever} keeps asking. */
  record WhoAmI(
      @Arg(value = "Keeps asking.", orElse = "false") boolean forever,
      WaiterArgs waiter,
      AwsArgs common)
      implements ServiceArgs<Callers, AwsPins> {
    @Override
    public Plan plan(Callers callers) {
      Duration interval = waiter.interval(Duration.ofMinutes(1));
      return Plan.of(
              Wait.on(
                  callers.watch("me"),
                  interval,
                  arn ->
                      forever
                          ? Decision.pending(arn)
                          : WaiterPayload.STATUS_ONLY.success(arn, arn)))
          .withDeadline(waiter.deadline(interval));
    }
  }

  record Callers(AwsClient<StsAsyncClient> client) implements Source<String> {
    @Override
    public CompletableFuture<String> get(String id, Gate gate) {
      var request = GetCallerIdentityRequest.builder().build();
      return client
          .read(gate, AwsPlugin.STS, request, StsAsyncClient::getCallerIdentity)
          .thenApply(GetCallerIdentityResponse::arn);
    }

    @Override
    public String describe(String id) {
      return client.describe("the caller");
    }
  }

  private static final class WhoAmIPlugin implements Plugin {
    @Override
    public List<TriggerType<?, ?>> types(Host host) {
      return new ServiceTypes<>(
              host, AwsPins.class, pins -> new Callers(Aws.of(host).client(Sts.SERVICE, pins)))
          .trigger("aws.who", WhoAmI.class, "Asks who it is.")
          .list();
    }
  }

  /** Starts with {@code aws_default} holding the user's keys and these extras. */
  Account start(String extras) {
    return startWith(aws.connection(json(extras)));
  }

  /** The same without keys. */
  Account startKeyless(String extras) {
    return startWith(keyless(extras));
  }

  String keyless(String extras) {
    ObjectNode connection = (ObjectNode) Json.parseInput("", aws.connection(json(extras)));
    return connection.without(List.of("login", "password")).toString();
  }

  Account startWith(String connection) {
    engine = setup.connection("aws_default", connection).start();
    simulator.useClock(engine.clock());
    return this;
  }

  UUID register(String args) {
    return engine.register("aws.who", json(args));
  }

  TriggerEvent ask(String args) {
    return engine.awaitEvent(register(args));
  }

  long calls(String operation) {
    return simulator.calls().count(operation);
  }

  /** Lets tests write JSON with single quotes, and the roles by their letters. */
  static String json(String text) {
    return text.replace('\'', '"').replace("$A", A).replace("$B", B).replace("$C", C);
  }

  @Override
  public void close() {
    if (engine != null) {
      engine.close();
    }
    simulator.close();
  }
}
