package io.triggerd.triggers.aws.s3;

import io.triggerd.api.Host;
import io.triggerd.api.ObjectStore;
import io.triggerd.api.Plugin;
import io.triggerd.api.Quota;
import io.triggerd.api.TriggerType;
import io.triggerd.aws.AwsPins;
import io.triggerd.support.ServiceTypes;
import java.util.List;
import java.util.Map;

/** S3's triggers, and its buckets for the archive. */
public final class S3Plugin implements Plugin {
  /** S3 allows at least 5,500 reads a second under each prefix; the burst is taken out of that. */
  static final Quota READS = new Quota("s3.reads", 5_000, 500);

  private static final String AIRFLOW = "airflow.providers.amazon.aws.triggers.s3.";

  @Override
  public List<TriggerType<?, ?>> types(Host host) {
    return new ServiceTypes<>(host, AwsPins.class, pins -> S3.of(host, pins))
        .trigger(
            "s3.key",
            KeyTrigger.class,
            "Waits for keys, or for matches of wildcards or regular expressions, to exist.",
            AIRFLOW + "S3KeyTrigger")
        .trigger(
            "s3.keys_unchanged",
            KeysUnchangedTrigger.class,
            "Waits until the keys under a prefix have stayed the same for a while.",
            AIRFLOW + "S3KeysUnchangedTrigger")
        .list();
  }

  @Override
  public Map<String, ObjectStore.Provider> objectStores(Host host) {
    return Map.of(
        "s3", (bucket, connection, gate) -> new ArchiveBucket(host, bucket, connection, gate));
  }

  @Override
  public List<Quota> quotas() {
    return List.of(READS);
  }
}
