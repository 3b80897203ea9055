package io.triggerd.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code bin/triggerd serve} with a folder and a port of its own, which outlast its restarts. */
public final class DaemonProcess implements AutoCloseable {
  public static final String TOKEN = "benchmark-token-0123456789abcdef";
  private static final String SECRET_KEY = Base64.getEncoder().encodeToString(new byte[32]);

  private final Scratch scratch = Scratch.create();
  private final int port = Scratch.freePort();
  private final Api api = new Api(port, TOKEN);
  private final Map<String, String> environment = new HashMap<>();
  private @Nullable Process process;

  /** {@code variables} hold its settings and connections. */
  public DaemonProcess(Map<String, String> variables) throws IOException {
    environment.putAll(
        Map.of(
            "TRIGGERD_TOKEN",
            TOKEN,
            "TRIGGERD_SECRET_KEY",
            SECRET_KEY,
            "XDG_CONFIG_HOME",
            scratch.path().toString()));
    environment.putAll(variables);
  }

  /** Adds variables, which apply from its next start. */
  public DaemonProcess with(Map<String, String> variables) {
    environment.putAll(variables);
    return this;
  }

  /** Starts it, and returns when it is ready. */
  public DaemonProcess start() throws Exception {
    launch();
    Clock.until(
        "the daemon is ready",
        () -> {
          if (!requireNonNull(process).isAlive()) {
            throw new IOException("The daemon exited: " + Files.readString(log()));
          }
          return api.ready();
        });
    return this;
  }

  /** Starts it, and returns at once. */
  public void launch() throws IOException {
    process =
        launcher("serve", "--port=" + port, "--data=" + folder().resolve("data"))
            .redirectOutput(Redirect.appendTo(log().toFile()))
            .start();
  }

  /** Runs another command of the launcher against this daemon, and returns its output. */
  public byte[] run(String... args) throws IOException, InterruptedException {
    Process command = launcher(args).start();
    byte[] output = command.getInputStream().readAllBytes();
    if (command.waitFor() != 0) {
      throw new IOException(args[0] + " failed: " + Files.readString(log()));
    }
    return output;
  }

  private ProcessBuilder launcher(String... args) {
    return program(Stream.concat(Stream.of("bin/triggerd"), Stream.of(args)).toList());
  }

  /** A program that has this daemon's address, token and settings. Its errors go to the log. */
  public ProcessBuilder program(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(environment);
    builder.environment().put("TRIGGERD_URL", url().toString());
    return builder.redirectError(Redirect.appendTo(log().toFile()));
  }

  /** SIGTERM. */
  public void stop() {
    end(Process::destroy);
  }

  /** SIGKILL. */
  public void kill() {
    end(Process::destroyForcibly);
  }

  public ProcessHandle handle() {
    return requireNonNull(process).toHandle();
  }

  public Usage usage() {
    return new Usage(List.of(handle()));
  }

  public Api api() {
    return api;
  }

  public URI url() {
    return URI.create("http://127.0.0.1:" + port);
  }

  /** Holds its log and its data folder, and is deleted when it is closed. */
  public Path folder() {
    return scratch.path();
  }

  public Path log() {
    return folder().resolve("log");
  }

  @Override
  public void close() throws IOException {
    kill();
    api.close();
    scratch.close();
  }

  private void end(Consumer<Process> signal) {
    if (process != null) {
      signal.accept(process);
      process.onExit().join();
    }
  }
}
