package io.triggerd.daemon.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One file of the archive, named {@code namespace=NAME/dt=DATE/FIRST_LAST_HASH.jsonl.gz}.
 *
 * <p>The names are the archive's only index. An id starts with the time of its registration, which
 * gives the folder, and a name gives the lowest and the highest id in its file. The hash of all the
 * ids makes sure that a file never replaces one that holds other triggers.
 */
record ArchiveFile(String name, UUID first, UUID last) {
  private static final String ID = "(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})";
  private static final Pattern NAME =
      Pattern.compile("/" + ID + "_" + ID + "_\\p{XDigit}{8}\\.jsonl\\.gz$");

  static String folder(String prefix, String namespace, UUID id) {
    Instant registered = Instant.ofEpochMilli(id.getMostSignificantBits() >>> 16);
    LocalDate date = LocalDate.ofInstant(registered, ZoneOffset.UTC);
    return prefix + "namespace=" + namespace + "/dt=" + date + "/";
  }

  /** {@code ids} are in order. */
  static ArchiveFile of(String folder, List<UUID> ids) {
    UUID first = ids.get(0);
    UUID last = ids.get(ids.size() - 1);
    String hash = UUID.nameUUIDFromBytes(ids.toString().getBytes(UTF_8)).toString();
    return new ArchiveFile(
        folder + first + "_" + last + "_" + hash.substring(0, 8) + ".jsonl.gz", first, last);
  }

  /** Empty for a file that someone else has put into the archive. */
  static Optional<ArchiveFile> parse(String name) {
    Matcher parts = NAME.matcher(name);
    return parts.find()
        ? Optional.of(
            new ArchiveFile(name, UUID.fromString(parts.group(1)), UUID.fromString(parts.group(2))))
        : Optional.empty();
  }

  boolean mayHold(UUID id) {
    return first.compareTo(id) <= 0 && id.compareTo(last) <= 0;
  }
}
