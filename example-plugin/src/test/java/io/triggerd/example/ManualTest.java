package io.triggerd.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.triggerd.testkit.TestEngine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Keeps the code in docs/plugins.md the same as code that is compiled and run. */
class ManualTest {
  private static final List<String> SOURCES =
      List.of(
          "src/main/java/io/triggerd/example/ExportPlugin.java",
          "src/test/java/io/triggerd/example/ExportPluginTest.java",
          "src/test/java/io/triggerd/example/StartExportPlugin.java");

  @Test
  void everyJavaBlockIsTakenFromTheExample() throws IOException {
    StringBuilder code = new StringBuilder();
    for (String source : SOURCES) {
      code.append(Files.readString(Path.of(source)));
    }

    assertThat(
            Pattern.compile("(?s)```java\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/plugins.md")))
                .results()
                .map(block -> block.group(1)))
        .isNotEmpty()
        .allSatisfy(block -> assertThat(code).containsIgnoringWhitespaces(block));
  }

  @Test
  void theOperatorRepeatsItsRequestUnderOneIdAndWaitsForTheExport() throws IOException {
    List<String> requestIds = new CopyOnWriteArrayList<>();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/exports/7", exchange -> reply(exchange, 200, "ready"));
    server.createContext(
        "/exports",
        exchange -> {
          requestIds.add(exchange.getRequestHeaders().getFirst("Idempotency-Key"));
          reply(exchange, requestIds.size() == 1 ? 503 : 200, "7");
        });
    server.start();
    String connection = "{\"host\": \"http://127.0.0.1:" + server.getAddress().getPort() + "\"}";
    try (TestEngine engine =
        TestEngine.builder()
            .plugin(new StartExportPlugin())
            .connection("exports", connection)
            .start()) {
      UUID id = engine.register("example.start_export", "{}");

      assertThat(engine.awaitEvent(id).message()).isEqualTo("Export 7 is ready");
      assertThat(requestIds).containsExactly(id.toString(), id.toString());
    } finally {
      server.stop(0);
    }
  }

  private static void reply(HttpExchange exchange, int status, String body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }
}
