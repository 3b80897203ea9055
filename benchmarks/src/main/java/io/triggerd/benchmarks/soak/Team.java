package io.triggerd.benchmarks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.benchmarks.Clock;
import io.triggerd.benchmarks.DaemonProcess;
import io.triggerd.benchmarks.Report;
import io.triggerd.serialization.Json;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** One namespace with its own token and HTTP client, and a count of all that happens to it. */
final class Team {
  /** The status of a call that got no response. */
  static final int NO_RESPONSE = 0;

  private final String name;
  private final URI daemon;
  private final String token;
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Map<String, Long> counts = new ConcurrentSkipListMap<>();
  private volatile String lastRefusal = "";

  record Reply(int status, byte[] body) {
    boolean ok() {
      return status / 100 == 2;
    }
  }

  /** The fields that are read. Payloads are skipped, not parsed. */
  record Event(long seq, @Nullable String key, String outcome) {}

  private record Page(List<Event> events) {}

  /** Its token may do anything with these connections. */
  Team(String name, DaemonProcess daemon, Collection<String> connections) {
    this.name = name;
    this.daemon = daemon.url();
    ObjectNode request =
        Json.object().put("name", name).put("namespace", name).put("level", "change");
    request.set("connections", Json.tree(connections));
    this.token = daemon.api().post("/v1/tokens", request.toString()).get("secret").asText();
  }

  String name() {
    return name;
  }

  /** A GET, or a POST if there is a body. A body has single quotes in place of double ones. */
  Reply call(String target, @Nullable String body) throws InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(daemon.resolve(target))
            .timeout(Duration.ofSeconds(60))
            .header("Authorization", "Bearer " + token);
    if (body != null) {
      request.POST(BodyPublishers.ofByteArray(body.replace('\'', '"').getBytes(UTF_8)));
    }
    try {
      HttpResponse<byte[]> response =
          http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
      if (response.statusCode() >= 400) {
        lastRefusal = Json.read(response.body(), JsonNode.class).path("detail").asText();
      }
      return new Reply(response.statusCode(), response.body());
    } catch (IOException e) {
      return new Reply(NO_RESPONSE, new byte[0]);
    }
  }

  /** Registers all of {@code specs} or none, and counts them as accepted or refused. */
  boolean register(List<String> specs) throws InterruptedException {
    Reply reply = call("/v1/triggers/batch", "{'triggers':" + specs + "}");
    countStatus(reply.status, specs.size());
    return reply.ok();
  }

  /** Waits a few seconds for events. After a failure it pauses, and has none. */
  List<Event> events() throws InterruptedException {
    Reply reply = call("/v1/queues/default/events?limit=1000&wait=5s", null);
    if (!reply.ok()) {
      Clock.sleep(0.1);
      return List.of();
    }
    return Json.read(reply.body, Page.class).events;
  }

  /** Counts the events by outcome, once they are acknowledged. */
  void acknowledge(List<Event> events) throws InterruptedException {
    String seqs = "{'seqs':" + events.stream().map(Event::seq).toList() + "}";
    if (!events.isEmpty() && call("/v1/queues/default/ack", seqs).ok()) {
      events.forEach(event -> count("ended_" + event.outcome, 1));
    }
  }

  /** A connection that reads almost nothing unless asked to. */
  Socket connect() throws IOException {
    Socket socket = new Socket();
    try {
      socket.setReceiveBufferSize(4_096);
      socket.connect(new InetSocketAddress(daemon.getHost(), daemon.getPort()));
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** Sends the head of a request, such as "GET /v1/types", that announces a body of this length. */
  void sendHead(Socket socket, String call, int contentLength) throws IOException {
    String head =
        "%s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n";
    socket.getOutputStream().write(head.formatted(call, token, contentLength).getBytes(UTF_8));
  }

  /** Reads no more of a response than its status, and counts that. */
  void countStatus(Socket socket) throws IOException {
    socket.setSoTimeout(180_000);
    String[] line = new String(socket.getInputStream().readNBytes(12), UTF_8).split(" ");
    countStatus(line.length == 2 ? Integer.parseInt(line[1]) : NO_RESPONSE, 1);
  }

  void countStatus(int status, long times) {
    if (status == NO_RESPONSE) {
      count("unanswered", times);
    } else {
      count(status < 300 ? "accepted" : "refused_" + status, times);
    }
  }

  void count(String what, long times) {
    counts.merge(what, times, Long::sum);
  }

  /** The triggers that were accepted and whose events have not been acknowledged. */
  long unfinished() {
    return counts.getOrDefault("accepted", 0L)
        - counts.entrySet().stream()
            .filter(count -> count.getKey().startsWith("ended_"))
            .mapToLong(Map.Entry::getValue)
            .sum();
  }

  Report report(HostileCloud cloud) {
    Report report = new Report("soak").put("workload", name);
    counts.forEach(report::put);
    report.put("cloud_requests", cloud.requests(name));
    return lastRefusal.isEmpty() ? report : report.put("last_refusal", lastRefusal);
  }
}
