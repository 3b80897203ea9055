package io.triggerd.triggers.gcs;

import io.triggerd.api.Host;
import io.triggerd.api.ObjectStore;
import io.triggerd.api.Plugin;
import io.triggerd.api.Quota;
import io.triggerd.api.TriggerType;
import io.triggerd.google.GoogleClient;
import io.triggerd.google.GooglePins;
import io.triggerd.support.ServiceTypes;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;

/** Cloud Storage's triggers, and its buckets for the archive. */
public final class StoragePlugin implements Plugin {
  private static final String AIRFLOW = "airflow.providers.google.cloud.triggers.gcs.";

  @Override
  public List<TriggerType<?, ?>> types(Host host) {
    GoogleClient client = GoogleClient.of(host);
    Executor computing = host.computing();
    return new ServiceTypes<>(host, GooglePins.class, pins -> new Storage(client, pins, computing))
        .trigger(
            "gcs.object_exists",
            ObjectExists.class,
            "Waits for an object, or a match of a glob, to exist.",
            AIRFLOW + "GCSBlobTrigger")
        .trigger(
            "gcs.object_updated",
            ObjectUpdated.class,
            "Waits for an object to be updated after a given time.",
            AIRFLOW + "GCSCheckBlobUpdateTimeTrigger")
        .trigger(
            "gcs.prefix",
            PrefixFilled.class,
            "Waits for objects under a prefix, and lists them.",
            AIRFLOW + "GCSPrefixBlobTrigger")
        .list();
  }

  @Override
  public Map<String, ObjectStore.Provider> objectStores(Host host) {
    return Map.of(
        "gs",
        (bucket, connection, gate) ->
            new ArchiveBucket(GoogleClient.of(host), bucket, connection, gate));
  }

  @Override
  public List<Quota> quotas() {
    return List.of(Bucket.READS);
  }
}
