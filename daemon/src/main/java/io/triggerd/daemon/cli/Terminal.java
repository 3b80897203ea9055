package io.triggerd.daemon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectWriter;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Scanner;

/**
 * A command's streams and environment. Results go to standard output and everything else to
 * standard error. All text is made printable here, so that none of it acts as an escape sequence.
 */
final class Terminal {
  private static final String ERASE_LINE = "\r\033[K";
  private static final String WRAP_OFF = "\033[?7l";
  private static final String WRAP_ON = "\033[?7h";

  private final Map<String, String> environment;
  private final InputStream in;
  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean live;
  private boolean statusShown;

  /** With {@code live}, standard error is a terminal on which a line can be redrawn. */
  Terminal(
      Map<String, String> environment,
      InputStream in,
      PrintWriter out,
      PrintWriter err,
      boolean live) {
    this.environment = environment;
    this.in = in;
    this.out = out;
    this.err = err;
    this.live = live;
  }

  Map<String, String> environment() {
    return environment;
  }

  InputStream in() {
    return in;
  }

  /** For the usage help, which is our own text. */
  PrintWriter rawOut() {
    return out;
  }

  /**
   * Prints a line of the result. It throws if that fails, so an unprinted event is not
   * acknowledged.
   */
  void print(String line) {
    print(List.of(line));
  }

  synchronized void print(List<String> lines) {
    eraseStatus();
    lines.forEach(line -> out.println(Text.printable(line)));
    if (out.checkError()) {
      throw new CommandException(ExitCode.ERROR, "standard output is closed or full");
    }
  }

  /** A result for programs, on one line. */
  void printJson(Object value) {
    print(jsonLine(value));
  }

  static String jsonLine(Object value) {
    return json(Json.MAPPER.writer(), value);
  }

  void printIndented(Object value) {
    print(json(Json.MAPPER.writerWithDefaultPrettyPrinter(), value).lines().toList());
  }

  /** Rows of cells in aligned columns. */
  void printTable(List<List<String>> rows) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      Arrays.setAll(widths, i -> Math.max(widths[i], i < row.size() ? row.get(i).length() : 0));
    }
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < row.size(); i++) {
        line.append(row.get(i)).append(" ".repeat(widths[i] - row.get(i).length() + 2));
      }
      lines.add(line.toString().stripTrailing());
    }
    print(lines);
  }

  /** A line of progress or advice. */
  synchronized void note(String line) {
    eraseStatus();
    err.println(Text.printable(line));
    err.flush();
  }

  /** Whether a person is watching, and so can be asked. */
  boolean isLive() {
    return live;
  }

  /** Asks a question. Any answer but "y" and "yes" is a no, and so is the end of the input. */
  boolean confirm(String question) {
    err.print(Text.printable(question) + " [y/N] ");
    err.flush();
    Scanner answers = new Scanner(in, UTF_8);
    return answers.hasNextLine() && answers.nextLine().strip().matches("(?i)y|yes");
  }

  /** A line that the next output replaces. Only a terminal shows it. */
  synchronized void status(String line) {
    if (live) {
      err.print(ERASE_LINE + WRAP_OFF + Text.printable(line) + WRAP_ON);
      err.flush();
      statusShown = true;
    }
  }

  private void eraseStatus() {
    if (statusShown) {
      err.print(ERASE_LINE);
      err.flush();
      statusShown = false;
    }
  }

  /** Escaping keeps the characters that printing would otherwise blank out. */
  private static String json(ObjectWriter writer, Object value) {
    try {
      return writer
          .with(JsonWriteFeature.ESCAPE_NON_ASCII)
          .writeValueAsString(value)
          .replace("\177", "\\u007F");
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
