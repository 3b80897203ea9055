package io.triggerd.triggers.aws.s3;

import io.triggerd.serialization.InvalidInputException;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Translates a regular expression of Python's {@code re} into RE2, which matches in linear time.
 * What RE2 lacks, or would match differently, is refused.
 */
final class PythonRegexes {
  private static final String ESCAPE =
      "\\\\(?:x\\p{XDigit}{2}|u\\p{XDigit}{4}|U000\\p{XDigit}{5}|.)";

  /**
   * What the two dialects may read differently: an escape, a set, a count, a group's kind, or $.
   */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)"
              + ESCAPE
              + "|\\[\\^?+]?+(?:[^]\\\\]++|\\\\.)*+]|\\{\\d*+(?:,\\d*+)?}|\\(\\?(?:P<|[is-]*+[:)])?|\\$");

  private static final Pattern TOKEN_IN_SET = Pattern.compile("(?s)" + ESCAPE + "|\\[");

  /** Python's classes cover all of Unicode, and those of RE2 only ASCII. */
  private static final Map<String, String> CLASSES =
      Map.of(
          "d", "\\p{Nd}",
          "w", "\\p{L}\\p{N}_",
          "s", "\\t-\\r\\x1c-\\x1f\\x85\\p{Z}");

  /** Plain text at the start of an expression, without a last character that a count applies to. */
  private static final Pattern PLAIN_START =
      Pattern.compile("\\^?((?:(?:[\\w/=:@ -]|\\\\[./-])(?![?*+{]))*+)");

  private PythonRegexes() {}

  /** Text with which every match starts. It may be empty. */
  static String prefix(String regex) {
    Matcher start = PLAIN_START.matcher(regex);
    return !hasTopLevelAlternative(regex) && start.lookingAt()
        ? start.group(1).replace("\\", "")
        : "";
  }

  static String toRe2(String regex) {
    return TOKEN.matcher(regex).replaceAll(token -> Matcher.quoteReplacement(translate(token)));
  }

  /** One character as RE2 writes it, inside or outside a set. */
  static String literal(int c) {
    return (c < 128 && !Character.isLetterOrDigit(c) ? "\\" : "") + Character.toString(c);
  }

  private static boolean hasTopLevelAlternative(String regex) {
    String structure =
        TOKEN.matcher(regex).replaceAll(token -> token.group().matches("\\([^)]*") ? "(" : "");
    int depth = 0;
    for (int i = 0; i < structure.length(); i++) {
      char c = structure.charAt(i);
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      if (c == '|' && depth == 0) {
        return true;
      }
    }
    return false;
  }

  private static String translate(MatchResult token) {
    String text = token.group();
    return switch (text.charAt(0)) {
      case '\\' -> escape(text, false);
      case '[' ->
          "["
              + TOKEN_IN_SET
                  .matcher(text.substring(1))
                  .replaceAll(
                      member ->
                          Matcher.quoteReplacement(
                              member.group().equals("[") ? "\\[" : escape(member.group(), true)));
      // Python takes a missing lower bound for 0 and allows leading zeros. To RE2 both are text.
      case '{' ->
          text.equals("{}") ? text : text.replace("{,", "{0,").replaceAll("(?<!\\d)0+(?=\\d)", "");
      // Python's $ also matches before a last line break.
      case '$' -> "(?:\\n?\\z)";
      default -> {
        if (text.equals("(?") || (text.endsWith(")") && token.start() > 0)) {
          throw unsupported(
              "look-around, an atomic group, a conditional, a comment, or a flag other than a leading (?i) or (?s)");
        }
        yield text;
      }
    };
  }

  private static String escape(String text, boolean inSet) {
    String name = text.substring(1);
    int first = name.codePointAt(0);
    if (first >= 128 || !Character.isLetterOrDigit(first)) {
      return literal(first);
    }
    if (name.length() > 1) {
      return literal(Integer.parseInt(name.substring(1), 16));
    }
    String members = CLASSES.get(name.toLowerCase(Locale.ROOT));
    boolean negated = Character.isUpperCase(first);
    if (members != null && !inSet) {
      return (negated ? "[^" : "[") + members + "]";
    }
    if (members != null && !negated) {
      return members;
    }
    if ("afnrtv".contains(name) || (!inSet && "AZz".contains(name))) {
      return text.replace('Z', 'z');
    }
    throw unsupported(inSet ? text + " within brackets" : text);
  }

  private static InvalidInputException unsupported(String feature) {
    return new InvalidInputException(
        "", "has " + feature + ", which RE2 cannot match as Python does");
  }
}
