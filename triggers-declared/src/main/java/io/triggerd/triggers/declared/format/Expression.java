package io.triggerd.triggers.declared.format;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One CEL expression of a definition. It is compiled at its first use, so that a daemon which uses
 * no declared type never loads CEL. Only the daemon's owner writes these, so they have no cost
 * limit, unlike a caller's conditions.
 */
final class Expression {
  private static final Pattern ARG = Pattern.compile("(?<![\\w.])args\\.\\??(\\w+)");

  private final String source;
  private volatile @Nullable CelExpression compiled;

  Expression(String source) {
    this.source = source.strip();
  }

  /** The names of the args that it reads. */
  Stream<String> args() {
    return ARG.matcher(source).results().map(match -> match.group(1));
  }

  boolean mentions(Variable variable) {
    return Pattern.compile("(?<![\\w.])" + variable.word() + "\\b").matcher(source).find();
  }

  /** Compiles it, and refuses a variable that is not among those {@code offered}. */
  void check(Set<Variable> offered) {
    Set<String> words = offered.stream().map(Variable::word).collect(Collectors.toSet());
    for (String used : compiled().variables()) {
      if (!words.contains(used)) {
        throw new InvalidInputException(
            "", Text.quote(used) + " is not available here; " + Text.suggest(used, words));
      }
    }
  }

  /** Throws {@link InvalidInputException} if it has no value, as when a field is missing. */
  JsonNode evaluate(Values values) {
    Map<String, JsonNode> variables = new HashMap<>();
    values.byVariable().forEach((variable, value) -> variables.put(variable.word(), value));
    return compiled().evaluate(variables);
  }

  @Override
  public String toString() {
    return "${" + source + "}";
  }

  private CelExpression compiled() {
    CelExpression known = compiled;
    if (known == null) {
      known = CelExpression.compile(source);
      compiled = known;
    }
    return known;
  }
}
