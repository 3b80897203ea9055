package io.triggerd.triggers.aws.s3;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.api.Gate;
import io.triggerd.api.Listing;
import io.triggerd.api.Source;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * The first of a wait's keys that is missing, if one is. A watch's id has one URL a line.
 *
 * @param folder the folder of all its waits' keys, if they can share a list of it
 */
record KeySource(S3 s3, Matching matching, @Nullable Location folder)
    implements Source<Optional<Location>> {
  /**
   * Some stores that imitate S3 normalize such a path in a HEAD, and so find a key that no list
   * shows under that name.
   */
  private static final Pattern UNNORMALIZED_PATH = Pattern.compile("^/|//|(^|/)\\.\\.?(/|$)");

  /** The source for a wait on these keys. */
  static KeySource of(S3 s3, Matching matching, List<Location> keys) {
    Location folder = keys.get(0).folder();
    boolean listable =
        matching == Matching.EXACT
            && keys.stream()
                .allMatch(
                    key ->
                        key.folder().equals(folder)
                            && !UNNORMALIZED_PATH.matcher(key.key()).find());
    return new KeySource(s3, matching, listable ? folder : null);
  }

  static String id(List<Location> keys) {
    return keys.stream().map(Location::toString).collect(Collectors.joining("\n"));
  }

  static List<Location> keys(String id) {
    return id.lines().map(Location::parse).toList();
  }

  /** Names a wait's keys briefly. */
  static String summary(String id) {
    long others = id.lines().count() - 1;
    return others == 0 ? id : id.substring(0, id.indexOf('\n')) + " and " + others + " more";
  }

  @Override
  public CompletableFuture<Optional<Location>> get(String id, Gate gate) {
    return firstMissing(keys(id).iterator(), gate);
  }

  @Override
  public @Nullable Listing<Optional<Location>> listing() {
    return folder == null ? null : new KeyListing(s3, folder);
  }

  @Override
  public String describe(String id) {
    return folder != null && id.equals("*") ? folder + id : summary(id);
  }

  @Override
  public String job(String id) {
    return summary(id);
  }

  /** S3 bills every request. */
  @Override
  public boolean allowsExtraPolls() {
    return false;
  }

  private CompletableFuture<Optional<Location>> firstMissing(Iterator<Location> keys, Gate gate) {
    if (!keys.hasNext()) {
      return completedFuture(Optional.empty());
    }
    Location key = keys.next();
    return (matching == Matching.EXACT
            ? s3.head(gate, key).thenApply(Optional::isPresent)
            : hasMatch(key, gate))
        .thenCompose(
            exists -> exists ? firstMissing(keys, gate) : completedFuture(Optional.of(key)));
  }

  private CompletableFuture<Boolean> hasMatch(Location wanted, Gate gate) {
    AtomicBoolean found = new AtomicBoolean();
    return CompletableFuture.supplyAsync(
            () -> matching.compile(wanted.key()), s3.client().computing())
        .thenCompose(
            pattern ->
                s3.list(
                    gate,
                    wanted.withKey(pattern.prefix()),
                    request -> request.maxKeys(pattern.pageSize()),
                    page ->
                        s3.matcher()
                            .anyMatch(pattern, page.stream().map(S3Object::key).toList())
                            .thenApply(
                                matched -> {
                                  found.set(matched);
                                  return !matched;
                                })))
        .thenApply(done -> found.get());
  }
}
