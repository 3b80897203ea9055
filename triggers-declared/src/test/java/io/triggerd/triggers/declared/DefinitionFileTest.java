package io.triggerd.triggers.declared;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.triggers.declared.format.DefinitionFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionFileTest {
  private static final String EXAMPLE = OnWireMock.example();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          name: shop.export    | name: Export           | shop.yaml:1: name: must be a service and a name
          login: bearer        | login: token           | shop.yaml:5: auth.http.login: must be none, basic, bearer or oauth
          ${args.export_id}    | ${args.exportid}       | shop.yaml:8: id: args.exportid is not declared; did you mean 'export_id'
          GET /v1/exports/${id}| /v1/exports/${id}      | shop.yaml:10: read.request: must be a method and a path
          GET /v1/exports/${id}| GET /v1/exports?id=1   | shop.yaml:10: read.request: has a character that a path cannot hold
          "${page_token}"      | ${page_token}          | shop.yaml:13: is not valid YAML
          ${reply.exports}     | ${reply.exports        | shop.yaml:14: list.items: has a ${ that no } closes
          ${item.status}       | item.status            | shop.yaml:17: state: must be an expression, such as ${item.status}
          ${item.status}       | ${reply.status}        | shop.yaml:17: state: 'reply' is not available here
          ${item.status}       | ${item.status ==}      | shop.yaml:17: state: ${item.status ==} is not valid CEL
          success: [DONE]      | success: [RUNNING]     | shop.yaml:20: states.success: 'RUNNING' is in the table twice
          message:             | mesage:                | shop.yaml:22: mesage: is not a known field; did you mean 'message'
          message:             | state:                 | shop.yaml:22: is not valid YAML: found duplicate key state
          job: export          | timeout: soon          | shop.yaml:3: timeout: 'soon' is not a duration
          job: export          | deadline: tomorrow     | shop.yaml:3: deadline: must be a time
          job: export          | stop_on_cancel: yes    | shop.yaml:3: stop_on_cancel: must be true or false
          job: export          | ---                    | shop.yaml:3: starts a second YAML document
          job: export          | job: &a [*a]           | shop.yaml: has an alias inside the value that it refers to
          request: GET /v1/exports/${id} | action: Get  | shop.yaml:10: read.action: is only for AWS
          "${page_token}"      | 1                      | shop.yaml:16: list.next: needs ${page_token} in the request
          "${request_id}"      | fixed                  | shop.yaml:37: launch.repeatable: needs ${request_id} or ${marker}
          """)
  void aMistakeIsReportedWithItsLine(String right, String wrong, String message) {
    assertThatThrownBy(() -> OnWireMock.read(EXAMPLE.replace(right, wrong)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith(message);
  }

  @Test
  void aNoBreakSpaceFromAWebPageIsNamed() {
    assertThatThrownBy(() -> OnWireMock.read(EXAMPLE.replace("name: ", "name:\u00A0")))
        .hasMessageEndingWith("replace the file's no-break spaces with plain ones");
  }

  @Test
  void aBatchMustNameItsJobs() {
    String batch =
        EXAMPLE.replace("next: ${reply.?next}", "batch_size: 10").replace("${page_token}", "1");
    assertThatThrownBy(() -> OnWireMock.read(batch))
        .hasMessage("shop.yaml:16: list.batch_size: needs ${ids} in the request");
  }

  @Test
  void aFileAsWindowsSavesItGivesTheSameTypes() {
    String saved = "\uFEFF" + EXAMPLE.replace("\n", "\r\n");
    for (byte[] content :
        List.of(saved.getBytes(UTF_8), saved.getBytes(StandardCharsets.UTF_16LE))) {
      assertThat(new DefinitionFile("", content).json()).isEqualTo(file(EXAMPLE).json());
    }
  }

  @Test
  void aMappingWithAMergeKeyCanItselfBeMergedTwice() {
    assertThat(file("[&a {x: 1}, {<<: &b {<<: *a}}, {<<: *b}]").json().get(2))
        .hasToString("{\"x\":1}");
  }

  @Test
  void statesThatYamlWouldTakeForBooleansOrOctalsStayText() {
    assertThat(file("[ON, NO, 010, 10]").json()).hasToString("[\"ON\",\"NO\",\"010\",10]");
  }

  @Test
  void theExampleAndEachShippedDefinitionFitThePublishedSchema() throws IOException {
    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(Files.readString(Path.of("../docs/definition.schema.json")));
    List<DefinitionFile> files = new ArrayList<>(ShippedTypesTest.definitions());
    files.add(file(EXAMPLE));
    for (DefinitionFile file : files) {
      assertThat(schema.validate(file.json())).as(file.name()).isEmpty();
    }
    assertThat(schema.validate(file(EXAMPLE.replace("message:", "mesage:")).json())).isNotEmpty();
  }

  private static DefinitionFile file(String yaml) {
    return new DefinitionFile("shop.yaml", yaml.getBytes(UTF_8));
  }
}
