package io.triggerd.triggers.dataproc;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.serialization.InvalidInputException;
import org.jspecify.annotations.Nullable;

/** The forms of Dataproc's ids, for {@link Arg#pattern}. */
final class Names {
  static final String JOB = "[A-Za-z0-9_-]{1,100}";
  static final String JOB_EXPECTS = "up to 100 letters, digits, - and _";
  static final String CLUSTER = "[a-z]([a-z0-9-]{0,49}[a-z0-9])?";
  static final String CLUSTER_EXPECTS =
      "up to 51 lower-case letters, digits and hyphens, with a letter first and no hyphen last";
  static final String BATCH = "[a-z0-9-]{4,63}";
  static final String BATCH_EXPECTS = "4 to 63 lower-case letters, digits and hyphens";

  private Names() {}

  /** An id that a body may hold: null if it has none, and refused if it has the wrong form. */
  static @Nullable String in(String field, JsonNode id, String form, String expects) {
    if (id.asText("").isEmpty()) {
      return null;
    }
    if (!id.asText().matches(form)) {
      throw new InvalidInputException(field, "must be " + expects);
    }
    return id.asText();
  }

  /** The one value that two fields give, if either does. */
  static @Nullable String agreed(
      String field, @Nullable String value, String otherField, @Nullable String other) {
    if (value != null && other != null && !value.equals(other)) {
      throw new InvalidInputException(
          field, "differs from " + otherField + "; give only one of them");
    }
    return value == null ? other : value;
  }

  /**
   * What tells a later attempt's ids from the first attempt's: nothing, then -r1, -r2 and so on.
   */
  static String retrySuffix(int earlierAttempts) {
    return earlierAttempts == 0 ? "" : "-r" + earlierAttempts;
  }

  /** An id with a suffix, for which a long id is cut short. */
  static String suffixed(String id, String suffix, int maxLength) {
    return id.substring(0, Math.min(id.length(), maxLength - suffix.length())) + suffix;
  }

  /** The id at the end of a resource name. */
  static String last(String resourceName) {
    return resourceName.substring(resourceName.lastIndexOf('/') + 1);
  }
}
