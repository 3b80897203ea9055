package io.triggerd.triggers.gcs;

import io.triggerd.api.Arg;
import io.triggerd.api.Decision;
import io.triggerd.api.Payloads;
import io.triggerd.api.Plan;
import io.triggerd.api.Wait;
import io.triggerd.api.Watch;
import io.triggerd.google.GooglePins;
import io.triggerd.serialization.Text;
import io.triggerd.support.FolderListing;
import io.triggerd.support.ServiceArgs;
import java.time.Instant;
import java.util.Optional;

/** {@code gcs.object_updated}. */
record ObjectUpdated(
    @Arg(
            value = "The object's name.",
            pattern = StorageArgs.NAME,
            expects = StorageArgs.NAME_EXPECTS,
            aliases = "object")
        String objectName,
    @Arg("The object's update time must be later than this.") Instant targetDate,
    StorageArgs common)
    implements ServiceArgs<Storage, GooglePins> {

  @Override
  public Plan plan(Storage api) {
    var folder = new ObjectSource.Folder(FolderListing.folderOf(objectName), api.computing());
    return common.plan(api, bucket -> await(bucket, folder));
  }

  private Wait<?> await(Bucket bucket, ObjectSource.Folder folder) {
    Watch<Optional<Instant>> object =
        new ObjectSource(bucket, folder).watch(bucket.url(objectName));
    return Wait.on(
        object,
        common.pokeInterval(),
        updated ->
            updated.map(at -> decide(at, object)).orElseGet(() -> Decision.pending("ABSENT")));
  }

  private Decision decide(Instant updated, Watch<?> object) {
    return updated.isAfter(targetDate)
        ? Decision.success(
            "UPDATED",
            Text.capitalize(object.describe()) + " was updated at " + updated,
            Payloads.status("success", "success"))
        : Decision.pending("STALE", "Last updated at " + updated);
  }
}
