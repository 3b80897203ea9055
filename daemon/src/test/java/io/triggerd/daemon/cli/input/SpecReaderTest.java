package io.triggerd.daemon.cli.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.serialization.TypeInfo;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SpecReaderTest {
  private static final List<TypeInfo> TYPES =
      List.of(
          type(
              "x.job",
              """
              {"id": {"type": "string"}, "note": {"type": ["string", "null"]},
               "count": {"type": "integer"}, "flag": {"type": "boolean"},
               "every": {"type": ["number", "string"]}, "body": {"type": "object"},
               "states": {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]},
               "sizes": {"type": "array", "items": {"type": "integer"}},
               "arguments": {"type": "object", "additionalProperties": {"type": "string"}}}
              """),
          type(
              "x.cluster",
              """
              {"region_name": {"type": "string"}, "core_count": {"type": "integer"},
               "image_version": {"type": "string"}, "cluster": {"type": "object"},
               "set": {"type": "array", "items": {"type": "string"}}}
              """));
  private static final String CLEAN = "{\"type\": \"x.job\", \"args\": {\"id\": \"é\"}}";

  private static TypeInfo type(String name, String properties) {
    JsonNode schema = Json.object().set("properties", json(properties));
    return new TypeInfo(name, "", "airflow." + name, List.of(), false, schema);
  }

  private static JsonNode json(String text) {
    return Json.parseInput("", text);
  }

  private static List<TriggerSpec> read(String source, byte[] stdin, ArgEdits edits) {
    InputStream in = new ByteArrayInputStream(stdin);
    SpecReader specReader = new SpecReader(TYPES, edits, in);
    return SpecReader.documents(source, in).stream()
        .map(document -> document.read(json -> specReader.spec(json, "fallback")))
        .toList();
  }

  private static List<TriggerSpec> file(byte[] content) {
    return read("-", content, new ArgEdits(List.of(), Map.of(), List.of()));
  }

  private static List<TriggerSpec> file(String text) {
    return file(text.getBytes(UTF_8));
  }

  private static String args(String type, ArgEdits edits) {
    return read(type, new byte[0], edits).get(0).args().toString();
  }

  private static String pairs(String... pairs) {
    return args("x.job", new ArgEdits(List.of(pairs), Map.of(), List.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id=0123          | {"id":"0123"}
          id=12e45         | {"id":"12e45"}
          id=null          | {"id":"null"}
          id=a,b=[c]       | {"id":"a,b=[c]"}
          id=@@home        | {"id":"@home"}
          note=null        | {"note":null}
          count=3          | {"count":3}
          flag=True        | {"flag":true}
          every=90         | {"every":90}
          every=5m         | {"every":"5m"}
          states=1         | {"states":["1"]}
          states=A, B      | {"states":["A","B"]}
          states=["A,B"]   | {"states":["A,B"]}
          sizes=1,2        | {"sizes":[1,2]}
          body={"a": 2.10} | {"body":{"a":2.10}}
          """)
  void typesAPairByTheSchema(String pair, String expected) {
    assertThat(pairs(pair)).isEqualTo(expected);
  }

  @Test
  void readsAPairsFileAsADocumentOrAsText(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("my body.yaml"), "workers: 2\n");

    assertThat(pairs("body=@" + file, "note=@" + file))
        .isEqualTo("{\"body\":{\"workers\":2},\"note\":\"workers: 2\"}");
  }

  @Test
  void refusesPairsThatWouldLoseAValue() {
    assertThatThrownBy(() -> pairs("states=A", "states=B")).hasMessageContaining("states=a,b");
    assertThatThrownBy(() -> pairs("id")).hasMessage("'id' must have the form key=value");
    assertThatThrownBy(() -> pairs("body=@no.yaml")).hasMessage("no.yaml: there is no such file");
  }

  @Test
  void turnsClusterOptionsIntoTheArgsThatTheTypeHas() {
    ArgEdits edits =
        new ArgEdits(
            List.of(), new TreeMap<>(Map.of("region", "eu", "core_count", "4")), List.of());

    assertThat(args("x.cluster", edits)).isEqualTo("{\"core_count\":4,\"region_name\":\"eu\"}");
    assertThatThrownBy(() -> args("x.job", edits))
        .hasMessage("--core-count: is not an option of x.job");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x.job     | body.a.b=1         | {"body":{"a":{"b":1}}}
          x.job     | id=123             | {"id":"123"}
          x.job     | id=null            | {}
          x.cluster | image_version=2.10 | {"image_version":"2.10"}
          x.cluster | cluster.a.b=null   | {"set":["a.b=null"]}
          x.cluster | config.size=1      | {"set":["config.size=1"]}
          """)
  void patchesTheArgsOrLeavesAClustersFieldToTheDaemon(String type, String set, String expected) {
    assertThat(args(type, new ArgEdits(List.of(), Map.of(), List.of(set)))).isEqualTo(expected);
  }

  @Test
  void appliesTheCommandLineOverAFile() {
    String yaml = "type: airflow.x.cluster\nargs: {core_count: 1, region_name: eu, set: a=1}";
    ArgEdits edits =
        new ArgEdits(List.of("core_count=2"), Map.of(), List.of("b=2", "region_name=null"));

    assertThat(read("-", yaml.getBytes(UTF_8), edits).get(0).args())
        .isEqualTo(json("{\"core_count\": 2, \"set\": [\"a=1\", \"b=2\"]}"));
  }

  @Test
  void keepsWhatYamlWouldMistakeForNumbersDatesAndBooleans() {
    TriggerSpec spec =
        file("""
            type: x.job
            key: 2027-01-01
            labels: {build: 007, live: True}
            args:
              id: 1_000
              flag: yes
              states: [1.0, no]
              arguments: {--enable: True}
              body: {version: 2.10, zone: no, at: 12:30, mode: 0755, size: 2, text: "2", on: true}
            """)
            .get(0);

    assertThat(spec.key()).isEqualTo("2027-01-01");
    assertThat(spec.labels()).isEqualTo(Map.of("build", "007", "live", "True"));
    assertThat(spec.args().toString())
        .isEqualTo(
            """
            {"id":"1_000","flag":true,"states":["1.0","no"],"arguments":{"--enable":"True"},\
            "body":{"version":2.10,"zone":"no","at":"12:30","mode":"0755","size":2,"text":"2","on":true}}""");
  }

  static Stream<byte[]> savedForms() {
    return Stream.of(
        ("\uFEFF" + CLEAN + "\r\n\r\n").getBytes(UTF_8),
        CLEAN.getBytes(UTF_16),
        ("# daily\n// load\n[" + CLEAN + ", /* more soon */]").getBytes(UTF_8),
        "\uFEFF# daily\r\n---\r\ntype: x.job\r\n\r\nargs:\r\n  id: é # why\r\n---\r\n"
            .getBytes(UTF_8),
        "- <<: {type: x.job, args: {}}\n  args: {id: é}".getBytes(UTF_8));
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void readsAFileAsPeopleSaveIt(byte[] content) {
    assertThat(file(content)).isEqualTo(file(CLEAN));
  }

  @Test
  void usesTheDefaultQueueOnlyWhereAFileNamesNone() {
    assertThat(
            file(
                CLEAN
                    + "\n\n{\"type\": \"x.job\", \"queue\": null}\n{\"type\": \"x.job\", \"queue\": \"q\"}"))
        .extracting(TriggerSpec::queue)
        .containsExactly("fallback", null, "q");
  }

  static Stream<Arguments> brokenFiles() {
    return Stream.of(
        arguments(CLEAN + "\n\n{\"type\": hunter2}", "line 3: is not valid JSON near column"),
        arguments(CLEAN + "\n{\"type\": \"x.job\"", "line 2: the JSON ends too early"),
        arguments("{\"type\": 1,\n\"type\": 2}", "line 2: 'type' is given twice"),
        arguments(
            "[\n" + CLEAN + ",\n{\"type\": \"x.jbo\"}]",
            "line 3: type: 'x.jbo' is not known; did you mean 'x.job'?"),
        arguments("[".repeat(100), "line 1: is nested deeper than 64"),
        arguments("type: x.job\nargs:\n\tid: hunter2", "line 3: is not valid YAML"),
        arguments("args:\u00A0\n  id: 1", "line 1 has a no-break space"),
        arguments("```yaml\ntype: x.job\n```", "starts with a Markdown fence"),
        arguments("type: x.job\ntype: x.job", "line 2: 'type' is given twice"),
        arguments("type: x.job\nkey: !!binary aGk=", "line 2: has a YAML tag"),
        arguments("type: x.job\nkey: \033[2J", "line 2: holds a control character"),
        arguments("type: x.job\ncontext: &a [*a]", "check its aliases"),
        arguments(
            "type: x.job\n---\ntype: x.job\ntimout: 5m", "line 3: timout: is not a known field"),
        arguments("# nothing\n", "standard input: is empty"));
  }

  @ParameterizedTest
  @MethodSource("brokenFiles")
  void namesTheLineOfAFaultWithoutQuotingIt(String text, String message) {
    assertThatThrownBy(() -> file(text))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void refusesTextThatIsNotUnicode() {
    assertThatThrownBy(() -> file(CLEAN.getBytes(ISO_8859_1)))
        .hasMessageEndingWith("save it as UTF-8");
  }
}
