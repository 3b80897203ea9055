package io.triggerd.daemon.archive;

import static io.triggerd.daemon.FakePlugin.spec;
import static io.triggerd.daemon.TestDaemon.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.daemon.ApiCaller;
import io.triggerd.daemon.TestDaemon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive as the callers of a real daemon see it. */
class ArchiveApiTest {
  @TempDir Path home;

  @Test
  void aTriggerOutlastsAFailingArchiveAndIsThenFoundInItsNamespace() throws IOException {
    Path folder = Files.createFile(home.resolve("archive"));
    Map<String, String> settings =
        Map.of("TRIGGERD_ARCHIVE_URL", folder.toUri().toString(), "TRIGGERD_RETENTION", "0");
    try (TestDaemon daemon = new TestDaemon(home, settings)) {
      ApiCaller team =
          daemon.admin.as(
              daemon.token("ours", "team", "'level': 'wait', 'connections': ['fake_default']"));
      ApiCaller other = daemon.admin.as(daemon.token("theirs", "other"));
      String trigger = team.register(spec("done", "'queue': null"));
      team.awaitEvent(trigger);
      JsonNode shown = team.get(trigger).ok();
      JsonNode history = team.get(trigger + "/history").ok();

      eventually().until(() -> daemon.gauge("triggerd_archive_failing") == 1);
      assertThat(daemon.admin.get("/v1/overview").ok().at("/archive/problem/message").asText())
          .isEqualTo(folder + " is not a folder");
      assertThat(team.get("/v1/overview").ok().get("archive").toString())
          .contains("nothing is pruned")
          .doesNotContain(home.toString());
      other.get(trigger).assertRefused(503, "the archive cannot be read");
      assertThat(other.get(trigger).text()).doesNotContain(home.toString());

      Files.delete(folder);
      ObjectNode archived =
          (ObjectNode) eventually().until(() -> team.get(trigger).ok(), t -> t.has("archived_at"));
      assertThat(archived.<JsonNode>without("archived_at")).isEqualTo(shown);
      assertThat(team.get(trigger + "?wait=50s").ok().get("event")).isEqualTo(shown.get("event"));
      assertThat(team.get(trigger + "/history").ok()).isEqualTo(history);
      assertThat(team.get(trigger + "/history?after=1").ok().at("/history/0/seq").asInt())
          .isEqualTo(2);
      team.post(trigger + "/retry", "").assertRefused(409, "is archived", "register it again");
      team.post(trigger + "/cancel", "{'stop_job': false}").assertRefused(404, "been archived");
      other.post(trigger + "/retry", "").assertRefused(403, "may only read");
      daemon.admin.post(trigger + "/retry", "").assertRefused(404, "or its archive");
      other.get(trigger).assertRefused(404, "in this namespace or its archive");
      other.get(trigger + "/history").assertRefused(404, "There is no trigger");
      team.get("/v1/triggers/" + UUID.randomUUID()).assertRefused(404, "There is no trigger");
    }
  }

  @Test
  void aStoreThatHasHadAnArchiveStartsWithoutOneOnlyIfToldTo() {
    String url = home.resolve("archive").toUri().toString();
    new TestDaemon(home, Map.of("TRIGGERD_ARCHIVE_URL", url)).close();

    assertThatThrownBy(() -> new TestDaemon(home, Map.of()))
        .hasMessageContainingAll("archive.url: is not set", url, "set it to none");

    new TestDaemon(home, Map.of("TRIGGERD_ARCHIVE_URL", "none")).close();
    try (TestDaemon daemon = new TestDaemon(home, Map.of())) {
      assertThat(daemon.admin.get("/v1/overview").ok().get("archive").isNull()).isTrue();
    }
  }

  @Test
  void aBadUrlStopsTheStart() {
    assertThatThrownBy(() -> new TestDaemon(home, Map.of("TRIGGERD_ARCHIVE_URL", "gs://My Lake")))
        .hasMessageStartingWith("TRIGGERD_ARCHIVE_URL: 'My Lake' is not a bucket's name");
  }
}
