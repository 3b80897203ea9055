package io.triggerd.triggers.declared.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The variables' values for one evaluation. Immutable. */
public record Values(Map<Variable, JsonNode> byVariable) {
  public static final Values NONE = new Values(Map.of());

  /** Whether an arg or an extra asks for anything: it is not absent, null, empty or false. */
  public static boolean isSet(JsonNode value) {
    return value.isContainerNode()
        ? !value.isEmpty()
        : !Set.of("", "false").contains(value.asText(""));
  }

  public Values with(Variable variable, JsonNode value) {
    Map<Variable, JsonNode> more = new EnumMap<>(Variable.class);
    more.putAll(byVariable);
    more.put(variable, value);
    return new Values(more);
  }

  public Values with(Variable variable, @Nullable String text) {
    return with(variable, text == null ? NullNode.instance : TextNode.valueOf(text));
  }

  /** Leaves out the values, which may be secret. */
  @Override
  public String toString() {
    return byVariable.keySet().toString();
  }
}
