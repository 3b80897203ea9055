package io.triggerd.serialization;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Masks what looks like a secret, wherever args or a cloud's words are shown. */
public final class Secrets {
  public static final String MASK = "***";
  private static final String WORDS =
      "passw|passphrase|pwd|secret|token|credential|auth(?!or(?!iz))|cookie|signature|keyfile|(?:api|private|access|account)[-_.]?key";
  private static final Pattern NAME = Pattern.compile("(?i)" + WORDS + "|^(?:-+key|-*sig|-*pass)$");
  private static final Pattern OPTION = Pattern.compile("[\\w.-]{1,100}");
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "(?i)((?:(?:"
              + WORDS
              + ")[\\w.-]{0,40}|[?&](?:key|sig))=)(?:'[^']{0,500}'|\"[^\"]{0,500}\"|[^\\s&;]+)");
  private static final Pattern QUOTED_FIELD =
      Pattern.compile("(?i)((?:" + WORDS + ")[\\w.-]{0,40}\" ?: ?\")[^\"]+");
  private static final Pattern URL_PASSWORD =
      Pattern.compile("(://[^/:@\\s]{0,200}:)[^/@\\s]{1,500}(?=@)");

  /** Every name that {@link #NAME} finds has one of these, and looking for them is far quicker. */
  private static final List<String> STEMS =
      List.of("pass", "pwd", "secret", "token", "credential", "auth", "cookie", "sig", "key");

  private Secrets() {}

  public static JsonNode mask(JsonNode value) {
    if (value.isObject()) {
      ObjectNode masked = Json.object();
      value.forEachEntry(
          (name, field) -> masked.set(name, looksSecret(name) ? hide(field) : mask(field)));
      return masked;
    }
    if (value.isArray()) {
      // Covers ["--password", "x"] and header pairs.
      ArrayNode masked = Json.array();
      for (int i = 0; i < value.size(); i++) {
        String before = value.path(i - 1).asText();
        masked.add(
            !before.isEmpty() && OPTION.matcher(before).matches() && looksSecret(before)
                ? hide(value.get(i))
                : mask(value.get(i)));
      }
      return masked;
    }
    return value.isTextual() ? TextNode.valueOf(mask(value.textValue())) : value;
  }

  /** Masks {@code password=...}, {@code "token": "..."} and the password in a URL. */
  public static String mask(String text) {
    String masked = text.indexOf('=') < 0 ? text : ASSIGNMENT.matcher(text).replaceAll("$1" + MASK);
    masked =
        masked.indexOf('"') < 0 ? masked : QUOTED_FIELD.matcher(masked).replaceAll("$1" + MASK);
    return masked.indexOf('@') < 0 ? masked : URL_PASSWORD.matcher(masked).replaceAll("$1" + MASK);
  }

  /** Whether the value of a field with this name is masked. */
  public static boolean looksSecret(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    for (String stem : STEMS) {
      if (lower.contains(stem)) {
        return NAME.matcher(name).find();
      }
    }
    return false;
  }

  private static JsonNode hide(JsonNode value) {
    return value.isNull() || value.isBoolean() ? value : TextNode.valueOf(MASK);
  }
}
