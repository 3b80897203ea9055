package io.triggerd.daemon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.serialization.Json;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs commands in this JVM, with an environment that knows nothing of the real one. */
final class Shell {
  private final Map<String, String> environment = new HashMap<>();

  /** A command that has started. */
  record Job(CompletableFuture<Integer> exit, Thread thread, StringWriter out, StringWriter err) {
    Result result() {
      int code = exit.orTimeout(60, TimeUnit.SECONDS).join();
      return new Result(code, out.toString(), err.toString());
    }

    void awaitText(String text) {
      await()
          .pollInterval(Duration.ofMillis(10))
          .atMost(Duration.ofSeconds(60))
          .until(() -> out + "" + err, printed -> printed.contains(text));
    }

    Result interrupt() {
      thread.interrupt();
      return result();
    }
  }

  record Result(int code, String out, String err) {
    /** The output of a command that must have succeeded. */
    String ok() {
      assertThat(code).as(out + err).isZero();
      return out.strip();
    }

    JsonNode json() {
      return Json.parseInput("output", ok());
    }

    void assertEnded(int expectedCode, String message) {
      assertThat(err).contains(message).doesNotContain("Exception");
      assertThat(code).as(err).isEqualTo(expectedCode);
    }
  }

  Shell(Path home) {
    environment.put("XDG_DATA_HOME", home.resolve("data").toString());
    environment.put("XDG_CONFIG_HOME", home.resolve("config").toString());
  }

  Shell export(String name, String value) {
    environment.put(name, value);
    return this;
  }

  Map<String, String> environment() {
    return Map.copyOf(environment);
  }

  /** The line is split at its spaces, and {@code more} is passed as it is. */
  Result run(String line, Object... more) {
    return start(line, more).result();
  }

  Result pipe(String stdin, String line) {
    return start(stdin, false, line.split(" ")).result();
  }

  Job start(String line, Object... more) {
    Stream<String> args =
        Stream.concat(Stream.of(line.split(" ")), Stream.of(more).map(Object::toString));
    return start("", false, args.toArray(String[]::new));
  }

  int runIntoClosedPipe(String line) {
    PrintWriter closed = new PrintWriter(new StringWriter());
    closed.close();
    Terminal terminal =
        new Terminal(environment(), InputStream.nullInputStream(), closed, closed, false);
    return new Cli(terminal).run(line.split(" "));
  }

  Job startOnTerminal(String line) {
    return start("", true, line.split(" "));
  }

  /** Runs a command at a terminal where a person types this answer. */
  Result answer(String answer, String line) {
    return start(answer + "\n", true, line.split(" ")).result();
  }

  private Job start(String stdin, boolean live, String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    InputStream in = new ByteArrayInputStream(stdin.getBytes(UTF_8));
    Cli cli =
        new Cli(new Terminal(environment(), in, new PrintWriter(out), new PrintWriter(err), live));
    CompletableFuture<Integer> exit = new CompletableFuture<>();
    Thread thread = new Thread(() -> exit.complete(cli.run(args)));
    thread.setDaemon(true);
    thread.start();
    return new Job(exit, thread, out, err);
  }
}
