package io.triggerd.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists a bucket's names, as both Cloud Storage and S3 do. */
public final class ObjectIndex {
  public static final Comparator<String> ORDER =
      Comparator.comparing(name -> name.getBytes(UTF_8), Arrays::compareUnsigned);

  /** One page. A subfolder takes the room of one object. */
  public record Listed(List<String> objects, Set<String> folders, @Nullable String nextToken) {}

  private ObjectIndex() {}

  /** The names with a prefix, from {@code start} on. The bucket is sorted by {@link #ORDER}. */
  public static Stream<String> from(NavigableSet<String> bucket, String prefix, String start) {
    Iterator<String> names =
        bucket.tailSet(Collections.max(List.of(prefix, start), ORDER)).iterator();
    // The set's own stream would count all its names first.
    return Stream.generate(() -> names.hasNext() ? names.next() : "")
        .takeWhile(name -> !name.isEmpty() && name.startsWith(prefix));
  }

  /** The first page of {@code names}. With a delimiter, the names in a subfolder count as one. */
  public static Listed page(Stream<String> names, String prefix, String delimiter, int size) {
    List<String> objects = new ArrayList<>();
    Set<String> folders = new LinkedHashSet<>();
    for (Iterator<String> each = names.iterator(); each.hasNext(); ) {
      String name = each.next();
      int end = delimiter.isEmpty() ? -1 : name.indexOf(delimiter, prefix.length());
      String folder = end < 0 ? "" : name.substring(0, end + delimiter.length());
      if (objects.size() + folders.size() == size && !folders.contains(folder)) {
        // The plus and the equals sign catch a client that doesn't encode its tokens.
        return new Listed(
            objects, folders, "+=" + Base64.getEncoder().encodeToString(name.getBytes(UTF_8)));
      } else if (end < 0) {
        objects.add(name);
      } else {
        folders.add(folder);
      }
    }
    return new Listed(objects, folders, null);
  }

  /** The name at which the page of a token starts. */
  public static String nameIn(String token) {
    if (!token.startsWith("+=")) {
      throw new ApiError(400, "INVALID_ARGUMENT", "The page token is invalid.");
    }
    return new String(Base64.getDecoder().decode(token.substring(2)), UTF_8);
  }
}
