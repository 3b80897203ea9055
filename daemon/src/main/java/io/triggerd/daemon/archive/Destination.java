package io.triggerd.daemon.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triggerd.api.ObjectStore;
import io.triggerd.api.OpenGate;
import io.triggerd.daemon.settings.Settings;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import io.triggerd.store.sql.SqlStore;
import java.net.URI;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where the settings say that the archive is.
 *
 * @param prefix starts the name of every object. It is empty, or ends with a slash.
 */
public record Destination(String url, ObjectStore objects, String prefix) {
  private static final String URL = "archive.url";
  private static final String CONNECTION = "archive.connection";
  public static final Set<String> KEYS = Set.of(URL, CONNECTION);

  /** The URL that says that a store is to have an archive no longer. */
  private static final String NONE = "none";

  private static final Pattern BUCKET_URL = Pattern.compile("(?s)(\\w+)://([^/]*)/?(.*?)/*");
  private static final Pattern PREFIX = Pattern.compile("((?!\\.\\.?/)[^/?#*\\\\\\p{Cntrl}]+/)*");

  /** Leaves room for a file's own name within the 1,024 bytes that both vendors allow. */
  private static final int MAX_PREFIX_BYTES = 512;

  /** Checks the settings, and makes no request. Empty if they name no archive. */
  public static Optional<Destination> parse(
      Settings settings, Supplier<Map<String, ObjectStore.Provider>> providersByScheme) {
    String connection = settings.get(CONNECTION).map(Text::trim).orElse(null);
    Optional<String> url =
        settings.get(URL).map(Text::trim).filter(text -> !text.equalsIgnoreCase(NONE));
    if (url.isEmpty() && connection != null) {
      throw new InvalidInputException(CONNECTION, "has no use without " + URL);
    }
    return url.map(
        text ->
            text.regionMatches(true, 0, "file:", 0, 5)
                ? folder(text, connection)
                : bucket(text, connection, providersByScheme.get()));
  }

  /**
   * Records the archive in the store, so that no node prunes what another would archive. Refuses
   * settings that say nothing of an archive if the store has one.
   *
   * @param parsed what {@link #parse} made of {@code settings}
   */
  public static void recordIn(SqlStore store, Optional<Destination> parsed, Settings settings) {
    Optional<String> recorded = store.archiveUrl();
    if (recorded.isPresent() && settings.get(URL).isEmpty()) {
      throw new InvalidInputException(
          URL,
          "is not set, but this store is archived to %s; set it, or set it to %s to prune without archiving"
              .formatted(recorded.get(), NONE));
    }
    Optional<String> url = parsed.map(Destination::url);
    if (!url.equals(recorded)) {
      store.setArchiveUrl(url.orElse(null));
    }
  }

  private static Destination folder(String url, @Nullable String connection) {
    if (connection != null) {
      throw new InvalidInputException(CONNECTION, "has no use, because " + URL + " is a folder");
    }
    if (!url.matches("(?i)file:(//)?/(?!/).*")) {
      throw new InvalidInputException(
          URL, "must have three slashes and an absolute path, as in file:///var/lib/archive");
    }
    try {
      URI uri = URI.create(url.replace(" ", "%20"));
      if (uri.getRawQuery() == null && uri.getRawFragment() == null) {
        return new Destination(url, new FolderStore(Path.of(uri.getPath())), "");
      }
    } catch (IllegalArgumentException notEscaped) {
      // Refused below.
    }
    throw new InvalidInputException(
        URL, Text.quote(url) + " has a character that a URL must escape, such as % as %25");
  }

  private static Destination bucket(
      String url, @Nullable String connection, Map<String, ObjectStore.Provider> providers) {
    if (url.matches("(?s)\\w+://([^/]*:.*|[^/]*)@.*|.*\\?.*")) {
      throw new InvalidInputException(
          URL, "must hold no credentials and no query; name a connection in " + CONNECTION);
    }
    Matcher parts = BUCKET_URL.matcher(url);
    ObjectStore.Provider provider =
        parts.matches() ? providers.get(parts.group(1).toLowerCase(Locale.ROOT)) : null;
    if (provider == null) {
      String schemes =
          new TreeSet<>(providers.keySet())
              .stream().map(scheme -> scheme + "://BUCKET, ").collect(Collectors.joining());
      throw new InvalidInputException(
          URL, "must start with " + schemes + "or file:///FOLDER, not " + Text.quote(url));
    }
    String prefix = parts.group(3).isEmpty() ? "" : parts.group(3) + "/";
    if (prefix.getBytes(UTF_8).length > MAX_PREFIX_BYTES) {
      throw new InvalidInputException(URL, "has a path of over " + MAX_PREFIX_BYTES + " bytes");
    }
    if (!PREFIX.matcher(prefix).matches()) {
      throw new InvalidInputException(
          URL, "must have a plain path, without //, .., *, # or \\, not " + Text.quote(prefix));
    }
    // The archive has at most three requests in flight, which is far below any bucket's quota.
    ObjectStore objects =
        InvalidInputException.under(
            URL, () -> provider.open(parts.group(2), connection, new OpenGate()));
    return new Destination(url, objects, prefix);
  }
}
