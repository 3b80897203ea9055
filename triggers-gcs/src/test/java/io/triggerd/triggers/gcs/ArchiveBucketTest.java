package io.triggerd.triggers.gcs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triggerd.api.CloudException;
import io.triggerd.api.Http;
import io.triggerd.api.ObjectStore;
import io.triggerd.api.OpenGate;
import io.triggerd.simulator.Simulator;
import io.triggerd.simulator.gcs.Storage;
import io.triggerd.simulator.google.GoogleCloud;
import io.triggerd.testkit.TestEngine;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ArchiveBucketTest {
  private static final byte[] CONTENT = {0x1f, (byte) 0x8b, 0, (byte) 0xff};

  private final Simulator simulator = Simulator.start();
  private final GoogleCloud google = GoogleCloud.on(simulator);
  private final Storage storage = simulator.mount(new Storage(google)).addBucket("lake");
  private final TestEngine engine =
      TestEngine.builder()
          .plugin(new StoragePlugin())
          .connection("archivist", google.connection())
          .http(this::answeringUploads)
          .start();
  private volatile Http.Request upload;
  private volatile Http.Reply answer;

  @AfterEach
  void stop() {
    engine.close();
    simulator.close();
  }

  @Test
  void aFileIsUploadedAsItIs() {
    answer(200, "{\"name\": \"a b/dt=1/x\"}");

    open("lake", "archivist").put("a b/dt=1/x", CONTENT);

    assertThat(upload.method()).isEqualTo("POST");
    assertThat(upload.uri())
        .hasPath("/upload/storage/v1/b/lake/o")
        .hasParameter("uploadType", "media")
        .hasParameter("name", "a b/dt=1/x");
    assertThat(upload.headers())
        .containsEntry("Content-Type", "application/octet-stream")
        .containsKey("Authorization");
    assertThat(upload.body()).isEqualTo(CONTENT);
  }

  @Test
  void anUploadFailsUnlessCloudStorageSaysThatItHasTheFile() {
    ObjectStore archive = open("lake", "archivist");

    answer(200, "{}");
    assertThatThrownBy(() -> archive.put("x", CONTENT)).hasCauseInstanceOf(CloudException.class);
    answer(403, "{\"error\": {\"code\": 403, \"message\": \"Permission denied\"}}");
    assertThatThrownBy(() -> archive.put("x", CONTENT))
        .extracting(failure -> CloudException.of(failure).fix())
        .asString()
        .contains("roles/storage.objectCreator", "lake");
  }

  @Test
  void aFolderIsListedWholeAndAFileIsReadBack() {
    storage.pageCap(1).put("lake", "dt=1/a", CONTENT).put("lake", "dt=1/b", "");
    storage.put("lake", "dt=10/c", "");
    ObjectStore archive = open("lake", "archivist");

    assertThat(archive.list("dt=1/")).containsExactly("dt=1/a", "dt=1/b");
    assertThat(archive.get("dt=1/a")).isEqualTo(CONTENT);
  }

  @Test
  void aWrongBucketOrConnectionIsNamed() {
    assertThatThrownBy(() -> open("Lake", null)).hasMessageContaining("'Lake' is not a bucket");
    assertThatThrownBy(() -> open("pond", "archivist").list("a/"))
        .hasMessageContaining("bucket does not exist");
    assertThatThrownBy(() -> open("lake", "nobody").list("a/"))
        .hasMessageContaining("'nobody' is not defined");
  }

  private ObjectStore open(String bucket, String connection) {
    return new StoragePlugin()
        .objectStores(engine.host())
        .get("gs")
        .open(bucket, connection, new OpenGate());
  }

  private void answer(int status, String json) {
    answer = new Http.Reply(status, Map.of(), json.getBytes(UTF_8));
  }

  private Http answeringUploads(Http network) {
    return request -> {
      if (!request.uri().getPath().startsWith("/upload/")) {
        return network.send(request);
      }
      upload = request;
      return completedFuture(answer);
    };
  }
}
