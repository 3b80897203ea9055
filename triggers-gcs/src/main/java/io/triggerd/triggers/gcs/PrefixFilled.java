package io.triggerd.triggers.gcs;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.triggerd.api.Arg;
import io.triggerd.api.Decision;
import io.triggerd.api.Payloads;
import io.triggerd.api.Plan;
import io.triggerd.api.Wait;
import io.triggerd.api.Watch;
import io.triggerd.google.GooglePins;
import io.triggerd.serialization.Text;
import io.triggerd.support.ServiceArgs;
import java.util.List;

/** {@code gcs.prefix}. */
record PrefixFilled(
    @Arg(
            value = "What the names must start with. Empty text matches every object.",
            pattern = "(?!gs://)[^\\r\\n]{0,1024}",
            expects = StorageArgs.NAME_EXPECTS)
        String prefix,
    StorageArgs common)
    implements ServiceArgs<Storage, GooglePins> {

  @Override
  public Plan plan(Storage api) {
    return common.plan(api, this::await);
  }

  private Wait<?> await(Bucket bucket) {
    Watch<List<String>> matches =
        new MatchSource(bucket, MatchSource.By.PREFIX).watch(bucket.url(prefix));
    return Wait.on(matches, common.pokeInterval(), names -> decide(names, matches));
  }

  private static Decision decide(List<String> names, Watch<?> matches) {
    if (names.isEmpty()) {
      return Decision.pending("EMPTY");
    }
    ObjectNode payload = Payloads.status("success", "Successfully completed");
    Payloads.putList(payload, "matches", names.stream().map(TextNode::valueOf).toList());
    String count = (payload.has("truncated") ? "more than " : "") + payload.path("matches").size();
    String noun = names.size() == 1 ? " object" : " objects";
    return Decision.success(
        "MATCHED", Text.capitalize(matches.describe()) + " has " + count + noun, payload);
  }
}
