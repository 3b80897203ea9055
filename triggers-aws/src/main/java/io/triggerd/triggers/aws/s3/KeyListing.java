package io.triggerd.triggers.aws.s3;

import io.triggerd.api.Gate;
import io.triggerd.support.FolderListing;
import io.triggerd.support.Paging;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Finds the first missing key of each wait on a {@link KeySource}'s folder. */
final class KeyListing extends FolderListing<Boolean, Optional<Location>> {
  private final S3 s3;
  private final Location folder;

  KeyListing(S3 s3, Location folder) {
    super(s3.client().computing());
    this.s3 = s3;
    this.folder = folder;
  }

  /** In S3 Standard, 1,000 lists cost $0.005 and 1,000 HEADs $0.0004. */
  @Override
  public double pageCost() {
    return 12.5;
  }

  /** A get sends a HEAD for each key up to the first missing one, whose 404 is billed too. */
  @Override
  public int getCost(String id, Optional<Location> missing) {
    List<Location> keys = KeySource.keys(id);
    return missing.map(key -> keys.indexOf(key) + 1).orElse(keys.size());
  }

  @Override
  protected List<String> names(String id) {
    return KeySource.keys(id).stream().map(Location::key).toList();
  }

  @Override
  protected Optional<Location> value(List<String> keys, Map<String, Boolean> existing) {
    return keys.stream().filter(key -> !existing.containsKey(key)).findFirst().map(folder::withKey);
  }

  /** S3 takes no upper bound, so the prefix is made as long as the range allows. */
  @Override
  protected CompletableFuture<Objects<Boolean>> list(
      Range range, @Nullable String token, Gate gate) {
    String prefix = range.prefix();
    String startAfter = prefix.equals(range.first()) ? null : justBefore(range.first());
    return s3.page(
        gate,
        folder.withKey(prefix),
        request -> request.delimiter("/").startAfter(startAfter).continuationToken(token),
        (objects, next) ->
            CompletableFuture.completedFuture(
                new Objects<>(
                    objects.stream().map(object -> Map.entry(object.key(), true)).toList(),
                    Paging.token(next))));
  }

  /**
   * Text that sorts shortly before {@code key}, such as {@code part-6~} for {@code part-7}. A list
   * leaves out the key that it starts after.
   */
  private static String justBefore(String key) {
    int last = key.codePointBefore(key.length());
    int previous = last - 1 == Character.MAX_SURROGATE ? Character.MIN_SURROGATE - 1 : last - 1;
    return key.substring(0, key.length() - Character.charCount(last))
        + Character.toString(previous)
        + "~";
  }
}
