package io.triggerd.store.sql;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.runtime.store.StoredTrigger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a search can match of one trigger.
 *
 * @param line its key, label values and cloud ids, in one letter case and separated by tabs
 */
record SearchEntry(UUID id, String line, @Nullable String connection, String registeredBy) {
  /** The args of a trigger from 0.1.0 are decrypted for their ids only up to this size. */
  private static final int MAX_SPEC_BYTES = 16 << 10;

  /** The start of a query whose rows {@link #read} takes. It needs a WHERE clause. */
  static final String SELECT =
      """
      SELECT s.id, t.key, t.summary, s.job, s.cloud_ids,
        CASE WHEN s.cloud_ids IS NULL AND octet_length(t.spec) <= %d THEN t.spec END
      FROM states s LEFT JOIN triggers t ON t.id = s.id
      """
          .formatted(MAX_SPEC_BYTES);

  static SearchEntry of(
      UUID id,
      @Nullable String key,
      StoredTrigger.Summary summary,
      @Nullable String job,
      String cloudIds) {
    StringBuilder line = new StringBuilder(requireNonNullElse(key, ""));
    summary.labels().values().forEach(value -> line.append('\t').append(value));
    line.append('\t').append(requireNonNullElse(job, "")).append(cloudIds);
    return new SearchEntry(
        id, fold(line), summary.access().connection(), summary.registeredBy().token());
  }

  static SearchEntry read(ResultSet row, Rows rows) throws SQLException {
    byte[] id = row.getBytes(1);
    String job = row.getString(4);
    String cloudIds = row.getString(5);
    return of(
        Session.id(id),
        row.getString(2),
        rows.summaryOrUnknown(row.getString(3)),
        job,
        cloudIds != null ? cloudIds : rows.cloudIdsInArgs(id, row.getBytes(6), job));
  }

  /**
   * Puts text in one letter case. Unlike {@link String#toLowerCase} it ignores a letter's
   * neighbours, so a part of the text folds to a part of the result.
   */
  static String fold(CharSequence text) {
    StringBuilder folded = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int letter = Character.codePointAt(text, i);
      folded.appendCodePoint(
          letter == '\n' ? '\t' : Character.toLowerCase(Character.toUpperCase(letter)));
      i += Character.charCount(letter);
    }
    return folded.toString();
  }
}
