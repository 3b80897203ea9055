package io.triggerd.triggers.emr;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.api.Host;
import io.triggerd.aws.Aws;
import io.triggerd.aws.AwsApi;
import io.triggerd.aws.AwsClient;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.support.pool.CreationLocks;
import java.time.Duration;
import java.util.List;
import software.amazon.awssdk.services.emr.EmrAsyncClient;

/**
 * The EMR API, as one identity in one region.
 *
 * @param defaultServiceRole the service role of a new cluster whose configuration names none
 */
record Emr(AwsClient<EmrAsyncClient> client, String defaultServiceRole, CreationLocks poolLocks) {
  static final String CLUSTER_ID = "j-[A-Za-z0-9]{1,254}";
  static final String A_CLUSTER_ID = "a cluster's id, such as j-2AXXXXXXGAPLF";
  static final String STEP_ID = "s-[A-Za-z0-9]{1,254}";
  static final String A_STEP_ID = "a step's id, such as s-3LZC0QUT43AM";

  /** The most steps that a cluster can have pending or running. */
  static final int MAX_STEPS = 256;

  static final Duration INTERVAL = Duration.ofSeconds(30);

  private static final AwsApi<EmrAsyncClient> SERVICE =
      new AwsApi<>("emr", "elasticmapreduce", EmrAsyncClient::builder);

  static Emr of(Host host, EmrPins pins) {
    return new Emr(
        Aws.of(host).client(SERVICE, pins.aws()),
        requireNonNullElse(pins.defaultServiceRole(), ClusterConfig.FORMER_SERVICE_ROLE),
        CreationLocks.of(host));
  }

  Clusters clusters() {
    return new Clusters(client);
  }

  Steps steps(String cluster) {
    return new Steps(client, cluster);
  }

  static void requireSteps(String arg, List<?> steps) {
    if (steps.isEmpty() || steps.size() > MAX_STEPS) {
      throw new InvalidInputException(arg, "must have 1 to " + MAX_STEPS + " steps");
    }
  }
}
