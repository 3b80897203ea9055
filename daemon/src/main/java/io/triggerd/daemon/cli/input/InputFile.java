package io.triggerd.daemon.cli.input;

import io.triggerd.serialization.InvalidInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** The text of a file that the user named, or of standard input for {@code -}. */
public record InputFile(String name, String text) {
  private static final int MAX_BYTES = 16 << 20;
  private static final Pattern JSON_NAME = Pattern.compile("(?i).*\\.(json|jsonl|ndjson)");
  private static final Pattern YAML_NAME = Pattern.compile("(?i).*\\.ya?ml");

  public static InputFile read(String name, InputStream stdin) {
    String shown = name.equals("-") ? "standard input" : name;
    try (InputStream in = name.equals("-") ? stdin : Files.newInputStream(Path.of(name))) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new InvalidInputException(shown, "is over 16 MiB; split it");
      }
      StringWriter text = new StringWriter();
      new UnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
      return new InputFile(shown, text.toString());
    } catch (NoSuchFileException e) {
      throw new InvalidInputException(shown, "there is no such file");
    } catch (AccessDeniedException e) {
      throw new InvalidInputException(shown, "cannot be read: permission denied");
    } catch (CharacterCodingException e) {
      throw new InvalidInputException(shown, "is not UTF-8 text; save it as UTF-8");
    } catch (IOException e) {
      throw new InvalidInputException(shown, "cannot be read: " + e.getMessage());
    }
  }

  /** Whether an argument that could also be a type's name means a file. */
  public static boolean isNamedBy(String argument) {
    return argument.equals("-")
        || argument.contains("/")
        || JSON_NAME.matcher(argument).matches()
        || YAML_NAME.matcher(argument).matches()
        || Files.isRegularFile(Path.of(argument));
  }

  /**
   * Each line of JSON Lines, document of YAML, item of a list, or word of a text that starts with a
   * trigger's id. There is at least one.
   */
  public List<Document> items() {
    boolean holdsIds = significantLines().limit(1).anyMatch(TriggerIds::startsLikeId);
    return holdsIds ? IdReader.read(this) : parse(true);
  }

  /** The one value that the file holds. */
  public Document whole() {
    List<Document> documents = parse(false);
    if (documents.size() > 1) {
      throw documents.get(1).refusal("a second value starts here, but the file must hold one");
    }
    return documents.get(0);
  }

  /** The lines that are neither blank nor comments, stripped. */
  Stream<String> significantLines() {
    return text.lines().map(String::strip).filter(line -> !isInsignificant(line));
  }

  static boolean isInsignificant(String strippedLine) {
    return strippedLine.isEmpty() || strippedLine.startsWith("#");
  }

  String at(int line) {
    return name + ", line " + line;
  }

  private List<Document> parse(boolean spreadLists) {
    if (significantLines().limit(1).anyMatch(line -> line.startsWith("```"))) {
      throw new InvalidInputException(name, "starts with a Markdown fence; remove the ``` lines");
    }
    List<Document> documents =
        isJson() ? JsonReader.read(this, spreadLists) : YamlReader.read(this, spreadLists);
    if (documents.isEmpty()) {
      throw new InvalidInputException(name, "is empty");
    }
    return documents;
  }

  private boolean isJson() {
    return JSON_NAME.matcher(name).matches()
        || (!YAML_NAME.matcher(name).matches()
            && significantLines().limit(1).anyMatch(line -> "{[/".indexOf(line.charAt(0)) >= 0));
  }
}
