package io.triggerd.daemon.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triggerd.api.ObjectStore;
import io.triggerd.daemon.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DestinationTest {
  private final List<String> opened = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({
    "gs://lake, ''",
    "gs://lake/, ''",
    "' GS://lake/old runs/é// ', old runs/é/",
    "s3://lake/a/b, a/b/",
    "s3://lake/ops@acme, ops@acme/"
  })
  void aBucketsUrlGivesAPrefix(String url, String prefix) {
    assertThat(parse(url, "archivist").prefix()).isEqualTo(prefix);
    assertThat(opened).containsExactly("lake as archivist");
  }

  @ParameterizedTest
  @CsvSource({
    "file:///var/old runs/é, /var/old runs/é",
    "file:///var/old%20runs/, /var/old runs",
    "FILE:/var/old, /var/old"
  })
  void aFoldersUrlGivesAPath(String url, Path path) {
    assertThat(parse(url, "").objects()).isEqualTo(new FolderStore(path));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      /var/old | '' | must start with gs://BUCKET, s3://BUCKET, or file:///FOLDER, not '/var/old'
      gcs://lake | '' | must start with gs://
      "gs://lake" | '' | must start with gs://
      file://old/runs | '' | three slashes
      file:old | '' | three slashes
      file:///var/100% | '' | must escape
      file:///var/a#b | '' | must escape
      file:///var/old | aws | archive.connection: has no use, because archive.url is a folder
      '' | aws | archive.connection: has no use without archive.url
      gs://lake/a/../b | '' | plain path
      gs://lake//a | '' | plain path
      gs://lake/a/* | '' | plain path
      s3://key:hunter2/x@lake/a | '' | no credentials
      s3://lake/a?secret=hunter2 | '' | no credentials
      """)
  void aBadSettingIsRefusedWithItsCause(String url, String connection, String message) {
    assertThatThrownBy(() -> parse(url, connection))
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aFolderIsMadeAndHoldsOnlyWholeFiles(@TempDir Path home) throws IOException {
    Path root = home.resolve("new/archive");
    ObjectStore folder = parse(root.toUri().toString(), "").objects();
    assertThat(folder.list("a/b/")).isEmpty();

    folder.put("a/b/c", new byte[] {1, 2});

    assertThat(folder.list("a/b/")).containsExactly("a/b/c");
    assertThat(folder.get("a/b/c")).containsExactly(1, 2);
    assertThat(root.toFile().list()).containsExactly("a");
    Path file = Files.createFile(home.resolve("file"));
    assertThatThrownBy(() -> new FolderStore(file).list("a/"))
        .hasMessage(file + " is not a folder");
  }

  private Destination parse(String url, String connection) {
    ObjectStore.Provider provider =
        (bucket, id, gate) -> {
          opened.add(bucket + " as " + id);
          return new MemoryBucket();
        };
    Map<String, String> flags = Map.of("archive.url", url, "archive.connection", connection);
    Settings settings = Settings.load(Path.of("target/no-settings"), false, Map.of(), flags);
    return Destination.parse(settings, () -> Map.of("gs", provider, "s3", provider)).orElseThrow();
  }
}
