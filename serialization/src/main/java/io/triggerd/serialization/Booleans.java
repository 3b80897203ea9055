package io.triggerd.serialization;

/** Booleans as people write them in a setting or a query: true or false, in any case. */
public final class Booleans {
  private Booleans() {}

  public static boolean parse(String field, String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw new InvalidInputException(field, "must be true or false");
    }
    return Boolean.parseBoolean(text);
  }
}
