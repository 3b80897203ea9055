package io.triggerd.triggers.declared.format;

import static io.triggerd.triggers.declared.format.Variable.ARGS;
import static io.triggerd.triggers.declared.format.Variable.DEADLINE;
import static io.triggerd.triggers.declared.format.Variable.DETAILS;
import static io.triggerd.triggers.declared.format.Variable.EARLIEST;
import static io.triggerd.triggers.declared.format.Variable.ID;
import static io.triggerd.triggers.declared.format.Variable.IDS;
import static io.triggerd.triggers.declared.format.Variable.ITEM;
import static io.triggerd.triggers.declared.format.Variable.LOGIN;
import static io.triggerd.triggers.declared.format.Variable.MARKER;
import static io.triggerd.triggers.declared.format.Variable.MESSAGE;
import static io.triggerd.triggers.declared.format.Variable.PAGE_TOKEN;
import static io.triggerd.triggers.declared.format.Variable.PARENT;
import static io.triggerd.triggers.declared.format.Variable.PROJECT;
import static io.triggerd.triggers.declared.format.Variable.REGION;
import static io.triggerd.triggers.declared.format.Variable.REPLY;
import static io.triggerd.triggers.declared.format.Variable.REQUEST_ID;
import static io.triggerd.triggers.declared.format.Variable.STATE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.Times;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/** Reads a {@link JobApi} from the keys of a definition that describe it. */
public final class JobApiParser {
  static final Set<String> KEYS =
      Set.of(
          "job",
          "auth",
          "id",
          "parent",
          "read",
          "list",
          "state",
          "states",
          "details",
          "message",
          "payload",
          "link",
          "poll_interval",
          "timeout",
          "deadline",
          "stop_on_cancel",
          "stop",
          "launch");

  private final Section root;

  /** The expressions found so far, apart from those of the id and the parent. */
  private final List<Expression> expressions = new ArrayList<>();

  private final Set<String> argsOfReads = new TreeSet<>();
  private final Set<String> argsBesidesId = new TreeSet<>();

  private JobApiParser(JsonNode json, BiConsumer<Expression, Set<Variable>> check) {
    this.root =
        new Section(
            json,
            KEYS,
            (expression, offered) -> {
              check.accept(expression, offered);
              expressions.add(expression);
            });
  }

  /** Reads a definition that has been checked before. Its expressions compile when first used. */
  public static JobApi parse(JsonNode json) {
    return parse(json, (expression, offered) -> {});
  }

  static JobApi parse(JsonNode json, BiConsumer<Expression, Set<Variable>> check) {
    return new JobApiParser(json, check).read();
  }

  private JobApi read() {
    Template id = root.expression("id", withPlace());
    expressions.clear();
    Template parent = root.optionalTemplate("parent", Set.of(ARGS, PROJECT, REGION, LOGIN), false);
    expressions.stream().flatMap(Expression::args).forEach(argsBesidesId::add);
    expressions.clear();
    Auth auth = root.section("auth", Auth.KEYS, Auth::parse);
    JobApi.Read read = root.optionalSection("read", RequestTemplate.keysAnd("item"), this::one);
    JobApi.Listed list = root.optionalSection("list", listKeys("batch_size"), this::list);
    if (read == null && (list == null || list.batchSize() == 0)) {
      throw new InvalidInputException("read", "is required, unless list has a batch_size");
    }
    Template state = root.expression("state", withPlace(ITEM));
    Template link = root.optionalTemplate("link", withPlace(ID), false);
    JobApi.Details details =
        root.optionalSection(
            "details",
            RequestTemplate.keysAnd("ids"),
            its ->
                new JobApi.Details(
                    request(its, withPlace(ID)), its.expression("ids", withPlace(ITEM))));
    expressions.stream().flatMap(Expression::args).forEach(argsOfReads::add);

    JobApi api =
        new JobApi(
            root.textOr("job", "job"),
            auth,
            id,
            parent,
            read,
            list,
            state,
            root.section("states", Set.of("wait", "success", "failure"), JobApiParser::states),
            details,
            root.optionalTemplate("message", withPlace(ID, ITEM, STATE, DETAILS), false),
            payloads(),
            link,
            new JobApi.Timing(
                setting("poll_interval", Durations::parse),
                setting("timeout", Durations::parse),
                setting("deadline", Times::parse),
                setting("stop_on_cancel", (key, value) -> root.flag(key))),
            root.optionalSection(
                "stop", RequestTemplate.keysAnd(), stop -> request(stop, withPlace(ID, ITEM))),
            root.optionalSection(
                "launch",
                RequestTemplate.keysAnd("id", "repeatable", "busy", "find"),
                this::launch),
            new JobApi.ArgUse(argsOfReads, argsBesidesId));
    expressions.stream().flatMap(Expression::args).forEach(argsBesidesId::add);
    return api;
  }

  private JobApi.Read one(Section read) {
    return new JobApi.Read(
        request(read, withPlace(ID)),
        read.has("item")
            ? read.expression("item", withPlace(ID, REPLY))
            : new Template.Value(new Expression(REPLY.word())));
  }

