package io.triggerd.serialization;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Locale;

/** Moments as callers write them: RFC 3339 with an offset, or seconds since the epoch. */
public final class Times {
  private static final double YEAR_10000 = 253_402_300_800d;

  /** The offset may also be +0200, as {@code date +%z} prints it, or +02. */
  private static final DateTimeFormatter FORMAT =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .appendPattern("[XXX][X]")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private Times() {}

  public static Instant parse(String field, JsonNode value) {
    if (value.isNumber() && Math.abs(value.doubleValue()) < YEAR_10000) {
      long micros = Math.round(value.doubleValue() * 1e6);
      return Instant.ofEpochSecond(micros / 1_000_000, micros % 1_000_000 * 1000);
    }
    try {
      // Python prints a space where RFC 3339 has a T.
      Instant moment =
          OffsetDateTime.parse(value.asText().strip().replace(' ', 'T'), FORMAT).toInstant();
      if (Math.abs((double) moment.getEpochSecond()) >= YEAR_10000) {
        throw new InvalidInputException(field, "must be before the year 10000");
      }
      return moment;
    } catch (DateTimeParseException e) {
      throw new InvalidInputException(
          field, "must be a time with its offset, such as 2027-01-31T06:00:00Z, or epoch seconds");
    }
  }
}
