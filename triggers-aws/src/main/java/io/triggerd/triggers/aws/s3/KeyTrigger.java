package io.triggerd.triggers.aws.s3;

import com.fasterxml.jackson.databind.node.NullNode;
import io.triggerd.api.Arg;
import io.triggerd.api.Decision;
import io.triggerd.api.Payloads;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.api.Task;
import io.triggerd.api.Verdict;
import io.triggerd.api.Wait;
import io.triggerd.aws.AwsPins;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.support.ServiceArgs;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code s3.key}. */
record KeyTrigger(
    @Arg(
            value =
                "The keys, all of which must exist. Without bucket_name, each is a full s3:// URL.",
            pattern = "\\P{Cc}{1,2048}",
            expects = "a key or a URL, on one line")
        List<String> bucketKey,
    @Arg(value = "The bucket.", pattern = Location.BUCKET, expects = Location.A_BUCKET)
        @Nullable String bucketName,
    @Arg(value = "Whether each key is a pattern of Python's fnmatch.", orElse = "false")
        boolean wildcardMatch,
    @Arg(
            value = "Whether each key is a regular expression, unless wildcard_match is set.",
            orElse = "false")
        boolean useRegex,
    @Arg(
            value = "Whether the payload lists files, for the check_fn of Airflow's sensor.",
            orElse = "false")
        boolean shouldCheckFn,
    @Arg(
            value =
                "The attributes of each such file: Size, those of HeadObject, or * for all of those.",
            orElse = "[\"Size\", \"Key\"]",
            pattern = "\\P{Cc}{1,100}",
            expects = "an attribute's name")
        List<String> metadataKeys,
    @Arg(value = "The longest time between two polls.", orElse = "5") Duration pokeInterval,
    S3Args common)
    implements ServiceArgs<S3, AwsPins> {

  private static final int MAX_KEYS = 1_000;

  /** Each poll compiles its patterns, which takes longer than reading a key does. */
  private static final int MAX_PATTERNS = 100;

  private static final int MAX_ATTRIBUTES = 100;

  @Override
  public void check() {
    int most = matching() == Matching.EXACT ? MAX_KEYS : MAX_PATTERNS;
    if (bucketKey.isEmpty() || bucketKey.size() > most) {
      throw new InvalidInputException("bucket_key", "must have 1 to " + most + " entries");
    }
    if (metadataKeys.size() > MAX_ATTRIBUTES) {
      throw new InvalidInputException(
          "metadata_keys", "must have at most " + MAX_ATTRIBUTES + " entries");
    }
    if (shouldCheckFn && matching() == Matching.REGEX) {
      throw new InvalidInputException(
          "should_check_fn",
          "cannot be used with use_regex, for which Airflow lists no matching files");
    }
    for (int i = 0; i < bucketKey.size(); i++) {
      String key = bucketKey.get(i);
      InvalidInputException.under(
          bucketKey.size() == 1 ? "bucket_key" : "bucket_key[" + i + "]", () -> checked(key));
    }
  }

  @Override
  public Plan plan(S3 s3) {
    List<Location> keys = bucketKey.stream().map(this::locate).toList();
    String id = KeySource.id(keys);
    KeySource source = KeySource.of(s3, matching(), keys);
    Step wait =
        new Step(
            "wait",
            run ->
                Wait.on(
                    source.watch(id),
                    pokeInterval,
                    missing ->
                        missing
                            .map(key -> Decision.pending("ABSENT", "Waiting for " + key))
                            .orElseGet(() -> found(s3, id))));
    return Plan.of(shouldCheckFn ? List.of(new Step("pause", this::pause), wait) : List.of(wait))
        .withErrorPayload(Payloads::error);
  }

  /**
   * A sensor whose check_fn is not satisfied defers again at once. Without this pause it would poll
   * in a tight loop.
   */
  private Task pause(Run run) {
    return new Task.Sleep(
        run.createdAt().plus(pokeInterval),
        Verdict.success("Paused for one poke_interval", NullNode.instance));
  }

  private Decision found(S3 s3, String id) {
    String message = "Found " + KeySource.summary(id);
    if (!shouldCheckFn) {
      return Decision.success("EXISTS", message, Json.object().put("status", "success"));
    }
    List<String> attributes = metadataKeys.isEmpty() ? List.of("Size") : metadataKeys;
    return Decision.look(
        new FileSource(s3, matching(), attributes).watch(id),
        payload ->
            Decision.success(
                "EXISTS",
                payload.has("truncated")
                    ? message + ", but the payload has only the files that fit in 1 MiB"
                    : message,
                payload));
  }

  private Matching matching() {
    return wildcardMatch ? Matching.WILDCARD : useRegex ? Matching.REGEX : Matching.EXACT;
  }

  private Location locate(String key) {
    return bucketName != null
        ? new Location(bucketName, key)
        : Location.ofUrl(key)
            .filter(url -> url.bucket().matches(Location.BUCKET) && !url.key().isEmpty())
            .orElseThrow(
                () ->
                    new InvalidInputException(
                        "",
                        "must be a URL such as s3://bucket/key, in a general purpose bucket, unless bucket_name is given"));
  }

  private Location checked(String key) {
    if (bucketName != null && Location.ofUrl(key).isPresent()) {
      throw new InvalidInputException("", "is a full URL, so leave out bucket_name");
    }
    Location location = locate(key);
    if (matching() != Matching.EXACT) {
      matching().compile(location.key());
    } else if (bucketName == null && key.contains("?")) {
      throw new InvalidInputException(
          "",
          "has a ?, at which Airflow cuts a URL; give bucket_name and the key, or set wildcard_match");
    }
    return location;
  }
}
