package io.triggerd.triggers.gcs;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Arg;
import io.triggerd.api.Host;
import io.triggerd.api.Payloads;
import io.triggerd.api.Plan;
import io.triggerd.api.Wait;
import io.triggerd.google.GoogleArgs;
import io.triggerd.google.GoogleClient;
import io.triggerd.google.GooglePins;
import io.triggerd.support.Pinnable;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The args that every Cloud Storage type takes. Buckets have global names, so none is a project.
 */
record StorageArgs(
    @Arg(
            value = "The bucket.",
            pattern = BUCKET,
            expects = "a bucket's name alone, in lower case and without gs://")
        String bucket,
    @Arg(value = "The longest time between two polls.", orElse = "60", aliases = "poll_interval")
        Duration pokeInterval,
    @Arg(
            value = "The connection whose credentials are used.",
            orElse = GoogleArgs.DEFAULT_CONNECTION,
            aliases = "google_cloud_conn_id")
        String gcpConnId,
    @Arg(
            "Service accounts to impersonate in order; the last one acts. If absent: the connection's.")
        @Nullable List<String> impersonationChain,
    @Arg(GoogleArgs.HOOK_PARAMS) @Nullable ObjectNode hookParams)
    implements Pinnable<GooglePins> {
  static final String BUCKET = "[a-z0-9][a-z0-9._-]{1,220}[a-z0-9]";
  static final String NAME = "(?!gs://|\\.\\.?$)[^\\r\\n]{1,1024}";
  static final String NAME_EXPECTS = "a name within the bucket, on one line and without gs://";

  @Override
  public GooglePins pin(Host host) {
    return GoogleClient.of(host)
        .pinIdentity(
            new GoogleArgs(null, gcpConnId, impersonationChain).withHookParams(hookParams));
  }

  /** The plan of a trigger that is one wait on the bucket. */
  Plan plan(Storage api, Function<Bucket, Wait<?>> await) {
    return Plan.of(await.apply(new Bucket(api.google(), api.pins(), bucket)))
        .withErrorPayload(Payloads::error);
  }
}