  private JobApi.Listed list(Section list) {
    boolean batch = list.has("batch_size");
    if (batch && list.has("next")) {
      throw new InvalidInputException("next", "is for a list with pages, not one with batch_size");
    }
    return listed(list, withPlace(batch ? IDS : PAGE_TOKEN), batch ? list.count("batch_size") : 0);
  }

  private JobApi.Listed listed(Section list, Set<Variable> offered, int batchSize) {
    int first = expressions.size();
    RequestTemplate request = request(list, offered);
    if (batchSize > 0 && !uses(first, IDS)) {
      throw new InvalidInputException("batch_size", "needs ${ids} in the request");
    } else if (list.has("next") && !uses(first, PAGE_TOKEN)) {
      throw new InvalidInputException(
          "next", "needs ${page_token} in the request, or every page would be the first");
    }
    return new JobApi.Listed(
        request,
        list.expression("items", withPlace(REPLY)),
        list.expression("id", withPlace(ITEM)),
        list.optionalTemplate("next", withPlace(REPLY, PAGE_TOKEN), false),
        batchSize);
  }

  private JobApi.Launch launch(Section launch) {
    int first = expressions.size();
    RequestTemplate request = request(launch, withPlace(MARKER, REQUEST_ID));
    boolean marked = uses(first, REQUEST_ID) || uses(first, MARKER);
    boolean repeatable = launch.flag("repeatable");
    if ((repeatable || launch.has("find")) && !marked) {
      throw new InvalidInputException(
          repeatable ? "repeatable" : "find",
          "needs ${request_id} or ${marker} in the request, or its job cannot be told from another");
    }
    return new JobApi.Launch(
        request,
        launch.expression("id", withPlace(REPLY, MARKER, REQUEST_ID)),
        repeatable,
        launch.texts("busy"),
        launch.optionalSection(
            "find",
            listKeys("where"),
            find ->
                new JobApi.Find(
                    listed(find, withPlace(PAGE_TOKEN, MARKER, REQUEST_ID, EARLIEST), 0),
                    find.expression("where", withPlace(ITEM, MARKER, REQUEST_ID)))));
  }

  private JobApi.Payloads payloads() {
    Template none = new Template.Constant(NullNode.instance);
    Set<Variable> ofJob = withPlace(ID, ITEM, STATE, DETAILS, MESSAGE);
    JobApi.Payloads given =
        root.optionalSection(
            "payload",
            Set.of("success", "failure", "error", "deadline"),
            payload ->
                new JobApi.Payloads(
                    payload.optionalTemplate("success", ofJob, false),
                    payload.optionalTemplate("failure", ofJob, false),
                    payload.optionalTemplate("error", withPlace(ID, MESSAGE), false),
                    payload.optionalTemplate(
                        payload.has("deadline") ? "deadline" : "error",
                        withPlace(ID, MESSAGE, DEADLINE),
                        false)));
    return given != null ? given : new JobApi.Payloads(none, none, none, none);
  }

  /** A timing key. {@code check} refuses a constant now, and not at each registration. */
  private Template setting(String key, BiConsumer<String, JsonNode> check) {
    Template setting = root.optionalTemplate(key, Set.of(ARGS), false);
    if (root.has(key) && setting instanceof Template.Constant fixed) {
      check.accept(key, fixed.value());
    }
    return setting;
  }

  private RequestTemplate request(Section section, Set<Variable> offered) {
    if (section.has("action") && !root.fields().required("auth").has("aws")) {
      throw new InvalidInputException("action", "is only for AWS; give a request instead");
    }
    return RequestTemplate.parse(section, offered);
  }

  /** Whether one of the expressions from the index {@code first} on uses a variable. */
  private boolean uses(int first, Variable variable) {
    return expressions.stream().skip(first).anyMatch(each -> each.mentions(variable));
  }

  private static Map<String, JobApi.Meaning> states(Section table) {
    // Letter case is ignored, because YAML reads an unquoted state True as true.
    Map<String, JobApi.Meaning> meanings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (JobApi.Meaning meaning : JobApi.Meaning.values()) {
      String key = meaning.name().toLowerCase(Locale.ROOT);
      for (String state : table.texts(key)) {
        if (meanings.put(state, meaning) != null) {
          throw new InvalidInputException(key, Text.quote(state) + " is in the table twice");
        }
      }
    }
    if (!meanings.containsValue(JobApi.Meaning.SUCCESS)) {
      throw new InvalidInputException("success", "must name at least one state");
    }
    return meanings;
  }

  private static Set<String> listKeys(String other) {
    return RequestTemplate.keysAnd("items", "id", "next", other);
  }

  /** The variables that every request and expression has, and {@code others}. */
  private static Set<Variable> withPlace(Variable... others) {
    Set<Variable> offered = EnumSet.of(ARGS, PROJECT, REGION, LOGIN, PARENT);
    offered.addAll(List.of(others));
    return offered;
  }
}
