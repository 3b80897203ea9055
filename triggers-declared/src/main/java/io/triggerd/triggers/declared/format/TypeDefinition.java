package io.triggerd.triggers.declared.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One trigger type that a definition gives: its wait, or its operator. It is checked, and is plain
 * data that can be written as JSON.
 *
 * @param api the {@link JobApi} as compact JSON, which is what a trigger stores
 */
public record TypeDefinition(
    String name,
    String summary,
    List<String> classpaths,
    boolean operator,
    List<DeclaredArg> args,
    Auth.Kind authKind,
    Quotas quotas,
    String api) {

  private static final Set<String> OWN_KEYS =
      Set.of("name", "summary", "airflow", "args", "quota", "operator");
  private static final Set<String> KEYS =
      Stream.concat(OWN_KEYS.stream(), JobApiParser.KEYS.stream()).collect(Collectors.toSet());

  /** The arg that a Google or HTTP type gains, unless its poll interval comes from another. */
  public static final String POLL_INTERVAL = "poll_interval";

  public static final Duration DEFAULT_POLL_INTERVAL = Duration.ofSeconds(10);

  /** The wait that a definition gives, and its operator if it has one. */
  static List<TypeDefinition> parse(JsonNode json) {
    Section root = new Section(json, KEYS);
    String name = name(root);
    List<DeclaredArg> args = DeclaredArg.parseAll(root.fields().value("args"));
    if (root.has("operator") != root.has("launch")) {
      throw root.has("launch")
          ? new InvalidInputException("launch", "needs an operator, with its name and args")
          : new InvalidInputException("operator", "needs a launch request");
    }
    ObjectNode whole = ((ObjectNode) json).deepCopy().remove(OWN_KEYS);
    ObjectNode ofWait = whole.deepCopy().without("launch");
    // An operator's job is stopped unless the cancel says otherwise.
    whole.remove("stop_on_cancel");
    JobApi api = parseApi(ofWait, args);
    Quotas quotas = Quotas.parse(root, name.substring(0, name.indexOf('.')));
    List<TypeDefinition> types = new ArrayList<>();
    types.add(
        new TypeDefinition(
            name,
            root.text("summary"),
            root.texts("airflow"),
            false,
            withCommonArgs(args, api),
            api.auth().kind(),
            quotas,
            ofWait.toString()));
    if (root.has("operator")) {
      types.add(operator(root, whole, args, quotas));
    }
    return types;
  }

  /** An operator takes its own args, and those of the wait that it still needs. */
  private static TypeDefinition operator(
      Section root, ObjectNode whole, List<DeclaredArg> ofWait, Quotas quotas) {
    record Own(String name, String summary, List<DeclaredArg> args) {}
    Own own =
        root.section(
            "operator",
            Set.of("name", "summary", "args"),
            it ->
                new Own(
                    name(it), it.text("summary"), DeclaredArg.parseAll(it.fields().value("args"))));
    JobApi api = parseApi(whole, Stream.concat(own.args.stream(), ofWait.stream()).toList());
    Map<String, DeclaredArg> args = new LinkedHashMap<>();
    own.args.forEach(arg -> args.put(arg.name(), arg));
    ofWait.stream()
        .filter(arg -> api.args().besidesId().contains(arg.name()))
        .forEach(arg -> args.putIfAbsent(arg.name(), arg));
    return new TypeDefinition(
        own.name,
        own.summary,
        List.of(),
        true,
        withCommonArgs(List.copyOf(args.values()), api),
        api.auth().kind(),
        quotas,
        whole.toString());
  }

  private static JobApi parseApi(JsonNode json, List<DeclaredArg> args) {
    Set<String> names = args.stream().map(DeclaredArg::name).collect(Collectors.toSet());
    return JobApiParser.parse(
        json,
        (expression, offered) -> {
          expression.check(offered);
          for (String used : expression.args().toList()) {
            if (!names.contains(used)) {
              throw new InvalidInputException(
                  "", "args." + used + " is not declared; " + Text.suggest(used, names));
            }
          }
        });
  }

  /** Google's and AWS's own args come from their records. These are the rest. */
  private static List<DeclaredArg> withCommonArgs(List<DeclaredArg> declared, JobApi api) {
    List<DeclaredArg> args = new ArrayList<>(declared);
    if (api.auth() instanceof Auth.Web web) {
      args.add(
          DeclaredArg.withDefault(
              web.connectionArg(),
              "The connection that gives the address and credentials.",
              "string",
              TextNode.valueOf(web.defaultConnection())));
    }
    if (api.timing().pollInterval() instanceof Template.Constant fixed) {
      Duration interval =
          fixed.value().isNull()
              ? DEFAULT_POLL_INTERVAL
              : Durations.parse(POLL_INTERVAL, fixed.value());
      if (!(api.auth() instanceof Auth.Aws)) {
        args.add(
            DeclaredArg.withDefault(
                POLL_INTERVAL,
                "The longest time between two polls.",
                "duration",
                Durations.toJson(interval)));
      }
    }
    return args;
  }

  private static String name(Section section) {
    return section.text(
        "name", "[a-z][a-z0-9_]*\\.[a-z][a-z0-9_]*", "a service and a name, such as shop.export");
  }
}
