package io.triggerd.daemon.http;

import static io.triggerd.daemon.FakePlugin.spec;
import static io.triggerd.daemon.TestDaemon.Shared.DAEMON;
import static org.assertj.core.api.Assertions.assertThat;

import io.triggerd.daemon.RawClient;
import java.io.IOException;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a client with its own socket can do: send half a request, or go away. */
class WireTest {
  private final RawClient client = new RawClient(DAEMON, DAEMON.daemon.adminToken());

  @AfterEach
  void close() throws IOException {
    client.close();
  }

  @Test
  void aStrangerIsRefusedBeforeTheBodyIsSent() throws IOException {
    try (RawClient stranger = new RawClient(DAEMON, "unknown")) {
      stranger.head("POST /v1/triggers", "Content-Length: 1000000", "Expect: 100-continue");

      assertThat(stranger.status()).isEqualTo(401);
    }
  }

  @Test
  void aLengthPastTheLimitIsRefusedBeforeTheBodyIsSent() throws IOException {
    client.head("POST /v1/triggers", "Content-Length: 99999999999");

    assertThat(client.status()).isEqualTo(413);
  }

  @Test
  void aChunkedBodyIsRefusedWhenItPassesTheLimit() throws IOException {
    client.head("POST /v1/triggers", "Transfer-Encoding: chunked");
    client.write(("100000\r\n" + " ".repeat(1 << 20) + "\r\n").repeat(17));

    assertThat(client.status()).isEqualTo(413);
  }

  @Test
  void aClientThatAsksBeforeSendingIsToldToGoOn() throws IOException {
    String body = spec("j").replace('\'', '"');
    client.head(
        "POST /v1/triggers?dry_run=true",
        "Content-Length: " + body.length(),
        "Expect: 100-continue");
    assertThat(client.status()).isEqualTo(100);
    client.write(body);

    assertThat(client.lines().filter(line -> line.startsWith("HTTP")).findFirst())
        .contains("HTTP/1.1 200 OK");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET /v1/triggers?key=%zz",
        "GET /v1/triggers/%zz",
        "GET /v1/triggers/id?wait=%",
        "GET /v1/types and more"
      })
  void aMalformedRequestGetsAProblemDocument(String call) throws IOException {
    client.head(call, "Connection: close");

    assertThat(client.lines().collect(Collectors.joining("\n")))
        .contains(" 400 ", "application/problem+json");
  }

  @Test
  void aProbeMayUseHead() throws IOException {
    client.head("HEAD /health/live", "Connection: close");

    assertThat(client.lines().toList()).startsWith("HTTP/1.1 200 OK").endsWith("");
  }

  @Test
  void aLongPollEndsWhenItsClientGoesAway() throws IOException {
    client.head("GET /v1/queues/nobody/events?wait=10m");
    DAEMON.awaitLongPolls(1);

    client.close();

    DAEMON.awaitLongPolls(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"application/x-www-form-urlencoded", "multipart/form-data; boundary=x"})
  void aBodyIsJsonWhateverItsLabel(String type) {
    DAEMON
        .inNewNamespace()
        .with("Content-Type", type)
        .register(spec("j", "'context': '%zz&" + "x".repeat(20_000) + "'"));
  }
}
