package io.triggerd.serialization;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Makes other people's text safe and short enough for a message, and suggests known names. */
public final class Text {
  private static final int QUOTE_LIMIT = 200;
  private static final int FIELD_LIMIT = 100;
  private static final int REASON_LIMIT = 3_000;
  private static final String GAP = " [...] ";
  private static final int CHOICES_LISTED = 20;
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

  private Text() {}

  /** Someone else's text in quotes, short and printable. */
  public static String quote(String text) {
    return "'" + line(text, QUOTE_LIMIT) + "'";
  }

  /** Replaces control characters, which could command a terminal or start a false log line. */
  public static String printable(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }

  /** Strips white space, including a byte-order mark and the no-break spaces of copied text. */
  public static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
  }

  /** A phrase as the start of a sentence. */
  public static String capitalize(String phrase) {
    return StringUtils.capitalize(phrase);
  }

  /** Printable, and shortened to {@code limit}. */
  public static String line(String text, int limit) {
    return printable(shorten(text, limit));
  }

  /** A name that a caller chose, made safe to use as the field in an error message. */
  public static String field(String name) {
    return line(name, FIELD_LIMIT);
  }

  /** A cloud's reason for a failure, on one line. A long one loses its middle. */
  public static String reason(String text) {
    return printable(excerpt(text.strip(), REASON_LIMIT));
  }

  /**
   * The start and the end of a long text, in {@code limit} characters. The end gets two thirds,
   * because that is where a traceback names its exception.
   */
  public static String excerpt(String text, int limit) {
    if (text.length() <= limit) {
      return text;
    }
    int head = (limit - GAP.length()) / 3;
    int tail = text.length() - 2 * head;
    // Start at a whole word, so that password=x is not cut to an x that nothing would mask.
    int wordStart =
        IntStream.range(tail, tail + head)
            .filter(i -> Character.isWhitespace(text.charAt(i - 1)))
            .findFirst()
            .orElse(Character.isLowSurrogate(text.charAt(tail)) ? tail + 1 : tail);
    return start(text, head) + GAP + text.substring(wordStart);
  }

  /** The start of a long text. */
  public static String shorten(String text, int limit) {
    return text.length() <= limit ? text : start(text, limit) + "...";
  }

  private static String start(String text, int length) {
    return text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length);
  }

  /** The fix for an unknown name: the nearest known one if any is close, or else the choices. */
  public static String suggest(String unknown, Collection<String> known) {
    String typed = shorten(unknown, QUOTE_LIMIT).toLowerCase(Locale.ROOT);
    Optional<String> nearest =
        known.stream().sorted().min(Comparator.comparingInt(name -> distance(typed, name)));
    if (nearest.isEmpty()) {
      return "there are none to choose from";
    }
    boolean close = distance(typed, nearest.get()) <= Math.max(2, typed.length() / 3);
    return close || known.size() > CHOICES_LISTED
        ? "did you mean '" + nearest.get() + "'?"
        : "use one of " + String.join(", ", new TreeSet<>(known));
  }

  private static int distance(String typed, String name) {
    String candidate = name.toLowerCase(Locale.ROOT);
    // People leave out prefixes: DONE for JOB_STATE_DONE.
    boolean lacksPrefix = candidate.endsWith("_" + typed) || candidate.endsWith("." + typed);
    return lacksPrefix ? 1 : LevenshteinDistance.getDefaultInstance().apply(typed, candidate);
  }
}
