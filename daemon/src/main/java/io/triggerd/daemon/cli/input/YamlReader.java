package io.triggerd.daemon.cli.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.ReaderException;

/**
 * Reads YAML without its guesses at types, which would turn the id 0123 into 83 and the version
 * 2.10 into 2.1. Such scalars stay {@link Untyped} until an {@link ArgSchema} says what they are.
 */
final class YamlReader {
  /** Aliases can multiply a small file, so the limit is on what it expands to. */
  private static final int MAX_VALUES = 1_000_000;

  private static final Set<Tag> GUESSED = Set.of(Tag.INT, Tag.FLOAT, Tag.BOOL, Tag.TIMESTAMP);

  private final InputFile file;
  private int values;

  private YamlReader(InputFile file) {
    this.file = file;
  }

  static List<Document> read(InputFile file, boolean spreadLists) {
    LoaderOptions options = new LoaderOptions();
    options.setMaxAliasesForCollections(MAX_VALUES);
    options.setNestingDepthLimit(Json.MAX_INPUT_DEPTH);
    YamlReader reader = new YamlReader(file);
    List<Document> documents = new ArrayList<>();
    try {
      for (Node root : new Yaml(options).composeAll(new StringReader(file.text()))) {
        boolean spread = spreadLists && root instanceof SequenceNode;
        for (Node item : spread ? ((SequenceNode) root).getValue() : List.of(root)) {
          if (!item.getTag().equals(Tag.NULL)) {
            documents.add(new Document(reader.where(item), reader.convert(item, 0)));
          }
        }
      }
      return documents;
    } catch (MarkedYAMLException e) {
      // The exception's whole message quotes the line, which may hold a secret.
      throw new InvalidInputException(
          file.at(e.getProblemMark().getLine() + 1),
          "is not valid YAML: " + e.getProblem() + noBreakSpace(file));
    } catch (ReaderException e) {
      String before = file.text().substring(0, file.text().indexOf(e.getCodePoint()) + 1);
      throw new InvalidInputException(
          file.at((int) before.lines().count()), "holds a control character, which YAML forbids");
    } catch (YAMLException e) {
      throw new InvalidInputException(file.name(), "is past a limit: " + e.getMessage());
    }
  }

  /** Text that is copied from a page often has one, and it looks like the space that YAML needs. */
  private static String noBreakSpace(InputFile file) {
    int at = file.text().indexOf('\u00A0');
    return at < 0
        ? ""
        : "; line " + file.text().substring(0, at + 1).lines().count() + " has a no-break space";
  }

  private JsonNode convert(Node node, int depth) {
    if (++values > MAX_VALUES || depth > Json.MAX_INPUT_DEPTH) {
      throw refusal(node, "expands to over a million values or 64 levels; check its aliases");
    }
    Tag tag = node.getTag();
    if (node instanceof MappingNode mapping && tag.equals(Tag.MAP)) {
      return object(mapping, depth);
    }
    if (node instanceof SequenceNode sequence && tag.equals(Tag.SEQ)) {
      ArrayNode items = Json.array();
      sequence.getValue().forEach(item -> items.add(convert(item, depth + 1)));
      return items;
    }
    if (tag.equals(Tag.NULL)) {
      return NullNode.instance;
    }
    if (node instanceof ScalarNode scalar && (tag.equals(Tag.STR) || GUESSED.contains(tag))) {
      return tag.equals(Tag.STR)
          ? TextNode.valueOf(scalar.getValue())
          : new Untyped(scalar.getValue());
    }
    throw refusal(
        node, "has a YAML tag, which is not read; put a value that starts with ! in quotes");
  }

  private ObjectNode object(MappingNode mapping, int depth) {
    ObjectNode object = Json.object();
    Set<String> names = new HashSet<>();
    for (NodeTuple entry : mapping.getValue()) {
      if (!(entry.getKeyNode() instanceof ScalarNode name)) {
        throw refusal(
            entry.getKeyNode(), "a name must be text; put a value that starts with { in quotes");
      }
      JsonNode value = convert(entry.getValueNode(), depth + 1);
      if (name.getTag().equals(Tag.MERGE)) {
        for (JsonNode defaults : value.isArray() ? value : List.of(value)) {
          if (!defaults.isObject()) {
            throw refusal(name, "<< merges only mappings");
          }
          defaults.forEachEntry(object::putIfAbsent);
        }
      } else if (names.add(name.getValue())) {
        object.set(name.getValue(), value);
      } else {
        throw refusal(name, Text.quote(name.getValue()) + " is given twice");
      }
    }
    return object;
  }

  private InvalidInputException refusal(Node node, String problem) {
    return new InvalidInputException(where(node), problem);
  }

  private String where(Node node) {
    return file.at(node.getStartMark().getLine() + 1);
  }
}
