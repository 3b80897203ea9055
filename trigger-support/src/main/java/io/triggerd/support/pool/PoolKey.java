package io.triggerd.support.pool;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import io.triggerd.serialization.Json;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/**
 * What jobs must agree on, besides their namespace, to share a cluster.
 *
 * @param pool the caller's name for the pool
 * @param identity the pins, and any other identity that the job runs as
 * @param configuration the cluster to create, in the vendor's own spelling
 */
public record PoolKey(String pool, JsonNode identity, JsonNode configuration) {
  /** The name of the label or tag that holds {@link #id}. */
  public static final String LABEL = "triggerd-pool";

  /** Keeps an id within 46 characters. A Dataproc cluster's name has 51, and adds a number. */
  private static final int SHOWN_LENGTH = 20;

  /**
   * The pool's id in the cloud, such as {@code triggerd-etl-5f1c0a9be2d47c36}. The order of an
   * object's fields does not affect it.
   */
  public String id(String namespace) {
    try {
      byte[] all =
          Json.MAPPER
              .writer()
              .with(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
              .writeValueAsBytes(List.of(namespace, pool, identity, configuration));
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(all);
      String shown = pool.substring(0, Math.min(pool.length(), SHOWN_LENGTH));
      return "triggerd-" + shown + "-" + HexFormat.of().formatHex(hash, 0, 8);
    } catch (JsonProcessingException | NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
