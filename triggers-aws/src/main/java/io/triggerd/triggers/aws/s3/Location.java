package io.triggerd.triggers.aws.s3;

import io.triggerd.support.FolderListing;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A key, a prefix or a pattern in a bucket. */
record Location(String bucket, String key) {
  /** A directory bucket, whose name ends in --x-s3, has its own rules for logins and lists. */
  static final String BUCKET = "(?!.*--xa?-s3$)[A-Za-z0-9][A-Za-z0-9._-]{2,254}";

  static final String A_BUCKET = "the name of a general purpose bucket, without s3://";

  private static final String SCHEME = "s3://";

  /** The forms of URL that Airflow reads. An https URL's host only names the bucket. */
  private static final List<Pattern> URLS =
      Stream.of(
              "(?is)s3[an]?://([^/]+)/*+(.*)",
              "(?s)https://s3\\.[^/]+/([^/]+)/(.*)",
              "(?s)https://([^/.]+)\\.s3\\.[^/]+/(.*)")
          .map(Pattern::compile)
          .toList();

  /** Reads a caller's URL. It is empty if the text is no URL of S3. */
  static Optional<Location> ofUrl(String text) {
    return URLS.stream()
        .map(form -> form.matcher(text))
        .filter(Matcher::matches)
        .findFirst()
        .map(url -> new Location(url.group(1), url.group(2)));
  }

  /** Reads what {@link #toString} wrote. Unlike {@link #ofUrl}, it keeps a key's leading slash. */
  static Location parse(String text) {
    int slash = text.indexOf('/', SCHEME.length());
    return new Location(text.substring(SCHEME.length(), slash), text.substring(slash + 1));
  }

  Location withKey(String other) {
    return new Location(bucket, other);
  }

  Location folder() {
    return withKey(FolderListing.folderOf(key));
  }

  @Override
  public String toString() {
    return SCHEME + bucket + "/" + key;
  }
}
