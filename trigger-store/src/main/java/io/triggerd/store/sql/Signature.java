package io.triggerd.store.sql;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A Bloom filter of what the triggers of one search block hold: every run of up to four characters
 * in their lines, their connections and the tokens that registered them. It is stored, so its size
 * and its hashes are part of the store's format.
 */
final class Signature {
  /** Two rows of this size fit a page of SQLite. */
  private static final int BYTES = 1_900;

  /** SQLite can only read a byte as a character, so each byte stays within ASCII. */
  private static final int BITS_PER_BYTE = 7;

  /** The characters of a run fit a long. */
  private static final int MAX_RUN = 4;

  private static final int MAX_RUNS_TESTED = 12;
  private static final int BITS_PER_NAME = 5;

  private final byte[] bytes;

  Signature() {
    this(new byte[BYTES]);
  }

  Signature(byte[] stored) {
    this.bytes = Arrays.copyOf(stored, BYTES);
  }

  byte[] bytes() {
    return bytes;
  }

  void addLine(String line) {
    for (int start = 0; start < line.length(); start++) {
      long run = 0;
      for (int i = start; i < Math.min(line.length(), start + MAX_RUN); i++) {
        run = extend(run, line.charAt(i));
        set(bit(run));
      }
    }
  }

  void addNames(@Nullable String connection, String registeredBy) {
    bitsOfNames(connection, registeredBy).forEach(this::set);
  }

  /**
   * Conditions, each starting with AND, that hold of the column {@code signature} of every block
   * that can have a match. {@code text} is folded.
   */
  static Sql mayMatch(String text, @Nullable String connection, @Nullable String registeredBy) {
    IntStream ofText = IntStream.concat(bitsOfRuns(text, MAX_RUN), bitsOfRuns(text, MAX_RUN - 1));
    Sql conditions = Sql.EMPTY;
    for (int bit :
        IntStream.concat(ofText, bitsOfNames(connection, registeredBy)).distinct().toArray()) {
      conditions =
          conditions.plus(
              " AND (unicode(substr(signature, ?, 1)) & ?) > 0",
              bit / BITS_PER_BYTE + 1,
              1 << (bit % BITS_PER_BYTE));
    }
    return conditions;
  }

  private void set(int bit) {
    bytes[bit / BITS_PER_BYTE] |= (byte) (1 << (bit % BITS_PER_BYTE));
  }

  /** Some runs of this length, spread over the text. A shorter text is its own run. */
  private static IntStream bitsOfRuns(String text, int length) {
    int last = Math.max(0, text.length() - length);
    int tested = text.isEmpty() ? 0 : Math.min(last + 1, MAX_RUNS_TESTED);
    // The last runs come first, because keys and ids differ more in their ends.
    return IntStream.range(0, tested)
        .map(i -> last - i * last / Math.max(1, tested - 1))
        .mapToObj(start -> text.substring(start, Math.min(text.length(), start + length)))
        .mapToInt(run -> bit(run.chars().asLongStream().reduce(0, Signature::extend)));
  }

  private static long extend(long run, long character) {
    return (run << Character.SIZE) | character;
  }

  private static IntStream bitsOfNames(@Nullable String connection, @Nullable String registeredBy) {
    return IntStream.concat(
        connection == null
            ? IntStream.empty()
            : bitsOf("connection " + SearchEntry.fold(connection)),
        registeredBy == null ? IntStream.empty() : bitsOf("token " + registeredBy));
  }

  private static IntStream bitsOf(String name) {
    return IntStream.range(0, BITS_PER_NAME)
        .map(i -> bit((long) name.hashCode() * BITS_PER_NAME + i));
  }

  private static int bit(long value) {
    long mixed = (value ^ (value >>> 29)) * 0x9E3779B97F4A7C15L;
    return (int) (((mixed >>> Integer.SIZE) * (BYTES * BITS_PER_BYTE)) >>> Integer.SIZE);
  }
}
