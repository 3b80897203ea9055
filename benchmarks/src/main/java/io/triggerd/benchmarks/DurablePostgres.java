package io.triggerd.benchmarks;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.util.Map;

/** Embedded PostgreSQL that syncs its commits, which the library turns off by default. */
public final class DurablePostgres {
  private DurablePostgres() {}

  public static EmbeddedPostgres.Builder builder() {
    return EmbeddedPostgres.builder()
        .setServerConfig("fsync", "on")
        .setServerConfig("synchronous_commit", "on");
  }

  /** The variable that makes this server a daemon's store. */
  public static Map<String, String> asStore(EmbeddedPostgres server) {
    return Map.of(
        "TRIGGERD_DATABASE", "postgresql://postgres@127.0.0.1:" + server.getPort() + "/postgres");
  }
}
