package io.triggerd.daemon.cli.input;

import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Parses trigger ids strictly. {@link UUID#fromString} accepts a truncated id as a different id.
 */
public final class TriggerIds {
  private static final Pattern ID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** How an id starts, and no type's name or registration does. */
  private static final Pattern START = Pattern.compile("\\p{XDigit}{8}-\\p{XDigit}{4}-");

  private TriggerIds() {}

  public static boolean isId(String text) {
    return ID.matcher(text).matches();
  }

  /** Whether the text is meant as an id, though it may be a damaged one. */
  public static boolean startsLikeId(String text) {
    return START.matcher(Text.trim(text)).lookingAt();
  }

  public static UUID parse(String text) {
    String id = Text.trim(text);
    if (!isId(id)) {
      throw new InvalidInputException(
          "", Text.quote(text) + " is not a trigger's id, as `triggerd list` shows them");
    }
    return UUID.fromString(id);
  }

  /** Whether a file holds ids, as opposed to registrations. */
  public static boolean areIn(List<Document> documents) {
    return startsLikeId(documents.get(0).json().asText());
  }

  /** The ids of a file, where an error names the line. */
  public static List<UUID> in(List<Document> documents) {
    return documents.stream().map(TriggerIds::in).toList();
  }

  private static UUID in(Document document) {
    if (!document.json().isValueNode()) {
      throw document.refusal("is not an id; a file holds either ids or registrations");
    }
    return document.read(json -> parse(json.asText()));
  }
}
