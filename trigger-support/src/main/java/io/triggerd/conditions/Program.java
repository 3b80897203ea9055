package io.triggerd.conditions;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelFactory;
import dev.cel.checker.CelStandardDeclarations;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.extensions.CelStringExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelFunctionResolver;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelStandardFunctions;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One compiled CEL expression. */
final class Program {
  /** CEL's newer runtime does not report every step, so only the legacy one can be limited. */
  private static final Cel CEL =
      CelFactory.legacyCelBuilder()
          .setOptions(
              CelOptions.current()
                  .enableHeterogeneousNumericComparisons(true)
                  .maxParseRecursionDepth(32)
                  .build())
          .setStandardEnvironmentEnabled(false)
          .setStandardDeclarations(CelStandardDeclarations.newBuilder().build())
          .setStandardFunctions(
              CelStandardFunctions.newBuilder()
                  .excludeFunctions(CelStandardFunctions.StandardFunction.MATCHES)
                  .build())
          .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
          .addCompilerLibraries(CelExtensions.strings(CelStringExtensions.Function.LOWER_ASCII))
          .addRuntimeLibraries(CelExtensions.strings(CelStringExtensions.Function.LOWER_ASCII))
          .addFunctionDeclarations(NumericText.DECLARATION)
          .addFunctionBindings(NumericText.BINDING)
          .addVar("item", SimpleType.DYN)
          .addVar("now", SimpleType.TIMESTAMP)
          .build();

  private static final Cel CEL_OF_TESTS = CEL.toCelBuilder().setResultType(SimpleType.BOOL).build();

  private static final Pattern QUOTED = Pattern.compile("'([^']{1,100})'");

  /** Each such map can double the size of a type, and so the time that checking it takes. */
  private static final int MAX_MAPS_WITH_COMPUTED_KEYS = 4;

  private static final int BASE_BYTES = 2_000;
  private static final int BYTES_PER_NODE = 300;

  private final String expression;
  private final CelRuntime.Program program;
  private final CelFunctionResolver functions;
  private final CostModel costs;
  private final int bytes;

  private Program(String expression, CelAbstractSyntaxTree ast) throws CelEvaluationException {
    this.expression = expression;
    List<CelNavigableExpr> nodes = nodes(ast).toList();
    Regexes regexes = new Regexes(nodes);
    this.functions = regexes.functions();
    this.costs = new CostModel(nodes, ast.getExpr(), regexes);
    this.bytes =
        Math.toIntExact(BASE_BYTES + (long) nodes.size() * BYTES_PER_NODE + regexes.bytes());
    this.program = CEL.createProgram(ast);
  }

  static Program compile(String expression, boolean isTest) {
    try {
      CelAbstractSyntaxTree parsed = CEL.parse(expression).getAst();
      if (nodes(parsed).filter(Program::isMapWithComputedKey).count()
          > MAX_MAPS_WITH_COMPUTED_KEYS) {
        throw new InvalidInputException(
            "",
            "builds more than "
                + MAX_MAPS_WITH_COMPUTED_KEYS
                + " maps whose keys are not constants");
      }
      Cel checker = isTest ? CEL_OF_TESTS : CEL;
      return new Program(expression, checker.check(NumericText.rewrite(parsed)).getAst());
    } catch (CelValidationException e) {
      throw refusal(e.getErrors().get(0), isTest ? "condition" : "expression");
    } catch (CelEvaluationException e) {
      throw new InvalidInputException("", "cannot be run: " + Text.printable(e.toString()));
    }
  }

  /** An estimate of the memory that it takes. */
  int bytes() {
    return bytes;
  }

  boolean test(JsonNode item, Instant now, StepLimit limit) throws Failure {
    if (evaluate(item, now, limit) instanceof Boolean answer) {
      return answer;
    }
    throw new Failure("it gives neither true nor false");
  }

  /** The value's size counts as cost, since a short expression can repeat a long text often. */
  JsonNode json(JsonNode item, Instant now, StepLimit limit) throws Failure {
    Object value = evaluate(item, now, limit);
    try {
      limit.countReading(value, 1);
    } catch (IllegalStateException exceeded) {
      throw new Failure("its value is too large");
    }
    return JsonValues.toJson(value);
  }

  private Object evaluate(JsonNode item, Instant now, StepLimit limit) throws Failure {
    try {
      return program.trace(
          Map.of("item", JsonValues.of(item), "now", now),
          functions,
          (node, value) -> costs.count(limit, node, value));
    } catch (CelEvaluationException e) {
      throw new Failure(explain(e));
    }
  }

  private static Stream<CelNavigableExpr> nodes(CelAbstractSyntaxTree ast) {
    return CelNavigableAst.fromAst(ast).getRoot().allNodes();
  }

  private static boolean isMapWithComputedKey(CelNavigableExpr node) {
    return node.expr().mapOrDefault().entries().stream()
        .anyMatch(entry -> entry.key().getKind() != CelExpr.ExprKind.Kind.CONSTANT);
  }

  private static InvalidInputException refusal(CelIssue issue, String what) {
    int line = issue.getSourceLocation().getLine();
    String place =
        line < 1
            ? ""
            : " at line " + line + ", column " + (issue.getSourceLocation().getColumn() + 1);
    String hint =
        issue.getMessage().startsWith("undeclared")
            ? "; fields are written item.name, and text in quotes"
            : "";
    return new InvalidInputException(
        "",
        "is not a valid CEL " + what + place + ": " + Text.line(issue.getMessage(), 300) + hint);
  }

  /**
   * CEL's own message can quote the item, which may be secret. So a word is taken from the message
   * only if the expression has it too.
   */
  private String explain(CelEvaluationException e) {
    Matcher quoted = QUOTED.matcher(String.valueOf(e.getMessage()));
    String word = quoted.find() ? quoted.group(1).replaceAll("^_(\\W+)_$", "$1") : "";
    String named = !word.isEmpty() && expression.contains(word) ? " " + Text.quote(word) : "";
    return switch (e.getErrorCode()) {
      case ATTRIBUTE_NOT_FOUND -> "no such field" + named;
      case OVERLOAD_NOT_FOUND ->
          "a value has the wrong type" + (named.isEmpty() ? "" : " for" + named);
      default -> e.getErrorCode().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    };
  }

  /** The expression has no answer for an item. */
  static final class Failure extends Exception {
    Failure(String why) {
      super(why, null, false, false);
    }
  }
}
