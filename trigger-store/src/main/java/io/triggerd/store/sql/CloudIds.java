package io.triggerd.store.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import io.triggerd.runtime.support.Caches;
import io.triggerd.serialization.Secrets;
import io.triggerd.serialization.Text;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cloud ids in a trigger's args and memo, which a search matches beside its job. They go
 * by name, so that every plug-in's are found: {@code job_flow_id}, {@code step_ids}, {@code
 * cluster_name}. The column {@code cloud_ids} holds them in the clear, separated by tabs.
 */
final class CloudIds {
  static final String NONE = "";

  private static final List<String> ENDINGS =
      List.of("_id", "_ids", "_uuid", "_name", "_names", "_arn");

  /** These say where a job is, and are the same for most of a team's triggers. */
  private static final Set<String> PLACES = Set.of("project_id", "region_name");

  private static final int MAX_ID_LENGTH = 500;
  private static final int MAX_COLUMN_LENGTH = 8_000;

  /** Whether a name is that of an id, for the few hundred names that plug-ins use. */
  private static final Cache<String, Boolean> NAMES = Caches.small((name, isId) -> name.length());

  private CloudIds() {}

  /** Adds the ids among {@code values} to a column, apart from any that is part of the job. */
  static String plus(
      String column, Iterable<Map.Entry<String, JsonNode>> values, @Nullable String job) {
    String ids = column;
    for (Map.Entry<String, JsonNode> entry : values) {
      JsonNode value = entry.getValue();
      if ((value.isTextual() || value.isNumber() || value.isArray())
          && NAMES.get(entry.getKey(), CloudIds::namesAnId)) {
        for (JsonNode id : value.isArray() ? value : List.of(value)) {
          if (!id.isNull() && (job == null || !job.contains(id.asText()))) {
            ids = plus(ids, id.asText());
          }
        }
      }
    }
    return ids;
  }

  static String plus(String column, String id) {
    if (column.length() >= MAX_COLUMN_LENGTH) {
      return column;
    }
    String shown = Secrets.mask(Text.line(id, MAX_ID_LENGTH));
    return column.contains(shown) ? column : column + "\t" + shown;
  }

  private static boolean namesAnId(String name) {
    return ENDINGS.stream().anyMatch(name::endsWith)
        && !name.endsWith("conn_id")
        && !PLACES.contains(name)
        && !Secrets.looksSecret(name);
  }
}
