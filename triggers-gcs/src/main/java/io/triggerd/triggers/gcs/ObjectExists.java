package io.triggerd.triggers.gcs;

import io.triggerd.api.Arg;
import io.triggerd.api.Decision;
import io.triggerd.api.Payloads;
import io.triggerd.api.Plan;
import io.triggerd.api.Wait;
import io.triggerd.google.GooglePins;
import io.triggerd.support.ServiceArgs;

/** {@code gcs.object_exists}. */
record ObjectExists(
    @Arg(
            value = "The object's name, or a glob.",
            pattern = StorageArgs.NAME,
            expects = StorageArgs.NAME_EXPECTS,
            aliases = "object")
        String objectName,
    @Arg(value = "Whether object_name is a glob, such as exports/**.csv.", orElse = "false")
        boolean useGlob,
    StorageArgs common)
    implements ServiceArgs<Storage, GooglePins> {

  @Override
  public Plan plan(Storage api) {
    return common.plan(api, this::await);
  }

  private Wait<?> await(Bucket bucket) {
    String url = bucket.url(objectName);
    if (useGlob) {
      return Wait.on(
          new MatchSource(bucket, MatchSource.By.GLOB).watch(url),
          common.pokeInterval(),
          names -> names.isEmpty() ? Decision.pending("ABSENT") : exists(bucket.url(names.get(0))));
    }
    // No list can be cheaper: every get but the last finds nothing, and Google does not bill those.
    return Wait.on(
        new ObjectSource(bucket, null).watch(url),
        common.pokeInterval(),
        updated -> updated.isEmpty() ? Decision.pending("ABSENT") : exists(url));
  }

  private static Decision exists(String url) {
    return Decision.success(
        "EXISTS", "Object " + url + " exists", Payloads.status("success", "success"));
  }
}
