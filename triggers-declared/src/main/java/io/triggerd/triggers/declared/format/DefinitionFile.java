package io.triggerd.triggers.declared.format;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** A YAML file that holds one definition, or a list of them. */
public record DefinitionFile(String name, byte[] content) {

  /** The file's types. A mistake is refused with the file's name and the line. */
  public List<TypeDefinition> types() {
    JsonNode root = json();
    try {
      if (!root.isArray()) {
        return TypeDefinition.parse(root);
      }
      List<TypeDefinition> types = new ArrayList<>();
      for (int i = 0; i < root.size(); i++) {
        JsonNode definition = root.get(i);
        types.addAll(
            InvalidInputException.under("[" + i + "]", () -> TypeDefinition.parse(definition)));
      }
      return types;
    } catch (InvalidInputException mistake) {
      throw locate(mistake);
    }
  }

  public JsonNode json() {
    try {
      return Json.tree(yaml().load(new ByteArrayInputStream(content)));
    } catch (MarkedYAMLException e) {
      throw new InvalidInputException(name + ":" + (e.getProblemMark().getLine() + 1), explain(e));
    } catch (YAMLException | IllegalArgumentException e) {
      throw new InvalidInputException(
          name, "is not valid YAML: " + Text.line(String.valueOf(e.getMessage()), 200));
    } catch (StackOverflowError endless) {
      // The parser limits how deep a file nests, so only a cycle gets here.
      throw new InvalidInputException(name, "has an alias inside the value that it refers to");
    }
  }

  /** The parser's own words, and the likely cause where they do not name it. */
  private String explain(MarkedYAMLException e) {
    if (e.getProblem().equals("but found another document")) {
      return "starts a second YAML document; write several definitions as one list";
    }
    String problem = "is not valid YAML: " + Text.printable(e.getProblem());
    String text = new String(content, StandardCharsets.UTF_8);
    String line = text.lines().skip(e.getProblemMark().getLine()).findFirst().orElse("");
    if (text.contains("\u00A0")) {
      return problem + "; replace the file's no-break spaces with plain ones";
    } else if (line.contains("${")) {
      return problem
          + "; put an expression in quotes if it holds \": \" or stands inside { } or [ ]";
    }
    return problem;
  }

  /** The same mistake, with the line of its key or of the nearest key above a missing one. */
  public InvalidInputException locate(InvalidInputException mistake) {
    Node root = yaml().compose(new UnicodeReader(new ByteArrayInputStream(content)));
    int line = root == null ? 0 : line(root, mistake.field(), root.getStartMark().getLine());
    return new InvalidInputException(name + ":" + (line + 1), mistake.getMessage());
  }

  /** Follows a path such as {@code [0].read.request} as far as the file has it. */
  private static int line(Node node, String path, int lineSoFar) {
    if (node instanceof SequenceNode sequence) {
      for (int i = 0; i < sequence.getValue().size(); i++) {
        Node item = sequence.getValue().get(i);
        String rest = below(path, "[" + i + "]");
        if (rest != null) {
          return line(item, rest, item.getStartMark().getLine());
        }
      }
    } else if (node instanceof MappingNode mapping) {
      for (NodeTuple entry : mapping.getValue()) {
        String rest =
            entry.getKeyNode() instanceof ScalarNode key ? below(path, key.getValue()) : null;
        if (rest != null) {
          return line(entry.getValueNode(), rest, entry.getKeyNode().getStartMark().getLine());
        }
      }
    }
    return lineSoFar;
  }

  /** What is left of {@code path} after its first step, or null if that is not {@code step}. */
  private static @Nullable String below(String path, String step) {
    if (path.startsWith(step + ".")) {
      return path.substring(step.length() + 1);
    }
    return path.equals(step) || path.startsWith(step + "[") ? path.substring(step.length()) : null;
  }

  private static Yaml yaml() {
    LoaderOptions options = new LoaderOptions();
    options.setAllowDuplicateKeys(false);
    // Otherwise a mapping that itself has a merge key loses those entries when it is merged twice.
    options.setMergeOnCompose(true);
    DumperOptions unused = new DumperOptions();
    return new Yaml(
        new SafeConstructor(options), new Representer(unused), unused, options, new JsonScalars());
  }

  /**
   * Gives a type only to what JSON would, and to True and False. YAML 1.1 turns the state OFF into
   * false.
   */
  private static final class JsonScalars extends Resolver {
    @Override
    protected void addImplicitResolvers() {
      addImplicitResolver(Tag.BOOL, Pattern.compile("true|True|TRUE|false|False|FALSE"), "tTfF");
      addImplicitResolver(Tag.INT, Pattern.compile("-?(0|[1-9]\\d{0,17})"), "-0123456789");
      addImplicitResolver(Tag.FLOAT, Pattern.compile("-?(0|[1-9]\\d*)\\.\\d+"), "-0123456789");
      addImplicitResolver(Tag.MERGE, MERGE, "<");
      addImplicitResolver(Tag.NULL, Pattern.compile("null|~"), "n~");
      addImplicitResolver(Tag.NULL, EMPTY, null);
    }
  }
}
