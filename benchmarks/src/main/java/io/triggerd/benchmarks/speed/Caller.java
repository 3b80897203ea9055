package io.triggerd.benchmarks.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.benchmarks.Api;
import io.triggerd.benchmarks.DaemonProcess;
import io.triggerd.client.CancelMode;
import io.triggerd.client.EventQueue;
import io.triggerd.client.TriggerFilter;
import io.triggerd.client.TriggerdClient;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** One of the four interfaces through which a user reaches the daemon. */
interface Caller {
  /** The events in one read, which is what the command line asks for. */
  int PAGE = 1_000;

  String name();

  /** Registers one batch of JSON specs. */
  void register(List<String> specs) throws Exception;

  /** Returns how many triggers it found, up to 100. */
  int search(String text) throws Exception;

  /** Counts a queue's unfired triggers, and then cancels them. */
  void cancel(String queue) throws Exception;

  /** Counts a queue's triggers that did not succeed, and then retries them. */
  void retry(String queue) throws Exception;

  /** Reads and acknowledges until the queue is empty. */
  void consume(String queue) throws Exception;

  void get(String id) throws Exception;

  private static Path file(DaemonProcess daemon, List<String> specs) throws IOException {
    return Files.write(daemon.folder().resolve("specs.jsonl"), specs);
  }

  record Http(Api api) implements Caller {
    @Override
    public String name() {
      return "http";
    }

    @Override
    public void register(List<String> specs) {
      api.send("/v1/triggers/batch", "{\"triggers\":" + specs + "}").await();
    }

    @Override
    public int search(String text) {
      return api.get("/v1/triggers?limit=100&q=" + text).required("triggers").size();
    }

    @Override
    public void cancel(String queue) {
      change("/v1/triggers/cancel?queue=" + queue);
    }

    @Override
    public void retry(String queue) {
      change("/v1/triggers/retry?queue=" + queue);
    }

    private void change(String path) {
      JsonNode cursor = api.post(path + "&dry_run=true", "{}").path("cursor");
      while (cursor.isTextual()) {
        cursor = api.post(path + "&cursor=" + cursor.asText(), "{}").path("next_cursor");
      }
    }

    @Override
    public void consume(String queue) {
      String path = "/v1/queues/" + queue;
      while (true) {
        List<JsonNode> seqs = api.get(path + "/events?limit=" + PAGE).findValues("seq");
        if (seqs.isEmpty()) {
          return;
        }
        api.post(path + "/ack", "{\"seqs\":" + seqs + "}");
      }
    }

    @Override
    public void get(String id) {
      api.get("/v1/triggers/" + id);
    }
  }

  record Java(TriggerdClient client) implements Caller {
    Java(DaemonProcess daemon) {
      this(TriggerdClient.builder(daemon.url(), DaemonProcess.TOKEN).build());
    }

    @Override
    public String name() {
      return "java";
    }

    @Override
    public void register(List<String> specs) throws InterruptedException {
      client.registerAll(
          specs.stream()
              .map(json -> TriggerSpec.parse(Json.read(json.getBytes(UTF_8), JsonNode.class)))
              .toList());
    }

    @Override
    public int search(String text) throws InterruptedException {
      return client.list(TriggerFilter.ALL.withSearch(text), 100, null).triggers().size();
    }

    @Override
    public void cancel(String queue) throws InterruptedException {
      client.prepareCancel(inQueue(queue), CancelMode.DEFAULT).apply();
    }

    @Override
    public void retry(String queue) throws InterruptedException {
      client.prepareRetry(inQueue(queue)).apply();
    }

    private static TriggerFilter inQueue(String queue) {
      return new TriggerFilter(null, null, null, queue, null, null, Map.of());
    }

    @Override
    public void consume(String name) throws InterruptedException {
      EventQueue queue = client.queue(name);
      while (true) {
        List<TriggerEvent> events = queue.read(0, PAGE, Duration.ZERO);
        if (events.isEmpty()) {
          return;
        }
        queue.acknowledge(events);
      }
    }

    @Override
    public void get(String id) throws InterruptedException {
      client.get(UUID.fromString(id));
    }
  }

  /** Talks to {@code python_client.py}, so the interpreter's start is not timed. */
  record Python(DaemonProcess daemon, Process process) implements Caller {
    static Python start(DaemonProcess daemon, String python) throws IOException {
      ProcessBuilder script = daemon.program(List.of(python, "-B", "benchmarks/python_client.py"));
      script.environment().put("PYTHONPATH", "clients/python/src");
      Python started = new Python(daemon, script.start());
      started.answer();
      return started;
    }

    @Override
    public String name() {
      return "python";
    }

    @Override
    public void register(List<String> specs) throws IOException {
      ask("register " + file(daemon, specs));
    }

    @Override
    public int search(String text) throws IOException {
      return ask("search " + text);
    }

    @Override
    public void cancel(String queue) throws IOException {
      ask("cancel " + queue);
    }

    @Override
    public void retry(String queue) throws IOException {
      ask("retry " + queue);
    }

    @Override
    public void consume(String queue) throws IOException {
      ask("consume " + queue);
    }

    @Override
    public void get(String id) throws IOException {
      ask("get " + id);
    }

    private int ask(String request) throws IOException {
      Writer input = process.outputWriter(UTF_8);
      input.append(request).append('\n').flush();
      return answer();
    }

    private int answer() throws IOException {
      String line = process.inputReader(UTF_8).readLine();
      if (line == null) {
        throw new IOException("python_client.py has exited: " + Files.readString(daemon.log()));
      }
      return Integer.parseInt(line);
    }
  }

  /** Each call starts a process, and that is timed too. */
  record CommandLine(DaemonProcess daemon) implements Caller {
    @Override
    public String name() {
      return "cli";
    }

    @Override
    public void register(List<String> specs) throws Exception {
      daemon.run("submit", file(daemon, specs).toString());
    }

    @Override
    public int search(String text) throws Exception {
      return Json.read(daemon.run("list", "--json", "-q", text), JsonNode.class).size();
    }

    @Override
    public void cancel(String queue) throws Exception {
      daemon.run("cancel", "--yes", "--queue", queue);
    }

    @Override
    public void retry(String queue) throws Exception {
      daemon.run("retry", "--yes", "--queue", queue);
    }

    @Override
    public void consume(String queue) throws Exception {
      daemon.run("events", queue, "--ack");
    }

    @Override
    public void get(String id) throws Exception {
      daemon.run("show", id);
    }
  }
}
